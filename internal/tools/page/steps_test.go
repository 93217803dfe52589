package page_test

import (
	"bytes"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/shido-scheme/shido/internal/dev/browsertest"
	"github.com/shido-scheme/shido/internal/tools/page"
)

const markup = `"</script><img src=missing.png onerror=alert(1)><!--"`

func TestStepsPage(t *testing.T) {
	var html bytes.Buffer
	err := page.WriteSteps(&html, page.Steps{Title: "</title>" + markup, Remark: markup, Failed: true, Steps: []page.Step{
		{Text: `(list "λ" (+ 1 2))`, Start: 11, End: 18, Rule: "arithmetic"},
		{Text: `(list "λ" 3)`, End: 13, Rule: "list"},
		{Text: markup},
	}})
	if err != nil {
		t.Fatal(err)
	}
	tab := browsertest.Open(t, html.Bytes())
	tab.Expect("h1", "</title>"+markup)
	tab.Expect(".current mark", "(+ 1 2)")
	tab.Expect(".current .rule", "arithmetic")
	tab.Expect(".remark")

	tab.Press(kb.ArrowRight)
	tab.Expect(".current pre", `(list "λ" 3)`)
	tab.Press(kb.End, kb.ArrowRight)
	tab.Expect(".current pre", markup)
	tab.Expect(".remark", markup)
	tab.Click("#back")
	tab.Expect("#position", "2 of 3")
	tab.Press(kb.Home, kb.ArrowLeft)
	tab.Expect(".step pre", `(list "λ" (+ 1 2))`)
	tab.Expect("img")
}
