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
		{Title: "Arithmetic", Primitives: arithmeticPrimitives, Effects: native.Pure},
		{Title: "Kinds of number", Primitives: numberPredicates, Effects: native.Pure},
		{Title: "Rounding and exactness", Primitives: roundingPrimitives, Effects: native.Pure},
		{Title: "Powers, angles and complex numbers", Primitives: mathPrimitives, Effects: native.Pure},
		{Title: "Numbers as text", Primitives: numberTextPrimitives, Effects: native.Pure},
		{Title: "Bits", Primitives: bitwisePrimitives, Effects: native.Pure},
		{Title: "Flonums", Primitives: flonumPrimitives, Effects: native.Pure},
		{Title: "Fixnums", Primitives: fixnumPrimitives, Effects: native.Pure},
		{Title: "Random numbers", Primitives: randomPrimitives, Effects: native.World},
		{Title: "Clocks", Primitives: clockPrimitives, Effects: native.World},
		{Title: "Dates", Primitives: datePrimitives, Effects: native.World},

		// Data
		{Title: "Equality and booleans", Primitives: equalityPrimitives, Effects: native.Pure},
		{Title: "Pairs", Primitives: pairPrimitives(), Effects: native.Pure},
		{Title: "Lists", Primitives: listPrimitives, Effects: native.Pure},
		{Title: "Lists: items and parts", Primitives: listPartPrimitives, Effects: native.Pure},
		{Title: "Lists: searching and removing", Primitives: listSearchPrimitives, Effects: native.Pure},
		{Title: "Sorting", Primitives: sortingPrimitives, Effects: native.Pure},
		{Title: "Vectors", Primitives: vectorPrimitives, Effects: native.Pure},
		{Title: "Boxes", Primitives: boxPrimitives, Effects: native.Pure},
		{Title: "Hash tables", Primitives: hashPrimitives, Effects: native.Pure},
		{Title: "Hash tables", Primitives: hashPositionPrimitives, Effects: native.Pure},
		{Title: "Sets", Primitives: setPrimitives, Effects: native.Pure},
		{Title: "Procedures", Primitives: procedurePrimitives, Effects: native.Pure},

		// Structs and exceptions
		{Title: "Structs", Primitives: structPrimitives, Effects: native.Pure},
		{Title: "Structs", Primitives: structMethodPrimitives, Effects: native.Pure},
		{Title: "Raising errors", Primitives: raisingPrimitives, Effects: native.Pure},
		{Title: "Raising errors", Primitives: checkPrimitives, Effects: native.Pure},
		{Title: "Exceptions", Primitives: exceptionPrimitives, Effects: native.Pure},
		{Title: "Continuation marks and prompts", Primitives: markPrimitives, Effects: native.Pure},
		{Title: "Exception types", Primitives: exceptionTypePrimitives(), Effects: native.Pure},
		{Title: "Control, promises and parameters", Primitives: parameterPrimitives, Effects: native.Pure},
		{Title: "Control, promises and parameters", Primitives: promisePrimitives, Effects: native.Pure},
		{Title: "Sequences", Primitives: sequencePrimitives, Effects: native.Pure},
		{Title: "Unit tests", Primitives: unitTestPrimitives, Effects: native.Mutation},
		{Title: "Tracing", Primitives: interceptionPrimitives, Effects: native.Pure},

		// Text
		{Title: "Characters", Primitives: charPrimitives, Effects: native.Pure},
		{Title: "Strings", Primitives: stringPrimitives, Effects: native.Pure},
		{Title: "Strings: case and accents", Primitives: stringCasePrimitives, Effects: native.Pure},
		{Title: "Strings: searching, splitting and joining", Primitives: stringSearchPrimitives, Effects: native.Pure},
		{Title: "Values as strings", Primitives: layoutPrimitives, Effects: native.Pure},
		{Title: "Symbols and keywords", Primitives: symbolPrimitives, Effects: native.Pure},
		{Title: "Byte strings and bytevectors", Primitives: bytesPrimitives, Effects: native.Pure},
		{Title: "Text encodings", Primitives: bytesEncodingPrimitives, Effects: native.Pure},
		{Title: "Regular expressions", Primitives: regexpPrimitives, Effects: native.Pure},
		{Title: "Regular expressions: matching", Primitives: regexpMatchPrimitives, Effects: native.Pure},
		{Title: "Regular expressions: replacing", Primitives: regexpReplacePrimitives, Effects: native.Pure},

		// Input and output
		{Title: "Output", Primitives: outputPrimitives, Effects: native.Output},
		{Title: "Pretty printing", Primitives: prettyPrimitives, Effects: native.Output},
		{Title: "Input", Primitives: inputPrimitives, Effects: native.World},
		{Title: "Ports", Primitives: portPrimitives, Effects: native.Mutation},
		{Title: "Files and folders", Primitives: filePrimitives, Effects: native.World},
		{Title: "Paths", Primitives: pathPrimitives, Effects: native.Pure},
		{Title: "The program's surroundings", Primitives: systemPrimitives, Effects: native.World},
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
