package grade_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/shido-scheme/shido/internal/dev/browsertest"
	"github.com/shido-scheme/shido/internal/tools/grade/results"
)

func smallClass(t *testing.T, class tree) results.Sheet {
	t.Helper()
	assignment := withRubric(t, `(title "A <b>title") (question "q" (defines f) (points 2) (visibility after_due_date) (check (f) 1) (check (f) 1 hidden))`, "")
	return markPaths(t, assignment, filepath.Join(tree{"class.zip": class.zip()}.write(t), "class.zip"))
}

func TestCSV(t *testing.T) {
	t.Parallel()
	var text bytes.Buffer
	sheet := smallClass(t, tree{"=1+1.scm": "(define (f) 1)", "Zoé, \"Z\".scm": "(define (f) 0)"})
	want := "\uFEFFname,q,total\r\n'=1+1,2,2\r\n\"Zoé, \"\"Z\"\"\",0,0\r\n"
	if got := must(&text, sheet.CSV(&text)).String(); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestBrightspace(t *testing.T) {
	t.Parallel()
	sheet := smallClass(t, tree{"12 - Ann.scm": "(define (f) 1)", "12 - Ann again.scm": "(define (f) 0)", "index.html": ""})
	var text bytes.Buffer
	var warnings []string
	gradebook := results.Gradebook{IDColumn: "Username", Item: "A1", Pattern: regexp.MustCompile(`^(\d+) -`)}
	err := sheet.Brightspace(&text, gradebook, func(message string) { warnings = append(warnings, message) })
	if want := "Username,A1 Points Grade,End-of-Line Indicator\r\n12,2,#\r\n12,0,#\r\n"; err != nil || text.String() != want {
		t.Errorf("got %q and %v, want %q", text.String(), err, want)
	}
	if len(warnings) != 2 || !strings.Contains(warnings[0], "both have the id 12") || !strings.Contains(warnings[1], "index.html has no id") {
		t.Errorf("the warnings are %q", warnings)
	}
}

func TestJSONFormats(t *testing.T) {
	t.Parallel()
	sheet := smallClass(t, tree{"ann.scm": "(define (f) 1)", "ann.pdf/x.pdf": ""})
	var class, gradescope, raw bytes.Buffer
	want := `{"submissions":[{"name":"ann","score":2,"max_score":2,"questions":[{"name":"q","score":2,"max_score":2,"feedback":"Passed 2 of 2 checks.\n"}]},` +
		`{"name":"ann.pdf","score":0,"max_score":2,"questions":[{"name":"q","score":0,"max_score":2,"feedback":"Nothing to mark.\nno Scheme file, only x.pdf\n"}],` +
		`"flags":[{"reason":"files","detail":"no Scheme file, only x.pdf"}]}]}`
	if got := must(&class, json.Compact(&class, []byte(asJSON(sheet)))).String(); got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
	want = `{"score":2,"output":"","output_format":"text","tests":[{"name":"q","number":"1","score":2,"max_score":2,"status":"passed",` +
		`"output":"Passed 2 of 2 checks.\n","output_format":"text","visibility":"after_due_date"}]}`
	if got := must(&gradescope, json.Compact(&gradescope, must(&raw, sheet.Gradescope(&raw)).Bytes())).String(); got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
}

func TestTextCannotCommandATerminal(t *testing.T) {
	t.Parallel()
	var text strings.Builder
	sheet := smallClass(t, tree{"\x1b[2Jann\nbob.scm": "(define (f) '|\x1b[31m|)"})
	if got := must(&text, sheet.Text(&text)).String(); strings.Contains(got, "\x1b") || !strings.Contains(got, "ann bob: 0/2") {
		t.Errorf("got %q", got)
	}
}

func openPage(t *testing.T, sheet results.Sheet) *browsertest.Tab {
	t.Helper()
	var page bytes.Buffer
	return browsertest.Open(t, must(&page, sheet.HTML(&page)).Bytes())
}

func TestHTMLInABrowser(t *testing.T) {
	t.Parallel()
	const markup = "<img src=x onerror=alert(1)>"
	const code = "(define (f) \"</pre><script>throw 1</script>\")"
	tab := openPage(t, smallClass(t, tree{markup + ".scm": code, "ann.scm": "(define (f) 1)", "bob.scm": "(define (f) 1)"}))
	tab.Expect("h1", "A <b>title")
	tab.Expect("#distribution .count", "1", "2")
	tab.Expect("#failed .check", "(f)", "the hidden check on line 1")
	tab.Expect("summary b", markup, "ann", "bob")
	tab.Expect("summary .total", "0", "2", "2")
	tab.Expect(".listing")
	tab.Click("summary")
	tab.Expect(".listing", code)
	if feedback := tab.Texts(".feedback pre"); len(feedback) != 1 || !strings.Contains(feedback[0], "<script>") {
		t.Errorf("the feedback is %q", feedback)
	}
	tab.Screenshot(1200, 800, "light")
	box := func(selector string) string {
		return `document.querySelector("` + selector + `").getBoundingClientRect()`
	}
	if !browsertest.Eval[bool](tab, box(".feedback")+".right <= "+box(".code")+".left") {
		t.Error("the feedback is not beside the code")
	}
	tab.Screenshot(380, 800, "light")
	if browsertest.Eval[bool](tab, "document.documentElement.scrollWidth > innerWidth") {
		t.Error("the page is wider than a phone")
	}
}

func TestFindingAStudentInThePage(t *testing.T) {
	t.Parallel()
	var questions strings.Builder
	for i := range 12 {
		fmt.Fprintf(&questions, `(question "question %d" (defines f) (points 1.25) (must-not-use do) (check (f) 1))`, i)
	}
	const right = "(define (f) 1)"
	class := tree{
		"Ève.scm": right, "Zoe.scm": "(define (f) (do () (#t 1)))", "student10.pdf": "", "\u05D3\u05DF.scm": right + "'(\u05D0) '(\u05D1 \u05D2)",
		"student2.scm": "(define (f) (list 'a 'very 'long 'line 'that 'wraps 'on 'a 'phone (car 1)))" + strings.Repeat("\n;", 90) + " the end",
	}
	sheet := markPaths(t, withRubric(t, questions.String(), ""), class.write(t))
	tab := openPage(t, sheet)
	holds := func(what, expression string) {
		t.Helper()
		if !browsertest.Eval[bool](tab, expression) {
			t.Error("it is not so that", what)
		}
	}
	tab.Expect("summary b", "Ève", "student2", "student10", "Zoe", "\u05D3\u05DF")
	if failed := strings.Join(tab.Texts("#failed .check"), "\n"); !strings.Contains(failed, "nothing that could be marked") || !strings.Contains(failed, "(must-not-use do)") {
		t.Errorf("most failed are %s", failed)
	}
	holds("right-to-left words are isolated", `document.querySelectorAll(".listing bdi").length === 2`)
	tab.Click("button.total")
	tab.Click("button.total")
	tab.Expect("summary .total", "15", "15", "0", "0", "0")
	tab.Click("input")
	tab.Press("eve")
	tab.Expect("summary b", "Ève")
	tab.Press(kb.Backspace, kb.Backspace, kb.Backspace, kb.Tab, "f")
	tab.Expect("summary b", "student10")

	holds("a link opens its student", `location.hash = "of-student2"; dispatchEvent(new Event("hashchange")); document.querySelector("#of-student2").open`)
	holds("the focused row is below the heading", `document.activeElement.getBoundingClientRect().top >= document.querySelector(".heading").getBoundingClientRect().bottom`)
	tab.AtEachSize(func(bool) {
		holds("every mark is whole", `[...document.querySelectorAll("summary .mark")].every((mark) => mark.scrollWidth <= mark.clientWidth)`)
		holds("the page fits", "document.documentElement.scrollWidth <= innerWidth")
	})
	if marked := tab.Texts("mark"); len(marked) == 0 || marked[0] != "(car 1)" {
		t.Errorf("%q is underlined", marked)
	}

	tab.AsPrinted()
	if text := browsertest.Eval[string](tab, "document.body.innerText"); !strings.Contains(text, "the end") || strings.Contains(text, "Zoe") || strings.Contains(text, "median") {
		t.Errorf("the printed page has\n%s", text)
	}
	holds("all the code is printed", `((code) => code.scrollHeight <= code.clientHeight)(document.querySelector("[open] .listing"))`)
}
