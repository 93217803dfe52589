package editortest

import (
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/shido-scheme/shido/internal/dev/browsertest"
)

// pressRun notes in the page when text can be typed, presses Run, and notes when the answer is there.
const pressRun = `new MutationObserver(() => {
	if (!window.typing && document.querySelector(".sheet .cm-line")) {
		window.typing = performance.now();
		setTimeout(() => document.querySelector(".run").click());
	}
	if (document.querySelector(".transcript .out")?.textContent === "#t\n") window.answer ??= performance.now();
}).observe(document, {childList: true, subtree: true})`

// BenchmarkFirstAnswer starts each visit in a new browser, with nothing cached.
func BenchmarkFirstAnswer(b *testing.B) {
	measure := func(b *testing.B, address string) {
		var typing, answer float64
		for b.Loop() {
			e := blank(b)
			must(chromedp.Call(e.Context(), page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: pressRun}))
			e.Do(chromedp.Navigate(address))
			e.await("window.answer")
			typing, answer = typing+browsertest.Eval[float64](e.Tab, "typing"), answer+browsertest.Eval[float64](e.Tab, "answer")
			_ = chromedp.Cancel(e.Context())
		}
		report(b, map[string]float64{"ms-to-type": typing, "ms-to-answer": answer})
	}
	b.Run("edit", func(b *testing.B) { address, _, _ := launch(b, b.TempDir(), "edit"); measure(b, address) })
	b.Run("site", func(b *testing.B) { measure(b, host(b, writeSite(b, nil)).URL+"/course/") })
}

func report(b *testing.B, sums map[string]float64) {
	b.ReportMetric(0, "ns/op")
	for unit, sum := range sums {
		b.ReportMetric(sum/float64(b.N), unit)
	}
}

func benchmarkBothWays(b *testing.B, program string, measure func(*editor) float64, unit string) {
	for name, open := range map[string]func(testing.TB, files, ...string) *editor{"edit": edit, "site": site} {
		b.Run(name, func(b *testing.B) {
			e, sum := open(b, files{"main.rkt": program}), 0.0
			for b.Loop() {
				e.push(".toolbar", "Run")
				sum += measure(e)
			}
			report(b, map[string]float64{unit: sum})
		})
	}
}

func BenchmarkStop(b *testing.B) {
	benchmarkBothWays(b, racket+`(displayln "going") `+loop, func(e *editor) float64 {
		e.await(`document.querySelector(".busy .out")`)
		return browsertest.Eval[float64](e.Tab, `new Promise(done => {
			const start = performance.now();
			new MutationObserver(() => done(performance.now() - start)).observe(document.querySelector(".repl"), {attributes: true});
			document.querySelector(".stop").click();
		})`)
	}, "ms-to-stop")
}

func BenchmarkHundredShapes(b *testing.B) {
	const program = racket + `(require 2htdp/image 2htdp/universe)
(define (scene t)
  (for/fold ([so-far (empty-scene 400 400)]) ([i 100])
    (place-image (if (odd? i) (circle 8 "solid" "red") (star 12 "solid" "blue"))
                 (modulo (+ (* i 37) (* t 3)) 400) (modulo (+ (* i 53) t) 400) so-far)))
(define start (current-inexact-milliseconds))
(/ (* 1000 (big-bang 0 [on-tick add1 1/28 140] [to-draw scene])) (- (current-inexact-milliseconds) start))`
	benchmarkBothWays(b, program, func(e *editor) float64 {
		e.idle()
		return must(strconv.ParseFloat(strings.TrimSpace(e.Texts(".transcript")[0]), 64))
	}, "ticks/s")
}
