package builtins

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
)

var (
	codePointType = &native.Type{Contract: "valid-unicode-scalar-value?", Noun: "a character's code", Test: isCodePoint}
	digitBaseType = &native.Type{Contract: "(integer-in 2 36)", Noun: "a base from 2 to 36", Test: isDigitBase}
)

var charPrimitives = []native.Primitive{
	{
		Signature: "(char? v)",
		Help:      "Whether v is a character.",
		Example:   `(char? #\a) => #t`,
		Fn:        dataTest(native.Char.Has),
	},
	{
		Signature: "(char->integer char)", Types: native.Types{native.Char},
		Help:    "The Unicode code of char.",
		Example: `(char->integer #\A) => 65`,
		Fn:      charToInteger,
	},
	{
		Signature: "(integer->char code)", Types: native.Types{codePointType},
		Help:    "The character with this Unicode code.",
		Example: `(integer->char 97) => #\a`,
		Fn:      integerToChar,
	},
	{
		Signature: "(char=? char more ...)", Types: native.Types{native.Char, native.Char},
		Help:    "Whether the characters are all the same.",
		Example: `(char=? #\a #\A) => #f`,
		Fn:      inTextOrder(textSame, compareChars),
	},
	{
		Signature: "(char<? char more ...)", Types: native.Types{native.Char, native.Char},
		Help:    "Whether the characters' codes increase.",
		Example: `(char<? #\a #\b #\c) => #t`,
		Fn:      inTextOrder(textLess, compareChars),
	},
	{
		Signature: "(char>? char more ...)", Types: native.Types{native.Char, native.Char},
		Help:    "Whether the characters' codes decrease.",
		Example: `(char>? #\a #\B) => #t`,
		Fn:      inTextOrder(textGreater, compareChars),
	},
	{
		Signature: "(char<=? char more ...)", Types: native.Types{native.Char, native.Char},
		Help:    "Whether the characters' codes never decrease.",
		Example: `(char<=? #\0 #\7 #\9) => #t`,
		Fn:      inTextOrder(textLess|textSame, compareChars),
	},
	{
		Signature: "(char>=? char more ...)", Types: native.Types{native.Char, native.Char},
		Help:    "Whether the characters' codes never increase.",
		Example: `(char>=? #\b #\b #\a) => #t`,
		Fn:      inTextOrder(textGreater|textSame, compareChars),
	},
	{
		Signature: "(char-ci=? char more ...)", Types: native.Types{native.Char, native.Char},
		Help:    "Like char=?, but ignores case.",
		Example: `(char-ci=? #\a #\A) => #t`,
		Fn:      inTextOrder(textSame, compareFoldedChars),
	},
	{
		Signature: "(char-ci<? char more ...)", Types: native.Types{native.Char, native.Char},
		Help:    "Like char<?, but ignores case.",
		Example: `(char-ci<? #\a #\B) => #t`,
		Fn:      inTextOrder(textLess, compareFoldedChars),
	},
	{
		Signature: "(char-ci>? char more ...)", Types: native.Types{native.Char, native.Char},
		Help:    "Like char>?, but ignores case.",
		Example: `(char-ci>? #\a #\B) => #f`,
		Fn:      inTextOrder(textGreater, compareFoldedChars),
	},
	{
		Signature: "(char-ci<=? char more ...)", Types: native.Types{native.Char, native.Char},
		Help:    "Like char<=?, but ignores case.",
		Example: `(char-ci<=? #\a #\A) => #t`,
		Fn:      inTextOrder(textLess|textSame, compareFoldedChars),
	},
	{
		Signature: "(char-ci>=? char more ...)", Types: native.Types{native.Char, native.Char},
		Help:    "Like char>=?, but ignores case.",
		Example: `(char-ci>=? #\A #\a) => #t`,
		Fn:      inTextOrder(textGreater|textSame, compareFoldedChars),
	},
	{
		Signature: "(char-alphabetic? char)", Types: native.Types{native.Char},
		Help:    "Whether char is a letter, in any script.",
		Example: `(char-alphabetic? #\λ) => #t`,
		Fn:      charTest(isAlphabeticChar),
	},
	{
		Signature: "(char-numeric? char)", Types: native.Types{native.Char},
		Help:    "Whether char is a digit or another numeral.",
		Example: `(char-numeric? #\5) => #t`,
		Fn:      charTest(unicode.IsNumber),
	},
	{
		Signature: "(char-whitespace? char)", Types: native.Types{native.Char},
		Help:    "Whether char is a space, a tab, a line end or the like.",
		Example: `(char-whitespace? #\newline) => #t`,
		Fn:      charTest(unicode.IsSpace),
	},
	{
		Signature: "(char-blank? char)", Types: native.Types{native.Char},
		Help:    "Whether char is a tab or a kind of space.",
		Example: `(char-blank? #\newline) => #f`,
		Fn:      charTest(isBlankChar),
	},
	{
		Signature: "(char-upper-case? char)", Types: native.Types{native.Char},
		Help:    "Whether char is a capital letter.",
		Example: `(char-upper-case? #\A) => #t`,
		Fn:      charTest(isUpperCaseChar),
	},
	{
		Signature: "(char-lower-case? char)", Types: native.Types{native.Char},
		Help:    "Whether char is a small letter.",
		Example: `(char-lower-case? #\A) => #f`,
		Fn:      charTest(isLowerCaseChar),
	},
	{
		Signature: "(char-title-case? char)", Types: native.Types{native.Char},
		Help:    "Whether char is a double letter whose first half is a capital.",
		Example: `(char-title-case? #\ǅ) => #t`,
		Fn:      charTest(unicode.IsTitle),
	},
	{
		Signature: "(char-punctuation? char)", Types: native.Types{native.Char},
		Help:    "Whether char is a punctuation mark.",
		Example: `(char-punctuation? #\!) => #t`,
		Fn:      charTest(unicode.IsPunct),
	},
	{
		Signature: "(char-symbolic? char)", Types: native.Types{native.Char},
		Help:    "Whether char is a mathematical, currency or other sign.",
		Example: `(char-symbolic? #\+) => #t`,
		Fn:      charTest(unicode.IsSymbol),
	},
	{
		Signature: "(char-graphic? char)", Types: native.Types{native.Char},
		Help:    "Whether char leaves a mark when it is printed.",
		Example: `(char-graphic? #\space) => #f`,
		Fn:      charTest(isGraphicChar),
	},
	{
		Signature: "(char-iso-control? char)", Types: native.Types{native.Char},
		Help:    "Whether char is a control character.",
		Example: `(char-iso-control? #\tab) => #t`,
		Fn:      charTest(unicode.IsControl),
	},
	{
		Signature: "(char-general-category char)", Types: native.Types{native.Char},
		Help:    "The Unicode category of char, as a symbol.",
		Example: `(char-general-category #\a) => ll`,
		Fn:      charGeneralCategory,
	},
	{
		Signature: "(char-upcase char)", Types: native.Types{native.Char},
		Help:    "The capital form of char, or else char.",
		Example: `(char-upcase #\a) => #\A`,
		Fn:      charMapping(unicode.ToUpper),
	},
	{
		Signature: "(char-downcase char)", Types: native.Types{native.Char},
		Help:    "The small form of char, or else char.",
		Example: `(char-downcase #\Q) => #\q`,
		Fn:      charMapping(unicode.ToLower),
	},
	{
		Signature: "(char-titlecase char)", Types: native.Types{native.Char},
		Help:    "The form that char has at the start of a title.",
		Example: `(char-titlecase #\a) => #\A`,
		Fn:      charMapping(unicode.ToTitle),
	},
	{
		Signature: "(char-foldcase char)", Types: native.Types{native.Char},
		Help:    "The form of char that char-ci=? compares.",
		Example: `(char-foldcase #\Σ) => #\σ`,
		Fn:      charMapping(foldChar),
	},
	{
		Signature: "(char-utf-8-length char)", Types: native.Types{native.Char},
		Help:    "How many bytes char takes in UTF-8.",
		Example: `(char-utf-8-length #\λ) => 2`,
		Fn:      charUTF8Length,
	},
	{
		Signature: "(digit-value char)", Types: native.Types{native.Char},
		Help:    "The value of a decimal digit in any script, or #f.",
		Example: `(digit-value #\7) => 7`,
		Fn:      charDigitValue,
	},
	{
		Signature: "(char->digit char [base])", Types: native.Types{native.Char, digitBaseType},
		Help:    "The value of char as a digit in base, or #f.",
		Example: `(char->digit #\f 16) => 15`,
		Fn:      charToDigit,
	},
	{
		Signature: "(digit->char digit [base])", Types: native.Types{native.Index, digitBaseType},
		Help:    "The character for a digit in base, or #f.",
		Example: `(digit->char 7) => #\7`,
		Fn:      digitToChar,
	},
}

