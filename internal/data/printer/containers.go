package printer

import (
	"strconv"
	"strings"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/data/table"
	"github.com/shido-scheme/shido/internal/data/value"
)

// value prints an atom, or begins a container. Unless it is quoted already, the
// text must be an expression: 'a, '(1 2) or (list (point 1 2)).
func (p *printer) value(v value.Value, quoted bool) error {
	if p.Substitute != nil && v.Is(value.KindObject) {
		if text := p.Substitute(v); text != "" {
			p.emit(text)
			return nil
		}
	}
	if !p.survey.isContainer(v) {
		if !quoted && (v.IsNull() || v.Is(value.KindSymbol) || v.Is(value.KindKeyword)) {
			p.emit("'")
		}
		return p.reportedAtom(v)
	}
	if printsItself(v) && !p.survey.showsFields(v) {
		return p.ownText(v, quoted)
	}
	if known := p.survey.labelled(v); known != nil {
		p.emit("#" + strconv.Itoa(known.label))
		if known.printed {
			p.emit("#")
			return nil
		}
		p.emit("=")
		known.printed = true
	}
	if wrapper, ok := value.As[Wrapper](v); ok {
		label, contents := wrapper.Wrapped(p.Style)
		return p.begin("#<"+label, task{items: contents, close: ">", quoted: true})
	}
	if !quoted {
		quotable, err := p.survey.quotable(v)
		if err != nil {
			return err
		}
		if !quotable {
			return p.constructor(v)
		}
		p.emit("'")
	}
	return p.literal(v)
}

// literal begins a container in the notation of write.
func (p *printer) literal(v value.Value) error {
	if v.IsPair() {
		if prefix := p.abbreviation(v); prefix != "" {
			return p.begin(prefix, task{items: v.Pair().Cdr.Slots()[:1], quoted: true})
		}
		return p.begin("(", task{items: v.Slots()[:1], rest: v.Pair().Cdr, tail: dottedTail, close: ")", quoted: true})
	}
	items, err := p.survey.partsOf(v)
	if err != nil {
		return err
	}
	switch v.Kind() {
	case value.KindMutablePair:
		brackets := "{}"
		if p.RoundMutablePairs {
			brackets = "()"
		}
		return p.begin(brackets[:1], task{items: items[:1], rest: items[1], tail: mutableTail, close: brackets[1:], quoted: true})
	case value.KindVector:
		return p.begin("#(", task{items: items, close: ")", quoted: true})
	case value.KindBox:
		return p.begin("#&", task{items: items, quoted: true})
	case value.KindStruct:
		open := "#(struct:"
		if v.StructType().Prefab {
			open = "#s("
		}
		return p.begin(open+v.StructType().Name, task{items: items, gap: space, close: ")", quoted: true})
	default:
	}
	name := v.Object().TypeName()
	if _, isSet := table.AsSet(v); isSet {
		return p.begin("#<"+name+":", task{items: items, gap: space, close: ">", quoted: true})
	}
	if len(items) == 0 {
		p.emit("#" + name + "()")
		return nil
	}
	return p.begin("#"+name+"(", task{items: items, gap: firstKey, close: "))", quoted: true})
}

// constructor begins a container as a call that would make it.
func (p *printer) constructor(v value.Value) error {
	if v.IsPair() {
		return p.listConstructor(v)
	}
	items, err := p.survey.partsOf(v)
	if err != nil {
		return err
	}
	var name string
	switch v.Kind() {
	case value.KindMutablePair:
		name = "mcons"
	case value.KindVector:
		name = "vector"
	case value.KindBox:
		name = "box"
	case value.KindStruct:
		name = v.StructType().Name
	default:
		name = v.Object().TypeName()
	}
	return p.begin("("+name, task{items: items, gap: space, close: ")"})
}

func (p *printer) listConstructor(v value.Value) error {
	length, end := 1, v.Pair().Cdr
	for ; end.IsPair() && p.survey.labelled(end) == nil; end = end.Pair().Cdr {
		if length++; p.survey.limited && length > p.MaxLength {
			end = value.Null // the end will be cut off, and the survey may not have seen it
			break
		}
	}
	name := "list*"
	if end.IsNull() {
		name = "list"
	} else if length == 1 {
		name = "cons"
	}
	return p.begin("("+name, task{items: v.Slots()[:1], rest: v.Pair().Cdr, tail: argumentTail, gap: space, close: ")"})
}

// A tailStyle says how the pairs after a list's first are printed.
type tailStyle uint8

const (
	noTail       tailStyle = iota
	dottedTail             // (1 2 . 3)
	mutableTail            // {1 2 . 3}
	argumentTail           // (list* 1 2 3)
)

