package repl

import (
	"fmt"
	"strings"

	"github.com/shido-scheme/shido/internal/base/term"
	"github.com/shido-scheme/shido/internal/read/token"
)

// Paint implements readline.Painter. It colours the line, and shows which bracket the one at the cursor matches.
func (e *editor) Paint(line []rune, cursor int) []rune {
	e.back = wayBack(line, cursor, textWidth(e.prompt), e.width())
	if e.wanted.byProgram {
		return line
	}
	before := e.above + strings.ReplaceAll(string(line[:cursor]), lineBreak, "\n")
	text := before + strings.ReplaceAll(string(line[cursor:]), lineBreak, "\n")
	pair := pairAt(text, len(before))
	shown := text[len(e.above):]
	if e.repl.Color {
		shown = painted(text, len(e.above), pair.marks())
	}
	shown = strings.ReplaceAll(shown, "\n", lineBreakSign)
	if pair.opener.Known() && pair.closer.Known() && (pair.opener.Start < len(e.above) || !e.repl.Color) {
		shown += e.aside("closes "+pair.opening(), e.repl.width()-textWidth(e.prompt+string(line))-1)
	}
	return []rune(shown)
}

// aside writes a remark after the line, if there is room, and steps back over it.
func (e *editor) aside(remark string, room int) string {
	const leastRoom = 14
	if room < leastRoom {
		return ""
	}
	text := []rune("  ; " + expandTabs(remark))
	for text = text[:min(len(text), room)]; textWidth(string(text)) > room; {
		text = text[:len(text)-1]
	}
	return fmt.Sprintf("%s\x1b[%dD", e.repl.styled(term.Faint, string(text)), textWidth(string(text)))
}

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

func (p pair) marks() map[int]term.Ink {
	switch {
	case !p.closer.Known():
		return nil
	case !p.opener.Known() || p.opener.Closer() != p.closer.Bracket():
		return map[int]term.Ink{p.closer.Start: stray}
	}
	return map[int]term.Ink{p.opener.Start: matching, p.closer.Start: matching}
}

// opening gives the start of the text between a pair.
func (p pair) opening() string {
	line, _, _ := strings.Cut(p.opener.File.Text[p.opener.Start:p.closer.End], "\n")
	return line
}