func isCodePoint(v value.Value) bool {
	return v.IsFixnum() && v.Fixnum() >= 0 && v.Fixnum() <= unicode.MaxRune && utf8.ValidRune(rune(v.Fixnum()))
}

func isDigitBase(v value.Value) bool { return v.IsFixnum() && v.Fixnum() >= 2 && v.Fixnum() <= 36 }

func charToInteger(_ *native.Context, args native.Args) (value.Value, error) {
	return value.Int(args[0].Char()), nil
}

func integerToChar(_ *native.Context, args native.Args) (value.Value, error) {
	return value.Char(rune(args.Int(0))), nil
}

func compareChars(_ *native.Context, a, b value.Value) (int, error) {
	return cmp.Compare(a.Char(), b.Char()), nil
}

func compareFoldedChars(_ *native.Context, a, b value.Value) (int, error) {
	return cmp.Compare(foldChar(a.Char()), foldChar(b.Char())), nil
}

func charTest(test func(rune) bool) native.Func {
	return func(_ *native.Context, args native.Args) (value.Value, error) {
		return value.Bool(test(args[0].Char())), nil
	}
}

func charMapping(change func(rune) rune) native.Func {
	return func(_ *native.Context, args native.Args) (value.Value, error) {
		return value.Char(change(args[0].Char())), nil
	}
}

