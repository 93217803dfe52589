package expand

import (
	"strings"

	"github.com/shido-scheme/shido/internal/data/printer"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// shownLength is about as much of a form as a message quotes.
const shownLength = 60

// show writes a form on one line, with the user's brackets, cut short with ... if it is long.
func show(form *syntax.Node) string { return showAll([]*syntax.Node{form}) }

func showAll(forms []*syntax.Node) string {
	var text strings.Builder
	writeForms(&text, forms)
	return text.String()
}

func writeForms(text *strings.Builder, forms []*syntax.Node) {
	for i, form := range forms {
		if i > 0 {
			text.WriteByte(' ')
		}
		if text.Len() > shownLength {
			text.WriteString("...")
			return
		}
		writeForm(text, form)
	}
}

func writeForm(text *strings.Builder, form *syntax.Node) {
	if form.Kind == syntax.Atom {
		text.WriteString(printer.Sprint(form.Value, printer.Options{Mode: printer.Write, MaxLength: shownLength}))
		return
	}
	if prefix := form.QuoteMark(); prefix != "" {
		text.WriteString(prefix)
		writeForms(text, form.Items[1:])
		return
	}
	opening, closing := "(", ")"
	if form.Kind == syntax.Vector {
		opening = "#("
	} else if strings.HasPrefix(form.Span.Text(), "[") {
		opening, closing = "[", "]"
	}
	text.WriteString(opening)
	writeForms(text, form.Items)
	if form.Tail != nil {
		text.WriteString(" . ")
		writeForms(text, []*syntax.Node{form.Tail})
	}
	text.WriteString(closing)
}

// describe shows a form and says what kind of thing it is.
func describe(form *syntax.Node) string {
	switch {
	case form.IsIdentifier():
		return "the name " + show(form)
	case form.IsKeyword():
		return "the keyword " + show(form)
	case form.IsString():
		return "the string " + show(form)
	case form.Kind == syntax.Atom && form.Value.IsNumber():
		return "the number " + show(form)
	}
	return show(form)
}
