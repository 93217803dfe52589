package builtins

import (
	"sync"

	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
)

var exceptionType = &native.Type{Contract: "exn?", Noun: "an exception", Test: isException}

var exceptionPrimitives = []native.Primitive{
	{
		Signature: "(exn-message exn)", Types: native.Types{exceptionType},
		Help:    "The text of an exception.",
		Example: `(with-handlers ([exn? exn-message]) (error "too big:" 5)) => "too big: 5"`,
		Fn:      func(_ *native.Context, args native.Args) (value.Value, error) { return args[0].Fields()[0], nil },
	},
	{
		Signature: "(exn-continuation-marks exn)", Types: native.Types{exceptionType},
		Help:    "The continuation marks of an exception.",
		Example: `(continuation-mark-set? (with-handlers ([exn? exn-continuation-marks]) (error "no"))) => #t`,
		Fn:      func(_ *native.Context, args native.Args) (value.Value, error) { return args[0].Fields()[1], nil },
	},
	{
		Signature: "(error-object? v)",
		Help:      "Whether v is an exception.",
		Example:   `(guard (e [#t (error-object? e)]) (error "no")) => #t`,
		Fn:        exceptionTest(fault.Exn),
	},
	{
		Signature: "(error? v)",
		Help:      "Whether v is an exception that stands for an error.",
		Example:   `(guard (e [#t (error? e)]) (raise 5)) => #f`,
		Fn:        exceptionTest(fault.Fail),
	},
	{
		Signature: "(read-error? v)",
		Help:      "Whether v is an error from read.",
		Example:   `(guard (e [#t (read-error? e)]) (read (open-input-string ")"))) => #t`,
		Fn:        exceptionTest(fault.Read),
	},
	{
		Signature: "(file-error? v)",
		Help:      "Whether v is an error from the file system.",
		Example:   `(guard (e [#t (file-error? e)]) (error "no")) => #f`,
		Fn:        exceptionTest(fault.Filesystem),
	},
	{
		Signature: "(error-object-message exn)", Types: native.Types{exceptionType},
		Help:    "The text of an exception, without its irritants.",
		Example: `(guard (e [#t (error-object-message e)]) (error "too big:" 5)) => "too big:"`,
		Fn: func(_ *native.Context, args native.Args) (value.Value, error) {
			return exceptionParts(args[0]).Car, nil
		},
	},
	{
		Signature: "(error-object-irritants exn)", Types: native.Types{exceptionType},
		Help:    "The values that error was given after the message.",
		Example: `(guard (e [#t (error-object-irritants e)]) (error "too big:" 5)) => (5)`,
		Fn: func(_ *native.Context, args native.Args) (value.Value, error) {
			return exceptionParts(args[0]).Cdr, nil
		},
	},
}

// exceptionTypePrimitives declares the names that a struct form would define for each kind of exception.
var exceptionTypePrimitives = sync.OnceValue(func() []native.Primitive {
	primitives := make([]native.Primitive, 0, 4*fault.KindCount)
	for kind := range fault.KindCount {
		name := kind.String()
		constructor := func(*native.Context, native.Args) (value.Value, error) {
			return structConstructor(kind.StructType(), name), nil
		}
		primitives = append(primitives, native.Primitive{
			Signature: name,
			Help:      "Makes an " + name + " from a message and continuation marks.",
			Example:   "(exn-message (" + name + ` "no" (current-continuation-marks))) => "no"`,
			Fn:        constructor,
		}, native.Primitive{
			Signature: "make-" + name,
			Help:      "Another name for " + name + ".",
			Example:   "(" + name + "? (make-" + name + ` "no" (current-continuation-marks))) => #t`,
			Fn:        constructor,
		}, native.Primitive{
			Signature: "(" + name + "? v)",
			Help:      "Whether v is an " + name + ".",
			Example:   "(" + name + "? 5) => #f",
			Fn:        exceptionTest(kind),
		}, native.Primitive{
			Signature: "struct:" + name,
			Help:      "The struct type of " + name + ".",
			Example:   "(struct-type? struct:" + name + ") => #t",
			Fn:        func(*native.Context, native.Args) (value.Value, error) { return value.Of(kind.StructType()), nil },
		})
	}
	return primitives
})

func isException(v value.Value) bool { return fault.Exn.StructType().Has(v) }

func exceptionTest(kind fault.Kind) native.Func {
	return func(_ *native.Context, args native.Args) (value.Value, error) {
		return value.Bool(kind.StructType().Has(args[0])), nil
	}
}

// exceptionParts gives an exception's message, and the list of its irritants.
func exceptionParts(exn value.Value) value.Pair {
	if marks, ok := value.As[*fault.Marks](exn.Fields()[1]); ok && marks.Parts.IsPair() {
		return *marks.Parts.Pair()
	}
	return value.Pair{Car: exn.Fields()[0], Cdr: value.Null}
}

// checkExceptionFields keeps programs from making an exception that a report could not show.
func checkExceptionFields(fields native.Args) *fault.Error {
	for i, t := range (native.Types{native.String, markSetType}) {
		if !t.Has(fields[i]) {
			return t.Mismatch(fields, i)
		}
	}
	return nil
}
