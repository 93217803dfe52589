package marking

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/printer"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/inspect"
	"github.com/shido-scheme/shido/internal/read/syntax"
	"github.com/shido-scheme/shido/internal/tools/grade/rubric"
)

// apply runs a check of any kind. Its result is like try's.
func (m *Marker) apply(ctx context.Context, q *question, p *program, c *check) func() failure {
	if c.call != nil {
		return m.try(ctx, p, c)
	}
	if fault := m.review(ctx, q, p, c); fault != "" {
		return func() failure { return failure{call: Label(c.Check), remark: fault, hint: c.Hint} }
	}
	return nil
}

// try runs a check's expression. It gives nil for a pass, or else a function that explains the
// failure. That takes time, and must never be done for a hidden check.
func (m *Marker) try(ctx context.Context, p *program, c *check) func() failure {
	if c.Kind == rubric.AgainstReference {
		return m.tryTrials(ctx, p, c)
	}
	s, err := m.sit(ctx, p, c, c.call)
	result, passed := value.Void, false
	if err == nil {
		s.output.on = c.Kind == rubric.OfOutput
		result, err = s.runSealed(ctx, c.call.step, c.Limits, !c.isPlain)
		passed = c.accepts(result, s.output.text.String(), err)
	}
	if passed {
		return nil
	}
	return func() failure {
		f := failure{call: m.describe(p.printing(), c, nil), expected: show(p.printing(), c.answer), got: show(p.printing(), result), hint: c.Hint}
		switch {
		case c.Kind == rubric.OfOutput:
			f.expected, f.got = "the output "+f.expected, "the output "+show(p.printing(), value.NewString(s.output.text.String()))
			f.differ = whereDiffers(p.printing(), value.NewString(trimLines(c.answer.Text())), value.NewString(trimLines(s.output.text.String())), c.Settings)
		case c.Kind == rubric.OfError && c.expected != nil:
			f.expected = "an error that says " + f.expected
		case c.Kind == rubric.OfError:
			f.expected = "an error"
		default:
			f.differ = whereDiffers(p.printing(), c.answer, result, c.Settings)
		}
		return f.withError(err, s)
	}
}

func (c *check) accepts(result value.Value, output string, err error) bool {
	switch c.Kind {
	case rubric.OfError:
		message, raised := raisedMessage(err)
		return raised && (c.expected == nil || strings.Contains(message, c.answer.Text()))
	case rubric.OfOutput:
		return err == nil && trimLines(output) == trimLines(c.answer.Text())
	default:
		return err == nil && difference(c.answer, result, c.Settings) == nil
	}
}

// trimLines drops the white space that a student can't see.
func trimLines(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " \t\r")
	}
	return strings.TrimRight(strings.Join(lines, "\n"), "\n")
}

// raisedMessage does not count a limit, or code that is merely broken, as an expected error.
func raisedMessage(err error) (message string, raised bool) {
	var e *fault.Error
	var raise *fault.Raise
	switch {
	case errors.As(err, new(*meter.Stop)), errors.As(err, new(*source.Diagnostic)),
		errors.As(err, new(*inspect.Unbound)), errors.As(err, new(*inspect.TooEarly)),
		errors.As(err, new(*inspect.NotProcedure)), errors.As(err, new(*inspect.WrongCount)):
		return "", false
	case errors.As(err, &e):
		return e.Message(func(v value.Value) string {
			return printer.Sprint(v, printer.Options{Mode: printer.Write, MaxLength: longestValue})
		}), true
	case errors.As(err, &raise):
		what := raise.Value
		if fault.Exn.StructType().Has(what) {
			what = what.Fields()[0]
		}
		return printer.Sprint(what, printer.Options{Mode: printer.Display, MaxLength: 10_000}), true
	}
	return "", false
}

// A candidate is a program that is ready to be given one input after another.
type candidate struct {
	*sitting
	check     *check
	procedure value.Value
	makers    []value.Value
}

func (m *Marker) examine(ctx context.Context, p *program, c *check) (*candidate, error) {
	s, err := m.sit(ctx, p, c, c.call)
	ready := &candidate{sitting: s, check: c}
	if err != nil {
		return ready, err
	}
	all, err := s.runSealed(ctx, c.call.step, c.Limits, true)
	if err != nil {
		return ready, err
	}
	ready.procedure = all.Pair().Car
	for rest := all.Pair().Cdr; rest.IsPair(); rest = rest.Pair().Cdr {
		ready.makers = append(ready.makers, rest.Pair().Car)
	}
	return ready, nil
}

// build makes the inputs, with the candidate's own constructors.
func (c *candidate) build(inputs sample) ([]value.Value, error) {
	b := builder{constants: c.check.constants, call: func(maker *syntax.Node, args []value.Value) (value.Value, error) {
		return c.call(c.makers[slices.Index(c.check.makers, maker)], args, false)
	}}
	values := b.values(inputs)
	return values, b.err
}

// preview builds the inputs only to show them. It gives nil if that fails.
func (c *candidate) preview(ctx context.Context, inputs sample) (values []value.Value) {
	if c.do(ctx, c.check.Limits, func() (err error) { values, err = c.build(inputs); return err }) != nil {
		return nil
	}
	return values
}

func (c *candidate) apply(ctx context.Context, inputs sample) (result value.Value, err error) {
	err = c.do(ctx, c.check.Limits, func() error {
		args, err := c.build(inputs)
		if err == nil {
			result, err = c.call(c.procedure, args, !c.check.isPlain)
		}
		return err
	})
	return result, err
}

// A miss is a trial that went wrong.
type miss struct {
	trial
	got value.Value
	err error
}

func (c *candidate) attempt(ctx context.Context, t trial) *miss {
	got, err := c.apply(ctx, t.inputs)
	if err == nil && difference(t.answer, got, c.check.Settings) == nil {
		return nil
	}
	return &miss{t, got, err}
}

func (m *Marker) tryTrials(ctx context.Context, p *program, c *check) func() failure {
	student, err := m.examine(ctx, p, c)
	if err != nil {
		return func() failure { return failure{call: m.describe(p.printing(), c, nil)}.withError(err, student.sitting) }
	}
	for _, t := range c.trials {
		if first := student.attempt(ctx, t); first != nil {
			return func() failure {
				least := m.shrink(ctx, student, first)
				f := failure{call: m.describe(p.printing(), c, student.preview(ctx, least.inputs)), expected: show(p.printing(), least.answer), got: show(p.printing(), least.got), hint: c.Hint}
				if least.err == nil {
					f.differ = whereDiffers(p.printing(), least.answer, least.got, c.Settings)
				}
				return f.withError(least.err, student.sitting)
			}
		}
	}
	return nil
}

// The search for a smaller input tries this many, of which few may run into a limit.
const (
	maxShrinks       = 500
	maxCostlyShrinks = 12
)

// shrink moves to a simpler input that fails too, until there is none.
func (m *Marker) shrink(ctx context.Context, student *candidate, least *miss) *miss {
	if m.reference == nil {
		return least
	}
	reference, err := m.examine(ctx, m.reference, student.check)
	tried, costly := 0, 0
	for improved := err == nil; improved; {
		improved = false
		for inputs := range least.inputs.simpler() {
			if tried++; tried > maxShrinks || costly >= maxCostlyShrinks {
				return least
			}
			answer, err := reference.apply(ctx, inputs)
			if err != nil {
				continue
			}
			if smaller := student.attempt(ctx, trial{inputs, answer}); smaller != nil {
				if least, improved = smaller, true; errors.As(smaller.err, new(*meter.Stop)) {
					costly++
				}
				break
			}
		}
	}
	return least
}
