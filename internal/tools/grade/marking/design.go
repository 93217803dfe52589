package marking

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/base/term"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/read/comments"
	"github.com/shido-scheme/shido/internal/read/token"
	"github.com/shido-scheme/shido/internal/tools/cover"
	"github.com/shido-scheme/shido/internal/tools/grade/rubric"
)

// review runs a check of the program itself: of its tests or its design. It gives what is wrong, or "".
func (m *Marker) review(ctx context.Context, q *question, p *program, c *check) string {
	if c.Kind == rubric.OfTests {
		return m.missesFault(ctx, q, p, c)
	}
	functions := m.functionsOf(q, p)
	if len(functions) == 0 {
		return "there is no function to look at"
	}
	if !slices.ContainsFunc(functions, func(f *core.Define) bool { return !strings.Contains(m.starter, f.Span.Text()) }) {
		return "the functions are still the starter's"
	}
	if c.Kind == rubric.OfCoverage {
		return m.uncovered(ctx, p, functions)
	}
	var faults []string
	for _, f := range functions {
		name := fmt.Sprintf("%s, at %s,", f.Names[0].Global.Name, f.Span)
		if lines := codeLines(f.Span); c.Kind == rubric.OfLength && lines > c.Lines {
			faults = append(faults, fmt.Sprintf("%s has %d lines", name, lines))
		} else if c.Kind == rubric.OfPurpose && !comments.HasPurpose(f.Names[0].Global.Name.String(), f.Span) {
			faults = append(faults, name+" has no comment above it that says what it is for")
		}
	}
	return firstFew(faults)
}

func firstFew(lines []string) string {
	if more := len(lines) - shownFailures; more > 0 {
		lines = append(lines[:shownFailures], fmt.Sprintf("and %d more", more))
	}
	return strings.Join(lines, "\n")
}

// functionsOf gives the functions that the student wrote for a question, helpers too.
// A question that defines nothing is about the whole rubric's.
func (m *Marker) functionsOf(q *question, p *program) (functions []*core.Define) {
	roots := spellings(q.Defines)
	if roots == nil {
		roots = m.names
	}
	reached := m.follow(p, roots).visited
	for i, s := range p.steps {
		define, isDefinition := s.node.(*core.Define)
		if isDefinition && reached[i] && isFunction(define.Value) && s.handout == "" && s.types() == nil && define.Span.InProgram() {
			functions = append(functions, define)
		}
	}
	return functions
}

// widestLine is that of Racket's style guide. A longer line counts as several.
const widestLine = 102

// codeLines counts the lines of a form that hold more than a comment.
func codeLines(form source.Span) (lines int) {
	widths := map[int]int{}
	scanner := token.NewScanner(form)
	for next := scanner.NextCode(); next.Kind != token.End; next = scanner.NextCode() {
		first, _, _ := strings.Cut(next.Text(), "\n")
		widths[next.Line()] += term.Width(first)
	}
	for _, width := range widths {
		lines += (width + widestLine - 1) / widestLine
	}
	return lines
}

// uncovered lists the parts of the functions that the student's tests do not reach.
func (m *Marker) uncovered(ctx context.Context, p *program, functions []*core.Define) string {
	record, from := new(cover.Record), p.origin
	from.observer = record
	if m.testFrom(ctx, from).Tests == 0 {
		return "you have no tests that run"
	}
	var faults []string
	for _, at := range record.Unreached() {
		// The record's files were read anew, so only their names are the same.
		isInside := func(f *core.Define) bool {
			return f.Span.File.Name == at.File.Name && f.Span.Start <= at.Start && at.End <= f.Span.End
		}
		if slices.ContainsFunc(functions, isInside) {
			faults = append(faults, fmt.Sprintf("no test reaches %s, at %s", term.Cut(term.OneLine(at.Text()), 40), at))
		}
	}
	return firstFew(faults)
}
