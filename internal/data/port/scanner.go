package port

import (
	"bufio"
	"errors"
	"io"
)

// Scan lends the port to read as an io.RuneScanner, and gives read's error.
func (in *Input) Scan(read func(io.RuneScanner) error) error {
	s := scanner{in: in}
	err := read(&s)
	s.commit()
	if errors.Is(err, io.EOF) {
		return in.takeEnd()
	}
	return err
}

// A scanner leaves each character in the port until the next is asked for, so
// that unreading has nothing to undo.
type scanner struct {
	in   *Input
	last rune
	size int // 0 once last has been taken or unread
}

func (s *scanner) commit() {
	if s.size > 0 {
		s.in.take(s.last, s.size)
		s.size = 0
	}
}

func (s *scanner) ReadRune() (r rune, size int, err error) {
	s.commit()
	if r, size, err = s.in.PeekChar(0); err == nil {
		s.last, s.size = r, size
	}
	return r, size, err
}

func (s *scanner) UnreadRune() error {
	if s.size == 0 {
		return bufio.ErrInvalidUnreadRune
	}
	s.size = 0
	return nil
}
