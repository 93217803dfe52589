package repl

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/chzyer/readline"
	tty "golang.org/x/term"

	"github.com/shido-scheme/shido/internal/base/term"
	"github.com/shido-scheme/shido/parser"
)

// lineBreak stands for a newline in a recalled form, since readline edits a single line.
// It is a code point that is set aside for such private use, and is shown as lineBreakSign.
const (
	lineBreak     = "\uFDD0"
	lineBreakSign = "↵"
)

// An editor supplies the lines that a person types, by way of readline.
//
// Readline calls Paint, OnChange and filter from its own goroutine, but only
// while edit waits for it.
type editor struct {
	repl     *REPL
	readline *readline.Instance
	keyboard *keyboard
	history  *history
	out      io.Writer
	cooked   *tty.State // the mode to go back to; nil outside raw mode
	resized  func()     // has readline ask for the width again

	wanted request
	prompt string
	above  string // the lines of this input that are finished
	cursor atomic.Int64
	back   string // takes the cursor from the end of the line just painted to its place
}

func newEditor(r *REPL) (e *editor, err error) {
	e = &editor{repl: r, keyboard: newKeyboard(r.Terminal.In)}
	e.out = editorOutput{e}
	leaveModeAlone := func() error { return nil } // lines keeps raw mode from one edit to the next
	e.readline, err = readline.NewEx(&readline.Config{
		Stdin: e.keyboard, Stdout: e.out, Stderr: e.out,
		Painter: e, Listener: e, FuncFilterInputRune: e.filter,
		HistoryLimit: historySize, DisableAutoSaveHistory: true, HistorySearchFold: true,
		UniqueEditLine: true, ForceUseInteractive: true,
		FuncMakeRaw: leaveModeAlone, FuncExitRaw: leaveModeAlone,
		FuncGetWidth:       e.width,
		FuncOnWidthChanged: func(resized func()) { e.resized = resized },
	})
	if err != nil {
		return nil, err
	}
	e.history = &history{path: r.Terminal.History}
	e.offer("") // a search in a history with no entry would panic
	for _, entry := range e.history.load() {
		e.offer(entry)
	}
	return e, nil
}

// width is never so small that the prompt fills a row, which would make readline spin.
func (e *editor) width() int { return max(e.repl.screen.width(), textWidth(e.prompt)+1) }

func (e *editor) close()   { e.leaveRawMode() }
func (e *editor) discard() { e.keyboard.discard() }

// offer makes an entry the first that Up recalls.
func (e *editor) offer(entry string) {
	// With no file of its own, readline cannot fail. Saving nothing first ends any
	// recall, during which it would save the recalled line instead.
	_ = e.readline.SaveHistory("")
	_ = e.readline.SaveHistory(strings.ReplaceAll(withoutControls(entry), "\n", lineBreak))
}

func (e *editor) remember(entry string) {
	if entry = strings.TrimSpace(entry); len(entry) <= longestEntry {
		e.offer(entry)
		e.history.add(entry)
	}
}

func (e *editor) enterRawMode() {
	e.cooked, _ = tty.MakeRaw(int(e.repl.Terminal.In.Fd())) // a terminal that is gone ends the input
	fmt.Fprint(e.out, "\x1b[?2004h")                        // mark pastes
}

func (e *editor) leaveRawMode() {
	if e.cooked != nil {
		_ = tty.Restore(int(e.repl.Terminal.In.Fd()), e.cooked)
		fmt.Fprint(e.out, "\x1b[?2004l")
		e.cooked = nil
	}
}

// A draft is the line that is being edited.
type draft struct{ before, after string } // the cursor

func (e *editor) lines(ctx context.Context, wanted request) (batch, error) {
	e.wanted, e.above, e.keyboard.cancel = wanted, wanted.unfinished, ctx.Done()
	e.prompt = e.firstPrompt()
	e.enterRawMode()
	defer e.leaveRawMode()
	line := draft{before: strings.Repeat(" ", min(indentation(e.above), e.repl.width()/2))}
	isFile := false
	for {
		line = e.edit(line)
		switch event := e.keyboard.event; {
		case event == entered:
			e.leaveRawMode() // from the moment that the line shows as entered, Ctrl-C is a signal
			e.finish(line.before + line.after + "\n")
			return e.batch(isFile), nil
		case event == pasted:
			isFile = isFile || e.keyboard.bracketed && strings.Contains(strings.TrimSpace(e.keyboard.paste), "\n")
			if strings.HasSuffix(e.keyboard.paste, "\n") && line.after == "" {
				e.leaveRawMode()
				e.paste(line)
				return e.batch(isFile), nil
			}
			line = e.paste(line)
		case event == tabbed:
			line.before = e.complete(line.before)
		case event == suspended:
			e.leaveRawMode()
			suspend()
			e.enterRawMode()
		case event == hungUp, event == ended && strings.TrimSpace(line.before+line.after) == "":
			e.abandon(line, "")
			return batch{}, io.EOF
		case event == ended, event == deleted:
			line.after = string([]rune(line.after)[min(1, len(line.after)):])
		case event == dropped:
			e.abandon(line, "^C")
			return batch{}, errInterrupted
		case event == cancelled:
			e.abandon(line, "")
			return batch{}, errInterrupted
		}
	}
}

