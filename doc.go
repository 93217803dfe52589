// Package shido embeds a Scheme interpreter in a Go program, and runs code that
// you don't trust under limits on its steps, memory, depth and output.
//
//	in, err := shido.New(shido.Config{Limits: shido.Limits{Steps: 1e6, Memory: 16 << 20}})
//	v, err := in.Eval(ctx, `(map (lambda (n) (* n n)) '(1 2 3))`)
//	squares, err := shido.As[[]int](v)
//
// An Interpreter serves one goroutine at a time, and gives others [ErrBusy]. Any
// number of them run side by side, and share nothing that a program can change.
// They can share a [Program], which [Interpreter.Check] examines beforehand.
//
// This package is all that an embedder needs. Packages lexer, parser, eval,
// builtins and prelude are parts of the interpreter, exported for reading.
//
// # Conversion
//
// [Interpreter.Define] and [Interpreter.Call] turn Go values into Scheme values,
// and [As] turns them back. Both ways, data is copied.
//
//	Go                      Scheme          also accepted from Scheme
//	bool                    boolean
//	integers, *big.Int      exact integer   a whole float; a character, as a rune
//	*big.Rat                exact rational
//	floats, complex         inexact number  an exact number
//	string                  string          a symbol, a character
//	[]byte                  byte string     a string
//	slices, arrays          list            a vector, a set
//	maps                    immutable hash  an association list
//	structs                 immutable hash  a struct, an association list
//	funcs                   procedure
//	nil                     void
//	nil pointers and funcs  #f
//	Value                   itself
//
// A struct's keys are symbols named after its exported fields, so UnitPrice is
// unit-price. The tag `shido:"name"` chooses another key, and `shido:"-"` leaves
// the field out. A key that no field has is an error.
//
// Any other Go value, such as a pointer, a channel or a struct with no exported
// fields, is opaque: Scheme can only hold it and hand it back. [Expose] opens the
// types that you choose, and converts times and JSON.
//
// # Functions
//
// A Go func that Scheme calls may take a context.Context first, be variadic,
// give several results, and give an error last. Its error or panic is raised in
// Scheme, and if nothing handles it there, errors.Is and errors.As still find it.
//
// A func made from a Scheme procedure has the same choices. Called from inside
// a Go func that Scheme called, it shares that run's limits. If it has no error
// result, it panics with the error.
package shido
