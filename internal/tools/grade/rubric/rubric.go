// Package rubric reads the file that says how an assignment is marked.
//
// Teachers keep rubrics for years, so whatever opens today must always open and
// mean the same. That is why anything unknown is refused rather than ignored:
// it leaves every other word free for a later release.
package rubric

import (
	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// A Rubric is a parsed rubric. Its expressions are not yet expanded.
type Rubric struct {
	File        *source.File
	Title       string
	Reference   string // a path with slashes, relative to the rubric; may be empty
	ReferenceAt source.Span
	Given       []*syntax.Node
	Questions   []*Question
	Settings
}

// A Question is one part of the assignment.
type Question struct {
	At      source.Span
	Name    string
	Points  float64
	Defines []*syntax.Node // identifiers
	Borrows []*syntax.Node // identifiers for which the reference's version may stand in
	Rules   []Rule
	Checks  []*Check
	Settings
}

// A Rule is a must-use or a must-not-use clause.
type Rule struct {
	Forbids bool
	Terms   []Term
	Penalty float64 // in points
}

// A Term is the identifiers of which any one counts.
type Term []*syntax.Node

// Kind is what a Check looks at.
type Kind uint8

// The kinds of check, in the order of checkClauses.
const (
	OfValue Kind = iota
	OfOutput
	OfError
	AgainstReference
)

// A Check is one test of a submission.
type Check struct {
	At       source.Span
	Kind     Kind
	Call     *syntax.Node
	Expected *syntax.Node // a value, the output, or a part of the error's message; may be nil
	Hint     string

	Inputs  []Input // these three are for AgainstReference
	Samples int
	Seed    uint64
	Settings
}

// Settings pass from the rubric to its questions, and from those to their checks.
type Settings struct {
	Hidden     bool
	Truthy     bool // any true value passes for an expected #t
	Tolerance  float64
	Limits     meter.Limits
	Visibility string // on Gradescope
}

// The defaults are part of the format: changing one would change marks.
const (
	DefaultSteps   = 2_000_000
	DefaultMemory  = 64 * megabyte
	defaultDepth   = 1_000_000
	defaultOutput  = 1_000_000
	defaultSamples = 50

	megabyte = 1 << 20
)

// Names lists what the questions ask a student to define, each name once.
func (r *Rubric) Names() []*syntax.Node {
	var names []*syntax.Node
	seen := map[string]bool{}
	for _, question := range r.Questions {
		for _, name := range question.Defines {
			if !seen[name.Name()] {
				seen[name.Name()] = true
				names = append(names, name)
			}
		}
	}
	return names
}
