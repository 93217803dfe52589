package marking

import (
	"context"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/read/syntax"
	"github.com/shido-scheme/shido/internal/tools/grade/rubric"
)

// A trial is generated inputs, and what the reference gives for them.
type trial struct {
	inputs sample
	answer value.Value
}

// workOutAnswers evaluates all that a check expects, with no student's code in reach.
func (m *Marker) workOutAnswers(ctx context.Context) error {
	for _, q := range m.questions {
		for _, c := range q.checks {
			if err := m.workOutAnswer(ctx, c); err != nil {
				return err
			}
		}
	}
	return nil
}

func (m *Marker) workOutAnswer(ctx context.Context, c *check) (err error) {
	if c.Kind == rubric.OfTests {
		c.faulty, err = m.readOwn(ctx, c.Faulty, "faulty version", faultySpace)
	}
	if c.call == nil {
		return err
	}
	m.teacher.listen()
	for i, given := range c.call.givens {
		if m.reference == nil && len(c.call.names) > 0 && !m.standsAlone(given) {
			continue
		}
		if _, err := m.evaluate(ctx, c, &expression{step: given, names: c.call.names, givens: c.call.givens[:i]}); err != nil {
			return err
		}
	}
	c.files = m.shareable(m.teacher.heard())
	if c.Kind == rubric.AgainstReference {
		return m.generateTrials(ctx, c)
	}
	if c.expected == nil {
		return nil
	}
	if m.reference == nil && len(c.expected.names) > 0 {
		return source.Errorf(c.Expected.Span, "an expected value can't come from the student's own %s", c.expected.names[0]).
			WithHint(`add (reference "FILE"), or write the value out`)
	}
	if c.answer, err = m.evaluate(ctx, c, c.expected); err != nil {
		return err
	}
	if c.Kind == rubric.OfOutput && !c.answer.Is(value.KindString) {
		return source.Errorf(c.Expected.Span, "the expected output must be a string")
	}
	return nil
}

// standsAlone reports whether a given can run with none of the student's names.
func (m *Marker) standsAlone(given *step) bool {
	return len((&examCompiler{Marker: m}).resolve(given).names) == 0
}

// evaluate runs a piece of the rubric with the reference's definitions, if there is a reference.
func (m *Marker) evaluate(ctx context.Context, c *check, e *expression) (value.Value, error) {
	s, err := m.sit(ctx, m.reference, c, e)
	if err != nil && m.reference != nil {
		return value.Void, explain(err, s.Session)
	}
	result, err := s.run(ctx, e.step, c.Limits)
	if err == nil {
		return result, nil
	}
	problem := explain(err, s.Session)
	if problem.Span.File != m.rubric.File {
		problem = withDetails(source.Errorf(e.node.Place().Span, "this can't be worked out"), draw(problem))
	}
	return value.Void, problem
}

func (m *Marker) generateTrials(ctx context.Context, c *check) (err error) {
	c.constants = map[*syntax.Node]value.Value{}
	all := &rubric.Generator{Shape: rubric.List}
	for _, input := range c.Inputs {
		all.Parts = append(all.Parts, input.Generator)
	}
	if err := m.workOutChoices(ctx, c); err != nil {
		return err
	}
	dice := rand.NewPCG(c.Seed, 0)
	c.trials = []trial{{inputs: simplest(all)}}
	for len(c.trials) < c.Samples {
		c.trials = append(c.trials, trial{inputs: drawSample(all, dice)})
	}
	if c.answers == nil {
		return m.askReference(ctx, c)
	}
	for i, answer := range c.answers {
		if c.trials[i].answer, err = m.evaluate(ctx, c, answer); err != nil {
			return err
		}
	}
	return nil
}

func (m *Marker) askReference(ctx context.Context, c *check) error {
	reference, err := m.examine(ctx, m.reference, c)
	if err != nil {
		return explain(err, reference.Session)
	}
	for i, t := range c.trials {
		if c.trials[i].answer, err = reference.apply(ctx, t.inputs); err != nil {
			problem := failure{report: draw(explain(err, reference.Session))}
			problem.call = m.describe(asData, c, reference.preview(ctx, t.inputs))
			return withDetails(source.Errorf(c.At, "the reference fails on a generated input"), problem.String())
		}
	}
	return nil
}

func (m *Marker) workOutChoices(ctx context.Context, c *check) (err error) {
	for _, choice := range slices.SortedFunc(maps.Keys(c.choices), func(a, b *syntax.Node) int { return a.Span.Start - b.Span.Start }) {
		if c.constants[choice], err = m.evaluate(ctx, c, c.choices[choice]); err != nil {
			return err
		}
		if room := maxCopied; !isPlainData(c.constants[choice], &room) {
			return source.Errorf(choice.Span, "one-of takes numbers, symbols, strings and the like, and small lists and vectors of them").
				WithHint("for a struct, use (call CONSTRUCTOR GENERATOR ...)")
		}
	}
	return nil
}
