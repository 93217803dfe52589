package brackets

import (
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/read/token"
)

// OpenString looks for a string that lacks its closing quote, and so has turned
// all later strings inside out. The text runs on from the start of a faulty
// form, whose fault showed at the offset noticed. It gives nil if there is none.
//
// Most strings keep to one line. So the culprit is the string which, if it
// ended with its first line, would leave the fewest that do not.
func OpenString(text source.Span, noticed int) *source.Diagnostic {
	const maxSuspects = 8
	long := longStrings(text)
	var culprit source.Span
	least := strangeness(long)
	for i, suspect := range long[:min(len(long), maxSuspects)] {
		if suspect.Start > noticed {
			break
		}
		firstLine, rest := suspect.Span, text
		if length := strings.IndexAny(suspect.Text(), "\r\n"); length >= 0 {
			firstLine.End = suspect.Start + length
		}
		rest.Start = firstLine.End
		if left := i + strangeness(longStrings(rest)); left < least {
			culprit, least = firstLine, left
		}
	}
	if !culprit.Known() {
		return nil
	}
	problem := source.Errorf(culprit, "the string that starts here is never closed")
	switch content := strings.TrimRight(culprit.Text(), ")] \t"); {
	case strings.HasSuffix(content, "”"):
		problem.Hint = `a curly ” does not close a straight "`
	case strings.HasSuffix(content, `\"`):
		problem.Hint = `\" is a quote inside the string; for a backslash, write \\`
	}
	return problem
}

// longStrings gives the quoted strings that go past the end of their line.
func longStrings(text source.Span) (long []token.Token) {
	scanner := token.NewScanner(text)
	for t := scanner.Next(); t.Kind != token.End; t = scanner.Next() {
		isQuoted := t.Kind == token.String && !strings.HasPrefix(t.Text(), "#<<")
		if isQuoted && (t.Unclosed || strings.ContainsAny(t.Text(), "\r\n")) {
			long = append(long, t)
		}
	}
	return long
}

// strangeness counts long strings, and one that never ends twice.
func strangeness(long []token.Token) int {
	if len(long) > 0 && long[len(long)-1].Unclosed {
		return len(long) + 1
	}
	return len(long)
}
