package grade_test

import (
	"bytes"
	"encoding/json"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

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
		`{"name":"ann.pdf","score":0,"max_score":2,"questions":[{"name":"q","score":0,"max_score":2,"feedback":"Nothing to mark.\nno Scheme file, only x.pdf\n"}]}]}`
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
	tab.Expect(".listing .text")
	tab.Click("summary")
	tab.Expect(".listing .text", code)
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
