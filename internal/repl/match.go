package repl

import (
	"strings"

	"github.com/shido-scheme/shido/internal/token"
)

// A pair is a bracket and its partner. A closer with nothing to close has no opener.
type pair struct{ opener, closer token.Token }

// pairAt finds the pair that closes just before the cursor, or else opens or closes under it.
func pairAt(text string, cursor int) pair {
	var lists nesting
	for next := range tokens(text) {
		if next.Kind == token.Close {
			closed := pair{closer: next}
			if list := lists.innermost(); list != nil {
				closed.opener = list.Token
			}
			if next.End == cursor || next.Start == cursor || closed.opener.Known() && closed.opener.Start == cursor {
				return closed
			}
		}
		lists.take(next)
	}
	return pair{}
}

func (p pair) marks() map[int]style {
	switch {
	case !p.closer.Known():
		return nil
	case !p.opener.Known() || p.opener.Closer() != p.closer.Bracket():
		return map[int]style{p.closer.Start: stray}
	}
	return map[int]style{p.opener.Start: matching, p.closer.Start: matching}
}

// opening gives the start of the text between a pair.
func (p pair) opening() string {
	line, _, _ := strings.Cut(p.opener.File.Text[p.opener.Start:p.closer.End], "\n")
	return line
}
