// Package page writes the views as web pages for a lecture or a course site.
//
// A page is one file: its style, its data as JSON, and a script that draws the
// data. The script makes text nodes only, so a program's text never becomes markup.
//
// The scripts are modules with no state of their own, which another page can import
// as they are: mountTrace(element, data) and mountSteps(element, data) take the JSON
// of a Trace and of Steps. They need colours.css, view.css and their own style sheet.
package page

import (
	"embed"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/base/term"
	"github.com/shido-scheme/shido/internal/diagnose/report"
)

//go:embed *.css *.js
var assets embed.FS

func asset(name string) string {
	text, _ := assets.ReadFile(name) // files inside the binary can always be read
	return string(text)
}

const body = `<body>
<noscript>This page needs JavaScript.</noscript>
<main></main>
<script type="application/json">%s</script>
<script type="module">%s</script>
</body>
</html>
`

// A Frame is what every view has around it.
type Frame struct {
	Title    string    `json:"title"`
	Error    string    `json:"error,omitempty"`    // a report, which may have several lines
	Remarks  []string  `json:"remarks,omitempty"`  // on what is left out
	Pictures []Picture `json:"pictures,omitempty"` // from a Gallery
}

// NewFrame frames a view of a run. failure may be nil.
func NewFrame(title string, failure *source.Diagnostic, remarks []string) Frame {
	var text strings.Builder
	if failure != nil {
		report.Write(&text, failure, term.Style{})
	}
	return Frame{Title: title, Error: strings.TrimSpace(text.String()), Remarks: remarks}
}

// Write writes a page with only the frame, for a program that failed before there was anything to show.
func (f Frame) Write(w io.Writer) error { return write(w, f.Title, f, "mountView", nil) }

// write makes a page that calls a module's function with a view's data.
func write[Data any](w io.Writer, title string, data Data, mount string, names []string) error {
	encoded, err := json.Marshal(data) // which escapes <, so no text can end the script
	if err != nil {
		return err
	}
	var style, script string
	for _, name := range append([]string{"page.css", "view.css", "view.js", "pictures.js"}, names...) {
		if strings.HasSuffix(name, ".css") {
			style += asset(name)
		} else {
			script += withoutImports(asset(name))
		}
	}
	script += mount + `(document.querySelector("main"), JSON.parse(document.querySelector("script").textContent)).focus();`
	_, err = fmt.Fprintf(w, "%s"+body, Head(title, style, script), encoded, script)
	return err
}

// withoutImports readies a module to be joined to those that it imports. Each import is one line.
func withoutImports(module string) string {
	isImport := func(line string) bool { return strings.HasPrefix(line, "import ") }
	return strings.Join(slices.DeleteFunc(slices.Collect(strings.Lines(module)), isImport), "")
}
