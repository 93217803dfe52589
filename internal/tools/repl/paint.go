package repl

import (
	"iter"
	"strings"

	"github.com/shido-scheme/shido/internal/base/term"
	"github.com/shido-scheme/shido/internal/data/number"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/read/token"
)

const (
	unstyled term.Ink = ""
	matching term.Ink = "1;7"
	stray    term.Ink = "1;31"
	textual  term.Ink = "32"
	syntaxes term.Ink = "35"
	constant term.Ink = "36"
)

func (r *REPL) styled(ink term.Ink, text string) string {
	return term.Style{Color: r.Color}.Paint(ink, text)
}

// code makes Scheme text fit to show.
func (r *REPL) code(text string) string {
	if text = term.SafeLines(text); !r.Color {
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
func painted(text string, from int, marks map[int]term.Ink) string {
	var out strings.Builder
	var lists nesting
	for next := range tokens(text) {
		chosen, marked := marks[next.Start]
		if !marked {
			chosen = styleOf(next, lists.innermost())
		}
		if lists.take(next); next.End > from {
			start := max(next.Start, from)
			out.WriteString(text[from:start] + term.Style{Color: true}.Paint(chosen, text[start:next.End]))
			from = next.End
		}
	}
	return out.String() + text[from:]
}

func styleOf(t token.Token, list *bracket) term.Ink {
	switch t.Kind {
	case token.Comment, token.DatumComment, token.Directive:
		return term.Faint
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
