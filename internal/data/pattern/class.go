package pattern

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

var (
	errAlphabeticEscape = errors.New("illegal alphabetic escape")
	errOpenBracket      = errors.New("missing closing square bracket in pattern")
	errHyphen           = errors.New("misplaced hyphen within square brackets in pattern")
)

func isASCIILetter(r rune) bool { return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' }

// bracketed reads what follows the [ of a class.
func (t *translator) bracketed(m mode) (charSet, error) {
	negated := t.accept("^")
	var written, named charSet // only what is written out ignores case
	if t.sees("]") || t.sees("-") {
		written = single(t.next())
	}
	for !t.accept("]") {
		if len(t.rest) == 0 {
			return nil, errOpenBracket
		}
		if class, found := t.namedClass(); found {
			named = append(named, class...)
			continue
		}
		span, err := t.charRange()
		if err != nil {
			return nil, err
		}
		written = append(written, span)
	}
	set := append(t.inMode(written, m), named...)
	if negated {
		return set.complement(), nil
	}
	return set, nil
}

// charRange reads "a-z" or one character.
func (t *translator) charRange() (charRange, error) {
	if t.sees("-") && !t.sees("-]") {
		return charRange{}, errHyphen
	}
	first, err := t.classChar()
	if err != nil || t.sees("-]") || !t.accept("-") {
		return charRange{first, first}, err
	}
	if _, named := t.namedClass(); named || t.sees("-") {
		return charRange{}, errHyphen
	}
	last, err := t.classChar()
	if err == nil && last < first {
		err = errors.New("invalid range within square brackets in pattern")
	}
	return charRange{first, last}, err
}

func (t *translator) classChar() (rune, error) {
	escaped := t.px && t.accept(`\`)
	switch {
	case len(t.rest) == 0 && escaped:
		return 0, errors.New("escaping backslash at end pattern (within square brackets)")
	case len(t.rest) == 0:
		return 0, errOpenBracket
	case escaped && isASCIILetter(t.rest[0]):
		return 0, errAlphabeticEscape
	}
	return t.next(), nil
}

// namedClass reads a class such as \d or [:alpha:] inside brackets.
func (t *translator) namedClass() (charSet, bool) {
	if !t.px {
		return nil, false
	}
	if t.sees(`\`) && len(t.rest) > 1 {
		set, found := escapedClass(t.rest[1])
		if found {
			t.rest = t.rest[2:]
		}
		return set, found
	}
	for _, class := range posixClasses {
		if t.sees("[:") && t.accept(class.name) {
			return fromPairs(class.pairs), true
		}
	}
	return nil, false
}

const spacePairs = "\t\n\f\r  "

var posixClasses = []struct{ name, pairs string }{
	{"[:alpha:]", "azAZ"},
	{"[:upper:]", "AZ"},
	{"[:lower:]", "az"},
	{"[:digit:]", "09"},
	{"[:xdigit:]", "09afAF"},
	{"[:alnum:]", "azAZ09"},
	{"[:word:]", "azAZ__"},
	{"[:blank:]", "\t\t  "},
	{"[:space:]", spacePairs},
	{"[:graph:]", "!~"},
	{"[:print:]", "\t\t ~"},
	{"[:cntrl:]", "\x00\x1f"},
	{"[:ascii:]", "\x00\x7f"},
}

// escapedClass gives the class that \d, \w, \s or their capitals stand for.
func escapedClass(letter rune) (set charSet, found bool) {
	switch letter {
	case 'd', 'D':
		set = fromPairs("09")
	case 'w', 'W':
		set = fromPairs("azAZ09__")
	case 's', 'S':
		set = fromPairs(spacePairs)
	default:
		return nil, false
	}
	if unicode.IsUpper(letter) {
		set = set.complement()
	}
	return set, true
}

// property reads the {Ll} of \p{Ll} or \P{Ll}.
func (t *translator) property(letter rune) (charSet, error) {
	if !t.accept("{") {
		return nil, fmt.Errorf("expected `{` after `\\%c`", letter)
	}
	end := slices.Index(t.rest, '}')
	if end < 0 {
		return nil, fmt.Errorf("missing `}` to close `\\%c{`", letter)
	}
	name, negated := strings.CutPrefix(string(t.rest[:end]), "^")
	t.rest = t.rest[end+1:]

	var set charSet
	switch table := unicode.Categories[name]; {
	case name == ".":
		set = set.complement()
	case name == "L&":
		set = fromTables(unicode.Ll, unicode.Lu, unicode.Lt, unicode.Lm)
	case table != nil:
		set = fromTables(table)
	default:
		return nil, fmt.Errorf("unrecognized property name in `\\%c{}`: `%s`", letter, name)
	}
	if negated != (letter == 'P') {
		set = set.complement()
	}
	return set, nil
}

// inMode adds the other case of each letter, if the mode asks for it.
func (t *translator) inMode(set charSet, m mode) charSet {
	if !m.foldCase {
		return set
	}
	const casedLetters = 3000 // about as many as Unicode has
	for _, span := range set {
		t.folded += min(int(span.last-span.first)+1, casedLetters)
	}
	if t.bytes {
		return set.withOtherCases(unicode.MaxASCII)
	}
	return set.withOtherCases(unicode.MaxRune)
}
