package why

import (
	"errors"
	"fmt"
	"slices"

	"github.com/shido-scheme/shido/internal/base/english"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/base/term"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/lang/inspect"
)

// A Kind is what an inquiry came to.
type Kind string

// The kinds of Finding.
const (
	Found        Kind = "found"
	NothingWrong Kind = "nothing-wrong"
	Undecided    Kind = "undecided"
)

// A Finding is the end of an inquiry.
type Finding struct {
	Kind     Kind
	Suspects []string           // if it is Found, the one definition at fault
	Report   *source.Diagnostic // says it all, as an error's report does
}

// Finding gives what is known so far. It may be asked for while a question waits.
func (q *Inquiry) Finding() Finding {
	doubts := q.doubts()
	switch {
	case q.cure != nil:
		d := accuse(q.cure.of, "the answer is right if it alone is replaced by the reference's")
		d.Details = q.facts(q.topClaim(), &evidence{by: "the reference", expected: q.show(q.cure.expected)})
		return Finding{Kind: Found, Suspects: []string{q.cure.of.name()}, Report: d}
	case !q.isDecided(doubts):
		return q.undecided(doubts)
	case q.focus == q.top:
		return Finding{Kind: NothingWrong, Report: q.acquittal()}
	}
	return Finding{Kind: Found, Suspects: []string{q.focus.of.name()}, Report: q.blame(len(doubts) == 0)}
}

// isDecided reports whether no definition but the focus's is still in doubt.
func (q *Inquiry) isDecided(doubts []suspicion) bool {
	return !slices.ContainsFunc(doubts, func(s suspicion) bool { return s.of != q.focus.of })
}

// accuse starts a report. A macro makes no call of its own, so it shares the blame of its user.
func accuse(culprit *definition, reason string) *source.Diagnostic {
	who := culprit.name()
	if macros := culprit.macros(); macros != nil {
		who += ", or its macro " + english.Series(macros, "or") + ","
	}
	return source.Errorf(culprit.place, "%s is at fault: %s", who, reason)
}

// A suspicion is a definition that has not been cleared, and why.
type suspicion struct {
	of    *definition
	doubt doubt
}

func (q *Inquiry) doubts() (found []suspicion) {
	seen := map[*definition]bool{}
	add := func(doubt doubt, definitions ...*definition) {
		for _, d := range definitions {
			if !seen[d] {
				found, seen[d] = append(found, suspicion{d, doubt}), true
			}
		}
	}
	for c := range q.suspects() {
		add(c.doubt, c.of)
		add(tooMany, c.missed...)
	}
	if add(tooMany, q.focus.missed...); q.focus.lambda != nil {
		add(givesCode, q.focus.of.builders()...)
	}
	return found
}

func (q *Inquiry) acquittal() *source.Diagnostic {
	d := &source.Diagnostic{Severity: source.Note, Message: "nothing is wrong with your functions: each call here gives what it should"}
	if !slices.ContainsFunc(q.top.calls, func(c *call) bool { return c.lambda != nil }) {
		d.Message = "nothing is wrong with your functions here: the expression calls none of them"
	}
	d.Details = q.facts(q.topClaim(), &evidence{})
	if q.top.of.effects.Has(native.Output) {
		d.Details = append(d.Details, "What the functions print is not judged.")
	}
	if q.test != nil {
		d.Hint = q.test.String() + " fails, so look at what it expects"
	}
	return d
}

func (q *Inquiry) topClaim() Claim {
	return Claim{Call: term.Safe(term.Cut(term.OneLine(q.top.of.place.Text()), mostText)), Gave: q.showOutcome(q.top.outcome)}
}

// blame reports the focus. It is exact if no call of the same function under it is left unjudged.
func (q *Inquiry) blame(isExact bool) *source.Diagnostic {
	c := q.focus
	if !isExact && c.isEndless() { // the first call of a runaway says more than the last that was kept
		c = q.trail[slices.IndexFunc(q.trail, func(earlier *call) bool { return earlier.of == c.of })]
	}
	reason := "this call is wrong, though the calls that it made are right"
	switch {
	case c.lambda == nil:
		reason = "its value is wrong, though what it is made from is right"
	case !isExact:
		reason = "this call is wrong, and the fault is in it or in one of its recursive calls"
	case c.size == 0:
		reason = "this call is wrong, and it calls none of your other functions"
	}
	d := accuse(c.of, reason)
	failure, _ := errors.AsType[*inspect.Failure](c.err)
	if failure != nil && isExact && q.around(failure.Span()) == c.of {
		d.Related = []source.Label{{Span: failure.Span(), Text: "it stopped here"}}
	} else if branch := q.branchOf(c); branch.Known() {
		d.Related = []source.Label{{Span: branch, Text: "it took this branch"}}
	}
	for _, label := range d.Related { // the survey may have read the file anew
		if d.Span.File.Name == label.Span.File.Name && d.Span.File.Text == label.Span.File.Text {
			d.Span.File = label.Span.File
		}
	}
	d.Details = q.facts(q.claim(c), c.evidence)
	return d
}

func (q *Inquiry) facts(claim Claim, e *evidence) (lines []string) {
	for _, line := range [][2]string{{"call", claim.Call}, {"gave", claim.Gave}, {"expected", e.expected}, {"differ", e.detail}, {"judge", e.by}} {
		if line[1] != "" {
			lines = append(lines, fmt.Sprintf("%-9s %s", line[0]+":", line[1]))
		}
	}
	if q.top.isEndless() {
		lines = append(lines, "A call may take "+english.Number(q.steps)+" steps here. To allow more, raise --max-steps.")
	}
	return lines
}

var reasons = map[doubt]string{
	noJudge:    "nothing says what it should give",
	unanswered: "it is not known whether its results are right",
	hasEffects: "it has effects, or its values change, so its result is not all that it does",
	givesCode:  "it makes a function, which can't be compared",
	tooMany:    "there were too many calls to judge them all",
}

func (q *Inquiry) undecided(doubts []suspicion) Finding {
	const mostListed = 8
	d := &source.Diagnostic{Severity: source.Note, Message: "can't tell whether any function is at fault"}
	d.Details = q.facts(q.topClaim(), &evidence{})
	var names []string
	var functions []*definition
	if c := q.focus; c != q.top {
		d.Span, d.Message = c.of.place, "can't tell whether "+c.of.name()+" is at fault, or something that it uses"
		d.Details, names = q.facts(q.claim(c), c.evidence), []string{c.of.name()}
	}
	d.Details = append(d.Details, "Not cleared:")
	for i, s := range doubts {
		if functions = append(functions, s.of); s.of != q.focus.of {
			names = append(names, s.of.name())
		}
		if i < mostListed {
			d.Details = append(d.Details, "  "+s.of.name()+": "+reasons[s.doubt])
		}
	}
	if more := len(doubts) - mostListed; more > 0 {
		d.Details = append(d.Details, "  and "+english.Number(more)+" more")
	}
	if t := q.failingTest(functions); t != nil && t != q.test {
		d.Hint = t.String() + " fails, so ask why of " + term.OneLine(t.subject.Span.Text())
	} else if len(q.asked) > 0 {
		d.Hint = "answer the questions, write tests of these calls, or give a solution with --reference"
	}
	return Finding{Kind: Undecided, Suspects: names, Report: d}
}
