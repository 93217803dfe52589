package source

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/order"
)

// An Edit puts a text in place of a span. An empty span inserts, and an empty text deletes.
type Edit struct {
	Span Span
	Text string
}

// Replace is the edit that puts a text in place of the span.
func (s Span) Replace(text string) Edit { return Edit{s, text} }

// Before is the edit that inserts a text at the span's start.
func (s Span) Before(text string) Edit { return Edit{Span{s.File, s.Start, s.Start}, text} }

// After is the edit that inserts a text at the span's end.
func (s Span) After(text string) Edit { return Edit{Span{s.File, s.End, s.End}, text} }

// Wrap is the fix that puts two texts round the span.
func (s Span) Wrap(before, after string) Fix { return Fix{s.Before(before), s.After(after)} }

// To gives the span from this one's start to another's end.
func (s Span) To(last Span) Span { return Span{s.File, s.Start, last.End} }

// Overlaps reports whether one span lies within the other, or they share some text.
func (s Span) Overlaps(other Span) bool {
	return s.Known() && (s.Contains(other) || other.Contains(s) || s.File == other.File && s.Start < other.End && other.Start < s.End)
}

// A Fix is edits to one file that are made together. They do not overlap, and may come in any order.
type Fix []Edit

// File gives the file that the fix changes.
func (fix Fix) File() *File { return fix[0].Span.File }

func (fix Fix) inOrder() Fix {
	edits := slices.Clone(fix)
	order.Sort(edits, func(a, b Edit) int { return cmp.Or(a.Span.Start-b.Span.Start, a.Span.End-b.Span.End) })
	return edits
}

// IsSound reports whether the edits lie apart, in one file that a user wrote.
func (fix Fix) IsSound() bool {
	done := 0
	for _, edit := range fix.inOrder() {
		if !edit.Span.InProgram() || edit.Span.File != fix.File() || edit.Span.Start < done || edit.Span.End < edit.Span.Start {
			return false
		}
		done = edit.Span.End
	}
	return len(fix) > 0
}

// Span gives the text from the first edit to the last, or nowhere if there is none.
func (fix Fix) Span() Span {
	if fix = fix.inOrder(); len(fix) == 0 {
		return Span{}
	}
	return fix[0].Span.To(fix[len(fix)-1].Span)
}

// Apply gives a copy of the file, with the edits made.
func (fix Fix) Apply() *File {
	file, done := fix.File(), 0
	var text strings.Builder
	for _, edit := range fix.inOrder() {
		text.WriteString(file.Text[done:edit.Span.Start] + edit.Text)
		done = edit.Span.End
	}
	return &File{Name: file.Name, Text: text.String() + file.Text[done:], LinesBefore: file.LinesBefore}
}

// Undo gives the offset in the file that an offset in the copy stands for. New text stands for its edit's start.
func (fix Fix) Undo(offset int) int {
	for _, edit := range fix.inOrder() {
		if offset < edit.Span.Start+len(edit.Text) {
			return min(offset, edit.Span.Start)
		}
		offset += edit.Span.End - edit.Span.Start - len(edit.Text)
	}
	return offset
}
