package trace_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/shido-scheme/shido/internal/dev/browsertest"
	"github.com/shido-scheme/shido/internal/tools/trace"
)

func openPage(t *testing.T, program, expression string) *browsertest.Tab {
	t.Helper()
	result, _ := traced(t, program, expression, trace.Options{Boxes: true, Large: true})
	var html bytes.Buffer
	if err := result.Page().Write(&html); err != nil {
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
	tab.Expect(".definition", "(define (merge3 list1 list2 list3)", "  (append list1 list2 list3))")
	tab.Expect(".text .site", "(merge3 grid (extract4Columns grid) (extract4Quadrants grid))")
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
	tab.Click(".open")
	expectRows(17)

	tab.AtEachSize(func(isPhone bool) {
		tab.ExpectInView(".remarks div", "Folded: 38 recursive calls. To unfold, add --all.")
		tab.Click(".fold")
		expectRows(1)
		for _, name := range []string{"extract4Columns", "extract4Quadrants", "merge3"} {
			tab.Press(" ")
			tab.ExpectInView(chosen+" b", name)
			tab.Expect(chosen + " .outcome")
			tab.Expect(".values .arrow")
			tab.Press(" ")
			if got := tab.InView(chosen + " .outcome"); len(got) != 1 {
				t.Errorf("the result of %s is %q", name, got)
			}
		}
		expectRows(4)
		if more := tab.InView(".values .scroller tr"); len(more) < 24 != (len(tab.Texts(".values > .more")) == 1) {
			t.Errorf("%d of 24 rows are in view, and the pane does not say so", len(more))
		} else if isPhone && len(more) == 24 {
			t.Error("the grids were meant to be too large for a phone")
		}
		tab.Press(strings.Repeat(kb.PageDown, 1+2*12)) // a simulated Space scrolls, whatever the page does
		tab.ExpectInView(chosen, "(3 3 1 2) ⇒ #f")
		tab.Press(kb.PageUp, kb.PageUp)
		expectRows(16)
		tab.Press(strings.Repeat(kb.PageDown, 4))
		tab.ExpectInView(chosen, "(checkSudoku sudoku2) ⇒ #f")
		tab.Expect(".pending")
	})
}

func TestPageKeepsTextAsText(t *testing.T) {
	const markup = `"</script><img src=x onerror=f()><!--"`
	const definition = "(define (<i>echo</i> text) (error text))"
	tab := openPage(t, "; λ <b>é</b>\n"+definition, "(<i>echo</i> "+markup+")")
	tab.Expect("h1", "(<i>echo</i> "+markup+")")
	tab.Expect(chosen, "(<i>echo</i> "+markup+") ✗ stopped here")
	if lit := strings.Join(tab.Texts(".definition"), ""); lit != definition {
		t.Errorf("%q is lit", lit)
	}
	tab.Expect(".source > h2", "program.scm")
	if len(tab.Texts(".error")) != 1 || browsertest.Eval[int](tab, `document.querySelectorAll("img, i").length`) != 0 {
		t.Error("the error is missing, or text became markup")
	}
}

func TestPageShowsAnErrorAndItsPlace(t *testing.T) {
	program := strings.Repeat("\n", 80) + "(define (inverse x)\n" + strings.Repeat("  0\n", 40) + "  (+" + strings.Repeat(" 0", 25) + " (/ 1 x)))\n" +
		"(define (inverses n) (for/list ([i (in-range n -1 -1)]) (define twice (* 2 i)) (inverse i)))"
	tab := openPage(t, program, "(list (inverses 90))")
	tab.AtEachSize(func(bool) {
		if message := tab.InView(".message"); len(message) != 1 || !strings.Contains(message[0], "divide by zero") {
			t.Errorf("the message in view is %q", message)
		}
		tab.ExpectInView(".carets", "^^^^^^^")
		if lines := browsertest.Eval[float64](tab, `(e => e.offsetHeight / parseFloat(getComputedStyle(e).lineHeight))(document.querySelector(".excerpt pre"))`); lines > 2.5 {
			t.Errorf("the code and its carets take %.1f lines", lines)
		}
		tab.ExpectInView(chosen, "(inverse 0) ✗ stopped here")
		tab.ExpectInView(".fault", "(/ 1 x)")
		tab.ExpectInView(".code-line:has(.fault) .number", "122")
		tab.Press("e", kb.ArrowDown)
		tab.Expect(".error :focus .message", tab.Texts(".message")...)
		tab.Press("e", kb.ArrowUp)
		tab.ExpectInView(chosen, "0 ✗")
		tab.ExpectInView(".local", "twice0")
		tab.Press(kb.ArrowLeft, kb.ArrowLeft, kb.ArrowUp)
		tab.ExpectInView(".caller h2", "called at -e:1")
		tab.Press("a", kb.End)
	})
}

func TestOpenAllKeepsTheChosenCall(t *testing.T) {
	tab := openPage(t, fib, "(fib 17)")
	tab.AtEachSize(func(bool) {
		tab.Press("f", kb.ArrowRight, kb.End)
		if rows := browsertest.Eval[int](tab, `document.querySelector(".open").click(), document.querySelectorAll("[aria-expanded=true]").length`); rows > 400 {
			t.Errorf("%d rows opened before the page could answer again", rows)
		}
		tab.Do(chromedp.WaitReady(chromedp.CSS(`.tree[aria-busy="false"]`)))
		tab.ExpectInView(chosen, "(fib 15) ⇒ 610")
		if remarks := tab.InView(".remarks div"); len(remarks) != 1 || strings.Contains(remarks[0], "--depth") {
			t.Errorf("the remarks are %q", remarks)
		}
	})
	const laidOut = `[...document.querySelectorAll(".words")].filter(e => e.checkVisibility({contentVisibilityAuto: true})).length`
	if rows, worked := len(tab.Texts(".line")), browsertest.Eval[int](tab, laidOut); rows < 3000 || worked > 500 {
		t.Errorf("%d of %d rows were laid out", worked, rows)
	}
}
