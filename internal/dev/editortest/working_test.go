package editortest

import (
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/shido-scheme/shido/internal/dev/browsertest"
)

const racket = "#lang racket\n"

func TestItOpensOnTheAssignment(t *testing.T) {
	inBothWays(t, nil, func(e *editor) {
		e.see(lines, "Mini-sudoku")
		e.expectAnswer("(checkSudoku sudoku1)", "#t")
		e.see("[role=status]", "#t")
		e.push(".toolbar", "Test")
		e.see(".verdict", "7 tests passed")
		if e.folder != "" && len(must(os.ReadDir(e.folder))) > 0 {
			e.t.Error("only looking made a file")
		}
	})
}

func TestTheAssignmentFromAnEmptyFile(t *testing.T) {
	const solution = `#lang racket
(define (different l)
  (or (null? l)
      (and (not (member (car l) (cdr l)))
           (different (cdr l)))))
(define (extract4Columns g)
  (apply map list g))
(define (halves a b)
  (list (append (take a 2) (take b 2))
        (append (drop a 2) (drop b 2))))
(define (extract4Quadrants g)
  (append (halves (car g) (cadr g))
          (halves (caddr g) (cadddr g))))
(define (merge3 a b c) (append a b c))
(define (checkSudoku g)
  (andmap different (merge3 g (extract4Columns g) (extract4Quadrants g))))`
	inBothWays(t, files{"main.rkt": ""}, func(e *editor) {
		for line := range strings.Lines(solution) {
			e.press(strings.ReplaceAll(strings.TrimLeft(line, " "), "\n", kb.Enter)) // the editor indents
		}
		e.expectText(solution)
		e.chord(kb.ModifierCtrl, kb.Enter)
		e.see(".transcript", "It ran")
		e.expectAnswer("(halves '(1 2 3 4) '(5 6 7 8))", "'((1 2 5 6) (3 4 7 8))")
		e.expectAnswer("(map checkSudoku (list sudoku1 sudoku2))", "'(#t #f)")
		if e.folder != "" {
			e.expectOnDisk("main.rkt", solution)
		}
	})
}

func TestHelpWhileTyping(t *testing.T) {
	given := files{"main.rkt": racket + "(require \"lib.rkt\")\n", "lib.rkt": racket + "(provide twice)\n;; Doubles.\n(define (twice n) (* 2 n))\n"}
	inBothWays(t, given, func(e *editor) {
		e.append("(twice (lengt '(1 2)))")
		e.see(".problems", "length")
		e.look("mistake")
		e.push(".problems", "Fix it")
		e.see(lines, "(twice (length '(1 2)))")
		e.await(`!document.querySelector(".problems *")`)

		e.append("\n")
		e.press("(twi")
		e.see(".cm-tooltip-autocomplete", "twice")
		e.press(kb.ArrowDown)
		e.see(".cm-completionInfo", "Doubles.")
		e.look("completion")
		e.press(kb.Tab, " 4)")
		e.see(lines, "(twice 4)")
		e.see(".cm-matchingBracket", "(\n)")

		at := browsertest.Eval[[2]float64](e.Tab, `(r => [r.x + 30, r.y + 8])(document.querySelector(".sheet .cm-line:nth-child(4)").getBoundingClientRect())`)
		e.Do(chromedp.MouseEvent("mouseMoved", at[0], at[1]))
		e.see(".cm-tooltip-hover", "Doubles.")
		e.Do(chromedp.MouseClickXY(at[0], at[1]))
		e.chord(kb.ModifierAlt, kb.Enter)
		e.see("dialog", "Rename this name")
		e.look("actions")
		e.press(kb.Escape, kb.F2)
		e.see("dialog", "The new name")
		e.press("double", kb.Enter)
		e.see(lines, "(double 4)")
		e.push(".toolbar", "Run")
		e.see(".transcript", "4\n8")
		e.push(".tabs", "lib.rkt")
		e.see(lines, "(provide double)")
	})
}

func TestErrorsAndTestsAreMarked(t *testing.T) {
	given := files{
		"main.rkt": "#lang htdp/bsl\n(define (sign n)\n  (cond [(< n 0) \"minus\"]\n        [else \"plus\"]))\n(check-expect (sign 1) \"plus\")\n(check-expect (sign 0) \"zero\")\n",
		"lib.rkt":  racket + "(provide f)\n(define (f x)\n  (list \"😀\" (car x)))\n",
	}
	inBothWays(t, given, func(e *editor) {
		e.push(".toolbar", "Test")
		e.see(".verdict", "1 of 2 tests failed")
		e.Expect(".cm-content .failed", `(check-expect (sign 0) "zero")`)
		e.Expect(".cm-content .untested", `"minus"`)
		e.look("tests")

		e.is(`(s => { s.value = "racket"; s.dispatchEvent(new Event("change")) })(document.querySelector(".strip select"))`)
		e.see(lines, "#lang racket")
		e.replace(racket + "(require \"lib.rkt\")\n(f '())")
		e.push(".toolbar", "Run")
		e.see("[role=status]", "lib.rkt:4:13: error: car")
		e.look("error")
		e.push(".transcript", "lib.rkt:4")
		e.see(lines, "(provide f)")
		e.press("!")
		e.see(lines, `"😀" !(car x)`)
	})
}

