package source

import (
	"cmp"
	"slices"
	"strings"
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

// A Fix is edits to one file that are made together. They do not overlap, and may come in any order.
type Fix []Edit

// File gives the file that the fix changes.
func (fix Fix) File() *File { return fix[0].Span.File }

// Apply gives a copy of the file, with the edits made.
func (fix Fix) Apply() *File {
	file, done := fix.File(), 0
	var text strings.Builder
	for _, edit := range slices.SortedStableFunc(slices.Values(fix), func(a, b Edit) int {
		return cmp.Or(a.Span.Start-b.Span.Start, a.Span.End-b.Span.End)
	}) {
		text.WriteString(file.Text[done:edit.Span.Start] + edit.Text)
		done = edit.Span.End
	}
	return &File{Name: file.Name, Text: text.String() + file.Text[done:], LinesBefore: file.LinesBefore}
}
