package port

import (
	"context"
	"errors"
	"io"
	"slices"
	"unicode/utf8"

	"github.com/shido-scheme/shido/internal/base/charset"
	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/native"
)

// A hostSource reads standard input a character at a time, since the host may
// want the rest.
//
// An io.Reader cannot be interrupted, so a read that may wait runs in a
// goroutine. If the run is cancelled that read stays pending, and its character
// goes to the next run. A host that reads the stream between runs avoids this
// by making it a Waiter.
type hostSource struct {
	c        *native.Context
	reader   io.Reader
	pending  chan character
	lastSize int // of the last character read
}

// A Waiter is a standard input that can wait for a character without taking it.
type Waiter interface {
	// Wait returns nil when a read would not block, or ctx's error once it is done.
	Wait(ctx context.Context) error
}

// A character is the bytes of one, or the error that came in its place.
type character struct {
	bytes [utf8.UTFMax]byte
	size  int
	err   error
}

func newHostSource(c *native.Context) *hostSource { return &hostSource{c: c, reader: c.Stdin} }

func (s *hostSource) ready() bool {
	if s.pending != nil {
		return len(s.pending) > 0
	}
	switch reader := s.reader.(type) {
	case interface{ Len() int }: // all in memory
		return true
	case interface{ Buffered() int }:
		return reader.Buffered() > 0
	}
	return false
}

func (s *hostSource) more(buffer []byte) ([]byte, error) {
	next, err := s.await()
	if err != nil {
		return buffer, err
	}
	s.lastSize = next.size
	buffer = append(buffer, next.bytes[:next.size]...)
	if next.err == nil || errors.Is(next.err, io.EOF) {
		return buffer, next.err
	}
	if err := s.c.Check(); err != nil {
		return buffer, err
	}
	return buffer, systemError(fault.New(fault.Filesystem, "error reading from stream port"), next.err)
}

func (s *hostSource) await() (character, error) {
	if s.pending == nil && s.buffered() {
		return readCharacter(s.reader), nil
	}
	// A prompt must be seen before the program waits for the answer.
	if err := FlushHost(s.c); err != nil {
		return character{}, err
	}
	ctx := s.c.Context()
	if s.pending == nil {
		if ctx.Done() == nil || s.ready() {
			return readCharacter(s.reader), nil
		}
		if waiter, ok := s.reader.(Waiter); ok {
			if err := waiter.Wait(ctx); err != nil {
				return character{err: err}, nil
			}
			return readCharacter(s.reader), nil
		}
		pending, reader := make(chan character, 1), s.reader
		go func() { pending <- readCharacter(reader) }()
		s.pending = pending
	}
	select {
	case next := <-s.pending:
		s.pending = nil
		return next, nil
	case <-ctx.Done():
		return character{}, s.c.Check()
	}
}

// buffered reports whether the next character has already arrived.
func (s *hostSource) buffered() bool {
	reader, ok := s.reader.(interface{ Buffered() int })
	return ok && reader.Buffered() >= utf8.UTFMax
}

func readCharacter(reader io.Reader) (next character) {
	scanner, ok := reader.(io.RuneScanner)
	if !ok {
		return readByte(reader)
	}
	r, size, err := scanner.ReadRune()
	if err != nil {
		return character{err: err}
	}
	if r == utf8.RuneError && size == 1 && scanner.UnreadRune() == nil {
		return readByte(reader) // it is not UTF-8, so keep the byte itself
	}
	next.size = utf8.EncodeRune(next.bytes[:], r)
	return next
}

func readByte(reader io.Reader) character {
	var one [1]byte
	size, err := io.ReadFull(reader, one[:])
	return character{bytes: [utf8.UTFMax]byte{one[0]}, size: size, err: err}
}

// giveBack returns to standard input a character that was only peeked.
func (in *Input) giveBack() {
	host, ok := in.source.(*hostSource)
	if !ok || host.pending != nil || host.lastSize == 0 || host.lastSize > len(in.buffer)-in.next {
		return
	}
	if scanner, ok := host.reader.(io.RuneScanner); ok && scanner.UnreadRune() == nil {
		in.buffer = in.buffer[:len(in.buffer)-host.lastSize]
	}
	host.lastSize = 0
}

// arrived gives the bytes that can be seen without waiting, and without taking them from the host.
func (in *Input) arrived() []byte {
	host, ok := in.source.(*hostSource)
	if !ok || host.pending != nil {
		return in.buffer[in.next:]
	}
	var ahead []byte
	switch reader := host.reader.(type) {
	case peeker:
		in.giveBack() // which it cannot do after a Peek
		ahead, _ = reader.Peek(reader.Buffered())
	case inMemory:
		ahead = make([]byte, min(reader.Len(), charset.SampleSize))
		_, _ = reader.ReadAt(ahead, reader.Size()-int64(reader.Len()))
	}
	return slices.Concat(in.buffer[in.next:], ahead)
}

// peeker is a bufio.Reader, or something built on one.
type peeker interface {
	Buffered() int
	Peek(n int) ([]byte, error)
}

// inMemory is a strings.Reader or a bytes.Reader.
type inMemory interface {
	io.ReaderAt
	Len() int
	Size() int64
}
