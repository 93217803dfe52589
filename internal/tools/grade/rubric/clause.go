package rubric

import (
	"math"
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/files"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/number"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// A reader keeps the first mistake that it meets. After one, its methods give
// harmless values, so that their callers read straight through.
type reader struct {
	mistake *source.Diagnostic
	subtree *Generator // what that word stands for, inside a tree-of
}

func (r *reader) fail(at *syntax.Node, format string, args ...any) {
	r.failAt(at.Span, format, args...)
}

func (r *reader) failAt(at source.Span, format string, args ...any) {
	if r.mistake == nil {
		r.mistake = source.Errorf(at, format, args...)
	}
}

// A shape is how a clause is written.
type shape struct {
	usage    string // (name part ...), or a bare word
	min, max int    // parts after the name
	repeats  bool
}

const many = math.MaxInt

func (s shape) name() string {
	name, _, _ := strings.Cut(strings.Trim(s.usage, "()"), " ")
	return name
}

// A clause is a form that fits its shape.
type clause struct {
	node  *syntax.Node
	name  string
	parts []*syntax.Node
}

// clauses matches each node with one of the shapes that a place allows.
func (r *reader) clauses(nodes []*syntax.Node, place string, shapes []shape) []clause {
	var clauses []clause
	seen := map[string]bool{}
	for _, node := range nodes {
		c := clause{node: node, name: node.Name()}
		if node.IsList() && node.Head() != nil {
			c.name, c.parts = node.Head().Name(), node.Items[1:]
		}
		i := slices.IndexFunc(shapes, func(s shape) bool { return s.name() == c.name })
		if i < 0 {
			r.unknown(c, place, shapes)
			continue
		}
		switch s := shapes[i]; {
		case len(c.parts) < s.min || len(c.parts) > s.max || node.IsList() != strings.HasPrefix(s.usage, "("):
			r.fail(node, "%s is written %s", c.name, s.usage)
		case seen[c.name] && !s.repeats:
			r.fail(node, "%s can have only one %s", place, c.name)
		default:
			seen[c.name] = true
			clauses = append(clauses, c)
		}
	}
	return clauses
}

func (r *reader) unknown(c clause, place string, shapes []shape) {
	var names []string
	for _, s := range shapes {
		names = append(names, s.name())
	}
	if c.name == "" {
		c.name = "this"
	}
	r.fail(c.node, "%s does not belong in %s, which takes %s", c.name, place, strings.Join(names, ", "))
}

func (r *reader) text(node *syntax.Node) string {
	if !node.IsString() || strings.TrimSpace(node.Value.Text()) == "" {
		r.fail(node, "some text in double quotes is needed here")
		return ""
	}
	return node.Value.Text()
}

func (r *reader) path(node *syntax.Node) Path {
	name := r.text(node)
	if files.IsAbs(name) {
		r.fail(node, "the path must be relative to the rubric")
	}
	return Path{name, node.Span}
}

func (r *reader) identifiers(nodes []*syntax.Node) []*syntax.Node {
	for _, node := range nodes {
		if !node.IsIdentifier() {
			r.fail(node, "a name is needed here, with no quotes or brackets")
		}
	}
	return nodes
}

func (r *reader) real(node *syntax.Node, least, most float64) float64 {
	if node.Kind == syntax.Atom && node.Value.IsNumber() && number.IsRational(node.Value) {
		if n := number.ToFloat(node.Value); least <= n && n <= most {
			return n
		}
	}
	r.fail(node, "a number from %s to %s is needed here", spell(least), spell(most))
	return least
}

// whole also takes a count written as 1e6.
func (r *reader) whole(node *syntax.Node, least, most int64) int64 {
	n := r.real(node, float64(least), float64(most))
	if n != math.Trunc(n) {
		r.fail(node, "a whole number is needed here")
	}
	return int64(n)
}

func spell(n float64) string { return strings.TrimSuffix(number.Format(value.Float(n), 10), ".0") }
