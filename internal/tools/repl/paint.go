package repl

import (
	"iter"
	"strings"

	"github.com/shido-scheme/shido/internal/data/number"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/read/token"
)

// A style is the parameters of a terminal's "select graphic rendition" sequence.
type style string

const (
	unstyled style = ""
	bold     style = "1"
	faint    style = "2"
	matching style = "1;7"
	stray    style = "1;31"
	textual  style = "32"
	syntaxes style = "35"
	constant style = "36"
)

// apply styles each line on its own, since a prompt may come between two.
func (s style) apply(text string) string {
	if s == unstyled || text == "" {
		return text
	}
	on, off := "\x1b["+string(s)+"m", "\x1b[0m"
	return strings.TrimSuffix(on+strings.ReplaceAll(text, "\n", off+"\n"+on)+off, on+off)
}

func (r *REPL) styled(s style, text string) string {
	if !r.Color {
		return text
	}
	return s.apply(text)
}

// code makes Scheme text fit to show.
func (r *REPL) code(text string) string {
	if text = visible(text); !r.Color {
		return text
	}
	return painted(text, 0, nil)
}

func tokens(text string) iter.Seq[token.Token] {
	return func(yield func(token.Token) bool) {
		scanner := scan(text)
		for next := scanner.Next(); next.Kind != token.End && yield(next); {
			next = scanner.Next()
		}
	}
}

// painted colours a text from an offset on. A mark overrides the style of the token that starts at its key.
func painted(text string, from int, marks map[int]style) string {
	var out strings.Builder
	var lists nesting
	for next := range tokens(text) {
		chosen, marked := marks[next.Start]
		if !marked {
			chosen = styleOf(next, lists.innermost())
		}
		if lists.take(next); next.End > from {
			start := max(next.Start, from)
			out.WriteString(text[from:start] + chosen.apply(text[start:next.End]))
			from = next.End
		}
	}
	return out.String() + text[from:]
}

func styleOf(t token.Token, list *bracket) style {
	switch t.Kind {
	case token.Comment, token.DatumComment, token.Directive:
		return faint
	case token.String, token.Char:
		return textual
	case token.Special, token.Keyword:
		return constant
	case token.Word:
		if isNumber(t.Text()) {
			return constant
		}
		if list != nil && list.items == 0 && !list.quoted && engine.Library().IsForm(t.Text()) {
			return syntaxes
		}
	default:
	}
	return unstyled
}

// isNumber judges a long word by its start, which spares converting a huge integer.
func isNumber(word string) bool {
	_, ok := number.Parse(word[:min(len(word), 64)], 10)
	return ok
}
