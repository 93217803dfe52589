package builtins

import (
	"iter"
	"slices"

	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
)

var mutableStringType = &native.Type{
	Contract: "mutable-string?",
	Noun:     "a string that can be changed (string-copy makes one from a literal)",
	Test:     func(v value.Value) bool { return v.Is(value.KindString) && !v.Str().Immutable },
}

var stringPrimitives = []native.Primitive{
	{
		Signature: "(string? v)",
		Help:      "Whether v is a string.",
		Example:   `(string? "a") => #t`,
		Fn:        dataTest(native.String.Has),
	},
	{
		Signature: "(string char ...)", Types: native.Types{native.Char},
		Help:    "A new string of these characters.",
		Example: `(string #\a #\b) => "ab"`,
		Fn:      stringOfChars,
	},
	{
		Signature: "(make-string length [char])", Types: native.Types{native.Index, native.Char},
		Help:    "A new string that repeats char.",
		Example: `(make-string 3 #\x) => "xxx"`,
		Fn:      makeString,
	},
	{
		Signature: "(string-length str)", Types: native.Types{native.String},
		Help:    "How many characters str has.",
		Example: `(string-length "naïve") => 5`,
		Fn:      stringLength,
	},
	{
		Signature: "(string-ref str index)", Types: native.Types{native.String, native.Index},
		Help:    "The character of str at index, counted from 0.",
		Example: `(string-ref "hello" 1) => #\e`,
		Fn:      stringRef,
	},
	{
		Signature: "(string-set! str index char)", Effects: native.Mutation, Types: native.Types{mutableStringType, native.Index, native.Char},
		Help:    "Changes the character of str at index.",
		Example: `(let ([s (make-string 3 #\-)]) (string-set! s 1 #\+) s) => "-+-"`,
		Fn:      stringSet,
	},
	{
		Signature: "(substring str start [end])", Types: native.Types{native.String, native.Index, native.Index},
		Help:    "The characters of str from start up to end.",
		Example: `(substring "paradigm" 4) => "digm"`,
		Fn:      substring,
	},
	{
		Signature: "(string-copy str [start] [end])", Types: native.Types{native.String, native.Index, native.Index},
		Help:    "A new string with the characters of str.",
		Example: `(string-copy "abc") => "abc"`,
		Fn:      substring,
	},
	{
		Signature: "(string-copy! to at from [start] [end])", Effects: native.Mutation, Types: native.Types{mutableStringType, native.Index, native.String, native.Index, native.Index},
		Help:    "Copies characters of from into to, starting at index at.",
		Example: `(let ([s (make-string 4 #\-)]) (string-copy! s 1 "ab") s) => "-ab-"`,
		Fn:      stringCopyInto,
	},
	{
		Signature: "(string-fill! str char [start] [end])", Effects: native.Mutation, Types: native.Types{mutableStringType, native.Char, native.Index, native.Index},
		Help:    "Changes every character of str to char.",
		Example: `(let ([s (string #\a #\b)]) (string-fill! s #\z) s) => "zz"`,
		Fn:      stringFill,
	},
	{
		Signature: "(string-append str ...)", Types: native.Types{native.String},
		Help:    "A new string of the strings, one after another.",
		Example: `(string-append "note" "book") => "notebook"`,
		Fn:      stringAppend,
	},
	{
		Signature: "(string-append-immutable str ...)", Types: native.Types{native.String},
		Help:    "Like string-append, but the result cannot be changed.",
		Example: `(string-append-immutable "a" "b") => "ab"`,
		Fn:      immutableStringFrom(stringAppend),
	},
	{
		Signature: "(string->immutable-string str)", Types: native.Types{native.String},
		Help:    "A string like str that cannot be changed.",
		Example: `(immutable? (string->immutable-string (string #\a))) => #t`,
		Fn:      stringToImmutable,
	},
	{
		Signature: "(string->list str [start] [end])", Types: native.Types{native.String, native.Index, native.Index},
		Help:    "A list of the characters of str.",
		Example: `(string->list "abc") => (#\a #\b #\c)`,
		Fn:      stringToList,
	},
	{
		Signature: "(list->string chars)", Types: native.Types{native.List},
		Help:    "A new string of the characters in a list.",
		Example: `(list->string '(#\h #\i)) => "hi"`,
		Fn:      listToString,
	},
	{
		Signature: "(string->vector str [start] [end])", Types: native.Types{native.String, native.Index, native.Index},
		Help:    "A vector of the characters of str.",
		Example: `(string->vector "ab") => #(#\a #\b)`,
		Fn:      stringToVector,
	},
	{
		Signature: "(vector->string chars [start] [end])", Types: native.Types{native.Vector, native.Index, native.Index},
		Help:    "A new string of the characters in a vector.",
		Example: `(vector->string #(#\h #\i)) => "hi"`,
		Fn:      vectorToString,
	},
	{
		Signature: "(string-null? str)", Types: native.Types{native.String},
		Help:    "Whether str has no characters.",
		Example: `(string-null? "") => #t`,
		Fn:      stringIsNull,
	},
	{
		Signature: "(string-reverse str)", Types: native.Types{native.String},
		Help:    "The characters of str, from last to first.",
		Example: `(string-reverse "stressed") => "desserts"`,
		Fn:      stringReverse,
	},
	{
		Signature: "(string=? str more ...)", Types: native.Types{native.String, native.String},
		Help:    "Whether the strings have the same characters.",
		Example: `(string=? "a" "a") => #t`,
		Fn:      inTextOrder(textSame, compareStrings),
	},
	{
		Signature: "(string<? str more ...)", Types: native.Types{native.String, native.String},
		Help:    "Whether each string sorts before the next, by character codes.",
		Example: `(string<? "apple" "banana") => #t`,
		Fn:      inTextOrder(textLess, compareStrings),
	},
	{
		Signature: "(string>? str more ...)", Types: native.Types{native.String, native.String},
		Help:    "Whether each string sorts after the next.",
		Example: `(string>? "a" "B") => #t`,
		Fn:      inTextOrder(textGreater, compareStrings),
	},
	{
		Signature: "(string<=? str more ...)", Types: native.Types{native.String, native.String},
		Help:    "Whether no string sorts after the next.",
		Example: `(string<=? "a" "a" "ab") => #t`,
		Fn:      inTextOrder(textLess|textSame, compareStrings),
	},
	{
		Signature: "(string>=? str more ...)", Types: native.Types{native.String, native.String},
		Help:    "Whether no string sorts before the next.",
		Example: `(string>=? "a" "ab") => #f`,
		Fn:      inTextOrder(textGreater|textSame, compareStrings),
	},
}

