package builtins

import (
	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
)

// checkPrimitives let the prelude's procedures raise the same errors as primitives do.
var checkPrimitives = []native.Primitive{
	{
		Signature: "(%wrong-type who index contract noun given other ...)", Types: native.Types{native.Symbol, native.Index, native.String, native.String},
		Help: "Raises the error of a primitive whose argument has the wrong type, listing any other arguments.",
		Fn:   raiseWrongType,
	},
	{
		Signature: "(%check-procedure-and-list who proc lst)", Types: native.Types{native.Symbol},
		Help: "The usual check for a call of the form (who proc lst).",
		Fn:   checkProcedureAndList,
	},
	{
		Signature: "(%violation who problem plainly name-or-value ...)", Types: native.Types{native.Symbol, native.String, native.String},
		Help: "Raises a contract error with named details. Each ~v in plainly shows the next of their values.",
		Fn:   raiseViolation,
	},
}

func checkProcedureAndList(c *native.Context, args native.Args) (value.Value, error) {
	call := args[1:]
	if !call[0].Is(value.KindClosure) && !call[0].IsProcedure() {
		return value.Void, raisedBy(args, native.Callable.Mismatch(call, 0))
	}
	length, proper := call[1].Length()
	if !proper {
		return value.Void, raisedBy(args, native.List.Mismatch(call, 1))
	}
	return value.Void, c.Step(int64(length))
}

func raiseWrongType(_ *native.Context, args native.Args) (value.Value, error) {
	err := fault.WrongType(args.Int(1), args[4], args[2].Text(), args[3].Text()).By(args[0].Symbol().String())
	if others := args[5:]; len(others) > 0 {
		err = err.Among("other arguments", others)
	}
	return value.Void, err
}

func raiseViolation(_ *native.Context, args native.Args) (value.Value, error) {
	err := fault.Violation("%s", args[1].Text()).By(args[0].Symbol().String()).Plainly("%s", args[2].Text())
	for details := args[3:]; len(details) >= 2 && details[0].Is(value.KindString); details = details[2:] {
		err = err.With(details[0].Text(), details[1]).Showing(details[1])
	}
	return value.Void, err
}
