package marking

import (
	"context"
	"errors"
	"strings"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/printer"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/inspect"
	"github.com/shido-scheme/shido/internal/tools/grade/rubric"
)

// try runs a check. It gives nil for a pass, or else a function that explains the
// failure. That takes time, and must never be done for a hidden check.
func (m *Marker) try(ctx context.Context, p *program, c *check) func() failure {
	if c.Kind == rubric.AgainstReference {
		return m.tryTrials(ctx, p, c)
	}
	s, err := m.sit(ctx, p, c.call)
	result, passed := value.Void, false
	if err == nil {
		s.output.on = c.Kind == rubric.OfOutput
		result, err = s.run(ctx, c.call.step, c.Limits)
		passed = c.accepts(result, s.output.text.String(), err)
	}
	if passed {
		return nil
	}
	return func() failure {
		f := failure{call: m.describe(c, sample{}), expected: show(c.answer), got: show(result), hint: c.Hint}
		switch {
		case c.Kind == rubric.OfOutput:
			f.expected, f.got = "the output "+f.expected, "the output "+show(value.NewString(s.output.text.String()))
			f.differ = whereDiffers(value.NewString(trimLines(c.answer.Text())), value.NewString(trimLines(s.output.text.String())), c.Settings)
		case c.Kind == rubric.OfError && c.expected != nil:
			f.expected = "an error that says " + f.expected
		case c.Kind == rubric.OfError:
			f.expected = "an error"
		default:
			f.differ = whereDiffers(c.answer, result, c.Settings)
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
		return e.Message(show), true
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
}

func (m *Marker) examine(ctx context.Context, p *program, c *check) (*candidate, error) {
	s, err := m.sit(ctx, p, c.call)
	ready := &candidate{sitting: s, check: c}
	if err == nil {
		ready.procedure, err = s.run(ctx, c.call.step, c.Limits)
	}
	return ready, err
}

func (c *candidate) apply(ctx context.Context, inputs sample) (result value.Value, err error) {
	err = c.do(ctx, c.check.Limits, func() error {
		result, err = c.Machine().Call(c.procedure, inputs.values(c.check.constants)...)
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
		return func() failure { return failure{call: m.describe(c, sample{})}.withError(err, student.sitting) }
	}
	for _, t := range c.trials {
		if first := student.attempt(ctx, t); first != nil {
			return func() failure {
				least := m.shrink(ctx, student, first)
				f := failure{call: m.describe(c, least.inputs), expected: show(least.answer), got: show(least.got), hint: c.Hint}
				if least.err == nil {
					f.differ = whereDiffers(least.answer, least.got, c.Settings)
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