func (p *printer) resumeList(t *task) error {
	rest, link := t.rest, value.KindPair
	if t.tail == mutableTail {
		link = value.KindMutablePair
	}
	p.emit(" ")
	if rest.Is(link) && p.survey.labelled(rest) == nil && (t.tail != dottedTail || p.Abbreviate || p.abbreviation(rest) == "") {
		t.rest = rest.Pair().Cdr
		return p.value(rest.Pair().Car, t.quoted)
	}
	if t.tail != argumentTail {
		p.emit(". ")
	}
	t.tail = noTail
	return p.value(rest, t.quoted)
}

// abbreviation gives the mark that print uses for a list such as (quote x), or "".
func (p *printer) abbreviation(list value.Value) string {
	head, rest := list.Pair().Car, list.Pair().Cdr
	if !p.expressions && !p.Abbreviate || !head.Is(value.KindSymbol) || !rest.IsPair() || !rest.Pair().Cdr.IsNull() || p.survey.labelled(rest) != nil {
		return ""
	}
	// Without a space, ", @x" would read back as a splice.
	comma, operand := ",", rest.Pair().Car
	if operand.Is(value.KindSymbol) && strings.HasPrefix(operand.Symbol().String(), "@") {
		comma = ", "
	}
	switch head.Symbol().String() {
	case "quote":
		return "'"
	case "quasiquote":
		return "`"
	case "unquote":
		return comma
	case "unquote-splicing":
		return ",@"
	case "syntax":
		return "#'"
	case "quasisyntax":
		return "#`"
	case "unsyntax":
		return "#" + comma
	case "unsyntax-splicing":
		return "#,@"
	}
	return ""
}

// isContainer reports whether other values are printed inside v.
func (s *survey) isContainer(v value.Value) bool {
	switch v.Kind() {
	case value.KindPair, value.KindMutablePair, value.KindVector, value.KindBox:
		return true
	case value.KindStruct:
		t := v.StructType()
		for t != nil && !t.Transparent {
			t = t.Parent
		}
		return t != nil || printsItself(v) || s.showsFields(v)
	case value.KindObject:
		return value.IsA[*table.Table](v) || value.IsA[Wrapper](v)
	default:
		return false
	}
}

func (s *survey) showsFields(v value.Value) bool {
	return s.fields && v.Is(value.KindStruct) && !v.IsProcedure()
}

// lacksLiteral reports whether v is a container that cannot stand inside a quote.
func (s *survey) lacksLiteral(v value.Value) bool {
	if printsItself(v) && !s.fields {
		return v.StructType().Unquotable
	}
	_, isSet := table.AsSet(v)
	return isSet || v.Is(value.KindStruct) && !v.StructType().Prefab || v.Is(value.KindMutablePair)
}

// partsOf gives the values that are printed inside a container, in order.
func (s *survey) partsOf(v value.Value) ([]value.Value, error) {
	if s.showsFields(v) {
		return v.Slots(), nil
	}
	if printsItself(v) {
		return nil, nil
	}
	if v.Is(value.KindStruct) && !v.StructType().FullyTransparent() {
		return visibleFields(v.StructType(), v.Fields()), nil
	}
	if !v.Is(value.KindObject) {
		return v.Slots(), nil
	}
	if t, ok := value.As[*table.Table](v); ok {
		const tooBigForAMessage = 10_000 // putting it in order would take too long
		if s.limited && t.Len() > tooBigForAMessage {
			return []value.Value{value.Of(new(omitted))}, nil
		}
		return tableParts(s.meter, t)
	}
	wrapper, _ := value.As[Wrapper](v)
	_, contents := wrapper.Wrapped(Style{})
	return contents, nil
}

func tableParts(m *meter.Meter, t *table.Table) ([]value.Value, error) {
	entries, err := t.PrintOrder(m)
	parts := make([]value.Value, 0, 2*len(entries))
	for _, entry := range entries {
		if parts = append(parts, entry.Key); !t.IsSet {
			parts = append(parts, entry.Value)
		}
	}
	return parts, err
}

// visibleFields gives a struct's fields, with one ... for each run of opaque types.
func visibleFields(t *value.StructType, fields []value.Value) []value.Value {
	var lineage []*value.StructType
	for ; t != nil; t = t.Parent {
		lineage = append(lineage, t)
	}
	var visible []value.Value
	start, hiding := 0, false
	for i := len(lineage) - 1; i >= 0; i-- {
		end := len(lineage[i].Fields)
		if lineage[i].Transparent {
			visible = append(visible, fields[start:end]...)
		} else if !hiding {
			visible = append(visible, value.Of(new(omitted)))
		}
		start, hiding = end, !lineage[i].Transparent
	}
	return visible
}

// omitted stands for parts that are not shown.
type omitted struct{ value.Header }

func (*omitted) TypeName() string    { return "omitted" }
func (*omitted) Weigh(*value.Census) {}
func (*omitted) Printed(Mode) string { return ellipsis }
