package page

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"html"
	"strings"

	"github.com/shido-scheme/shido/internal/base/term"
)

// The policy lets the browser run only the page's own script, and fetch nothing at all.
const head = `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src '%s'; style-src-attr 'unsafe-inline'; script-src '%s'; img-src data:">
<link rel="icon" href="data:,">
<title>%s</title>
<style>%s</style>
</head>
`

// Head gives all that comes before the body of a page that is one file. The style sheet may
// use the names in colours.css. The script is the only one that the body may hold.
func Head(title, style, script string) string {
	style = asset("colours.css") + style
	return fmt.Sprintf(head, digest(style), digest(script), html.EscapeString(term.SafeLines(title)), style)
}

// digest is of the text as a browser reads it, which drops the CRs of a checkout on Windows.
func digest(text string) string {
	sum := sha256.Sum256([]byte(strings.ReplaceAll(text, "\r\n", "\n")))
	return "sha256-" + base64.StdEncoding.EncodeToString(sum[:])
}
