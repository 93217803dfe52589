package outline

import (
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
)

// Purpose gives a line of the comments above a definition that says what it is for, or "".
// As in the design recipe, its examples may stand between the two.
func Purpose(name string, form source.Span) (purpose string) {
	inBlock, afterGap := false, false
	for n := form.Line() - 1; n > 0; n-- {
		line := strings.TrimRight(form.File.Line(n).Text(), " \t\r\n")
		inBlock = inBlock || strings.HasSuffix(line, "|#")
		switch words := strings.Trim(line, ";#| \t"); {
		case inBlock || strings.HasPrefix(line, ";"):
			inBlock = inBlock && !strings.Contains(line, "#|")
			if purpose == "" && isProse(name, words) {
				if purpose = words; !afterGap {
					return purpose
				}
			}
		case strings.HasPrefix(line, "(check"), strings.HasPrefix(line, "(test"), strings.HasPrefix(line, "(:"), strings.HasPrefix(line, "(@"):
			afterGap = false
		case strings.HasPrefix(line, "("):
			return purpose
		case line == "":
			afterGap = true
		}
	}
	return "" // what stands apart at the top of a file is its heading
}

// isProse tells a sentence from a signature, a stub or a ruled line.
func isProse(name, line string) bool {
	isCode := strings.HasPrefix(line, "(") && strings.HasSuffix(line, ")") || strings.HasPrefix(line, "(define")
	isExample := strings.HasPrefix(line, "("+name+" ") && (strings.Contains(line, "->") || strings.Contains(line, "→"))
	return !isCode && !isExample && signatureIn(name, line) == "" && len(strings.Fields(strings.Trim(line, "-=*_~ "))) > 1
}
