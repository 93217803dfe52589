// Package builtins holds the primitives: the procedures that are written in Go.
// Each file is a family, and declares each of its primitives once.
//
// It is a part of the interpreter, exported for reading. Programs that embed
// Scheme use package shido.
package builtins

import (
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
)

// Families gives every primitive, under the headings of the reference page.
func Families() []native.Family {
	return []native.Family{
		// Numbers
		{Title: "Arithmetic", Primitives: arithmeticPrimitives},
		{Title: "Kinds of number", Primitives: numberPredicates},
		{Title: "Rounding and exactness", Primitives: roundingPrimitives},
		{Title: "Powers, angles and complex numbers", Primitives: mathPrimitives},
		{Title: "Numbers as text", Primitives: numberTextPrimitives},
		{Title: "Bits", Primitives: bitwisePrimitives},
		{Title: "Flonums", Primitives: flonumPrimitives},
		{Title: "Fixnums", Primitives: fixnumPrimitives},
		{Title: "Random numbers", Primitives: randomPrimitives},
		{Title: "Clocks", Primitives: clockPrimitives},
		{Title: "Dates", Primitives: datePrimitives},

		// Data
		{Title: "Equality and booleans", Primitives: equalityPrimitives},
		{Title: "Pairs", Primitives: pairPrimitives()},
		{Title: "Lists", Primitives: listPrimitives},
		{Title: "Lists: items and parts", Primitives: listPartPrimitives},
		{Title: "Lists: searching and removing", Primitives: listSearchPrimitives},
		{Title: "Sorting", Primitives: sortingPrimitives},
		{Title: "Vectors", Primitives: vectorPrimitives},
		{Title: "Boxes", Primitives: boxPrimitives},
		{Title: "Hash tables", Primitives: hashPrimitives},
		{Title: "Sets", Primitives: setPrimitives},
		{Title: "Procedures", Primitives: procedurePrimitives},

		// Structs and exceptions
		{Title: "Structs", Primitives: structPrimitives},
		{Title: "Structs", Primitives: structMethodPrimitives},
		{Title: "Raising errors", Primitives: raisingPrimitives},
		{Title: "Raising errors", Primitives: checkPrimitives},
		{Title: "Exceptions", Primitives: exceptionPrimitives},
		{Title: "Exception types", Primitives: exceptionTypePrimitives()},
		{Title: "Control, promises and parameters", Primitives: parameterPrimitives},
		{Title: "Control, promises and parameters", Primitives: promisePrimitives},
		{Title: "Sequences", Primitives: sequencePrimitives},
		{Title: "Unit tests", Primitives: unitTestPrimitives},
		{Title: "Tracing", Primitives: interceptionPrimitives},

		// Text
		{Title: "Characters", Primitives: charPrimitives},
		{Title: "Strings", Primitives: stringPrimitives},
		{Title: "Strings: case and accents", Primitives: stringCasePrimitives},
		{Title: "Strings: searching, splitting and joining", Primitives: stringSearchPrimitives},
		{Title: "Values as strings", Primitives: layoutPrimitives},
		{Title: "Symbols and keywords", Primitives: symbolPrimitives},
		{Title: "Byte strings and bytevectors", Primitives: bytesPrimitives},
		{Title: "Text encodings", Primitives: bytesEncodingPrimitives},
		{Title: "Regular expressions", Primitives: regexpPrimitives},
		{Title: "Regular expressions: matching", Primitives: regexpMatchPrimitives},
		{Title: "Regular expressions: replacing", Primitives: regexpReplacePrimitives},

		// Input and output
		{Title: "Output", Primitives: outputPrimitives},
		{Title: "Pretty printing", Primitives: prettyPrimitives},
		{Title: "Input", Primitives: inputPrimitives},
		{Title: "Ports", Primitives: portPrimitives},
		{Title: "Files and folders", Primitives: filePrimitives},
		{Title: "Paths", Primitives: pathPrimitives},
		{Title: "The program's surroundings", Primitives: systemPrimitives},
	}
}

// dataTest makes a primitive's body from a question about one value.
func dataTest(test func(value.Value) bool) native.Func {
	return func(_ *native.Context, args native.Args) (value.Value, error) {
		return value.Bool(test(args[0])), nil
	}
}

// dataConstant makes the body of a variable, or of a procedure with one result for all arguments.
func dataConstant(v value.Value) native.Func {
	return func(*native.Context, native.Args) (value.Value, error) { return v, nil }
}
