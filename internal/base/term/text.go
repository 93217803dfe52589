package term

import (
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// Safe spells out the characters that a terminal would obey or hide, so that
// a user's text stays text, on one line.
func Safe(text string) string {
	var shown strings.Builder
	for _, r := range text {
		switch {
		case r == '\n':
			shown.WriteString(`\n`)
		case r == '\r':
			shown.WriteString(`\r`)
		case r == '\t':
			shown.WriteString(`\t`)
		case unicode.IsControl(r):
			fmt.Fprintf(&shown, `\x%02x`, r)
		case isHidden(r):
			fmt.Fprintf(&shown, `\u%04x`, r)
		default:
			shown.WriteRune(r)
		}
	}
	return shown.String()
}

// SafeLines is Safe for a text that keeps its lines and tabs.
func SafeLines(text string) string {
	var shown strings.Builder
	for _, r := range text {
		if IsObeyed(r) {
			shown.WriteString(Safe(string(r)))
		} else {
			shown.WriteRune(r)
		}
	}
	return shown.String()
}

// IsObeyed reports whether a character would move a terminal's cursor, or turn a line around. Line feeds and tabs pass.
func IsObeyed(r rune) bool {
	return unicode.IsControl(r) && r != '\n' && r != '\t' || unicode.Is(unicode.Bidi_Control, r)
}

func isHidden(r rune) bool {
	const zeroWidthSpace, byteOrderMark = '\u200b', '\ufeff'
	return r == zeroWidthSpace || r == byteOrderMark || unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

func plainWidth(text string) (n int) {
	for _, r := range text {
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf):
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			n += 2
		default:
			n++
		}
	}
	return n
}

// OneLine makes source text safe, with one space for each run of white space.
func OneLine(text string) string { return Safe(strings.Join(strings.Fields(text), " ")) }

// Width gives the columns that a text fills. Its paint fills none.
func Width(text string) (columns int) {
	for text != "" {
		plain, painted, _ := strings.Cut(text, "\x1b")
		columns += plainWidth(plain)
		_, text, _ = strings.Cut(painted, "m")
	}
	return columns
}

// Cut shortens an unpainted text to fit some columns.
func Cut(text string, columns int) string {
	if Width(text) <= columns {
		return text
	}
	for i, r := range text {
		if columns -= plainWidth(string(r)); columns < 1 {
			return text[:i] + "…"
		}
	}
	return text
}

// Pad adds spaces until a text fills some columns.
func Pad(text string, columns int) string {
	return text + strings.Repeat(" ", max(columns-Width(text), 0))
}

// Wrap breaks each line of a text between words, to fit some columns.
func Wrap(text string, columns int) (lines []string) {
	for paragraph := range strings.Lines(text) {
		for i, word := range strings.Fields(paragraph) {
			if last := len(lines) - 1; i > 0 && Width(lines[last]+" "+word) <= columns {
				lines[last] += " " + word
			} else {
				lines = append(lines, word)
			}
		}
	}
	return lines
}
