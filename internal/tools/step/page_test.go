package step_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/shido-scheme/shido/internal/dev/browsertest"
	"github.com/shido-scheme/shido/internal/diagnose/report"
	"github.com/shido-scheme/shido/internal/tools/step"
)

func TestTheMarkAndItsRuleStayInView(t *testing.T) {
	const expression = "(car (cdr (list (map (lambda (x) (* x x)) (range 25)))))"
	l := load(t, "")
	evaluation, failure := l.steps(expression, step.Options{ForPage: true})
	var html bytes.Buffer
	if err := evaluation.Page(expression, report.Explain(failure, l.session)).Write(&html); err != nil {
		t.Fatal(err)
	}
	tab := browsertest.Open(t, html.Bytes())
	tab.AtEachSize(func(bool) {
		tab.Press(kb.End)
		tab.ExpectInView(".current mark", "(car '())")
		if message := tab.InView(".message"); len(message) != 1 {
			t.Errorf("the message in view is %q", message)
		}
		tab.Click(".back")
		tab.Press(" ", kb.ArrowLeft, kb.ArrowLeft, kb.ArrowLeft)
		tab.Expect(".error")
		for i := len(evaluation.Steps) - 4; i > 5; i -= 5 {
			tab.ExpectInView(".current .rule", evaluation.Steps[i].Rule)
			const startsInView = `[...document.querySelectorAll(".current mark")].some(mark => (box =>
				box && mark.contains(document.elementFromPoint(box.left + 4, box.top + 8)))([...mark.getClientRects()].find(box => box.width > 0)))`
			if !browsertest.Eval[bool](tab, startsInView) {
				t.Errorf("the mark of step %d is out of view", i)
			}
			if browsertest.Eval[bool](tab, `(e => e.scrollWidth > e.clientWidth)(document.querySelector(".list > .scroller"))`) {
				t.Errorf("step %d is too wide", i)
			}
			tab.Press(strings.Repeat(kb.ArrowLeft, 5))
		}
	})
}
