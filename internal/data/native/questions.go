package native

import (
	"slices"

	"github.com/shido-scheme/shido/internal/data/value"
)

// An inquiry is a call of a primitive that needs the results of structs' methods.
// It never changes, since a continuation may come back to it.
type inquiry struct {
	procedure *Procedure
	args      Args
	questions value.Questions
	answers   []value.Value // to the first of the questions
}

// ask has the prelude call the methods for more questions, and then tries the primitive again.
func (in inquiry) ask(c *Context, more value.Questions) (value.Value, error) {
	in.questions = slices.Concat(in.questions, more)
	if err := c.AllocateEach(int64(len(in.questions)), 8*value.Size); err != nil {
		return value.Void, err
	}
	var calls value.ListBuilder
	for _, q := range more {
		calls.Add(value.List(q.Method.Procedure, q.A, q.B))
	}
	retry := NewProcedure(in.procedure.Label, value.Arity{Min: 1, Max: 1}, nil, in.retry)
	retry.Holds = slices.Concat(in.args, in.answers)
	return c.TailCallLibrary("%call-methods", calls.List(), retry.Value())
}

func (in inquiry) retry(c *Context, args Args) (value.Value, error) {
	in.answers = slices.AppendSeq(slices.Clip(in.answers), args[0].Items())
	for i, q := range in.questions {
		q.Learn(in.answers[i])
	}
	result, err := in.procedure.Fn(c, in.args)
	for _, q := range in.questions {
		q.Method.Forget()
	}
	if more, ok := err.(value.Questions); ok { //nolint:errorlint // it is a signal, and is never wrapped
		return in.ask(c, more)
	}
	return result, err
}

// rehearsed makes a printing primitive ask first for the text of each struct
// that prints itself. It finds them by a run in which the ports drop their output.
func rehearsed(fn Func) Func {
	return func(c *Context, args Args) (value.Value, error) {
		if !c.HasWriters {
			return fn(c, args)
		}
		var unanswered value.Questions
		c.Rehearsal = &unanswered
		_, _ = fn(c, args) // the real run gives the same error
		c.Rehearsal = nil
		if len(unanswered) > 0 {
			return value.Void, unanswered
		}
		return fn(c, args)
	}
}
