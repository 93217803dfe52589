package printer

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/shido-scheme/shido/internal/data/table"
	"github.com/shido-scheme/shido/internal/data/value"
)

// A builder prints a value as the teaching languages do: as the calls that would make it.
type builder struct {
	*printer
	pieces []piece             // what is still to print, the next last
	names  map[value.Value]int // of the parts that are shared
	texts  map[string]value.Value
}

// A piece is some text, and then a value unless that is Absent.
type piece struct {
	text string
	v    value.Value
	role role
}

type role uint8

const (
	expression role = iota
	definition      // of a shared part, which is written out this once
	listTail        // the rest of a (list ...)
	quasiItem       // inside a backquote
	quasiTail
)

func text(s string) piece { return piece{text: s, v: value.Absent} }

func (p *printer) construct(root value.Value) error {
	b := builder{printer: p, pieces: []piece{{v: root}}}
	if p.Style.Sharing && p.survey.isContainer(root) || p.survey.circular {
		if err := b.nameShared(root); err != nil {
			return err
		}
	}
	for len(b.pieces) > 0 {
		next := b.pieces[len(b.pieces)-1]
		b.pieces = b.pieces[:len(b.pieces)-1]
		p.emit(next.text)
		if err := cmp.Or(p.keepUp(), b.print(next)); err != nil {
			return err
		}
	}
	return nil
}

// then puts pieces ahead of those that wait.
func (b *builder) then(pieces ...piece) error {
	room := cap(b.pieces)
	for _, next := range slices.Backward(pieces) {
		b.pieces = append(b.pieces, next)
	}
	return b.Meter.AllocateEach(int64(cap(b.pieces)-room), taskSize)
}

func (b *builder) call(name string, parts []value.Value) error {
	pieces := []piece{text("(" + name)}
	for _, part := range parts {
		pieces = append(pieces, piece{text: " ", v: part})
	}
	return b.then(append(pieces, text(")"))...)
}

func (b *builder) print(next piece) error {
	v := next.v
	number, isShared := b.names[b.identity(v)]
	switch {
	case v.IsAbsent():
		return nil
	case next.role == listTail || next.role == quasiTail:
		if v.IsNull() {
			return b.then(text(")"))
		}
		item := piece{text: " ", v: v.Pair().Car}
		if next.role == quasiTail {
			item.role = quasiItem
		}
		return b.then(item, piece{v: v.Pair().Cdr, role: next.role})
	case next.role == quasiItem:
		return b.quasi(v, isShared)
	case isShared && next.role != definition:
		b.emit(sharedName(number))
		return nil
	case v.IsPair():
		return b.list(v)
	case !b.survey.isContainer(v):
		return b.constant(v)
	}
	return b.container(v)
}

// isPlainList reports whether a list is proper, with no shared tail.
func (b *builder) isPlainList(v value.Value) bool {
	for length := 1; !v.Pair().Cdr.IsNull(); length++ {
		v = v.Pair().Cdr
		if _, isShared := b.names[v]; isShared || !v.IsPair() || b.Meter.Step(1) != nil {
			return false
		}
		if b.MaxLength > 0 && length > utf8.UTFMax*b.MaxLength {
			break // the end will be cut off
		}
	}
	return true
}

func (b *builder) list(v value.Value) error {
	switch {
	case b.Style.Conses || !b.isPlainList(v):
		return b.call("cons", v.Slots())
	case b.Style.Quasiquotes:
		return b.then(piece{"`", v, quasiItem})
	}
	return b.then(piece{"(list", v, listTail})
}

func (b *builder) quasi(v value.Value, isShared bool) error {
	switch {
	case v.IsPair() && b.isPlainList(v) && (!isShared || b.text[len(b.text)-1] == '`'):
		return b.then(piece{"(", v.Pair().Car, quasiItem}, piece{v: v.Pair().Cdr, role: quasiTail})
	case v.IsNull() || v.Is(value.KindSymbol):
		return b.reportedAtom(v)
	case isShared || b.survey.isContainer(v) || v.IsProcedure():
		b.emit(",")
	}
	return b.then(piece{v: v})
}

func (b *builder) constant(v value.Value) error {
	switch {
	case b.Style.Names && (v.IsNull() || v.Kind() == value.KindBoolean):
		b.emit(map[value.Value]string{value.Null: "empty", value.True: "true", value.False: "false"}[v])
	case v == value.Void:
		b.emit("(void)")
	case v.IsProcedure():
		b.emit(functionText(v))
	default:
		return b.value(v, false)
	}
	return nil
}

func functionText(v value.Value) string {
	if v.Is(value.KindPrimitive) {
		return v.Procedure().Name()
	}
	if v.Procedure() == nil || len(v.Procedure().Arities()) != 1 || v.Procedure().Arities()[0].Min != v.Procedure().Arities()[0].Max {
		return "(lambda args ...)"
	}
	parameters := make([]string, v.Procedure().Arities()[0].Min)
	for i := range parameters {
		parameters[i] = "a" + strconv.Itoa(i+1)
	}
	return "(lambda (" + strings.Join(parameters, " ") + ") ...)"
}

func (b *builder) container(v value.Value) error {
	parts, err := b.survey.partsOf(v)
	switch hash, isHash := value.As[*table.Table](v); {
	case err != nil:
		return err
	case printsItself(v):
		return b.ownText(v, false)
	case v.Is(value.KindStruct):
		return b.call("make-"+v.StructType().Name, parts)
	case v.Is(value.KindVector):
		return b.call("vector", parts)
	case v.Is(value.KindBox):
		return b.call("box", parts)
	case v.Is(value.KindMutablePair):
		return b.call("mcons", parts)
	case isHash && !hash.IsSet:
		return b.hash(hash, parts)
	case v.Object().TypeName() == "promise":
		return b.then(text("(delay ...)"))
	}
	return b.call(v.Object().TypeName(), parts)
}

func (b *builder) hash(hash *table.Table, parts []value.Value) error {
	name := "(make-" + hash.TypeName()
	if !hash.Mutable {
		name = "(make-immutable-" + hash.TypeName()
	}
	if len(parts) < 2 {
		return b.then(text(name + ")"))
	}
	pieces := []piece{text(name + " (list")}
	for entry := range slices.Chunk(parts, 2) {
		pieces = append(pieces, piece{text: " (cons ", v: entry[0]}, piece{text: " ", v: entry[1]}, text(")"))
	}
	return b.then(append(pieces, text("))"))...)
}
