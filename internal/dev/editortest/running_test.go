package editortest

import (
	"bytes"
	"compress/gzip"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/shido-scheme/shido/internal/dev/browsertest"
)

const (
	loop = "(let loop () (loop))"
	game = racket + `(require 2htdp/image 2htdp/universe)
(big-bang "red"
  [name "Paint"]
  [to-draw (lambda (c) (overlay (text c 20 "white") (square 200 "solid" c)))]
  [on-key (lambda (c key) (if (key=? key "left") "blue" c))]
  [on-mouse (lambda (c x y event) (if (and (mouse=? event "button-down") (< 95 x 105)) "black" c))]
  [stop-when (lambda (c) (equal? c "black"))])`
	corner = `document.querySelector("canvas")?.getContext("2d").getImageData(2, 2, 1, 1).data.join() === `
)

func (e *editor) play() {
	e.t.Helper()
	e.await(corner + `"255,0,0,255"`)
	e.press(kb.ArrowLeft)
	e.await(corner + `"0,0,255,255"`)
	e.look("world")
	e.Click("canvas")
	e.see(".world", "The world has stopped")
}

func TestPicturesWorldsAndInput(t *testing.T) {
	inBothWays(t, files{"main.rkt": game}, func(e *editor) {
		e.push(".toolbar", "Run")
		e.play()
		e.see(".transcript", `"black"`)
		e.enter(`(list (circle 20 "solid" "gold") (text "<b>hi</b>" 20 "red"))`)
		e.await(`document.querySelector(".value img")?.naturalWidth === 40`)
		e.see("[role=status]", "image 40×40")

		e.enter(`(begin (display "Name? ") (string-append "<img src=x> " (read-line)))`)
		e.await(`document.activeElement.matches(".out .question input")`)
		e.look("input")
		e.press("Zoë", kb.Enter)
		e.see(".transcript", "Name? Zoë\n\"<img src=x> Zoë\"")
		e.expectAnswer(`(with-output-to-file "note.txt" (lambda () (write 'kept))) (file->value "note.txt")`, "'kept")
		e.push(".toolbar", "Files")
		e.see("dialog .choices", "note.txt")
	})
}

func TestAWorldFromTheCommandLine(t *testing.T) {
	e := blank(t)
	address, _, output := launch(t, files{"game.rkt": game}.write(t), "game.rkt")
	e.Do(chromedp.Navigate(address))
	e.play()
	if got := string(must(io.ReadAll(output))); got != "\"black\"\n" {
		t.Errorf("the program printed %q", got)
	}
}

func TestStopEndsAnyProgram(t *testing.T) {
	inBothWays(t, files{"main.rkt": racket}, func(e *editor) {
		for _, endless := range []string{
			loop,
			"(define-syntax-rule (m) (m)) " + loop,
			`(let loop () (displayln "more") (loop))`,
			`(let loop () (display "x") (loop))`,
			`(regexp-match #px"^(a+)+\\1$" (string-append (make-string 60 #\a) "b"))`,
			"(read-line)",
			"(sleep 1000)",
		} {
			e.replace(racket + `(displayln "going") ` + endless)
			e.push(".toolbar", "Run")
			e.await(`document.querySelector(".busy .out")`)
			e.push(".toolbar", "Stop")
			e.see(".transcript", "Stopped.")
			e.see(lines, endless)
			e.replace(racket)
			e.expectAnswer("(+ 1 2)", "3")
		}
	})
}

func TestEndlessOutputAndAllocation(t *testing.T) {
	inBothWays(t, files{"main.rkt": racket + "(for ([i (in-naturals)]) (displayln i))"}, func(e *editor) {
		e.push(".toolbar", "Run")
		e.see(".transcript > .remark", "Earlier output has been dropped")
		e.replace(racket + "(let loop ([all '()]) (loop (cons (make-vector 100000) all)))")
		if size := browsertest.Eval[int](e.Tab, `document.querySelector(".transcript").textContent.length`); size > 400_000 {
			e.t.Errorf("the transcript has %d characters", size)
		}
		e.push(".toolbar", "Run")
		e.see(".report-card", "memory")
	})
}

func TestTheFlagsApply(t *testing.T) {
	inBothWays(t, files{"main.rkt": "(define grid sudoku1)"}, func(e *editor) {
		e.see(".problems", "sudoku1")
		e.replace("")
		e.enter("(checkSudoku '())")
		e.see(".report-card", "checkSudoku")
		e.expectAnswer("(list 1)", "'(1)")
		e.enter("(let deep ([n 1000]) (if (= n 0) 0 (+ 1 (deep (- n 1)))))")
		e.see(".report-card", "500")
	}, "--no-prelude", "--lang=racket", "--max-depth=500")
}

func TestTheTimeoutEndsAProgram(t *testing.T) {
	inBothWays(t, files{"main.rkt": loop}, func(e *editor) {
		e.push(".toolbar", "Run")
		e.see(".report-card", "time")
	}, "--timeout=500ms")
}

func TestTypingWorksBeforeTheWasmArrives(t *testing.T) {
	written, arrive := writeSite(t, files{"main.rkt": ""}), make(chan struct{})
	server := host(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, ".bin") {
			select {
			case <-arrive:
			case <-r.Context().Done():
			}
		}
		written.ServeHTTP(w, r)
	}))
	e := blank(t)
	e.Do(chromedp.Navigate(server.URL + "/course/"))
	e.await(`document.activeElement.closest(".sheet")`)
	e.press("(* 6", kb.Enter, "7)")
	e.expectText("(* 6\n   7)")
	e.see(".saving", "Saved")
	e.push(".toolbar", "Run")
	e.see(".status", "Loading")
	close(arrive)
	e.see(".transcript", "42")
}

func TestASiteWorksOffline(t *testing.T) {
	e, server := blank(t), host(t, writeSite(t, nil))
	e.visit(server.URL + "/course/")
	e.await("navigator.serviceWorker.controller")
	server.Close()
	must(chromedp.Call(e.Context(), network.ClearBrowserCache, struct{}{}))
	e.visit(server.URL + "/course/")
	e.expectAnswer("(checkSudoku sudoku1)", "#t")
	e.push(".toolbar", "Examples")
	e.see("dialog", "solve.rkt")
}

func TestASiteIsUnderFiveMegabytesCompressed(t *testing.T) {
	var packed bytes.Buffer
	folder, packer := t.TempDir(), gzip.NewWriter(&packed)
	must(exec.Command(shido, "site", folder).Output())
	for _, file := range must(os.ReadDir(folder)) {
		must(packer.Write(must(os.ReadFile(filepath.Join(folder, file.Name())))))
	}
	err := packer.Close()
	if t.Log(packed.Len(), "bytes"); err != nil || packed.Len() >= 5_000_000 {
		t.Error("the site is too large", err)
	}
}
