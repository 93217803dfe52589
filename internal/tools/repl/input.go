package repl

import (
	"context"
	"errors"
	"io"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/shido-scheme/shido/internal/base/source"
)

// A supply is where text comes from: a pipe, or the line editor.
type supply interface {
	// lines waits for text, and gives all the whole lines that have arrived.
	lines(ctx context.Context, wanted request) (batch, error)
	// discard drops what has arrived and was not asked for yet.
	discard()
}

// A request says what text is wanted for.
type request struct {
	byProgram  bool   // read or read-line asks, not the REPL
	unfinished string // the lines so far of a form that goes on
}

// A batch is lines that arrived together.
type batch struct {
	text    string
	isFile  bool            // a pasted program, of which no part answers its own questions
	objects []source.Object // of the whole stream, by their offsets in it
}

// An input holds the text that has arrived, for the REPL and the program to take in turn.
type input struct {
	name     string
	supply   supply
	renumber bool // count lines from each prompt, not from the start of the stream

	text        string // from the start of a line
	offset      int    // of the first byte that is not taken
	linesBefore int
	bytesBefore int
	objects     []source.Object // as in a batch
	taken       int64           // counts each move, so that a reader can tell whether another has read
	isFile      bool
	foreseen    bool // the definitions in text are declared
	errors      int  // since text last arrived
}

func (in *input) rest() string { return in.text[in.offset:] }

func (in *input) skip(bytes int) {
	in.offset += bytes
	in.taken++
}

// forget drops the whole lines that are taken.
func (in *input) forget() {
	lineStart := strings.LastIndexByte(in.text[:in.offset], '\n') + 1
	in.linesBefore += strings.Count(in.text[:lineStart], "\n")
	in.bytesBefore += lineStart
	in.text, in.offset = in.text[lineStart:], in.offset-lineStart
}

// fill waits for more lines.
func (in *input) fill(ctx context.Context, wanted request) error {
	if in.forget(); in.text == "" {
		in.isFile = false
		if in.renumber {
			in.linesBefore = 0
		}
	}
	more, err := in.supply.lines(ctx, wanted)
	if err != nil {
		return err
	}
	in.text, in.isFile, in.foreseen = in.text+more.text, in.isFile || more.isFile, false
	in.errors, in.objects = 0, more.objects
	return nil
}

func (in *input) drop() { in.skip(len(in.rest())) }

// peek gives the next bytes as a span in a file of their own, with the right line numbers.
func (in *input) peek(bytes int) source.Span {
	in.forget()
	file := &source.File{Name: in.name, Text: in.text[:in.offset+bytes], LinesBefore: in.linesBefore}
	first := sort.Search(len(in.objects), func(i int) bool { return in.objects[i].Offset >= in.bytesBefore })
	for _, object := range in.objects[first:] {
		if object.Offset -= in.bytesBefore; object.Offset >= len(file.Text) {
			break
		}
		file.Objects = append(file.Objects, object)
	}
	return source.Span{File: file, Start: in.offset, End: len(file.Text)}
}

// A programInput is standard input as a program sees it. It is a port.Waiter, so
// a read that is cancelled takes nothing from the REPL.
type programInput struct {
	*input
	interrupt   func()
	interrupted bool  // while it waited, so the editor has ended the line
	pending     error // what Wait met in place of text
	lastSize    int
}

// Buffered gives the number of bytes that can be read at once.
func (p *programInput) Buffered() int { return len(p.rest()) }

// Wait implements port.Waiter.
func (p *programInput) Wait(ctx context.Context) error {
	for p.rest() == "" && p.pending == nil {
		err := p.fill(ctx, request{byProgram: true})
		if p.interrupted = errors.Is(err, errInterrupted); p.interrupted {
			if ctx.Err() == nil {
				p.interrupt()
				<-ctx.Done()
			}
			return ctx.Err()
		}
		p.pending = err
	}
	return nil
}

// await waits for text. On a terminal there can be more of it after an end of file.
func (p *programInput) await() (err error) {
	p.lastSize = 0
	if err = p.Wait(context.Background()); err == nil {
		err, p.pending = p.pending, nil
	}
	return err
}

func (p *programInput) Read(buffer []byte) (int, error) {
	if err := p.await(); err != nil {
		return 0, err
	}
	size := copy(buffer, p.rest())
	p.skip(size)
	return size, nil
}

func (p *programInput) ReadRune() (char rune, size int, err error) {
	if err := p.await(); err != nil {
		return 0, 0, err
	}
	char, p.lastSize = utf8.DecodeRuneInString(p.rest())
	p.skip(p.lastSize)
	return char, p.lastSize, nil
}

func (p *programInput) UnreadRune() error {
	if p.lastSize == 0 || p.lastSize > p.offset {
		return io.ErrNoProgress
	}
	p.skip(-p.lastSize)
	p.lastSize = 0
	return nil
}
