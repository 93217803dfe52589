// Package source names places in program text, and what is said about them.
package source

import (
	"fmt"
	"sort"
	"strings"
	"sync"
	"unicode/utf8"
)

// A File is decoded program text. It never changes once it is made.
type File struct {
	Name    string
	Text    string // UTF-8, whatever the encoding on disk was
	Library bool   // part of shido's own prelude

	Objects []Object // in the order of their offsets

	LinesBefore int // of a text that is cut from a longer stream, as each input of the REPL is

	indexOnce  sync.Once
	lineStarts []int
}

// A Span is the bytes Start up to End of a file's text. The zero Span is nowhere.
type Span struct {
	File       *File
	Start, End int
}

// Position gives the line and column of a byte offset, counted from 1, in characters.
func (f *File) Position(offset int) (line, column int) {
	offset = min(offset, len(f.Text))
	starts := f.lines()
	line = sort.SearchInts(starts, offset+1)
	return f.LinesBefore + line, utf8.RuneCountInString(f.Text[starts[line-1]:offset]) + 1
}

// Line gives the span of line n, counted from 1, without its line end.
func (f *File) Line(n int) Span {
	if n -= f.LinesBefore; n < 1 {
		return Span{File: f}
	}
	starts := f.lines()
	start, end := starts[n-1], len(f.Text)
	if n < len(starts) {
		end = starts[n]
	}
	return Span{f, start, start + len(strings.TrimRight(f.Text[start:end], "\r\n"))}
}

// lines is built on demand, since a program that runs cleanly never needs it.
func (f *File) lines() []int {
	f.indexOnce.Do(func() {
		f.lineStarts = []int{0}
		for i := range len(f.Text) {
			loneReturn := f.Text[i] == '\r' && !strings.HasPrefix(f.Text[i+1:], "\n")
			if f.Text[i] == '\n' || loneReturn {
				f.lineStarts = append(f.lineStarts, i+1)
			}
		}
	})
	return f.lineStarts
}

// Known reports whether the span is somewhere.
func (s Span) Known() bool { return s.File != nil }

// InLibrary reports whether the span lies in shido's own prelude.
func (s Span) InLibrary() bool { return s.File != nil && s.File.Library }

// InProgram reports whether the span lies in text that a user wrote.
func (s Span) InProgram() bool { return s.File != nil && !s.File.Library }

// Text gives the text that the span covers.
func (s Span) Text() string {
	if s.File == nil {
		return ""
	}
	return s.File.Text[s.Start:s.End]
}

// Position gives the line and column of the span's start, or zeros for nowhere.
func (s Span) Position() (line, column int) {
	if s.File == nil {
		return 0, 0
	}
	return s.File.Position(s.Start)
}

// Line gives the line of the span's start.
func (s Span) Line() int {
	line, _ := s.Position()
	return line
}

// Contains reports whether inner lies within s.
func (s Span) Contains(inner Span) bool {
	return s.File == inner.File && s.Start <= inner.Start && inner.End <= s.End
}

// String gives FILE:LINE:COLUMN, the form that editors jump to.
func (s Span) String() string {
	if s.File == nil {
		return "shido"
	}
	line, column := s.Position()
	return fmt.Sprintf("%s:%d:%d", s.File.Name, line, column)
}