func stringOfChars(c *native.Context, args native.Args) (value.Value, error) {
	if err := chargeText(c, len(args), value.CharSize); err != nil {
		return value.Void, err
	}
	runes := make([]rune, len(args))
	for i, char := range args {
		runes[i] = char.Char()
	}
	return (&value.String{Runes: runes}).Value(), nil
}

func makeString(c *native.Context, args native.Args) (value.Value, error) {
	if err := chargeText(c, args.Int(0), value.CharSize); err != nil {
		return value.Void, err
	}
	runes := slices.Repeat([]rune{args.Or(1, value.Char(0)).Char()}, args.Int(0))
	return (&value.String{Runes: runes}).Value(), nil
}

func stringLength(_ *native.Context, args native.Args) (value.Value, error) {
	return value.Int(len(args[0].Str().Runes)), nil
}

func stringRef(_ *native.Context, args native.Args) (value.Value, error) {
	runes := args[0].Str().Runes
	if args.Int(1) >= len(runes) {
		return value.Void, textIndexError(args)
	}
	return value.Char(runes[args.Int(1)]), nil
}

func stringSet(_ *native.Context, args native.Args) (value.Value, error) {
	runes := args[0].Str().Runes
	if args.Int(1) >= len(runes) {
		return value.Void, textIndexError(args)
	}
	runes[args.Int(1)] = args[2].Char()
	return value.Void, nil
}

