// Package why finds the function at fault for a wrong answer: that of a call
// whose result is wrong, though the calls that it made are right.
//
// It records the calls of one expression, and judges them by a reference
// solution, the program's tests, the sudoku prelude, and last by asking. A call
// that none of these can judge stays a suspect, so no blame is a guess.
//
// Like all that runs code, its functions are called inside the session's Do.
// Each call may have a Do of its own, so a page can wait for an answer.
package why

import (
	"cmp"
	"errors"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/tools/page"
)

// DefaultSteps is how long a call may run before it counts as giving no answer.
const DefaultSteps = 10_000_000

// Options say what an Inquiry goes by.
type Options struct {
	Files     []*source.File // that the session has run, for their tests and constants
	Reference *source.File   // a solution, whose text is never shown; may be nil
	Steps     int64          // 0 for DefaultSteps
	Gallery   *page.Gallery  // for a page, which shows pictures; may be nil
}

func (o Options) steps() int64 { return cmp.Or(o.Steps, DefaultSteps) }

// An Inquiry is one search for a fault.
type Inquiry struct {
	*runner
	*catalogue
	recording
	options Options

	top   *call   // the expression
	focus *call   // the fault is in it or under it; unless it is top, it is known to be wrong
	trail []*call // each wrong call that has been the focus
	asked []*call // in the question that waits
	walks int     // of the tree, so far
	test  *test   // that gave the expression; may be nil
	cure  *cure   // where the calls could not be judged; may be nil
}

// Begin evaluates an expanded expression, and searches as far as it can without
// asking. If the expression is nil, it takes that of the first test that fails.
func Begin(session *engine.Session, expression core.Node, options Options) (*Inquiry, error) {
	q := &Inquiry{runner: &runner{session: session, steps: options.steps()}, options: options}
	q.uses, q.forced = map[value.Value][]*call{}, map[value.Value]bool{}
	var err error
	if q.catalogue, err = newCatalogue(session, options.Files); err != nil {
		return nil, err
	}
	q.gatherTests()
	if options.Reference != nil {
		if err := q.loadReference(options.Reference); err != nil {
			return nil, err
		}
	}
	if expression == nil {
		if q.test = q.failingTest(q.definitions); q.test == nil {
			return nil, cmp.Or(q.stopped, errNoExpression())
		}
		expression = q.test.subject
	}
	q.top = &call{of: q.describe(expression), verdict: unknown}
	q.record(q.top)
	q.focusOn(q.top)
	if err := q.search(); err != nil {
		return nil, err
	}
	if q.cure = q.findCure(); q.cure != nil {
		q.asked = nil
	}
	return q, q.session.Context().Check()
}

func errNoExpression() error {
	return source.Errorf(source.Span{}, "no test of one call fails, so there is no wrong answer to start from").
		WithHint("give an expression whose answer is wrong, such as (f 1 2)")
}

// Question gives what a person is to judge next, or nil if the search is over.
// It is one call, or several that stand side by side.
func (q *Inquiry) Question() (claims []Claim) {
	for _, c := range q.asked {
		claims = append(claims, q.claim(c))
	}
	return claims
}

// An Answer to a question is AllRight, Unsure, or the number of a wrong claim, counted from 1.
type Answer int

// The answers that name no claim.
const (
	AllRight Answer = 0
	Unsure   Answer = -1
)

// Answer takes the answer to the question, and searches on.
func (q *Inquiry) Answer(answer Answer) error {
	if len(q.asked) == 0 || answer < Unsure || int(answer) > len(q.asked) {
		return errors.New("that answers no question")
	}
	q.work = 0
	if answer > 0 {
		c := q.asked[answer-1]
		c.verdict, c.evidence = wrong, &evidence{by: "you"}
		q.focusOn(c)
		return q.search()
	}
	for c := range q.suspects() {
		switch {
		case !q.isAmong(c, q.asked):
		case answer == AllRight:
			q.clear(c)
		default:
			c.doubt = unanswered
		}
	}
	return q.search()
}
