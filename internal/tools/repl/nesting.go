package repl

import (
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/read/token"
	"github.com/shido-scheme/shido/internal/read/tree"
	"github.com/shido-scheme/shido/internal/tools/format"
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
	quoted bool
	items  int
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
		list.items++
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

// indentation gives the column at which the line after a text starts.
func indentation(text string) int {
	file := &source.File{Text: expandTabs(text)}
	column, _ := format.Column(tree.ReadStart(file), len(file.Text))
	return column
}

// expandTabs shows tabs as the line editor does.
func expandTabs(text string) string { return strings.ReplaceAll(text, "\t", "    ") }
