package repl

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"strings"

	"golang.org/x/text/transform"

	"github.com/shido-scheme/shido/internal/base/charset"
	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/read/wxme"
	"github.com/shido-scheme/shido/lexer"
)

const (
	chunkSize   = 64 << 10
	chunksAhead = 1024
)

// A pipe supplies lines from a stream, in any encoding that a file may have.
// A goroutine does the reading, so that a wait can be cancelled.
type pipe struct {
	stream  io.Reader
	chunks  chan []byte // closed at the end, after err is set
	err     error
	objects []source.Object // of a file from DrRacket; set before the first chunk
	partial []byte          // a line whose end has not arrived
}

func newPipe(stream io.Reader) *pipe { return &pipe{stream: stream} }

func (p *pipe) lines(ctx context.Context, _ request) (batch, error) {
	if p.chunks == nil {
		p.chunks = make(chan []byte, chunksAhead)
		go p.pump()
	}
	for {
		searched := len(p.partial)
		select {
		case <-ctx.Done():
			return batch{}, errInterrupted
		case chunk, open := <-p.chunks:
			if !open && len(p.partial) == 0 {
				return batch{}, p.err
			} else if !open {
				return p.take(len(p.partial)), nil
			}
			p.partial = append(p.partial, chunk...)
		}
		// Taking all that waits keeps a long form from being scanned once for each chunk.
		for range len(p.chunks) {
			p.partial = append(p.partial, <-p.chunks...)
		}
		if end := bytes.LastIndexByte(p.partial[searched:], '\n'); end >= 0 {
			return p.take(searched + end + 1), nil
		}
		if len(p.partial) > meter.MaxSourceSize {
			return batch{}, errTooLong()
		}
	}
}

func (p *pipe) take(size int) batch {
	text := string(p.partial[:size])
	p.partial = p.partial[size:]
	return batch{text: strings.TrimSuffix(text, "\x1A"), objects: p.objects} // the end-of-file mark of DOS
}

func (p *pipe) discard() {
	for range len(p.chunks) {
		<-p.chunks
	}
	p.partial = nil
}

func errTooLong() error {
	return source.Errorf(source.Span{}, "an input is larger than %s, the limit for a program", meter.Size(meter.MaxSourceSize)).CausedBy(meter.ErrText)
}

func (p *pipe) pump() {
	defer close(p.chunks)
	text, err := p.decoded()
	var ends lineEnds
	for buffer := make([]byte, chunkSize); err == nil; {
		var size int
		if size, err = text.Read(buffer); size > 0 {
			p.chunks <- ends.plain(buffer[:size])
		}
	}
	p.err = err
}

// decoded gives the stream as UTF-8. It judges by the first bytes to arrive, and
// waits for no more, since the writer may be waiting for an answer.
func (p *pipe) decoded() (io.Reader, error) {
	const longestMark = 4
	raw := bufio.NewReaderSize(p.stream, chunkSize)
	first, err := raw.Peek(1)
	if err != nil {
		return nil, err
	}
	if first[0] == 0 || first[0] >= 0xEF {
		_, _ = raw.Peek(longestMark) // a shorter stream has no mark
	}
	start, _ := raw.Peek(raw.Buffered())
	if _, err := lexer.Decode("stdin", start); err != nil || wxme.Detect(charset.Decode(start)) {
		file, err := engine.ReadSource("stdin", raw)
		if err != nil {
			return nil, err
		}
		p.objects = file.Objects
		return strings.NewReader(file.Text), nil
	}
	encoding, mark := charset.Sniff(start)
	_, _ = raw.Discard(mark)
	return transform.NewReader(raw, encoding.Decoder()), nil
}

// lineEnds turns CR and CRLF into newlines, also where a chunk ends between the two.
type lineEnds struct{ afterReturn bool }

func (e *lineEnds) plain(chunk []byte) []byte {
	plain := make([]byte, 0, len(chunk))
	for _, b := range chunk {
		switch {
		case b == '\r':
			plain = append(plain, '\n')
		case b != '\n' || !e.afterReturn:
			plain = append(plain, b)
		}
		e.afterReturn = b == '\r'
	}
	return plain
}
