package token

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/shido-scheme/shido/internal/base/source"
)

// Word processors, slides and web pages put these in the place of ' and ".
const (
	curlySingleQuotes = "‘’‛′´"
	curlyDoubleQuotes = "“”„‟″"
)

// isInvisible reports whether char takes no room on the screen.
func isInvisible(char rune) bool {
	const softHyphen, wordJoiner = '\u00AD', '\u2060'
	return char == softHyphen || char == wordJoiner ||
		'\u200B' <= char && char <= '\u200F' || '\u202A' <= char && char <= '\u202E'
}

// mendInWord gives what a character stands for after the text before it in a
// word: itself, a hyphen, or -1 for nothing.
func mendInWord(before string, char rune) rune {
	switch char {
	case '\u2212', '\u2010', '\u2011':
		return '-'
	case '–', '—':
		// Inside a word, a dash was probably meant.
		if before == "" {
			return '-'
		}
	case '\u200C', '\u200D':
		// The joiners are part of the spelling in some scripts, and of emoji.
		if before != "" && before[len(before)-1] >= utf8.RuneSelf {
			return char
		}
	}
	if isInvisible(char) {
		return -1
	}
	return char
}

// Mend gives a token's text as it was before it was pasted, and the place of
// the first character that had to change. Inside strings nothing changes.
func Mend(t Token) (text string, pasted source.Span) {
	text = t.Text()
	first := strings.IndexFunc(text, func(char rune) bool { return char >= utf8.RuneSelf })
	if first < 0 {
		return text, source.Span{}
	}
	switch t.Kind {
	case Prefix:
		return "'", t.Span
	case String:
		if strings.ContainsAny(text[:first], `"<`) {
			break
		}
		_, opener := utf8.DecodeRuneInString(text[first:])
		_, closer := utf8.DecodeLastRuneInString(text)
		return text[:first] + `"` + text[first+opener:len(text)-closer] + `"`, charAt(t, first)
	case Word, Keyword, Special:
		if !strings.ContainsAny(text, `|\`) {
			return mendWord(t)
		}
	default:
	}
	return text, source.Span{}
}

func mendWord(t Token) (text string, pasted source.Span) {
	var word strings.Builder
	for i, char := range t.Text() {
		mended := mendInWord(word.String(), char)
		if mended != char && !pasted.Known() {
			pasted = charAt(t, i)
		}
		if mended >= 0 {
			word.WriteRune(mended)
		}
	}
	return word.String(), pasted
}

func charAt(t Token, index int) source.Span {
	_, size := utf8.DecodeRuneInString(t.Text()[index:])
	return source.Span{File: t.File, Start: t.Start + index, End: t.Start + index + size}
}

// DescribePasted names a character that Mend changes, and the one to type
// instead, which is empty for a character that should not be there at all.
func DescribePasted(pasted string) (name, replacement string) {
	char, _ := utf8.DecodeRuneInString(pasted)
	switch {
	case strings.ContainsRune(curlySingleQuotes, char):
		return "the curly quote " + pasted, "'"
	case strings.ContainsRune(curlyDoubleQuotes, char):
		return "the curly quote " + pasted, `"`
	case isInvisible(char):
		return fmt.Sprintf("the invisible character %U", char), ""
	}
	return fmt.Sprintf("the dash %s (%U)", pasted, char), "-"
}
