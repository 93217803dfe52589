package builtins

import (
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
)

var (
	stringListType = &native.Type{
		Contract: "(listof string?)", Noun: "a list of strings",
		Test: func(v value.Value) bool { return isListOfType(v, native.String) },
	}
	nonEmptyStringType = &native.Type{
		Contract: "non-empty-string?", Noun: "a string that is not empty",
		Test: func(v value.Value) bool { return v.Is(value.KindString) && len(v.Str().Runes) > 0 },
	}
	separatorType = &native.Type{
		Contract: "(or/c string? regexp?)", Noun: "a string or a regular expression",
		Kinds: native.String.Kinds, Test: isCharRegexp,
	}
)

var stringSearchPrimitives = []native.Primitive{
	{
		Signature: "(non-empty-string? v)",
		Help:      "Whether v is a string with at least one character.",
		Example:   `(non-empty-string? "") => #f`,
		Fn:        dataTest(nonEmptyStringType.Has),
	},
	{
		Signature: "(string-prefix? str prefix)", Types: native.Types{native.String, native.String},
		Help:    "Whether str starts with prefix.",
		Example: `(string-prefix? "racket" "rac") => #t`,
		Fn:      stringHasPrefix,
	},
	{
		Signature: "(string-suffix? str suffix)", Types: native.Types{native.String, native.String},
		Help:    "Whether str ends with suffix.",
		Example: `(string-suffix? "notes.txt" ".txt") => #t`,
		Fn:      stringHasSuffix,
	},
	{
		Signature: "(string-contains? str part)", Types: native.Types{native.String, native.String},
		Help:    "Whether part occurs in str.",
		Example: `(string-contains? "racket" "ck") => #t`,
		Fn:      stringHasPart,
	},
	{
		Signature: "(string-contains str part [start] [end])", Types: native.Types{native.String, native.String, native.Index, native.Index},
		Help:    "The index where part first occurs in str, or #f.",
		Example: `(string-contains "racket" "ck") => 2`,
		Fn:      stringFindPart,
	},
	{
		Signature: "(string-join strs [separator] [#:before-first opening] [#:before-last conjunction] [#:after-last closing])", Types: native.Types{stringListType, native.String, native.String, native.String, native.String},
		Help:    "The strings of a list as one, with a space or separator between them.",
		Example: `(string-join '("a" "b" "c") ", " #:before-last " and ") => "a, b and c"`,
		Fn:      stringJoin,
	},
	{
		Signature: "(string-split str [separator] [#:trim? trim?] [#:repeat? repeat?])", Types: native.Types{native.String, separatorType},
		Help:    "A list of the pieces of str between white space, or between separators.",
		Example: `(string-split "a,b,,c" ",") => ("a" "b" "" "c")`,
		Fn:      stringSplit,
	},
	{
		Signature: "(string-trim str [separator] [#:left? left?] [#:right? right?] [#:repeat? repeat?])", Types: native.Types{native.String, separatorType},
		Help:    "The string without white space, or without separator, at its ends.",
		Example: `(string-trim "  padded \n") => "padded"`,
		Fn:      stringTrim,
	},
	{
		Signature: "(string-replace str from to [#:all? all?])", Types: native.Types{native.String, separatorType, native.String},
		Help:    "The string with to in place of each from.",
		Example: `(string-replace "banana" "an" "AN") => "bANANa"`,
		Fn:      stringReplace,
	},
}

func stringHasPrefix(c *native.Context, args native.Args) (value.Value, error) {
	str, prefix := args[0].Str().Runes, args[1].Str().Runes
	found := len(prefix) <= len(str) && slices.Equal(str[:len(prefix)], prefix)
	return value.Bool(found), chargeScan(c, len(prefix))
}

func stringHasSuffix(c *native.Context, args native.Args) (value.Value, error) {
	str, suffix := args[0].Str().Runes, args[1].Str().Runes
	found := len(suffix) <= len(str) && slices.Equal(str[len(str)-len(suffix):], suffix)
	return value.Bool(found), chargeScan(c, len(suffix))
}

func stringHasPart(c *native.Context, args native.Args) (value.Value, error) {
	index, err := stringFindPart(c, args)
	return value.Bool(index.IsTrue()), err
}

func stringFindPart(c *native.Context, args native.Args) (value.Value, error) {
	start, end, err := textBounds(args[0], args, 2)
	if err != nil {
		return value.Void, err
	}
	if err := chargeScan(c, end-start+len(args[1].Str().Runes)); err != nil {
		return value.Void, err
	}
	before, _, found := strings.Cut(string(args[0].Str().Runes[start:end]), args[1].Text())
	if !found {
		return value.False, nil
	}
	return value.Int(start + utf8.RuneCountInString(before)), nil
}

// stringOr gives the characters of an optional argument, or else its default.
func stringOr(args native.Args, i int, otherwise []rune) []rune {
	if args.Has(i) {
		return args[i].Str().Runes
	}
	return otherwise
}

func stringJoin(c *native.Context, args native.Args) (value.Value, error) {
	separator := stringOr(args, 1, []rune{' '})
	conjunction := stringOr(args, 3, separator)
	joined := textBuilder{c: c}
	joined.add(stringOr(args, 2, nil)...)
	for rest := args[0]; rest.IsPair(); {
		joined.add(rest.Pair().Car.Str().Runes...)
		switch rest = rest.Pair().Cdr; {
		case rest.IsNull():
		case rest.Pair().Cdr.IsNull():
			joined.add(conjunction...)
		default:
			joined.add(separator...)
		}
	}
	joined.add(stringOr(args, 4, nil)...)
	return joined.result()
}

func stringTrim(c *native.Context, args native.Args) (value.Value, error) {
	sep := textSeparator{args.Or(1, value.Absent), args.Or(4, value.False).IsTrue()}
	trimmed, err := sep.trim(c, args[0].Str().Runes, args.Or(2, value.True).IsTrue(), args.Or(3, value.True).IsTrue())
	if err != nil {
		return value.Void, err
	}
	return stringFromRunes(c, trimmed)
}

func stringSplit(c *native.Context, args native.Args) (value.Value, error) {
	sep := textSeparator{args.Or(1, value.Absent), args.Or(3, value.False).IsTrue()}
	trim := args.Or(2, value.True).IsTrue()
	text, err := sep.trim(c, args[0].Str().Runes, trim, trim)
	if err != nil {
		return value.Void, err
	}
	pieces, done := textList{c: c}, 0
	err = sep.each(c, text, true, func(start, end int) error {
		piece := text[done:start]
		done = end
		return pieces.add(stringFromRunes(c, piece))
	})
	if err == nil && (len(text) > 0 || pieces.items.List().IsPair()) {
		err = pieces.add(stringFromRunes(c, text[done:]))
	}
	return pieces.items.List(), err
}

func stringReplace(c *native.Context, args native.Args) (value.Value, error) {
	text, all := args[0].Str().Runes, args.Or(3, value.True).IsTrue()
	result, done := textBuilder{c: c}, 0
	err := textSeparator{given: args[1]}.each(c, text, false, func(start, end int) error {
		result.add(text[done:start]...)
		result.add(args[2].Str().Runes...)
		if done = end; result.err == nil && !all {
			return errEnoughMatches
		}
		return result.err
	})
	if err != nil && !errors.Is(err, errEnoughMatches) {
		return value.Void, err
	}
	result.add(text[done:]...)
	return result.result()
}
