// Package page writes the views as web pages for a lecture or a course site.
//
// A page is one file: its style, its data as JSON, and a script that draws the
// data. The script makes text nodes only, so a program's text never becomes markup.
package page

import (
	"embed"
	"encoding/json"
	"fmt"
	"html"
	"io"
)

//go:embed *.css *.js
var assets embed.FS

// The policy keeps the browser from fetching anything at all.
const layout = `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<title>%s</title>
<style>
%s</style>
</head>
<body>
<noscript>This page needs JavaScript.</noscript>
<script type="application/json" id="data">%s</script>
<script>
%s</script>
</body>
</html>
`

// write makes a page from the shared assets, a view's own, and the view's data.
func write[Data any](w io.Writer, title string, data Data, style string, scripts ...string) error {
	encoded, err := json.Marshal(data) // which escapes <, so no text can end the script
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, layout, html.EscapeString(title), joined("page.css", style), encoded, joined(append([]string{"page.js"}, scripts...)...))
	return err
}

func joined(names ...string) (text []byte) {
	for _, name := range names {
		asset, _ := assets.ReadFile(name) // files inside the binary can always be read
		text = append(text, asset...)
	}
	return text
}
