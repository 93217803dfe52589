package why

import (
	"fmt"
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/diagnose/program"
	"github.com/shido-scheme/shido/internal/lang/core"
)

// A test is a check of one call, such as (check-expect (f 1) 2) or (check-true (f 1)).
type test struct {
	judge   core.Node   // the library's procedure that decides it
	parts   []core.Node // the judge's arguments
	at      int         // which of them is the subject
	isLazy  bool        // the judge takes each as a thunk
	subject *core.Call

	isReady bool
	args    []value.Value // of the subject; nil if they can't be had
	// isOwn says that it does not lean on the program's other functions, so that its failure is the subject's.
	isOwn bool
}

// The judges that do not take the call first, and those whose passing does not show a result to be right.
var (
	takeItSecond = []string{"%judge-predicate", "%judge-by", "%judge-regexp", "%judge-raises"}
	areWeak      = []string{
		"%judge-predicate", "%judge-by", "%judge-regexp", "%judge-not-equal", "%judge-not-eqv", "%judge-not-eq", "%judge-not-false",
		"%judge-raises-nothing", "%judge-check-member-of", "%judge-check-satisfied", "%judge-check-range",
	}
	wantErrors = []string{"%judge-raises", "%judge-check-error"}
)

func (t *test) isOneOf(judges []string) bool { return slices.Contains(judges, program.NameOf(t.judge)) }

func (q *Inquiry) gatherTests() {
	for _, p := range q.programs {
		for _, form := range p.Forms {
			core.Walk(form.Node, func(node core.Node) bool {
				if t := readTest(node); t != nil {
					if d := q.byGlobal[t.subject.Procedure.(*core.GlobalRef).Global]; d != nil && d.isFunction() {
						d.tests = append(d.tests, t)
					}
				}
				return true
			})
		}
	}
}

// readTest takes apart what the macros of rackunit and of check-expect make. It gives nil for anything else.
func readTest(node core.Node) *test {
	if !program.IsCheck(node) || usesOuterVariable(node) {
		return nil
	}
	check := node.(*core.Call)
	t := &test{judge: check.Args[2], isLazy: program.NameOf(check.Procedure) == "%add-test!"}
	if t.isLazy {
		for _, thunk := range check.Args[3:] {
			t.parts = append(t.parts, operandsIn(thunk)...)
		}
	} else if count, ok := check.Args[3].(*core.Const); ok {
		t.parts = operandsIn(check.Args[4])
		t.parts = t.parts[:min(len(t.parts), int(count.Value.Fixnum()))]
	}
	if t.isOneOf(takeItSecond) {
		t.at = 1
	}
	if judge := program.NameOf(t.judge); !strings.HasPrefix(judge, "%judge-") || judge == "%judge-check-random" || t.at >= len(t.parts) {
		return nil
	}
	subject := t.parts[t.at]
	if thunk, ok := subject.(*core.Lambda); ok && t.isOneOf(wantErrors) {
		subject = thunk.Body
	}
	if t.subject, _ = subject.(*core.Call); t.subject == nil || t.subject.Keywords != nil {
		return nil
	}
	if _, isByName := t.subject.Procedure.(*core.GlobalRef); !isByName {
		return nil
	}
	return t
}

// operandsIn gives a and b of (lambda () (f a b)).
func operandsIn(thunk core.Node) []core.Node {
	if lambda, ok := thunk.(*core.Lambda); ok {
		if body, ok := lambda.Body.(*core.Call); ok {
			return body.Args
		}
	}
	return nil
}

func usesOuterVariable(node core.Node) bool {
	for use := range program.Uses(node) {
		if use.Local != nil && use.Binder(use.Local) == nil {
			return true
		}
	}
	return false
}