// stringPart gives the characters of args[0] between the bounds at args[first].
func stringPart(args native.Args, first int) ([]rune, error) {
	start, end, err := textBounds(args[0], args, first)
	return args[0].Str().Runes[start:end], err
}

func substring(c *native.Context, args native.Args) (value.Value, error) {
	runes, err := stringPart(args, 1)
	if err != nil {
		return value.Void, err
	}
	return stringFromRunes(c, runes)
}

func stringCopyInto(c *native.Context, args native.Args) (value.Value, error) {
	return copyText(c, args, args[0].Str().Runes, args[2].Str().Runes)
}

func stringFill(c *native.Context, args native.Args) (value.Value, error) {
	return fillText(c, args, args[0].Str().Runes, args[1].Char())
}

func stringAppend(c *native.Context, args native.Args) (value.Value, error) {
	length := 0
	for _, str := range args {
		length += len(str.Str().Runes)
	}
	if err := chargeText(c, length, value.CharSize); err != nil {
		return value.Void, err
	}
	joined := value.EmptyString(length)
	for _, str := range args {
		joined.Runes = append(joined.Runes, str.Str().Runes...)
	}
	return joined.Value(), nil
}

// immutableStringFrom freezes the result of a primitive that makes a new string.
func immutableStringFrom(build native.Func) native.Func {
	return func(c *native.Context, args native.Args) (value.Value, error) {
		str, err := build(c, args)
		if err == nil {
			str.Str().Immutable = true
		}
		return str, err
	}
}

func stringToImmutable(c *native.Context, args native.Args) (value.Value, error) {
	if args[0].Str().Immutable {
		return args[0], nil
	}
	return immutableStringFrom(substring)(c, args)
}

func stringToList(c *native.Context, args native.Args) (value.Value, error) {
	runes, err := stringPart(args, 1)
	if err != nil {
		return value.Void, err
	}
	return textToList(c, runes, value.Char)
}

func listToString(c *native.Context, args native.Args) (value.Value, error) {
	length, _ := args[0].Length()
	if err := c.Step(int64(length)); err != nil {
		return value.Void, err
	}
	return stringOfItems(c, length, args[0].Items())
}

func vectorToString(c *native.Context, args native.Args) (value.Value, error) {
	start, end, err := textBounds(args[0], args, 1)
	if err != nil {
		return value.Void, err
	}
	return stringOfItems(c, end-start, slices.Values(args[0].Vector().Items[start:end]))
}

func stringOfItems(c *native.Context, length int, items iter.Seq[value.Value]) (value.Value, error) {
	if err := chargeText(c, length, value.CharSize); err != nil {
		return value.Void, err
	}
	runes := make([]rune, 0, length)
	for item := range items {
		if !item.IsChar() {
			return value.Void, fault.WrongType(0, item, "char?", "every item to be a character")
		}
		runes = append(runes, item.Char())
	}
	return (&value.String{Runes: runes}).Value(), nil
}

func stringToVector(c *native.Context, args native.Args) (value.Value, error) {
	runes, err := stringPart(args, 1)
	if err != nil {
		return value.Void, err
	}
	if err := chargeText(c, len(runes), value.Size); err != nil {
		return value.Void, err
	}
	items := make([]value.Value, len(runes))
	for i, r := range runes {
		items[i] = value.Char(r)
	}
	return value.NewVector(items), nil
}

func stringIsNull(_ *native.Context, args native.Args) (value.Value, error) {
	return value.Bool(len(args[0].Str().Runes) == 0), nil
}

func stringReverse(c *native.Context, args native.Args) (value.Value, error) {
	reversed, err := stringFromRunes(c, args[0].Str().Runes)
	if err == nil {
		slices.Reverse(reversed.Str().Runes)
	}
	return reversed, err
}

func compareStrings(c *native.Context, a, b value.Value) (int, error) {
	left, right := a.Str().Runes, b.Str().Runes
	return slices.Compare(left, right), chargeScan(c, min(len(left), len(right)))
}
