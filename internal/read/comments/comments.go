// Package comments finds what a program says about a definition: its purpose and its signature.
// The outline, the REPL's help, the language server and marking all read it here.
package comments

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/shido-scheme/shido/internal/base/source"
)

// A Heading is what stands above a definition. Either part may be empty.
type Heading struct {
	Purpose   []string // its lines, without their semicolons
	Signature string   // such as Number -> Number
}

// Lines gives the signature, and then the purpose.
func (h Heading) Lines() []string {
	if h.Signature == "" {
		return h.Purpose
	}
	return append([]string{h.Signature}, h.Purpose...)
}

// DirectlyAbove gives the lines of comment that stand on a form, whatever they say.
func DirectlyAbove(form source.Span) (lines []string) {
	if paragraphs := paragraphsAbove(form); paragraphs != nil {
		lines = paragraphs[0].lines
	}
	slices.Reverse(lines)
	return lines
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

// A paragraph is some lines of comment, from the bottom up, with the lines of code round them.
type paragraph struct {
	lines        []string
	above, below string
}

// paragraphsAbove goes up from a definition to the form before it. As in the design
// recipe, its tests may stand between its comments and it. A paragraph may have no lines.
func paragraphsAbove(form source.Span) (paragraphs []paragraph) {
	margin, startsLine := marginOf(form)
	if !startsLine {
		return nil
	}
	next, inBlock := paragraph{below: form.File.Line(form.Line()).Text()}, false
	for n := form.Line() - 1; n > 0; n-- {
		line := strings.TrimRight(form.File.Line(n).Text(), " \t\r\n")
		text, isComment := commentIn(line)
		if inBlock = inBlock || !isComment && strings.HasSuffix(line, "|#") && !strings.HasPrefix(line, "("); inBlock {
			text, isComment = commentIn(";" + strings.Trim(line, "#| \t"))
			inBlock = !strings.Contains(line, "#|")
		}
		switch {
		case isComment && text != "" && !strings.HasPrefix(text, "(define"):
			next.lines = append(next.lines, text)
		case isComment:
		case n > 1 && strings.TrimSpace(form.File.Line(n-1).Text()) == "#;":
			n-- // a stub or a template, commented out
		default:
			if next.above = line; margin != "" || !isPartOfRecipe(line) {
				return append(paragraphs, next)
			}
			paragraphs, next = append(paragraphs, next), paragraph{below: line}
		}
	}
	return append(paragraphs, next)
}

// On gives the heading of the form that defines a name.
func On(name string, form source.Span) Heading {
	var chosen []string
	var signature string
	for i, p := range paragraphsAbove(form) {
		rest, found := withoutSignature(name, p.lines)
		belongs := i == 0 || strings.Contains(p.below, name) || strings.HasPrefix(p.below, "(@") // it stands on the definition, or on one of its tests
		if len(rest) > 0 && (found != "" || belongs && chosen == nil) {
			chosen = rest
		}
		if signature = cmp.Or(declaredSignature(name, p.above), found, signature); found != "" {
			break
		}
	}
	slices.Reverse(chosen)
	return Heading{chosen, signature}
}

// HasPurpose reports whether any comment above a definition says what it is for. Marks hang on it,
// so it gives the benefit of the doubt to all but a file's heading, which stands apart at the top.
func HasPurpose(name string, form source.Span) bool {
	paragraphs, isFirst := paragraphsAbove(form), true
	for _, p := range slices.Backward(paragraphs) {
		isFirst = isFirst && !strings.HasPrefix(p.above, "(")
		isHeading, isInsideAnother := isFirst && p.below == "", strings.IndexAny(p.below, " \t") == 0 && p.below != paragraphs[0].below
		if !isHeading && !isInsideAnother && slices.ContainsFunc(p.lines, func(line string) bool { return isProse(name, line) }) {
			return true
		}
	}
	return false
}

// isProse tells a sentence from a signature, a stub or an example.
func isProse(name, line string) bool {
	isCode := strings.HasPrefix(line, "(") && strings.HasSuffix(line, ")")
	isExample := strings.HasPrefix(line, "("+name+" ") && (strings.Contains(line, "->") || strings.Contains(line, "→"))
	return !isCode && !isExample && signatureIn(name, line) == "" && len(strings.Fields(strings.Trim(line, "-=*_~ "))) > 1
}

func isPartOfRecipe(line string) bool {
	starts := func(start string) bool { return strings.HasPrefix(line, start) }
	return line == "" || slices.ContainsFunc([]string{" ", "\t", ")", "#;", "(check", "(test", "(: ", "(@"}, starts)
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
