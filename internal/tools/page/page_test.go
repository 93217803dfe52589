package page_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/shido-scheme/shido/internal/dev/browsertest"
	"github.com/shido-scheme/shido/internal/tools/page"
)

const markup = `"</script><img src=missing.png onerror=alert(1)><!--"`

var steps = page.Steps{Frame: page.Frame{Title: "</title>" + markup, Error: markup}, Steps: []page.Step{
	{Wide: page.Marked{Before: `(list "λ" `, Part: "(+ 1 2)", After: ")"}, Rule: "arithmetic"},
	{Wide: page.Marked{Part: `(list "λ" 3)`}, Rule: "list"},
	{Wide: page.Marked{After: markup}},
}}

func TestStepsPage(t *testing.T) {
	var html bytes.Buffer
	if err := steps.Write(&html); err != nil {
		t.Fatal(err)
	}
	tab := browsertest.Open(t, html.Bytes())
	tab.Expect("h1", "</title>"+markup)
	tab.Expect(".current mark", "(+ 1 2)")
	tab.Expect(".current .rule", "arithmetic")
	tab.Expect(".error")

	tab.Press(kb.ArrowRight)
	tab.Expect(".current pre", `(list "λ" 3)`)
	tab.Press(kb.End, kb.ArrowRight)
	tab.Expect(".current pre", markup)
	tab.Expect(".message", markup)
	tab.Click(".back")
	tab.Expect(".position", "2 of 3")
	tab.Press(kb.Home, kb.ArrowLeft)
	tab.Expect(".step pre", `(list "λ" (+ 1 2))`)
	tab.Expect("img")
}

func TestViewsCanBeMountedSideBySide(t *testing.T) {
	data, err := json.Marshal([]any{steps, page.Trace{Top: page.Call{Name: "f", Calls: []page.Call{{Name: "g"}}}}})
	if err != nil {
		t.Fatal(err)
	}
	mux := http.NewServeMux()
	mux.Handle("/", http.FileServer(http.Dir(".")))
	mux.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Security-Policy", "default-src 'self'; img-src data:; require-trusted-types-for 'script'")
		fmt.Fprint(w, `<!DOCTYPE html><link rel=icon href="data:,"><link rel=stylesheet href=colours.css><link rel=stylesheet href=view.css><link rel=stylesheet href=steps.css><link rel=stylesheet href=trace.css>
			<div class=a></div><div class=b></div><div class=c></div><script type=module src=host.js></script>`)
	})
	mux.HandleFunc("/host.js", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/javascript")
		fmt.Fprintf(w, `import { mountSteps } from "./steps.js"; import { mountTrace } from "./trace.js";
			const [steps, trace] = %s, at = (name) => document.querySelector(name), before = Object.keys(window).length;
			mountSteps(at(".a"), steps); mountSteps(at(".b"), steps).focus(); mountTrace(at(".c"), trace);
			document.title = Object.keys(window).length - before;`, data)
	})
	server := httptest.NewServer(mux)
	defer server.Close()

	tab := browsertest.Open(t, nil)
	tab.Do(chromedp.Navigate(server.URL))
	tab.Faults() // the requests for the modules
	tab.Press(kb.ArrowRight, "f")
	tab.Expect(".position", "1 of 3", "2 of 3")
	tab.Expect(".c .head", "(f)", "(g)")
	if globals := browsertest.Eval[string](tab, "document.title"); globals != "0" {
		t.Errorf("mounting made %q globals", globals)
	}
}
