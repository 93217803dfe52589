// Package native is how a procedure written in Go is declared and called.
package native

import (
	"strings"

	"github.com/shido-scheme/shido/internal/data/value"
)

// A Primitive declares a procedure written in Go. Argument checks, error text,
// help, completion and the reference page all come from the declaration.
type Primitive struct {
	// Signature shows a call: "(f a [b] #:key c [#:other d] more ...)" has a
	// required and an optional parameter, the same by keyword, and a rest
	// parameter. Fn gets the arguments in that order.
	//
	// A bare name, such as "pi", declares a variable: Fn gives its value, once
	// for each interpreter. A name that starts with % is seen only by the prelude.
	Signature string
	// Types has one entry for each parameter. Those left out take anything.
	Types Types
	// Help is one line.
	Help string
	// Example is "EXPR => RESULT", with the result as write prints it. A test runs it.
	Example string
	Fn      Func
	// Prints and Compares say that Fn may show values as text, or use equal? and
	// its hash codes. It is then suspended while a struct's own method runs.
	Prints, Compares bool
	// Effects is needed only where it differs from the Family's.
	Effects Effects
}

// A Func is a primitive's body. Its arguments have been counted and checked.
type Func func(c *Context, args Args) (value.Value, error)

// Args are the machine's own registers: copy them if they must outlive the call.
type Args []value.Value

// Has reports whether the optional argument i was given.
func (a Args) Has(i int) bool { return i < len(a) && !a[i].IsAbsent() }

// Or gives the optional argument i, or else its default.
func (a Args) Or(i int, otherwise value.Value) value.Value {
	if a.Has(i) {
		return a[i]
	}
	return otherwise
}

// Int gives argument i, whose type is a kind of fixnum such as Index.
func (a Args) Int(i int) int { return int(a[i].Fixnum()) }

// Name gives the name that the primitive is bound to.
func (p *Primitive) Name() string {
	name := strings.TrimPrefix(p.Signature, "(")
	if end := strings.IndexAny(name, " )"); end >= 0 {
		return name[:end]
	}
	return name
}

// IsVariable reports whether p declares a variable rather than a procedure.
func (p *Primitive) IsVariable() bool { return !strings.HasPrefix(p.Signature, "(") }

// Arity reads the parameters from the signature.
func (p *Primitive) Arity() value.Arity {
	var arity value.Arity
	words := strings.Fields(strings.Trim(p.Signature, "()"))[1:]
	for i := 0; i < len(words); i++ {
		required := !strings.HasPrefix(words[i], "[")
		word := strings.Trim(words[i], "[]")
		if keyword, ok := strings.CutPrefix(word, "#:"); ok {
			arity.Keywords = append(arity.Keywords, value.KeywordParameter{Name: value.Intern(keyword), Required: required})
			i++
			continue
		}
		arity.Names = append(arity.Names, word)
		if i+1 < len(words) && words[i+1] == "..." {
			arity.Max = value.Many
			break
		}
		if arity.Max++; required {
			arity.Min++
		}
	}
	return arity
}

// A Family is the primitives under one heading of the reference page.
type Family struct {
	Title      string
	Primitives []Primitive
	// Effects is that of the primitives that declare none. If it is left out too, they may do anything.
	Effects Effects
}
