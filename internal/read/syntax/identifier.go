package syntax

import "github.com/shido-scheme/shido/internal/data/value"

// A Mark stands for one use of a macro. It keeps the names that the macro
// brings in apart from the user's.
type Mark interface {
	// Macro gives the macro's name.
	Macro() string
}

// An Identity tells identifiers apart. Binding one identifier binds all that
// have the same Identity.
type Identity struct {
	Name value.Symbol
	Mark Mark
}

// Identity gives the Identity of an identifier.
func (n *Node) Identity() Identity { return Identity{n.Value.Symbol(), n.Mark} }

// IsIdentifier reports whether n is a name.
func (n *Node) IsIdentifier() bool { return n.Kind == Atom && n.Value.Is(value.KindSymbol) }

// IsKeyword reports whether n is a keyword, such as #:when.
func (n *Node) IsKeyword() bool { return n.Kind == Atom && n.Value.Is(value.KindKeyword) }

// IsString reports whether n is a string literal.
func (n *Node) IsString() bool { return n.Kind == Atom && n.Value.Is(value.KindString) }

// IsList reports whether n is a list with no dot.
func (n *Node) IsList() bool { return n.Kind == List && n.Tail == nil }

// Name gives an identifier's spelling, or "" for any other node.
func (n *Node) Name() string {
	if !n.IsIdentifier() {
		return ""
	}
	return n.Value.Symbol().String()
}

// Head gives the identifier that a list starts with, or nil.
func (n *Node) Head() *Node {
	if n.Kind != List || len(n.Items) == 0 || !n.Items[0].IsIdentifier() {
		return nil
	}
	return n.Items[0]
}

// A Part fills a hole in a template. It is a *Node, or Nodes.
type Part interface{ isPart() }

// Nodes is a run of nodes.
type Nodes []*Node

func (*Node) isPart() {}
func (Nodes) isPart() {}
