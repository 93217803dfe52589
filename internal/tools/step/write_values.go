package step

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/printer"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
)

// charactersPerPart makes a long string or number count for its length.
const charactersPerPart = 8

func (w *writer) style() printer.Style { return w.session.Context().Style }

func (w *writer) atom(v value.Value) *form {
	options := printer.Options{Mode: printer.Write, Style: w.style(), MaxLength: (max(w.room, 0) + 2) * charactersPerPart}
	if v.IsNumber() {
		options.Mode = printer.Print // in which a teaching language has decimals
	}
	text := printer.Sprint(v, options)
	w.spend(len(text) / charactersPerPart)
	return word(text)
}

// spell writes a name as the reader needs it.
func (w *writer) spell(name string) string {
	return printer.Sprint(value.Intern(name).Value(), printer.Options{Mode: printer.Write, Style: w.style()})
}

// name writes a name that must keep the meaning that it has outside the step.
func (w *writer) name(name string) *form { return &form{text: w.spell(name), needs: name} }

// value writes an expression that gives v.
func (w *writer) value(v value.Value) *form {
	if !w.spend(1) {
		return list()
	}
	if named := w.names[v]; named != nil {
		return &form{binder: named}
	}
	if w.gallery != nil && native.IsPicture(v) {
		return word(w.gallery.Mark(v))
	}
	if origin, known := w.origins[v]; known && !w.inProgress[v] {
		w.inProgress[v] = true
		defer delete(w.inProgress, v)
		return w.code(origin.node, origin.env)
	}
	budget := w.room
	switch {
	case value.IsA[*pending](v):
		// Only a part of a step is being tried out, without the block around it.
		return word("undefined")
	case v.IsProcedure() && !v.Is(value.KindStruct):
		return w.procedure(v)
	case v.IsPair() && w.style().Constructors, !isQuotable(v, &budget):
		return w.construction(v)
	case v.IsNumber() || v.IsChar() || v.Kind() == value.KindBoolean || v.Is(value.KindString) || v.Is(value.KindBytes) || v.Is(value.KindObject):
		return w.atom(v)
	}
	w.failed = w.failed || w.hides("quote")
	return &form{open: "'", items: []*form{w.datum(v)}, needs: "quote"}
}

// isQuotable reports whether the reader could give v. What is too large to tell counts as quotable.
func isQuotable(v value.Value, budget *int) bool {
	if *budget--; *budget < -maxParts {
		return true
	}
	switch v.Kind() {
	case value.KindPair, value.KindVector:
		if v.Is(value.KindVector) && !v.Vector().Immutable {
			return false
		}
		return !slices.ContainsFunc(v.Slots(), func(item value.Value) bool { return !isQuotable(item, budget) })
	case value.KindSymbol:
		return v.Symbol() == value.Intern(v.Symbol().String())
	case value.KindNull, value.KindBoolean, value.KindChar, value.KindKeyword, value.KindString, value.KindBytes:
		return true
	case value.KindObject:
		return strings.HasSuffix(v.Object().TypeName(), "regexp")
	default:
		return v.IsNumber()
	}
}

// datum writes what stands inside a quote.
func (w *writer) datum(v value.Value) *form {
	if !w.spend(1) {
		return list()
	}
	f := list()
	f.fills, f.isData = true, true
	switch {
	case v.Is(value.KindVector):
		f.open = "#("
		return f.add(w.all(v.Slots(), w.datum)...)
	case !v.IsPair():
		return w.atom(v)
	}
	for ; v.IsPair() && !w.isFull(); v = v.Pair().Cdr {
		f.add(w.datum(v.Pair().Car))
	}
	if !v.IsNull() {
		f.add(word("."), w.datum(v))
	}
	return f
}

func (w *writer) all(values []value.Value, write func(value.Value) *form) []*form {
	var forms []*form
	for i := 0; i < len(values) && !w.isFull(); i++ {
		forms = append(forms, write(values[i]))
	}
	return forms
}

