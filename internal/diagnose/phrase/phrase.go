// Package phrase puts values, code and places into the words of a report.
package phrase

import (
	"fmt"
	"strings"

	"github.com/shido-scheme/shido/internal/base/english"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/printer"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/language"
	"github.com/shido-scheme/shido/internal/lang/prelude"
	"github.com/shido-scheme/shido/internal/read/token"
)

// maxLength is as much of one value or expression as a report shows.
const maxLength = 60

// A Voice writes values for a report: as a teaching language prints them, and in any other as Racket does.
type Voice struct {
	style    printer.Style
	isLevels bool
}

// In gives the voice for a place, by the language and the settings in its file's header.
func In(at source.Span) Voice {
	if at.Known() {
		name, _, body, _ := token.Header(at.File)
		if found := language.All.Named(name); found != nil && found.Style.Constructors {
			found, _, _ = found.WithSettings(body)
			return Voice{found.Style, true}
		}
	}
	return Voice{style: printer.Style{Expressions: true}}
}

// IsLevels reports whether the voice is a teaching language's.
func (in Voice) IsLevels() bool { return in.isLevels }

// Value writes a value as data, cut short: (1 2). Nobody types #(struct:leaf 1), so what holds a struct is an Expression.
func (in Voice) Value(v value.Value) string {
	if v.Is(value.KindStruct) || v.IsProcedure() || in.IsLevels() {
		return in.Expression(v)
	}
	text := printer.Sprint(v, printer.Options{Mode: printer.Write, MaxLength: maxLength, Fields: true})
	if strings.Contains(text, "#(struct:") {
		return in.Expression(v)
	}
	return text
}

// Expression writes a value as one would type it, cut short: '(1 2).
func (in Voice) Expression(v value.Value) string {
	if v.IsProcedure() && !v.Is(value.KindStruct) {
		if name := v.Procedure().Name(); name != "" && !prelude.IsPrivate(name) {
			return name
		}
		return "#<procedure>"
	}
	return printer.Sprint(v, printer.Options{Mode: printer.Print, Style: in.style, MaxLength: maxLength, Fields: true})
}

// Described writes a value with its kind: the symbol a.
func (in Voice) Described(v value.Value) string {
	text := in.Value(v)
	switch kind := v.Kind(); {
	case kind == value.KindVoid:
		return "no value"
	case kind == value.KindNull:
		return "the empty list " + text
	case kind == value.KindValues:
		return english.CountOrNo(len(v.Results()), "value")
	case text == "#<procedure>":
		return "a procedure"
	case v.IsProcedure():
		return "the procedure " + text
	case kind == value.KindSymbol:
		return "the symbol " + text
	case kind == value.KindString:
		return "the string " + text
	case kind == value.KindChar:
		return "the character " + text
	case kind == value.KindVector:
		return "the vector " + text
	case kind == value.KindPair:
		if _, proper := v.Length(); proper {
			return "the list " + text
		}
		return "the pair " + text
	}
	return text
}

// Code quotes an expression on one line. A long one is cut to its first word.
func Code(node core.Node) string {
	if text, whole := Text(node.Place().Span); whole {
		return text
	}
	text := node.Place().Span.Text()
	end := strings.IndexAny(text, " \t\r\n")
	if end < 0 || end > maxLength || strings.HasPrefix(text, `"`) {
		return "..."
	}
	head := text[:end]
	return head + " ..." + strings.Repeat(")", max(strings.Count(head, "(")-strings.Count(head, ")"), 0))
}

// Codes quotes expressions, with spaces between them.
func Codes(nodes []core.Node) string {
	var texts []string
	for i, node := range nodes {
		if i == maxItems {
			texts = append(texts, "...")
			break
		}
		texts = append(texts, Code(node))
	}
	return strings.Join(texts, " ")
}

const maxItems = 10

// Text gives a span's text on one line, unless it is too long or would change its meaning.
func Text(span source.Span) (text string, whole bool) {
	text = span.Text()
	if strings.ContainsAny(text, "\r\n") {
		if len(text) > 4*maxLength || strings.ContainsAny(text, `;"`) {
			return "", false
		}
		text = strings.Join(strings.Fields(text), " ")
	}
	return text, len(text) <= maxLength
}

// Line names the line of a place, and its file too unless the reader is there already.
func Line(at source.Span, here *source.File) string {
	if at.File == nil || here != nil && at.File.Name == here.Name {
		return fmt.Sprint("line ", at.Line())
	}
	return fmt.Sprintf("line %d of %s", at.Line(), at.File.Name)
}