func TestPanels(t *testing.T) {
	inBothWays(t, nil, func(e *editor) {
		e.look("first")
		e.push(".toolbar", "Trace")
		e.see(".side h1", "(checkSudoku sudoku1)")
		e.see(".side .tree", "extract4Quadrants")
		e.look("trace")
		e.push(".side", "Outline")
		e.see(".side .outline", "(different numbers)")
		e.look("outline")

		e.enter("(map add1 (list 1 2))")
		e.see(".value", "'(2 3)")
		e.push(".entry", "Step")
		e.see(".side .position", "1 of")
		e.press(kb.End)
		e.see(".side .step.current", "2 3)")
		e.look("step")
		e.push(".side", "Draw")
		e.see(".side .boxes", "─▶")
		e.look("draw")

		e.append("(merge3 '(1) '(2) '(3))")
		e.chord(kb.ModifierShift, kb.Home)
		e.press(kb.F9)
		e.see(".side .tree", "(1 2 3)")
	})
}

func TestEveryExampleIsAMenuAway(t *testing.T) {
	inBothWays(t, nil, func(e *editor) {
		e.push(".toolbar", "Examples")
		e.see("dialog", "zero-knowledge.rkt")
		e.look("examples")
		for _, example := range []string{"interpreters/letrec", "interpreters/store", "sudoku/solve"} {
			name := path.Base(example) + ".rkt"
			e.press(kb.Escape)
			e.push(".toolbar", "Examples")
			e.push("dialog", name)
			e.see(".tabs", name)
			e.push(".toolbar", "Run")
			e.see(".transcript", strings.TrimSpace(string(must(os.ReadFile("../../../examples/"+example+".out")))))
			e.Expect(".problems p")
		}

		e.append("; mine")
		e.until("what it requires to be saved too", func() bool {
			e.press(kb.Escape)
			e.push(".toolbar", "Files")
			e.see("dialog", "Saved in")
			return slices.Contains(e.Texts("dialog .choices b"), "examples/sudoku/grid.rkt")
		})
		e.look("files")
		e.press(kb.Escape)
		e.push(".toolbar", "Settings")
		e.see("dialog", "Size of text")
		e.look("settings")
	})
}

func TestTheKeyboardReachesEverything(t *testing.T) {
	e := edit(t, files{"main.rkt": racket + "(define (f x)\nx)"})
	inside := func(part string) { t.Helper(); e.await(`document.activeElement.closest("` + part + `")`) }
	e.chord(kb.ModifierCtrl, kb.End)
	e.press(kb.Tab)
	e.expectText(racket + "(define (f x)\n  x)")
	e.press(kb.Escape, kb.Tab)
	inside(".splitter")
	e.press(kb.Tab)
	inside(".prompt")
	e.press("(f", kb.Enter, "1)", kb.Enter)
	e.see("[role=status]", "1")
	e.press(kb.ArrowUp)
	e.see(".prompt", "(f 1)")
	e.press(kb.F9)
	inside(".side")
	e.press(kb.F6)
	inside(".toolbar")
	e.press(kb.F6)
	inside(".sheet")
}

// With SHIDO_SCREENS, this leaves the picture for docs/editor.png.
func TestAStudentsOwnFunctionIsTraced(t *testing.T) {
	e := edit(t, files{"sudoku.rkt": racket + `
;; Whether no item appears twice.
(define (different items)
  (or (null? items)
      (and (not (member (first items) (rest items)))
           (different (rest items)))))

;; The four columns, from left to right.
(define (extract4Columns grid)
  (apply map list grid))

(define (checkSudoku grid)
  (andmap different
          (merge3 grid
                  (extract4Columns grid)
                  (extract4Quadrants grid))))`})
	e.expectAnswer("(different '(1 3 6 4 8 0))", "#t")
	e.expectAnswer("(extract4Columns sudoku1)", "'((2 4 1 3) (1 3 2 4) (4 2 3 1) (3 1 4 2))")
	e.expectAnswer("(checkSudoku sudoku2)", "#f")
	e.push(".entry:nth-last-child(2)", "Trace")
	e.see(".side .tree", "(1 2 3 3)")
	e.look("editor")
}