// prepare evaluates a test's arguments, and reports whether it could.
func (q *Inquiry) prepare(t *test) bool {
	if t.isReady {
		return t.args != nil
	}
	others := slices.Concat(t.subject.Args, t.parts[:t.at], t.parts[t.at+1:])
	needs := q.describe(&core.Begin{Forms: others})
	t.isReady, t.isOwn = true, !slices.ContainsFunc(needs.reach(), (*definition).isFunction)
	if needs.isShared || needs.effects.Has(native.World) {
		return false
	}
	for _, d := range q.definitions { // those of a test submodule have not run
		if d.value.IsAbsent() && d.code != nil && slices.Contains(needs.reach(), d) {
			q.evaluate(&core.Define{Names: []*core.GlobalRef{{Global: d.global}}, Value: d.code})
			t.isOwn = t.isOwn && !isLambda(d.code)
		}
	}
	if made := q.evaluate(&core.Call{Procedure: libraryRef("list"), Args: t.subject.Args}); made.err == nil {
		t.args = slices.AppendSeq([]value.Value{}, made.result.Items())
	}
	return t.args != nil
}

// grade gives a test's verdict on how its call ended, and what it expected.
func (q *Inquiry) grade(t *test, got outcome) (found verdict, expected string) {
	switch wantsError := t.isOneOf(wantErrors); {
	case wantsError && got.err != nil && !got.isEndless():
		return right, ""
	case wantsError:
		return wrong, "an error"
	case got.err != nil:
		got.result = value.Void
	}
	parts := slices.Clone(t.parts)
	parts[t.at] = &core.Const{Value: got.result}
	for i := 0; t.isLazy && i < len(parts); i++ {
		parts[i] = &core.Lambda{Body: parts[i]}
	}
	complaint := q.evaluate(&core.Call{Procedure: t.judge, Args: parts})
	switch {
	case got.err == nil && (complaint.err != nil || lineOf(complaint.result, "problem") != ""):
		return unknown, ""
	case got.err != nil && complaint.err != nil:
		return wrong, ""
	case got.err != nil || complaint.result.IsTrue():
		return wrong, lineOf(complaint.result, "expected")
	case t.isOneOf(areWeak):
		return unknown, ""
	}
	return right, ""
}

// lineOf gives the text beside a label in a judge's complaint, or "".
func lineOf(complaint value.Value, label string) string {
	for line := range complaint.Items() {
		if items := slices.Collect(line.Items()); items[0].Text() == label {
			return items[1].Text()
		}
	}
	return ""
}

func (q *Inquiry) byTests(c *call) (verdict, *evidence) {
	if c.of.tests == nil {
		return unknown, nil
	}
	args, keywords := c.arguments()
	for _, t := range c.of.tests {
		if keywords != nil || !q.prepare(t) || !slices.EqualFunc(t.args, args, q.areAlike) {
			continue
		}
		switch found, expected := q.grade(t, c.outcome); {
		case found == right:
			return right, nil
		case found == wrong && t.isOwn:
			return wrong, &evidence{by: t.String(), expected: expected}
		}
	}
	return unknown, nil
}

// areAlike is equal?, but for looking into every struct.
func (q *Inquiry) areAlike(a, b value.Value) bool {
	return q.areEqual(a, b) || a.Is(value.KindStruct) && !q.scan(a).hasCode && q.compareValues(a, b, 0).verdict == right
}

// failingTest gives the first that fails among the tests of some functions, or nil.
func (q *Inquiry) failingTest(functions []*definition) (first *test) {
	for _, d := range functions {
		for _, t := range d.tests {
			if first != nil && first.subject.Span.Start < t.subject.Span.Start || q.isSpent() ||
				d.isShared || d.effects.Has(native.World) || !q.prepare(t) {
				continue
			}
			if found, _ := q.grade(t, q.evaluate(t.subject)); found == wrong {
				first = t
			}
		}
	}
	return first
}

func (t *test) String() string {
	at := t.subject.Span
	return fmt.Sprintf("the test at %s:%d", at.File.Name, at.Line())
}
