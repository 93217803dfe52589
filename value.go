package shido

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/shido-scheme/shido/internal/data/printer"
	"github.com/shido-scheme/shido/internal/data/value"
)

// A Value is a Scheme value. The zero Value is void.
//
// It belongs to the interpreter that made it: use it only while no other
// goroutine runs that one. Another interpreter refuses a Value that a program
// could change or call, so copy such data across with [As].
type Value struct {
	inner value.Value
	owner *Interpreter // nil for the zero Value
}

func (in *Interpreter) hold(v value.Value) Value { return Value{v, in} }

func (v Value) open() (inner value.Value, owner *Interpreter) {
	if v.owner == nil {
		return value.Void, nil
	}
	return v.inner, v.owner
}

// maxStringLength is where String cuts short a text that a program could make endless.
const maxStringLength = 1 << 20

// String gives the value as Scheme's write shows it, and multiple values a line
// each. After 2²⁰ characters it ends with "...".
func (v Value) String() string {
	inner, _ := v.open()
	var lines []string
	room := maxStringLength
	for _, result := range inner.Results() {
		if room <= len("...") {
			lines = append(lines, "...")
			break
		}
		line := printer.Sprint(result, printer.Options{Mode: printer.Write, MaxLength: room})
		lines, room = append(lines, line), room-len(line)-1
	}
	return strings.Join(lines, "\n")
}

// As converts a Value to a Go type, by the table in the package's overview. A
// number that does not fit, circular data, and data nested more than 10,000
// deep are errors. Multiple values convert as a list does. An error names the
// path to the part at fault.
//
// For an interface type it chooses bool, int, *big.Int, *big.Rat, float64,
// complex128, rune, string, []byte, []any, map[string]any (map[any]any if some
// key is no string or symbol), nil for void, or an opaque value's own type.
// Anything else, such as a dotted pair, stays a Value.
func As[T any](v Value) (T, error) {
	inner, owner := v.open()
	if simple := *new(T); getPlain(inner, &simple) {
		return simple, nil // which, unlike result, can stay off the heap
	}
	var result, zero T
	exporter := newExporter(owner, nil, inner)
	defer exporter.settle()
	if err := exporter.convert(inner, reflect.ValueOf(&result).Elem()); err != nil {
		return zero, fmt.Errorf("shido: %w", err)
	}
	return result, nil
}

// An opaque carries a Go value through Scheme.
type opaque struct {
	value.Header
	content reflect.Value
}

func (o *opaque) TypeName() string { return "go:" + o.content.Type().String() }

// Weigh counts the wrapper alone. What it points to is the host's.
func (o *opaque) Weigh(c *value.Census) { c.Add(opaqueSize + int(o.content.Type().Size())) }

// EqualKey makes two wrappers of one pointer equal?.
func (o *opaque) EqualKey() string {
	if kind := o.content.Kind(); kind == reflect.Pointer || kind == reflect.Chan {
		return fmt.Sprint(o.content.Type(), o.content.Pointer())
	}
	return fmt.Sprintf("%p", o)
}

const opaqueSize = 48
