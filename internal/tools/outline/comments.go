package outline

import (
	"slices"
	"strings"
	"unicode"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/base/term"
)

const maxComment = 200 // columns

// commentAbove gives the first sentence of the comment lines directly above a form that starts its line.
func commentAbove(form source.Span) string {
	if _, startsLine := marginOf(form); !startsLine {
		return ""
	}
	var lines []string
	for n := form.Line() - 1; n > 0; n-- {
		text, isComment := commentIn(form.File.Line(n).Text())
		if !isComment {
			break
		} else if text != "" {
			lines = append(lines, text)
		}
	}
	slices.Reverse(lines)
	return term.Cut(firstSentence(lines), maxComment)
}

func marginOf(form source.Span) (margin string, startsLine bool) {
	if !form.Known() {
		return "", false
	}
	margin = form.File.Text[form.File.Line(form.Line()).Start:form.Start]
	return margin, strings.TrimSpace(margin) == ""
}

// commentIn gives the words of a line of comment. A ruled line has none.
func commentIn(line string) (text string, isComment bool) {
	text, isComment = strings.CutPrefix(strings.TrimSpace(line), ";")
	if text = strings.TrimLeft(text, "; \t"); strings.Trim(text, "-=*_#~; ") == "" {
		text = ""
	}
	return text, isComment
}

// commentsOn gives the first sentence of a definition's purpose, and its signature.
// As in the design recipe, its tests may stand between them and the definition.
func commentsOn(name string, form source.Span) (purpose, signature string) {
	margin, startsLine := marginOf(form)
	if !startsLine {
		return "", ""
	}
	var block, chosen []string // from the bottom up
	belongs := true            // the block stands directly on the definition, or on one of its tests
	for n := form.Line() - 1; n >= 0; n-- {
		line := "("
		if n > 0 {
			line = strings.TrimRight(form.File.Line(n).Text(), " \t\r\n")
		}
		if text, isComment := commentIn(line); isComment {
			if text != "" && !strings.HasPrefix(text, "(define") {
				block = append(block, text)
			}
			continue
		}
		rest, found := withoutSignature(name, block)
		if len(rest) > 0 && (found != "" || belongs && chosen == nil) {
			chosen = rest
		}
		if found != "" {
			signature = found
		}
		if declared := declaredSignature(name, line); declared != "" {
			signature = declared
		}
		if found != "" || margin != "" || !isPartOfRecipe(line) {
			break
		}
		block, belongs = nil, strings.Contains(line, name) || strings.HasPrefix(line, "(@")
	}
	slices.Reverse(chosen)
	return term.Cut(firstSentence(chosen), maxComment), term.Cut(term.OneLine(signature), maxComment)
}

func isPartOfRecipe(line string) bool {
	starts := func(start string) bool { return strings.HasPrefix(line, start) }
	return line == "" || slices.ContainsFunc([]string{" ", "\t", "(check", "(test", "(: ", "(@"}, starts)
}

// declaredSignature reads the teaching languages' own ways to write one.
func declaredSignature(name, line string) string {
	if rest, found := strings.CutPrefix(line, "(: "+name+" ("); found {
		return strings.TrimSuffix(rest, "))")
	}
	if rest, found := strings.CutPrefix(line, "(@signature "); found {
		return strings.TrimSuffix(rest, ")")
	}
	return ""
}

func withoutSignature(name string, lines []string) (rest []string, signature string) {
	for _, line := range lines {
		if found := signatureIn(name, line); found != "" {
			signature = found
		} else {
			rest = append(rest, withoutLabel(line, "purpose"))
		}
	}
	return rest, signature
}

// signatureIn tells "area : Number -> Number" from "Turns miles -> km" and from "(area 2) -> 4".
func signatureIn(name, line string) string {
	if !strings.Contains(line, "->") && !strings.Contains(line, "→") || strings.HasPrefix(line, "("+name+" ") {
		return ""
	}
	if bare := withoutLabel(withoutLabel(withoutLabel(line, "signature"), "contract"), name); bare != line {
		return bare
	}
	var hasArrow, hasLower bool
	words := strings.FieldsFunc(line, func(char rune) bool { return strings.ContainsRune(" \t()[]{},", char) })
	for _, word := range words {
		hasArrow = hasArrow || word == "->" || word == "→"
		isJoint := slices.Contains([]string{"of", "or", "and", "listof", "list-of", "x", "false"}, word)
		hasLower = hasLower || unicode.IsLower([]rune(word)[0]) && !isJoint
	}
	if !hasArrow || strings.HasSuffix(line, ".") || strings.Contains(line, ": ") || hasLower && unicode.IsUpper([]rune(words[0])[0]) {
		return ""
	}
	return line
}

// withoutLabel drops a word and its colon from the start of a line.
func withoutLabel(line, label string) string {
	word, rest, found := strings.Cut(line, ":")
	if rest = strings.TrimLeft(rest, ": "); found && rest != "" && strings.EqualFold(strings.TrimSpace(word), label) {
		return rest
	}
	return line
}