// firstPrompt gives the REPL's prompt, or else the question that the program has just printed.
func (e *editor) firstPrompt() string {
	screen := e.repl.screen
	question := string(screen.lastLine)
	if e.wanted.byProgram && question == withoutControls(question) && textWidth(question) < screen.width()-4 {
		screen.lastLine = screen.lastLine[:0]
		return expandTabs(question)
	}
	screen.freshLine(false)
	if e.wanted.byProgram || e.above != "" {
		return e.laterPrompt()
	}
	return e.repl.styled(term.Bold, prompt)
}

func (e *editor) laterPrompt() string {
	if e.wanted.byProgram {
		return ""
	}
	return goOnPrompt
}

// edit lets readline edit a line until the keyboard raises an event. It leaves the line erased.
func (e *editor) edit(line draft) draft {
	e.readline.SetPrompt(e.prompt)
	e.resized()
	text := []rune(line.before + line.after)
	e.cursor.Store(int64(len(text)))
	e.keyboard.key = bytes.Repeat([]byte{readline.CharBackward}, len([]rune(line.after)))
	edited, _ := e.readline.ReadlineWithDefault(string(text)) // the keyboard gives it no cause to fail
	text = []rune(edited)
	cursor := min(int(e.cursor.Load()), len(text))
	return draft{string(text[:cursor]), string(text[cursor:])}
}

// filter looks at the width before each key, which spares readline a race with a signal.
func (e *editor) filter(key rune) (rune, bool) {
	if key != readline.CharEnter {
		e.resized()
	}
	return key, true
}

// OnChange implements readline.Listener.
func (e *editor) OnChange(line []rune, cursor int, key rune) (newLine []rune, newCursor int, changed bool) {
	if key == 0 || key == readline.CharEnter {
		return nil, 0, false
	}
	e.cursor.Store(int64(cursor))
	// A search leaves readline editing the history's own text. This line is a copy.
	moves := []rune{readline.CharBackward, readline.CharForward, readline.CharLineStart, readline.CharLineEnd}
	return line, cursor, e.readline.Operation.IsSearchMode() && slices.Contains(moves, key)
}

// paste finishes the pasted lines at once, and leaves what follows the last of them to be edited.
func (e *editor) paste(line draft) draft {
	text := withoutControls(strings.TrimPrefix(e.keyboard.paste, "\uFEFF"))
	if strings.TrimSpace(line.before) == "" && strings.TrimLeft(text, " \t") != text && e.above != "" {
		line.before = strings.Trim(line.before, " ") // it brings its own indentation
	}
	lastLine := strings.LastIndexByte(text, '\n') + 1
	if lastLine > 0 {
		e.finish(line.before + text[:lastLine])
		line.before = ""
	}
	line.before += text[lastLine:]
	return line
}

// finish adds whole lines to the input, and shows them for good.
func (e *editor) finish(lines string) {
	lines = strings.ReplaceAll(lines, lineBreak, "\n")
	shown := lines
	if e.repl.Color && !e.wanted.byProgram {
		shown = painted(e.above+lines, len(e.above), nil)
	}
	shown = strings.ReplaceAll(expandTabs(strings.TrimSuffix(shown, "\n")), "\n", "\n"+e.laterPrompt())
	fmt.Fprintln(e.out, e.prompt+shown)
	e.above, e.prompt = e.above+lines, e.laterPrompt()
}

func (e *editor) abandon(line draft, mark string) {
	e.leave(line.before + line.after + mark)
	e.offer("")
}

// leave keeps a line on the screen that is not part of the input.
func (e *editor) leave(line string) {
	fmt.Fprintln(e.out, e.prompt+expandTabs(strings.ReplaceAll(line, lineBreak, lineBreakSign)))
}

func (e *editor) batch(isFile bool) batch {
	text := e.above[len(e.wanted.unfinished):]
	_, _, _, hasLanguage := parser.Header(scan(text).Rest().File)
	return batch{text: text, isFile: !e.wanted.byProgram && (isFile || hasLanguage)}
}

// textWidth counts columns as readline does.
func textWidth(text string) int {
	var runes readline.Runes
	return runes.WidthAll(runes.ColorFilter([]rune(text+" "))) - 1
}

func withoutControls(text string) string {
	return string(slices.DeleteFunc([]rune(text), term.IsObeyed))
}

// An editorOutput writes to the terminal, which in raw mode does not return the carriage by itself.
type editorOutput struct{ *editor }

func (o editorOutput) Write(text []byte) (int, error) {
	terminal := o.repl.Terminal.Out
	if o.cooked == nil {
		return terminal.Write(text)
	}
	_, err := terminal.Write(bytes.ReplaceAll(o.withoutBackspaces(text), []byte("\n"), []byte("\r\n")))
	return len(text), err
}
