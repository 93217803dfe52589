package refactor

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/diagnose/program"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/expand"
	"github.com/shido-scheme/shido/internal/read/token"
	"github.com/shido-scheme/shido/internal/read/tree"
)

// A pattern is the body of a function to be, and finds the places of its shape.
type pattern struct {
	*Draft
	body       *tree.Node
	parameters []*tree.Node // the first use of each
	isLiteral  bool         // it uses a macro of the program's, to which spelling may matter
}

// A place is an expression that a call can stand for.
type place struct {
	*tree.Node
	arguments []string
}

func (d *Draft) patternOf(body *tree.Node) (*pattern, error) {
	p, err := &pattern{Draft: d, body: body}, d.checkPlace(body)
	body.Walk(func(node *tree.Node) bool {
		if err == nil && node.Kind == token.Word {
			err = p.takeIn(node)
		}
		return err == nil
	})
	if err == nil {
		err = p.checkBoundary(body, p.parameters)
	}
	return p, err
}

func (p *pattern) takeIn(word *tree.Node) error {
	m, isName := p.names[word.Span]
	p.isLiteral = p.isLiteral || p.isOwnMacro(word)
	switch {
	case !isName, p.isBoundIn(m, p.body):
	case m.Macro != nil && p.isBoundIn(m, outermost(p.body)):
		return fmt.Errorf("%s is a macro that only this function has", word.Text())
	case m.Local != nil && p.parameterFor(m) < 0:
		p.parameters = append(p.parameters, word)
		return p.checkVariable(word, p.expressionAt(p.body))
	}
	return nil
}

// checkBoundary makes sure that no variable but the arguments links a place with what is around it.
func (p *pattern) checkBoundary(node *tree.Node, arguments []*tree.Node) (err error) {
	path := p.expressionAt(node)
	for use := range program.Uses(path.Node()) {
		isPassed := slices.ContainsFunc(arguments, func(word *tree.Node) bool { return p.names[word.Span].Local == use.Local })
		if use.Local != nil && !isPassed && use.Binder(use.Local) == nil {
			return errors.New("a macro in it uses a variable from around it")
		}
	}
	outermost(node).Walk(func(other *tree.Node) bool {
		if m, isName := p.names[other.Span]; isName && other.Kind == token.Word && p.isBoundIn(m, node) {
			err = fmt.Errorf("it defines %s for the code around it", other.Text())
		}
		return other != node
	})
	return err
}

func (p *pattern) parameterFor(m expand.Mention) int {
	return slices.IndexFunc(p.parameters, func(word *tree.Node) bool { return p.names[word.Span].Referent == m.Referent })
}

func (p *pattern) spellings() []string { return textsOf(p.parameters) }

func textsOf(nodes []*tree.Node) (texts []string) {
	for _, node := range nodes {
		texts = append(texts, node.Text())
	}
	return texts
}

// places gives the body itself and the others of its shape in its module, in order.
func (p *pattern) places() (found []place) {
	module := outermost(p.body).Parent
	module.Walk(func(node *tree.Node) bool {
		arguments, fits := p.parameters, node == p.body
		if !fits && node.IsList() {
			arguments, fits = p.match(node)
		}
		if fits {
			found = append(found, place{node, textsOf(arguments)})
		}
		return !fits && !node.IsComment() && (node == module || !holdsDefinitions(node))
	})
	return found
}

// match gives what a node has in the places of the parameters.
func (p *pattern) match(node *tree.Node) (arguments []*tree.Node, fits bool) {
	arguments = make([]*tree.Node, len(p.parameters))
	inner := map[expand.Referent]expand.Referent{} // both ways
	fits = alike(p.body, node, func(ours, theirs *tree.Node) bool {
		a, b := p.names[ours.Span], p.names[theirs.Span]
		switch i := p.parameterFor(a); {
		case p.isLiteral && ours.Text() != theirs.Text():
			return false
		case i >= 0 && arguments[i] == nil:
			arguments[i] = theirs
			return p.canPass(theirs, node) && (b.Local != nil || ours.Parent.Part(0) != ours)
		case i >= 0:
			return theirs.Text() == arguments[i].Text() && b.Referent == p.names[arguments[i].Span].Referent
		case p.isBoundIn(a, p.body):
			_, isPaired := inner[a.Referent]
			if _, isTaken := inner[b.Referent]; !isPaired && !isTaken && p.isBoundIn(b, node) {
				inner[a.Referent], inner[b.Referent] = b.Referent, a.Referent
			}
			return b.Local != nil && inner[a.Referent] == b.Referent
		}
		return ours.Text() == theirs.Text() && a.Referent == b.Referent
	})
	return arguments, fits && !hasComment(node) && p.checkPlace(node) == nil && p.checkBoundary(node, arguments) == nil
}

// canPass reports whether an atom has the same value at the start of a place as anywhere in it.
func (p *pattern) canPass(atom, in *tree.Node) bool {
	path, m := p.expressionAt(atom), p.names[atom.Span]
	switch n := path.Node().(type) {
	case *core.Const:
		return len(atom.Items) == 0
	case *core.LocalRef:
		return !p.isBoundIn(m, in) && p.checkVariable(atom, path) == nil
	case *core.GlobalRef:
		definition := p.Code.ValueOf(n)
		return definition != nil && definition.Place().Span.File == in.File && p.binders[m.Referent].End < outermost(in).Start
	}
	return false
}

// hasComment reports whether replacing a node would lose some of what its author wrote.
func hasComment(node *tree.Node) (found bool) {
	node.Walk(func(inner *tree.Node) bool {
		found = found || inner.IsComment()
		return !found
	})
	return found
}

// alike reports whether two nodes have the same brackets, and atoms that pass a test.
func alike(a, b *tree.Node, atoms func(a, b *tree.Node) bool) bool {
	if !a.IsList() && len(a.Items) == 0 {
		return !b.IsList() && len(b.Items) == 0 && atoms(a, b)
	}
	if a.Kind != b.Kind || strings.TrimRight(a.First().Text(), "([{") != strings.TrimRight(b.First().Text(), "([{") {
		return false
	}
	ours, theirs := partsOf(a), partsOf(b)
	return slices.EqualFunc(ours, theirs, func(a, b *tree.Node) bool { return alike(a, b, atoms) })
}

func partsOf(node *tree.Node) []*tree.Node {
	return slices.DeleteFunc(slices.Clone(node.Items), (*tree.Node).IsComment)
}
