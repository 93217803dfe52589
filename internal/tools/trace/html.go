package trace

import (
	"path/filepath"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/tools/page"
)

// Page gives the trace as a page shows it.
func (t *Trace) Page() page.Trace {
	b := pageBuilder{trace: t, labels: t.labels(), values: map[*Value]int{}, files: map[*source.File]int{}}
	b.Frame, b.Top = page.NewFrame(t.Expression, t.Failure, t.Remarks()), b.call(t.Top)
	b.Pictures = t.gallery.Pictures()
	if t.Failure != nil {
		b.Fault = b.place(t.Failure.Span)
	}
	return b.Trace
}

type pageBuilder struct {
	page.Trace
	trace  *Trace
	labels map[*Value]int
	values map[*Value]int
	files  map[*source.File]int
}

func (b *pageBuilder) call(c *Call) page.Call {
	shown := page.Call{
		Name: c.Name, IsExpression: c.IsExpression, IsTable: c.IsTable(), IsLoop: c.IsLoop, Failed: c.Failed,
		Ending: b.trace.ending(c), Notes: c.notes(), Args: b.arguments(c.Args), Locals: b.arguments(c.Locals),
	}
	shown.Rest, shown.RestAt = c.rest()
	if !c.Library && !c.isPart() {
		shown.Definition = b.place(c.Definition)
	}
	shown.Site = b.place(c.Site)
	if c.Result != nil {
		shown.Result = new(b.value(c.Result))
	}
	for _, inner := range c.Calls {
		shown.Calls = append(shown.Calls, b.call(inner))
	}
	return shown
}

func (b *pageBuilder) arguments(list []Argument) (shown []page.Argument) {
	for _, argument := range list {
		shown = append(shown, page.Argument{Parameter: argument.Parameter, Keyword: argument.Keyword, Value: b.value(argument.Value)})
	}
	return shown
}

func (b *pageBuilder) value(v *Value) int {
	if _, found := b.values[v]; !found {
		b.values[v] = len(b.Values)
		b.Values = append(b.Values, page.Value{Text: v.Text, Name: v.Name, Label: b.labels[v], Summary: v.Summary, Grid: v.Grid, Boxes: v.Boxes})
	}
	return b.values[v]
}

func (b *pageBuilder) place(span source.Span) *page.Place {
	if !span.Known() || span.InLibrary() && !isModelAnswer(span.File) {
		return nil
	}
	if _, found := b.files[span.File]; !found {
		b.files[span.File] = len(b.Files)
		b.Files = append(b.Files, page.File{Name: filepath.Base(span.File.Name), Text: span.File.Text})
	}
	return &page.Place{File: b.files[span.File], Start: span.Start, End: span.End}
}

// isModelAnswer reports whether a file of the library is the one that students are meant to read.
func isModelAnswer(file *source.File) bool {
	for _, d := range lessonDefinitions() {
		if d.IsSudoku() {
			return d.Span().File == file
		}
	}
	return false
}
