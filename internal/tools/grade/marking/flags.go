package marking

import (
	"fmt"
	"slices"

	"github.com/shido-scheme/shido/internal/base/english"
)

// A Reason is a kind of trouble that the teacher should look at.
type Reason string

// The reasons. Reports hold these words.
const (
	Files         Reason = "files" // some could not be used
	NotScheme     Reason = "not Scheme"
	NoDefinitions Reason = "no definitions"
	NoNames       Reason = "none of the names"
	PassedOver    Reason = "passed over"
	LimitMet      Reason = "limit"
	Language      Reason = "language"
	Roster        Reason = "roster"
	Unmarked      Reason = "to mark by hand"
	HandedInAgain Reason = "handed in again"
)

// A Flag says why a submission needs a look.
type Flag struct {
	Reason Reason
	Detail string // a line that can stand alone
}

// Flag adds a flag, unless the result has it.
func (r *Result) Flag(reason Reason, format string, args ...any) {
	if flag := (Flag{reason, fmt.Sprintf(format, args...)}); !slices.Contains(r.Flags, flag) {
		r.Flags = append(r.Flags, flag)
	}
}

// problem adds a flag of which the student is told too.
func (r *Result) problem(reason Reason, detail string) {
	r.Problems = append(r.Problems, detail)
	r.Flag(reason, "%s", detail)
}

// flagProgram looks over a file that has been surveyed.
func (m *Marker) flagProgram(p *program, r *Result) {
	defines := slices.ContainsFunc(p.steps, func(s *step) bool { return s.defines != nil && s.handout == "" })
	switch {
	case !defines && (p.atoms > p.lists || p.lists == 0 && len(p.faults) > 0):
		r.problem(NotScheme, p.path+" does not look like Scheme")
		return
	case !defines:
		r.problem(NoDefinitions, p.path+" has no definitions")
	case m.names != nil && !slices.ContainsFunc(m.names, p.binds):
		r.problem(NoNames, p.path+" defines none of the names that were asked for")
	}
	if p.limit != "" {
		r.Flag(LimitMet, "top level: %s", p.limit)
	}
	if len(p.faults) > 0 {
		r.Flag(PassedOver, "code passed over at %s", p.faults[0].Span)
	}
}

func (m *Marker) flagLimits(r *Result) {
	var names []string
	first := ""
	for i, mark := range r.Marks {
		if mark.limit != "" {
			if names = append(names, m.questions[i].Name); first == "" {
				first = mark.limit
			}
		}
	}
	if names != nil {
		r.Flag(LimitMet, "%s: %s", english.Series(names, "and"), first)
	}
}

// SeemOneStudent reports whether what was marked as a class is more like one student's files: no two answer the same question.
func SeemOneStudent(class []*Result) bool {
	var defined []string
	for _, r := range class {
		if slices.ContainsFunc(r.Defined, func(name string) bool { return slices.Contains(defined, name) }) {
			return false
		}
		defined = append(defined, r.Defined...)
	}
	return len(class) > 1 && defined != nil
}