func isAlphabeticChar(r rune) bool {
	return unicode.IsLetter(r) || r > unicode.MaxASCII &&
		unicode.In(r, unicode.Nl, unicode.Other_Alphabetic, unicode.Other_Lowercase, unicode.Other_Uppercase)
}

func isUpperCaseChar(r rune) bool {
	return unicode.IsUpper(r) || unicode.Is(unicode.Other_Uppercase, r)
}

func isLowerCaseChar(r rune) bool {
	return unicode.IsLower(r) || unicode.Is(unicode.Other_Lowercase, r)
}

func isBlankChar(r rune) bool { return r == '\t' || unicode.Is(unicode.Zs, r) }

func isGraphicChar(r rune) bool { return r != ' ' && unicode.IsPrint(r) }

func foldChar(r rune) rune {
	switch {
	case r == 'ı' || r == 'İ': // these two pair with i and I only in Turkish
		return r
	case unicode.Is(unicode.Cherokee, r): // the one script that folds to capitals
		return unicode.ToUpper(r)
	}
	return unicode.ToLower(unicode.ToUpper(r))
}

func charGeneralCategory(_ *native.Context, args native.Args) (value.Value, error) {
	category := "cn"
	for name, table := range unicode.Categories {
		// LC and the one-letter names are unions of other categories.
		if len(name) == 2 && name != "LC" && unicode.Is(table, args[0].Char()) {
			category = strings.ToLower(name)
		}
	}
	return value.Intern(category).Value(), nil
}

func charUTF8Length(_ *native.Context, args native.Args) (value.Value, error) {
	return value.Int(utf8.RuneLen(args[0].Char())), nil
}

func charDigitValue(_ *native.Context, args native.Args) (value.Value, error) {
	digit := args[0].Char()
	if !unicode.IsDigit(digit) {
		return value.False, nil
	}
	// Unicode keeps each script's ten digits together, from zero up.
	zero := digit
	for unicode.IsDigit(zero - 1) {
		zero--
	}
	return value.Int((digit - zero) % 10), nil
}

const digitChars = "0123456789abcdefghijklmnopqrstuvwxyz"

func charToDigit(_ *native.Context, args native.Args) (value.Value, error) {
	base := args.Or(1, value.Fixnum(10)).Fixnum()
	if digit := strings.IndexRune(digitChars[:base], unicode.ToLower(args[0].Char())); digit >= 0 {
		return value.Int(digit), nil
	}
	return value.False, nil
}

func digitToChar(_ *native.Context, args native.Args) (value.Value, error) {
	if args[0].Fixnum() >= args.Or(1, value.Fixnum(10)).Fixnum() {
		return value.False, nil
	}
	return value.Char(rune(digitChars[args.Int(0)])), nil
}
