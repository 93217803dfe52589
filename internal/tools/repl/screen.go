package repl

import (
	"bytes"
	"context"
	"io"
	"os"

	"golang.org/x/term"
)

const (
	usualWidth = 80
	prompt     = "> "
	goOnPrompt = "  "
)

// A screen is the terminal's output. It knows what stands on the cursor's line,
// which a prompt would otherwise erase.
type screen struct {
	file     *os.File
	lastLine []byte // up to a limit
}

func (r *REPL) attachTerminal() (err error) {
	r.screen = &screen{file: r.Terminal.Out}
	r.out = r.screen.watch(r.Terminal.Out)
	r.input = &input{name: "repl", renumber: true, supply: &dumbTerminal{newPipe(r.Terminal.In), r.screen}}
	if !r.Terminal.Dumb {
		r.editor, err = newEditor(r)
		r.input.supply = r.editor
	}
	return err
}

// width gives the number of columns. Some terminals claim to have none.
func (s *screen) width() int {
	const narrowest = 8
	if width, _, err := term.GetSize(int(s.file.Fd())); err == nil && width >= narrowest {
		return width
	}
	return usualWidth
}

// freshLine ends the cursor's line if something is on it: output, or the ^C that a terminal echoes.
func (s *screen) freshLine(echoed bool) {
	if echoed || len(s.lastLine) > 0 {
		_, _ = s.file.WriteString("\n")
	}
	s.lastLine = s.lastLine[:0]
}

// watch gives a writer to a stream that shows on the screen.
func (s *screen) watch(stream io.Writer) io.Writer {
	if file, ok := stream.(*os.File); ok && !term.IsTerminal(int(file.Fd())) {
		return stream
	}
	return watchedWriter{s, stream}
}

type watchedWriter struct {
	screen *screen
	stream io.Writer
}

func (w watchedWriter) Write(text []byte) (int, error) {
	const mostKept = 1024
	s, added := w.screen, text[bytes.LastIndexByte(text, '\n')+1:]
	if len(added) < len(text) {
		s.lastLine = s.lastLine[:0]
	}
	s.lastLine = append(s.lastLine, added[:min(len(added), mostKept-len(s.lastLine))]...)
	return w.stream.Write(text)
}

// A dumbTerminal, such as an editor's shell window, gets a prompt and nothing more.
type dumbTerminal struct {
	*pipe
	screen *screen
}

func (d *dumbTerminal) lines(ctx context.Context, wanted request) (batch, error) {
	if !wanted.byProgram && wanted.unfinished == "" {
		_, _ = d.screen.file.WriteString(prompt)
	}
	typed, err := d.pipe.lines(ctx, wanted)
	d.screen.lastLine = d.screen.lastLine[:0]
	d.screen.freshLine(err != nil && !wanted.byProgram)
	return typed, err
}
