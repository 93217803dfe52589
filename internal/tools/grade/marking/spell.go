package marking

import (
	"fmt"
	"strings"

	"github.com/shido-scheme/shido/internal/data/printer"
	"github.com/shido-scheme/shido/internal/data/table"
	"github.com/shido-scheme/shido/internal/data/value"
)

// spell gives an expression whose value a check can't tell from v, if v is data and not too large.
func spell(v value.Value) (text string, ok bool) {
	s := speller{room: maxCopied, types: map[string]bool{}}
	text = s.expression(v)
	if s.structs != "" {
		text = "(let () " + s.structs + text + ")"
	}
	return text, s.room > 0
}

type speller struct {
	room    int // bounds the recursion; none is left after a value that can't be spelt
	structs string
	types   map[string]bool
}

func written(v value.Value) string { return printer.Sprint(v, printer.Options{Mode: printer.Write}) }

func (s *speller) call(procedure string, args ...value.Value) string {
	parts := []string{procedure}
	for _, arg := range args {
		parts = append(parts, s.expression(arg))
	}
	return "(" + strings.Join(parts, " ") + ")"
}

func (s *speller) expression(v value.Value) string {
	if s.room--; s.room <= 0 {
		return ""
	}
	switch v.Kind() {
	case value.KindPair:
		var items []value.Value
		for ; v.IsPair() && len(items) < maxCopied; v = v.Pair().Cdr {
			items = append(items, v.Pair().Car)
		}
		return s.call("list*", append(items, v)...)
	case value.KindVector:
		return s.call("vector", v.Slots()...)
	case value.KindBox:
		return s.call("box", v.Slots()...)
	case value.KindMutablePair:
		return s.call("mcons", v.Slots()...)
	case value.KindValues:
		return s.call("values", v.Results()...)
	case value.KindStruct:
		return s.call(s.constructor(v.StructType()), v.Fields()...)
	}
	if v == value.Void {
		return "(void)"
	}
	// A table of plain data reads back as it prints.
	_, isTable := table.AsHash(v)
	text := printer.Sprint(v, printer.Options{Mode: printer.Write, MaxLength: 100 * maxCopied})
	if room := 2; !isTable && !isPlainData(v, &room) || !v.Is(value.KindString) && strings.Contains(text, "#<") {
		s.room = 0
	}
	return "'" + text
}

// constructor defines a struct of the same name, which is all that a check looks at.
func (s *speller) constructor(t *value.StructType) string {
	name := written(value.Intern("make-" + t.Name).Value())
	if !s.types[t.Name] {
		s.types[t.Name] = true
		var fields []string
		for _, field := range t.Fields {
			fields = append(fields, written(value.Intern(field).Value()))
		}
		s.structs += fmt.Sprintf("(define-struct %s (%s)) ", written(value.Intern(t.Name).Value()), strings.Join(fields, " "))
	}
	return name
}
