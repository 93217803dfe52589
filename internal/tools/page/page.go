// Package page writes the views as web pages for a lecture or a course site.
//
// A page is one file: its style, its data as JSON, and a script that draws the
// data. The script makes text nodes only, so a program's text never becomes markup.
//
// The scripts are modules with no state of their own, which another page can import
// as they are: mountTrace(element, data) and mountSteps(element, data) take the JSON
// of a Trace and of Steps. They need view.css and their own style sheet.
package page

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html"
	"io"
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/base/term"
	"github.com/shido-scheme/shido/internal/diagnose/report"
)

//go:embed *.css *.js
var assets embed.FS

// The policy lets the browser run only this style and this script, and fetch nothing at all.
const layout = `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src '%s'; script-src '%s'; img-src data:">
<link rel="icon" href="data:,">
<title>%s</title>
<style>%s</style>
</head>
<body>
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
	var style, script []byte
	for _, name := range append([]string{"page.css", "view.css", "view.js", "pictures.js"}, names...) {
		asset, _ := assets.ReadFile(name) // files inside the binary can always be read
		if asset = bytes.ReplaceAll(asset, []byte("\r"), nil); strings.HasSuffix(name, ".css") {
			style = append(style, asset...)
		} else {
			script = appendModule(script, asset)
		}
	}
	script = fmt.Appendf(script, `%s(document.querySelector("main"), JSON.parse(document.querySelector("script").textContent)).focus();`, mount)
	_, err = fmt.Fprintf(w, layout, digest(style), digest(script), html.EscapeString(title), style, encoded, script)
	return err
}

// appendModule joins modules into one, which has no need of their imports. Each import is one line.
func appendModule(script, module []byte) []byte {
	for line := range bytes.Lines(module) {
		if !bytes.HasPrefix(line, []byte("import ")) {
			script = append(script, line...)
		}
	}
	return script
}

func digest(text []byte) string {
	sum := sha256.Sum256(text)
	return "sha256-" + base64.StdEncoding.EncodeToString(sum[:])
}
