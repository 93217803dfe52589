package trace_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/shido-scheme/shido/internal/dev/browsertest"
	"github.com/shido-scheme/shido/internal/tools/trace"
)

func openPage(t *testing.T, program, expression string) *browsertest.Tab {
	t.Helper()
	result, failure := traced(t, program, expression, trace.Options{Boxes: true})
	var report string
	if failure != nil {
		report = failure.Error()
	}
	var html bytes.Buffer
	if err := result.WritePage(&html, report); err != nil {
		t.Fatal(err)
	}
	return browsertest.Open(t, html.Bytes())
}

const chosen = `[aria-selected="true"] > .line .words`

func TestPageFoldsAndLightsUpSource(t *testing.T) {
	tab := openPage(t, "", "(checkSudoku sudoku2)")
	expectRows := func(want int) {
		t.Helper()
		if rows := tab.Texts(".line"); len(rows) != want {
			t.Errorf("%d rows are shown, want %d: %q", len(rows), want, rows)
		}
	}
	expectRows(17)
	tab.Expect(chosen, "(checkSudoku sudoku2) ⇒ #f")

	tab.Click(".tree ul > li:nth-child(3) > .line b")
	tab.Expect(".definition", "(define (merge3 list1 list2 list3)\n  (append list1 list2 list3))")
	tab.Expect(".site", "(merge3 grid (extract4Columns grid) (extract4Quadrants grid))")
	tab.Expect("figure:first-child tr", "2143", "4321", "1233", "3412")
	tab.Press("b")
	if boxes := tab.Texts(".boxes"); len(boxes) != 4 || !strings.Contains(boxes[0], "│ 3 │ ╱ │") {
		t.Errorf("the boxes are %q", boxes)
	}

	tab.Press(kb.End, kb.ArrowUp)
	tab.Expect(chosen, "(1 2 3 4) ⇒ #t")
	tab.Press(kb.ArrowLeft, kb.ArrowLeft)
	expectRows(5)
	tab.Press(kb.ArrowRight)
	expectRows(17)
	tab.Click(".tree .twisty")
	expectRows(1)
	tab.Press("f", " ", " ")
	expectRows(5)
	tab.Expect(chosen+" b", "extract4Columns")
	tab.Click("#open")
	expectRows(17)
}

func TestPageKeepsTextAsText(t *testing.T) {
	const markup = `"</script><img src=x onerror=f()><!--"`
	const definition = "(define (<i>echo</i> text) (error text))"
	tab := openPage(t, "; λ <b>é</b>\n"+definition, "(<i>echo</i> "+markup+")")
	tab.Expect("h1", "(<i>echo</i> "+markup+")")
	tab.Expect(chosen, "(<i>echo</i> "+markup+") ✗ stopped here")
	tab.Expect(".definition", definition)
	tab.Expect(".source h2", "program.scm")
	if len(tab.Texts(".remark.failed")) != 1 || browsertest.Eval[int](tab, `document.querySelectorAll("img, i").length`) != 0 {
		t.Error("the error is missing, or text became markup")
	}
}
