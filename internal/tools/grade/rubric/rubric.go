// Package rubric reads the file that says how an assignment is marked.
//
// Teachers keep rubrics for years, so whatever opens today must always open and
// mean the same. That is why anything unknown is refused rather than ignored:
// it leaves every other word free for a later release.
package rubric

import (
	"slices"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// A Rubric is a parsed rubric. Its expressions are not yet expanded.
type Rubric struct {
	File      *source.File
	Title     string
	Reference Path
	Starter   Path
	Files     []Path // that were handed out; nil if the rubric does not say
	Given     []*syntax.Node
	Questions []*Question
	Settings
}

// A Path names one of the teacher's files, with slashes, from the rubric's folder. The zero Path names none.
type Path struct {
	Name string
	At   source.Span
}

// A Question is one part of the assignment.
type Question struct {
	At      source.Span
	Name    string
	Points  float64
	Defines []*syntax.Node // identifiers
	Borrows []*syntax.Node // identifiers for which the reference's version may stand in
	Tested  []*syntax.Node // identifiers that the student's tests are about
	ByHand  bool           // it has no checks
	Rules   []Rule
	Checks  []*Check
	Settings
}

// A Rule is a must-use or a must-not-use clause.
type Rule struct {
	At       source.Span
	Forbids  bool
	Terms    []Term
	Bare     []*syntax.Node // the names that are a term by themselves
	Families []*syntax.Node // each is a term too
	In       []*syntax.Node // the functions that the rule is about; nil for all the question's
	Penalty  float64        // in points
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
	OfTests // from here on a check has no Call
	OfCoverage
	OfLength
	OfPurpose
)

// String gives the name of the clause.
func (k Kind) String() string { return checkClauses[k].name() }

// A Check is one test of a submission.
type Check struct {
	At       source.Span
	Kind     Kind
	Call     *syntax.Node
	Expected *syntax.Node // a value, the output, or a part of the error's message; may be nil
	Hint     string
	Weight   float64
	Faulty   Path // for OfTests
	Lines    int  // for OfLength

	Inputs  []Input // these four are for AgainstReference
	Samples int
	Seed    uint64
	Answers []*syntax.Node // in place of the reference's; may be nil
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

// Paths lists the files that the rubric names.
func (r *Rubric) Paths() []Path {
	paths := append([]Path{r.Reference, r.Starter}, r.Files...)
	for _, question := range r.Questions {
		for _, check := range question.Checks {
			paths = append(paths, check.Faulty)
		}
	}
	return slices.DeleteFunc(paths, func(p Path) bool { return p.Name == "" })
}
