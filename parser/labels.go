package parser

import (
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/read/syntax"
	"github.com/shido-scheme/shido/internal/read/token"
)

// labels holds the #0= marks by which data share parts or form cycles. A nil
// labels refuses them, as Racket does in a program.
type labels struct {
	byNumber   map[int]*placeholder
	references []int // where each #0# stands, in order
}

// A placeholder stands in for #0# until the whole datum has been read.
type placeholder struct {
	value.Header
	span   source.Span
	target value.Value
}

func (*placeholder) TypeName() string        { return "placeholder" }
func (p *placeholder) Weigh(c *value.Census) { c.Add(64, p.target) }

func labelInProgram(t token.Token) error {
	return source.Errorf(t.Span, "labels such as #0= and #0# are for data given to read, not for programs")
}

// declare takes note of a token that is a label, and ignores any other.
func (l *labels) declare(t token.Token) error {
	if !strings.HasSuffix(t.Text(), "=") {
		return nil
	}
	number, ok := token.Label(t.Text(), '=')
	switch {
	case l == nil:
		return labelInProgram(t)
	case !ok:
		return source.Errorf(t.Span, "this label's number is too large")
	case l.byNumber[number] != nil:
		return source.Errorf(t.Span, "the label #%d= is used twice", number)
	case l.byNumber == nil:
		l.byNumber = map[int]*placeholder{}
	}
	l.byNumber[number] = &placeholder{span: t.Span}
	return nil
}

// define gives a declared label its value, and returns the value.
func (l *labels) define(t token.Token, target value.Value) value.Value {
	number, _ := token.Label(t.Text(), '=')
	l.byNumber[number].target = target
	return target
}

func (l *labels) reference(t token.Token) (*syntax.Node, error) {
	if l == nil {
		return nil, labelInProgram(t)
	}
	number, _ := token.Label(t.Text(), '#')
	label := l.byNumber[number]
	if label == nil {
		return nil, source.Errorf(t.Span, "no #%d= comes before #%d#", number, number)
	}
	l.references = append(l.references, t.Start)
	return atomNode(t.Span, value.Of(label)), nil
}

// referredToIn reports whether a #0# stands within span.
func (l *labels) referredToIn(span source.Span) bool {
	if l == nil {
		return false
	}
	i, _ := slices.BinarySearch(l.references, span.Start)
	return i < len(l.references) && l.references[i] < span.End
}

// resolve replaces each placeholder under root with what its label marks.
func (l *labels) resolve(root *value.Value) error {
	if len(l.references) == 0 {
		return nil
	}
	seen := map[value.Value]bool{} // #3(a) shares its items
	for slots := []*value.Value{root}; len(slots) > 0; {
		slot := slots[len(slots)-1]
		slots = slots[:len(slots)-1]
		v := *slot
		if label, ok := value.As[*placeholder](v); ok {
			if value.IsA[*placeholder](label.target) {
				return source.Errorf(label.span, "%s must mark a datum, not a reference to one", label.span.Text())
			}
			*slot = label.target
		} else if !seen[v] {
			seen[v] = true
			slots = appendSlots(slots, v)
		}
	}
	return nil
}

func appendSlots(slots []*value.Value, v value.Value) []*value.Value {
	switch {
	case v.IsPair():
		return append(slots, &v.Pair().Cdr, &v.Pair().Car)
	case v.Is(value.KindBox):
		return append(slots, &v.Box().Item)
	case v.Is(value.KindVector):
		for i := range v.Vector().Items {
			slots = append(slots, &v.Vector().Items[i])
		}
	}
	return slots
}