// construction writes the call that builds a value.
func (w *writer) construction(v value.Value) *form {
	build := func(constructor string, parts []value.Value) *form {
		return list(w.global(libraryName(constructor).Global, &environment{})).add(w.all(parts, w.value)...)
	}
	switch v.Kind() {
	case value.KindPair:
		if _, proper := v.Length(); proper && !w.style().Conses {
			return build("list", slices.Collect(v.Items()))
		}
		return build("cons", v.Slots())
	case value.KindMutablePair:
		return build("mcons", v.Slots())
	case value.KindVector:
		if v.Vector().Immutable {
			return build("vector-immutable", v.Slots())
		}
		return build("vector", v.Slots())
	case value.KindBox:
		if v.Box().Immutable {
			return build("box-immutable", v.Slots())
		}
		return build("box", v.Slots())
	case value.KindValues:
		return build("values", v.Results())
	case value.KindVoid:
		if w.meaning("void") != w.library("void") {
			return w.special("when", 1, word("#f"), word("#f"))
		}
		return build("void", nil)
	case value.KindEOF:
		return w.global(libraryName("eof").Global, &environment{})
	case value.KindStruct:
		if constructor := w.constructorOf(v); constructor != "" {
			return list(w.name(constructor)).add(w.all(v.Fields(), w.value)...)
		}
	default:
	}
	return w.table(v, build)
}

// table writes an immutable hash table, and fails for any other value.
func (w *writer) table(v value.Value, build func(string, []value.Value) *form) *form {
	ask := func(name string) value.Value {
		answer, err := w.session.Machine().Call(w.library(name), v)
		if err != nil {
			return value.False
		}
		return answer
	}
	if !v.Is(value.KindObject) || !ask("hash?").IsTrue() || !ask("immutable?").IsTrue() {
		return w.fail()
	}
	if !w.spend(int(ask("hash-count").Fixnum())) {
		return list()
	}
	var parts []value.Value
	for entry := range ask("hash->list").Items() {
		parts = append(parts, entry.Slots()...)
	}
	constructor := "hash"
	if ask("hash-eq?").IsTrue() {
		constructor = "hasheq"
	} else if ask("hash-eqv?").IsTrue() {
		constructor = "hasheqv"
	}
	f := build(constructor, parts)
	f.fills = true
	return f
}

// constructorOf finds the name of a procedure that makes such a struct from its fields as they are, or gives "".
func (p *program) constructorOf(instance value.Value) string {
	base := strings.Trim(instance.StructType().Name, "<>")
	names, makes := []string{"make-" + base, base}, native.Construct
	if instance.StructType().Variant {
		names, makes = []string{base}, native.ConstructWithCare
	}
	for _, name := range names {
		made, isPrimitive := p.meaning(name).Procedure().(*native.Procedure)
		if isPrimitive && made.Struct.Type == instance.StructType() && made.Struct.Operation == makes {
			return name
		}
	}
	return ""
}

// procedure writes a procedure's name if it has one here, and otherwise its lambda.
func (w *writer) procedure(v value.Value) *form {
	if name := w.globalName(v); name != "" {
		return w.name(name)
	}
	code, env := w.open(v)
	if code == nil {
		return w.fail()
	}
	local, isLocal := w.locals[v]
	if global, isHidden := w.globals[v]; isHidden && !isLocal {
		local, isLocal = localFunction{name: global.Name.String(), kind: core.Defines}, true
	}
	if isLocal {
		return w.defineLocal(v, local, frame{code, env})
	}
	if w.inProgress[v] {
		w.locals[v], w.metCycle = localFunction{name: cmp.Or(nameOf(v), "self"), kind: core.Recursive}, true
		return list()
	}
	w.inProgress[v] = true
	defer delete(w.inProgress, v)
	return w.code(code, env)
}

// defineLocal adds a function to the definitions around the step, and writes its name.
func (w *writer) defineLocal(v value.Value, local localFunction, source frame) *form {
	home := local.within
	for w.definitions[home] == nil {
		home = home.outer
	}
	all, name := w.definitions[home], &binder{name: local.name}
	if home == nil && local.kind == core.Defines {
		all.kind = core.Defines
	}
	w.names[v], all.binders = name, append(all.binders, name)
	written := definition{pattern: &form{binder: name}, init: w.code(source.node, source.env), place: source.node.Place().Span.Start}
	// Functions keep the order of the source, ahead of whatever a block is evaluating.
	at := 0
	for home == nil && at < len(all.list) && all.list[at].place <= written.place {
		at++
	}
	all.list = slices.Insert(all.list, at, written)
	return &form{binder: name}
}
