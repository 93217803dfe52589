package builtins

import (
	"slices"

	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/table"
	"github.com/shido-scheme/shido/internal/data/value"
)

var equalityPrimitives = []native.Primitive{
	{
		Signature: "(eq? a b)",
		Help:      "Whether a and b are the very same object. It suits symbols.",
		Example:   "(eq? (list 1) (list 1)) => #f",
		Fn:        equalityBy(table.ByEq),
	},
	{
		Signature: "(eqv? a b)",
		Help:      "Like eq?, and also true of the same number.",
		Example:   "(eqv? 1/2 1/2) => #t",
		Fn:        equalityBy(table.ByEqv),
	},
	{
		Signature: "(equal? a b)", Compares: true,
		Help:    "Whether a and b have the same shape and contents.",
		Example: `(equal? (list 1 "a") (list 1 "a")) => #t`,
		Fn:      equalityBy(table.ByEqual),
	},
	{
		Signature: "(equal-hash-code v)", Compares: true,
		Help:    "An integer that is the same for values that are equal?.",
		Example: `(= (equal-hash-code "a") (equal-hash-code (string #\a))) => #t`,
		Fn:      equalityCode,
	},
	{
		Signature: "(eqv-hash-code v)",
		Help:      "An integer that is the same for values that are eqv?.",
		Example:   "(= (eqv-hash-code 1.5) (eqv-hash-code 1.5)) => #t",
		Fn:        equalityShallowCode,
	},
	{
		Signature: "(eq-hash-code v)",
		Help:      "An integer that is the same for values that are eq?.",
		Example:   "(= (eq-hash-code 'a) (eq-hash-code 'a)) => #t",
		Fn:        equalityShallowCode,
	},
	{
		Signature: "(immutable? v)",
		Help:      "Whether v is a string, byte string, vector, box or hash table that cannot be changed.",
		Example:   "(immutable? (vector 1)) => #f",
		Fn:        dataTest(dataIsImmutable),
	},
	{
		Signature: "true",
		Help:      "Another name for #t.",
		Example:   "true => #t",
		Fn:        dataConstant(value.True),
	},
	{
		Signature: "false",
		Help:      "Another name for #f.",
		Example:   "false => #f",
		Fn:        dataConstant(value.False),
	},
	{
		Signature: "(not v)",
		Help:      "#t if v is #f, and #f for anything else.",
		Example:   "(not '()) => #f",
		Fn:        booleanNot,
	},
	{
		Signature: "(false? v)",
		Help:      "Another name for not.",
		Example:   "(false? #f) => #t",
		Fn:        booleanNot,
	},
	{
		Signature: "(boolean? v)",
		Help:      "Whether v is #t or #f.",
		Example:   "(boolean? 0) => #f",
		Fn:        dataTest(native.Boolean.Has),
	},
	{
		Signature: "(boolean=? a b more ...)", Types: native.Types{native.Boolean, native.Boolean, native.Boolean},
		Help:    "Whether the booleans are all the same.",
		Example: "(boolean=? #f #f) => #t",
		Fn:      booleanAllSame,
	},
	{
		Signature: "(xor a b)",
		Help:      "The one of a and b that is true, or #f if both or neither are.",
		Example:   "(xor #f 5) => 5",
		Fn:        booleanXor,
	},
	{
		Signature: "(void v ...)",
		Help:      "The result that stands for no result. It ignores its arguments.",
		Example:   "(list (void)) => (#<void>)",
		Fn:        dataConstant(value.Void),
	},
	{
		Signature: "(void? v)",
		Help:      "Whether v is what void gives.",
		Example:   "(void? (void)) => #t",
		Fn:        dataTest(func(v value.Value) bool { return v == value.Void }),
	},
}

func equalityBy(by table.Comparison) native.Func {
	return func(c *native.Context, args native.Args) (value.Value, error) {
		// A method that recurs down a chain of structs then keeps no primitive waiting.
		if method := table.OwnEquality(args[0], args[1]); method != nil && by == table.ByEqual && args[0] != args[1] {
			return c.TailCall(method.Procedure, args...)
		}
		same, err := by.Same(&c.Meter, args[0], args[1])
		return value.Bool(same), err
	}
}

func equalityCode(c *native.Context, args native.Args) (value.Value, error) {
	if args[0].IsFixnum() {
		return args[0], nil
	}
	code, err := table.StableCode(&c.Meter, args[0])
	return value.Int(code), err
}

// equalityShallowCode ignores contents, which may change, and addresses, which differ from run to run.
func equalityShallowCode(c *native.Context, args native.Args) (value.Value, error) {
	if kind := args[0].Kind(); kind > value.KindComplex {
		return value.Int(int(kind)), nil
	}
	return equalityCode(c, args)
}

func dataIsImmutable(v value.Value) bool {
	switch v.Kind() {
	case value.KindString:
		return v.Str().Immutable
	case value.KindBytes:
		return v.Bytes().Immutable
	case value.KindVector:
		return v.Vector().Immutable
	case value.KindBox:
		return v.Box().Immutable
	default:
		return hashImmutableType.Has(v)
	}
}

func booleanNot(_ *native.Context, args native.Args) (value.Value, error) {
	return value.Bool(!args[0].IsTrue()), nil
}

func booleanAllSame(_ *native.Context, args native.Args) (value.Value, error) {
	return value.Bool(!slices.Contains(args, value.Bool(!args[0].IsTrue()))), nil
}

func booleanXor(_ *native.Context, args native.Args) (value.Value, error) {
	switch {
	case !args[0].IsTrue():
		return args[1], nil
	case !args[1].IsTrue():
		return args[0], nil
	}
	return value.False, nil
}
