package repl

import (
	"bytes"
	"fmt"

	"github.com/chzyer/readline"
)

// Readline paints a whole line, and then sends one backspace for each character
// after the cursor. That is too few for a wide character, and in a terminal such as
// tmux, where a backspace crosses to the row above, it climbs a row too far and
// erases earlier output. So the cursor is placed by row and column instead.

// wayBack gives the sequence that leads from the end of a line to its cursor, or "" if that is at the end.
func wayBack(line []rune, cursor, promptWidth, width int) string {
	if cursor == len(line) {
		return ""
	}
	before := readline.SplitByLine(promptWidth, width, line[:cursor])
	column := textWidth(before[len(before)-1])
	if len(before) == 1 {
		column += promptWidth
	}
	way := "\r"
	if rows := len(readline.SplitByLine(promptWidth, width, line)) - len(before); rows > 0 {
		way += fmt.Sprintf("\x1b[%dA", rows)
	}
	if column > 0 {
		way += fmt.Sprintf("\x1b[%dC", column)
	}
	return way
}

// withoutBackspaces puts the way back in the place of readline's, if text is a line that was just painted.
func (e *editor) withoutBackspaces(text []byte) []byte {
	painted, _, found := bytes.Cut(text, []byte("\b"))
	if !found || e.back == "" {
		return text
	}
	way := e.back
	e.back = ""
	return append(bytes.Clone(painted), way...)
}
