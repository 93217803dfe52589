package wxme

import (
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/read/token"
)

// A document is program text that is being put together from snips.
type document struct {
	text       strings.Builder
	objects    []source.Object
	afterDatum bool // the text ends in a snip that is a datum by itself
}

// addText drops carriage returns, which end no line in DrRacket's window.
func (d *document) addText(text string) {
	text = strings.ToValidUTF8(strings.ReplaceAll(text, "\r", ""), "\uFFFD")
	if d.afterDatum {
		d.separate(text)
	}
	d.text.WriteString(text)
	d.afterDatum = d.afterDatum && text == ""
}

// addDatum adds text that must not run into its neighbours, and gives its offset.
func (d *document) addDatum(text string) (offset int) {
	d.separate(text)
	offset, d.afterDatum = d.text.Len(), false
	d.addText(text)
	d.afterDatum = true
	return offset
}

// separate adds a space, unless next is set apart without one.
func (d *document) separate(next string) {
	const delimiters = " \t\n()[]{}"
	text := d.text.String()
	if text != "" && next != "" && !strings.ContainsAny(text[len(text)-1:]+next[:1], delimiters) {
		d.text.WriteByte(' ')
	}
}

func (d *document) addObject(object source.Object) {
	object.Offset = d.addDatum(source.Placeholder)
	d.objects = append(d.objects, object)
}

// addOnOneLine adds the code of another document without its comments and line
// ends, so that the lines after it keep their numbers. It gives what it added.
func (d *document) addOnOneLine(inner *document) string {
	file := &source.File{Text: inner.text.String(), Objects: inner.objects}
	scanner := token.NewScanner(source.Span{File: file, End: len(file.Text)})
	start, end := d.text.Len(), 0
	for t := scanner.Next(); t.Kind != token.End; t = scanner.Next() {
		if t.Kind == token.Comment {
			continue
		}
		if t.Start > end {
			d.addText(" ")
		}
		object, isObject := file.ObjectAt(t.Start)
		switch text := t.Text(); {
		case isObject:
			d.addObject(object)
		case strings.HasPrefix(text, "#<<"): // a here string needs its lines
			d.addText(text + "\n")
		case t.Kind == token.String && strings.Contains(text, "\n"):
			d.addText(strings.NewReplacer(`\\`, `\\`, "\\\n", "", "\n", `\n`).Replace(text))
		default:
			d.addText(text)
		}
		end = t.End
	}
	return d.text.String()[start:]
}
