package trace

import (
	"io"
	"path/filepath"
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/tools/page"
)

// WritePage writes the trace as a web page, with the report of the run's error if it has one.
func (t *Trace) WritePage(w io.Writer, report string) error {
	b := pageBuilder{trace: t, labels: t.labels(), values: map[*Value]int{}, files: map[*source.File]int{}}
	b.Title, b.Remark, b.Failed = t.Expression, strings.Join(t.Remarks(), "\n"), report != ""
	if b.Failed {
		b.Remark = strings.TrimSpace(report + "\n" + b.Remark)
	}
	b.Top = b.call(t.Top)
	return page.WriteTrace(w, b.Trace)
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
		Name: c.Name, IsExpression: c.IsExpression, IsTable: c.IsTable(), Failed: c.Failed,
		Ending: b.trace.ending(c), Notes: c.notes(), Rest: c.rest(),
	}
	if !c.Library {
		shown.Definition = b.place(c.Definition)
	}
	shown.Site = b.place(c.Site)
	for _, argument := range c.Args {
		shown.Args = append(shown.Args, page.Argument{Parameter: argument.Parameter, Keyword: argument.Keyword, Value: b.value(argument.Value)})
	}
	if c.Result != nil {
		shown.Result = b.value(c.Result)
	}
	for _, inner := range c.Calls {
		shown.Calls = append(shown.Calls, b.call(inner))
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
