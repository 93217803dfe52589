package builtins

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"

	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
)

var stringCasePrimitives = []native.Primitive{
	{
		Signature: "(string-upcase str)", Types: native.Types{native.String},
		Help:    "The string in capital letters.",
		Example: `(string-upcase "Straße") => "STRASSE"`,
		Fn:      stringCasing(upcaseText, 'a', 'A'),
	},
	{
		Signature: "(string-downcase str)", Types: native.Types{native.String},
		Help:    "The string in small letters.",
		Example: `(string-downcase "MiXed") => "mixed"`,
		Fn:      stringCasing(downcaseText, 'A', 'a'),
	},
	{
		Signature: "(string-titlecase str)", Types: native.Types{native.String},
		Help:    "The string with a capital at the start of each word, and nowhere else.",
		Example: `(string-titlecase "hello wORLD") => "Hello World"`,
		Fn:      stringMapping(titlecaseText),
	},
	{
		Signature: "(string-foldcase str)", Types: native.Types{native.String},
		Help:    "The form of str that string-ci=? compares.",
		Example: `(string-foldcase "Straße") => "strasse"`,
		Fn:      stringCasing(foldText, 'A', 'a'),
	},
	{
		Signature: "(string-ci=? str more ...)", Types: native.Types{native.String, native.String},
		Help:    "Like string=?, but ignores case.",
		Example: `(string-ci=? "Hello" "hELLO") => #t`,
		Fn:      inTextOrder(textSame, compareFoldedStrings),
	},
	{
		Signature: "(string-ci<? str more ...)", Types: native.Types{native.String, native.String},
		Help:    "Like string<?, but ignores case.",
		Example: `(string-ci<? "apple" "Banana") => #t`,
		Fn:      inTextOrder(textLess, compareFoldedStrings),
	},
	{
		Signature: "(string-ci>? str more ...)", Types: native.Types{native.String, native.String},
		Help:    "Like string>?, but ignores case.",
		Example: `(string-ci>? "a" "B") => #f`,
		Fn:      inTextOrder(textGreater, compareFoldedStrings),
	},
	{
		Signature: "(string-ci<=? str more ...)", Types: native.Types{native.String, native.String},
		Help:    "Like string<=?, but ignores case.",
		Example: `(string-ci<=? "a" "A") => #t`,
		Fn:      inTextOrder(textLess|textSame, compareFoldedStrings),
	},
	{
		Signature: "(string-ci>=? str more ...)", Types: native.Types{native.String, native.String},
		Help:    "Like string>=?, but ignores case.",
		Example: `(string-ci>=? "A" "a") => #t`,
		Fn:      inTextOrder(textGreater|textSame, compareFoldedStrings),
	},
	{
		Signature: "(string-normalize-nfc str)", Types: native.Types{native.String},
		Help:    "The string with each accent joined to its letter: Unicode's form C.",
		Example: `(string-length (string-normalize-nfc "e\u0301")) => 1`,
		Fn:      stringNormalizer(norm.NFC),
	},
	{
		Signature: "(string-normalize-nfd str)", Types: native.Types{native.String},
		Help:    "The string with each accent apart from its letter: Unicode's form D.",
		Example: `(string-length (string-normalize-nfd "é")) => 2`,
		Fn:      stringNormalizer(norm.NFD),
	},
	{
		Signature: "(string-normalize-nfkc str)", Types: native.Types{native.String},
		Help:    "Like string-normalize-nfc, and makes variants such as ligatures plain.",
		Example: `(string-normalize-nfkc "ﬁn") => "fin"`,
		Fn:      stringNormalizer(norm.NFKC),
	},
	{
		Signature: "(string-normalize-nfkd str)", Types: native.Types{native.String},
		Help:    "Like string-normalize-nfd, and makes variants such as ligatures plain.",
		Example: `(string-normalize-nfkd "x²") => "x2"`,
		Fn:      stringNormalizer(norm.NFKD),
	},
}

func stringMapping(change func(string) string) native.Func {
	return func(c *native.Context, args native.Args) (value.Value, error) {
		text, err := textOf(c, args[0])
		if err != nil {
			return value.Void, err
		}
		return stringFromText(c, change(text))
	}
}

// stringCasing is stringMapping for a change that, within ASCII, only turns the
// alphabet that starts at from into that which starts at to.
func stringCasing(change func(string) string, from, to rune) native.Func {
	const letters = 26
	inGeneral := stringMapping(change)
	return func(c *native.Context, args native.Args) (value.Value, error) {
		runes := args[0].Str().Runes
		if slices.ContainsFunc(runes, func(r rune) bool { return r > unicode.MaxASCII }) {
			return inGeneral(c, args)
		}
		changed, err := stringFromRunes(c, runes)
		if err != nil {
			return value.Void, err
		}
		for i, r := range runes {
			if from <= r && r < from+letters {
				changed.Str().Runes[i] = r - from + to
			}
		}
		return changed, chargeScan(c, len(runes))
	}
}

// stringNormalizer works a piece at a time, since one character can become eighteen.
func stringNormalizer(form norm.Form) native.Func {
	return func(c *native.Context, args native.Args) (value.Value, error) {
		var pieces norm.Iter
		result := textBuilder{c: c}
		for pieces.InitString(form, args[0].Text()); !pieces.Done() && result.err == nil; {
			result.add([]rune(string(pieces.Next()))...)
		}
		return result.result()
	}
}

func isASCIIText(text string) bool { return utf8.RuneCountInString(text) == len(text) }

func upcaseText(text string) string { return cases.Upper(language.Und).String(text) }

func downcaseText(text string) string {
	if isASCIIText(text) {
		return strings.ToLower(text)
	}
	return cases.Lower(language.Und).String(text)
}

func foldText(text string) string {
	if isASCIIText(text) {
		return strings.ToLower(text)
	}
	return cases.Fold().String(text)
}

// titlecaseText makes a capital of the first letter in each word that has a case.
func titlecaseText(text string) string {
	var result strings.Builder
	title := cases.Title(language.Und, cases.NoLower)
	for text != "" {
		start := strings.IndexFunc(text, isCasedChar)
		if start < 0 {
			break
		}
		result.WriteString(text[:start])
		word := leadingWord(text[start:])
		_, size := utf8.DecodeRuneInString(word)
		initial := word[:size]
		result.WriteString(title.String(initial))
		// The whole word is lowered, since a sigma's form depends on its neighbours.
		result.WriteString(strings.TrimPrefix(downcaseText(word), downcaseText(initial)))
		text = text[start+len(word):]
	}
	return result.String() + text
}

func isCasedChar(r rune) bool { return isLowerCaseChar(r) || isUpperCaseChar(r) || unicode.IsTitle(r) }

// leadingWord gives the word that text starts with. An apostrophe or a dot
// between two letters belongs to it.
func leadingWord(text string) string {
	var previous rune
	for i, r := range text {
		next, _ := utf8.DecodeRuneInString(text[i+utf8.RuneLen(r):])
		joins := strings.ContainsRune("'.:·‘’", r) && isAlphabeticChar(previous) && isAlphabeticChar(next)
		if !joins && !isAlphabeticChar(r) && !unicode.In(r, unicode.Nd, unicode.M, unicode.Cf, unicode.Pc) {
			return text[:i]
		}
		previous = r
	}
	return text
}

func compareFoldedStrings(c *native.Context, a, b value.Value) (int, error) {
	if err := chargeScan(c, len(a.Str().Runes)+len(b.Str().Runes)); err != nil {
		return 0, err
	}
	return strings.Compare(foldText(a.Text()), foldText(b.Text())), nil
}
