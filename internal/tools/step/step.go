// Package step shows evaluation by substitution, one reduction at a time.
//
// The stepper is an ordinary recursive evaluator of the core tree, whose values
// are the machine's own. It keeps what is waiting for a value as a stack of
// frames, and at each reduction writes the whole stack out as one expression,
// with values in the place of variables. Names are chosen only then, so nothing
// is ever captured.
package step

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/tools/page"
)

// defaultLimit is how many steps are shown, unless Options say otherwise.
const defaultLimit = 1000

const (
	usualColumns, fewestColumns, mostColumns = 80, 30, 120

	maxLimit   = 20_000
	maxParts   = 2000    // names, values and brackets in one step
	maxUnshown = 100_000 // steps taken past the limit, in the hope of reaching the value
	maxNesting = 40_000  // calls of evaluate in progress, each of which takes Go's stack
)

// Options say how to step. The zero Options will do.
type Options struct {
	Over    []string // functions to take in one step
	Limit   int      // on the number of steps shown
	Columns int      // of the terminal
	ForPage bool     // lay the steps out for Evaluation.Page
}

// A Step is the whole expression at one moment.
type Step struct {
	Expr string `json:"expr"`
	// Rule says what happens next to the bytes Start up to End of Expr.
	Rule  string `json:"rule"`
	Start int    `json:"-"`
	End   int    `json:"-"`
	// LeftOut counts the steps just before this one that are not shown.
	LeftOut int `json:"leftOut,omitempty"`

	narrow page.Marked
}

// An Evaluation is the steps from an expression towards its value.
type Evaluation struct {
	Steps   []Step   `json:"steps"`
	Notes   []string `json:"notes,omitempty"` // what was left out, and why
	columns int
	gallery *page.Gallery
}

// Run steps through an expression that was expanded in the session's scope. Call
// it inside the session's Do. With an error, it still gives the steps that led there.
func Run(session *engine.Session, node core.Node, options Options) (Evaluation, error) {
	if isDefinition(node) {
		return Evaluation{}, source.Errorf(node.Place().Span, "step needs an expression, but this is a definition").
			WithHint("put an expression that uses it after the definition")
	}
	if options.Limit = cmp.Or(options.Limit, defaultLimit); options.Limit > maxLimit {
		return Evaluation{}, source.Errorf(source.Span{}, "step can show at most %d steps", maxLimit)
	}
	if options.ForPage {
		options.Columns = page.WideColumns + margin
	}
	options.Columns = min(max(cmp.Or(options.Columns, usualColumns), fewestColumns), mostColumns)
	options.Over = session.Language().Fold(options.Over...)
	s := newStepper(session, options)
	if options.ForPage {
		s.gallery = new(page.Gallery)
	}
	err := s.run(node)
	if err != nil && !errors.As(err, new(*meter.Stop)) && !errors.As(err, new(*obstacle)) && !errors.Is(err, errUnfinished) {
		// Nothing so far had an effect, so a plain run fails in the same way, and knows its calls.
		if _, plain := session.RunNode(node); plain != nil {
			err = plain
		}
	}
	return s.conclude(err)
}

func isDefinition(node core.Node) bool {
	if forms, isBegin := node.(*core.Begin); isBegin {
		return slices.ContainsFunc(forms.Forms, isDefinition)
	}
	_, defines := node.(*core.Define)
	return defines
}

// A stepper is the state of one evaluation.
type stepper struct {
	Options
	*program
	frames  []frame
	nesting int
	block   *block // the innermost one whose definitions are being evaluated

	steps            []Step
	taken            int // reductions so far, shown or not
	unshown          int // since the last step that was shown
	tooMany, tooLong bool
	tentative        bool // the last step is dropped if it turns out to change nothing
	copies           []copied
	steppedOver      map[string]bool
}

func newStepper(session *engine.Session, options Options) *stepper {
	return &stepper{Options: options, program: newProgram(session), steppedOver: map[string]bool{}}
}

// A frame is a node that waits for the value of the hole inside it.
type frame struct {
	node core.Node
	env  *environment
}

type hole struct{ core.At }

// marked is the part that is about to be reduced.
type marked struct {
	core.At
	frame
}

var errUnfinished = errors.New("too many steps")

func (s *stepper) run(node core.Node) error {
	env := &environment{borrower: s.session.Scope().Space()}
	if !s.canWrite(node, env) {
		return &obstacle{at: node.Place().Span, message: "step can't show this expression: a macro in it makes code that has no written form"}
	}
	result, err := s.evaluate(node, env)
	if err == nil {
		s.show(constant(result), env, "value")
	}
	return err
}

// reduce records that a rule is about to be used on a node, inside the frames.
func (s *stepper) reduce(node core.Node, env *environment, rule string) error {
	switch s.taken++; {
	case s.taken > s.Limit+maxUnshown:
		return errUnfinished
	case s.isPastLimit():
		s.tooMany = true
		s.unshown++
	default:
		s.show(&marked{frame: frame{node, env}}, env, rule)
	}
	return s.session.Context().Step(1)
}

// reduceTentatively is reduce for a rule that may leave the text as it is:
// (point 1 2) is a call, but also the way to write its value.
func (s *stepper) reduceTentatively(node core.Node, env *environment, rule string) error {
	err := s.reduce(node, env, rule)
	s.tentative = s.unshown == 0
	return err
}

func (s *stepper) isPastLimit() bool { return s.taken > s.Limit }

func (s *stepper) show(node core.Node, env *environment, rule string) {
	whole, w := s.write(append(s.frames, frame{node, env}))
	if w.isFull() || w.failed {
		s.tooLong, s.tentative = true, false
		s.unshown++
		return
	}
	step := layOut(whole, s.Columns-margin)
	if s.ForPage {
		step.narrow = layOut(whole, page.NarrowColumns).marked()
	}
	step.Rule, step.LeftOut = rule, s.unshown
	if last := len(s.steps) - 1; s.tentative && s.unshown == 0 && s.steps[last].Expr == step.Expr {
		step.LeftOut, s.steps = s.steps[last].LeftOut, s.steps[:last]
		s.taken--
	}
	s.steps, s.unshown, s.tentative = append(s.steps, step), 0, false
}

// conclude says what was left out, and turns an obstacle into its report.
func (s *stepper) conclude(err error) (Evaluation, error) {
	var notes []string
	if s.tooLong {
		notes = append(notes, fmt.Sprintf("Steps of more than %d parts are left out.", maxParts))
	}
	if s.tooMany {
		notes = append(notes, fmt.Sprintf("The limit is %d: to see more, raise --limit or skip a function with --over.", s.Limit))
	}
	if errors.Is(err, errUnfinished) {
		notes, err = append(notes, fmt.Sprintf("There was still no value after %d more steps.", min(s.unshown, maxUnshown))), nil
	}
	for _, name := range s.Over {
		if !s.steppedOver[name] && err == nil {
			notes = append(notes, fmt.Sprintf("--over %s changed nothing: no step calls a function of that name.", name))
		}
	}
	if blocked := new(obstacle); errors.As(err, &blocked) {
		err = blocked.report()
	}
	return Evaluation{Steps: append([]Step{}, s.steps...), Notes: notes, columns: s.Columns, gallery: s.gallery}, err
}

func constant(v value.Value) *core.Const { return &core.Const{Value: v} }
