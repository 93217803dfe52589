// Package pattern implements Racket's regular expressions. It translates them for
// Go's linear-time matcher where it can, and for a backtracking one where it must.
package pattern

import (
	"fmt"
	"strings"

	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/printer"
	"github.com/shido-scheme/shido/internal/data/value"
)

// A Regexp is a compiled pattern. It never changes, so interpreters can share it.
type Regexp struct {
	value.Header
	source string
	px     bool
	bytes  bool

	translation
	engines
}

// Compile reads a pattern in #rx syntax, or in #px syntax if px is set.
// Its error is a *fault.Error.
func Compile(source string, px bool) (value.Value, error) {
	return compile(&Regexp{source: source, px: px}, []rune(source))
}

// CompileBytes is Compile for a pattern that matches bytes, such as #rx#"a+".
func CompileBytes(source []byte, px bool) (value.Value, error) {
	return compile(&Regexp{source: string(source), px: px, bytes: true}, Widen(source))
}

func compile(r *Regexp, source []rune) (value.Value, error) {
	var err error
	if r.translation, err = translate(source, r.px, r.bytes); err != nil {
		return value.False, fault.Violation("%v", err).With("pattern", r.Source())
	}
	r.prepare()
	return value.Of(r), nil
}

// Widen makes each byte a character, which is how a byte pattern sees its input.
func Widen(data []byte) []rune {
	runes := make([]rune, len(data))
	for i, b := range data {
		runes[i] = rune(b)
	}
	return runes
}

// Source gives the string or byte string that r was compiled from.
func (r *Regexp) Source() value.Value {
	if r.bytes {
		return (&value.Bytes{Data: []byte(r.source), Immutable: true}).Value()
	}
	return value.ImmutableString(r.source)
}

// IsPx reports whether r was written in #px syntax.
func (r *Regexp) IsPx() bool { return r.px }

// IsBytes reports whether r matches bytes rather than characters.
func (r *Regexp) IsBytes() bool { return r.bytes }

// Footprint estimates the bytes that r takes once it has been used.
func (r *Regexp) Footprint() int {
	return 1024 + len(r.source) + 8*len(r.linear) + 128*min(r.size, maxLinearSize)
}

// TypeName implements value.Object.
func (r *Regexp) TypeName() string { return "regexp" }

// Weigh implements value.Object.
func (r *Regexp) Weigh(c *value.Census) { c.Add(r.Footprint()) }

// Printed implements printer.Printable.
func (r *Regexp) Printed(printer.Mode) string {
	var text strings.Builder
	text.WriteString(r.prefix())
	_ = printer.Fprint(&text, r.Source(), printer.Options{Mode: printer.Write}) // a Builder cannot fail
	return text.String()
}

// EqualKey implements table.Keyed.
func (r *Regexp) EqualKey() string { return fmt.Sprint(r.prefix(), r.bytes, " ", r.source) }

func (r *Regexp) prefix() string {
	if r.px {
		return "#px"
	}
	return "#rx"
}
