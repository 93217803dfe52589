package eval

import (
	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
)

// A token is a prompt tag or a mark's key: it has only an identity, and a name to print.
type token struct {
	value.Header
	kind value.Symbol
	name value.Value // a symbol, #f for none, or #t for the default tag
}

// TypeName implements value.Object.
func (t *token) TypeName() string {
	switch {
	case t.name.Is(value.KindSymbol):
		return t.kind.String() + ":" + t.name.Symbol().String()
	case t.name.IsTrue():
		return t.kind.String() + ":default"
	}
	return t.kind.String()
}

// Weigh implements value.Object.
func (t *token) Weigh(c *value.Census) { c.Add(48, t.name) }

var tagType = &native.Type{Contract: "continuation-prompt-tag?", Noun: "a tag for prompts", Test: func(v value.Value) bool {
	t, ok := value.As[*token](v)
	return ok && t.kind.String() == "continuation-prompt-tag"
}}

// Marks declares the primitives behind continuation marks and the tags of prompts.
func Marks() native.Family {
	return native.Family{Title: "Continuation marks and prompts", Effects: native.Pure, Primitives: []native.Primitive{
		{
			Signature: "(current-continuation-marks [tag])", Types: native.Types{tagType},
			Help:    "The marks of the calls in progress. An exception's constructor takes them too.",
			Example: `(exn-message (exn:fail "no" (current-continuation-marks))) => "no"`,
			Fn:      control(currentMarks).primitive,
		},
		{
			Signature: "(%token kind name)", Types: native.Types{native.Symbol},
			Fn: func(c *native.Context, args native.Args) (value.Value, error) {
				return value.Of(&token{kind: args[0].Symbol(), name: args[1]}), c.Allocate(48)
			},
		},
		{
			Signature: "(%token? kind v)", Types: native.Types{native.Symbol},
			Fn: func(_ *native.Context, args native.Args) (value.Value, error) {
				t, ok := value.As[*token](args[1])
				return value.Bool(ok && t.kind == args[0].Symbol()), nil
			},
		},
	}}
}

func currentMarks(m *Machine, args []value.Value) (value.Value, error) {
	marks := &fault.Marks{Frames: m.dynamic.markList()}
	if len(args) == 0 {
		return value.Of(marks), m.context.Allocate(2 * value.PairSize)
	}
	var inside value.ListBuilder
	for entry := range marks.Frames.Items() {
		if entry.Is(value.KindVector) && entry.Vector().Items[0] == args[0] {
			break
		}
		if err := m.context.Step(1); err != nil {
			return value.Void, err
		}
		inside.Add(entry)
		m.context.Allocated += value.PairSize
	}
	marks.Frames = inside.List()
	return value.Of(marks), m.context.Allocate(2 * value.PairSize)
}
