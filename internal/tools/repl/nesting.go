package repl

import (
	"strings"
	"unicode/utf8"

	"github.com/shido-scheme/shido/internal/read/shape"
	"github.com/shido-scheme/shido/internal/read/token"
)

// A nesting follows the brackets of text that may be half typed, or wrong.
type nesting struct {
	brackets []bracket // the open ones, outermost first
	prefixed bool      // a quote mark or the like waits for its datum
	unclosed bool      // the text ends in a string or a block comment
}

// A bracket is an open list, and what it holds so far.
type bracket struct {
	token.Token
	quoted        bool
	items         int
	head, operand token.Token // its first two items
}

func nestingOf(text string) *nesting {
	n := new(nesting)
	for next := range tokens(text) {
		n.take(next)
	}
	return n
}

func (n *nesting) isOpen() bool { return len(n.brackets) > 0 || n.prefixed || n.unclosed }

// innermost gives the last bracket that is open, or nil.
func (n *nesting) innermost() *bracket {
	if len(n.brackets) == 0 {
		return nil
	}
	return &n.brackets[len(n.brackets)-1]
}

func (n *nesting) take(next token.Token) {
	if n.unclosed = next.Unclosed; next.Kind == token.Comment {
		return
	}
	list := n.innermost()
	if list != nil && next.Kind != token.Close && !n.prefixed {
		list.add(next)
	}
	switch {
	case next.Kind == token.Open:
		quoted := list != nil && list.quoted || next.End-next.Start > 1
		if n.prefixed {
			quoted = !strings.HasSuffix(strings.TrimSuffix(next.File.Text[:next.Start], "@"), ",")
		}
		n.brackets = append(n.brackets, bracket{Token: next, quoted: quoted})
	case next.Kind == token.Close && list != nil:
		n.brackets = n.brackets[:len(n.brackets)-1]
	}
	n.prefixed = next.Kind == token.Prefix || next.Kind == token.DatumComment || next.Kind == token.CaseSwitch
}

func (b *bracket) add(item token.Token) {
	switch b.items++; b.items {
	case 1:
		b.head = item
	case 2:
		b.operand = item
	}
}

// indentation gives the column at which the next line starts, as DrRacket would have it.
func (n *nesting) indentation() int {
	list := n.innermost()
	switch {
	case list == nil || n.unclosed:
		return 0
	case list.items == 0:
		return columnAt(list.File.Text, list.End)
	case list.quoted || list.head.Kind != token.Word:
		return column(list.head)
	case shape.Of(list.head.Text()).Header() > 0:
		return column(list.Token) + 2
	case list.items > 1 && !strings.Contains(list.File.Text[list.head.End:list.operand.Start], "\n"):
		return column(list.operand)
	case shape.Of(list.head.Text()).Indent == shape.LikeBegin:
		return column(list.Token) + 2
	}
	return column(list.head)
}

func column(t token.Token) int { return columnAt(t.File.Text, t.Start) }

func columnAt(text string, offset int) int {
	return utf8.RuneCountInString(expandTabs(text[strings.LastIndexByte(text[:offset], '\n')+1 : offset]))
}

// expandTabs shows tabs as the line editor does.
func expandTabs(text string) string { return strings.ReplaceAll(text, "\t", "    ") }
