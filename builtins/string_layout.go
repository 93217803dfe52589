package builtins

import (
	"bytes"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/port"
	"github.com/shido-scheme/shido/internal/data/printer"
	"github.com/shido-scheme/shido/internal/data/value"
)

// The keywords that ~a and its kin share, in the order of the constants below.
const layoutParameters = " [#:separator separator] [#:width width] [#:min-width least] [#:max-width most]" +
	" [#:limit-marker marker] [#:limit-prefix? cut-left?] [#:align side]" +
	" [#:pad-string padding] [#:left-pad-string left] [#:right-pad-string right] v ...)"

const (
	layoutSeparator = iota
	layoutWidth
	layoutMinWidth
	layoutMaxWidth
	layoutMarker
	layoutCutLeft
	layoutAlign
	layoutPadding
	layoutLeftPadding
	layoutRightPadding
	layoutValues
)

var layoutTypes = native.Types{
	layoutSeparator: native.String,
	layoutWidth: {
		Contract: "(or/c natural? #f)", Noun: "a width or #f",
		Test: func(v value.Value) bool { return !v.IsTrue() || native.Index.Has(v) },
	},
	layoutMinWidth: native.Index,
	layoutMaxWidth: {
		Contract: "(or/c natural? +inf.0)", Noun: "a width or +inf.0",
		Test: func(v value.Value) bool { return native.Index.Has(v) || v.IsFloat() && math.IsInf(v.Float(), 1) },
	},
	layoutMarker:  native.String,
	layoutCutLeft: native.Boolean,
	layoutAlign: {
		Contract: "(or/c 'left 'right 'center)", Noun: "'left, 'right or 'center",
		Test: func(v value.Value) bool { return isSymbolNamed(v, "left", "right", "center") },
	},
	layoutPadding:      nonEmptyStringType,
	layoutLeftPadding:  nonEmptyStringType,
	layoutRightPadding: nonEmptyStringType,
}

var layoutPrimitives = []native.Primitive{
	{
		Signature: "(~a" + layoutParameters, Types: layoutTypes,
		Help:    "A string of the values as display shows them, padded or cut to a width.",
		Example: `(~a 42 #:width 5 #:align 'right #:pad-string "0") => "00042"`,
		Fn:      layoutStyle{mode: printer.Display}.apply,
		Prints:  true,
	},
	{
		Signature: "(~s" + layoutParameters, Types: layoutTypes,
		Help:    "Like ~a, but as write shows the values, with spaces between them.",
		Example: `(~s "a" 'b) => "\"a\" b"`,
		Fn:      layoutStyle{mode: printer.Write}.apply,
		Prints:  true,
	},
	{
		Signature: "(~v" + layoutParameters, Types: layoutTypes,
		Help:    "Like ~s, but as print shows the values.",
		Example: `(~v 1 #\a) => "1 #\\a"`,
		Fn:      layoutStyle{mode: printer.Print}.apply,
		Prints:  true,
	},
	{
		Signature: "(~.a" + layoutParameters, Types: layoutTypes,
		Help:    "Like ~a, but cuts each value short after 256 characters.",
		Example: `(string-length (~.a (make-string 300 #\a))) => 256`,
		Fn:      layoutStyle{printer.Display, printer.DefaultMaxLength}.apply,
		Prints:  true,
	},
	{
		Signature: "(~.s" + layoutParameters, Types: layoutTypes,
		Help:    "Like ~s, but cuts each value short after 256 characters.",
		Example: `(~.s "a" 'b) => "\"a\" b"`,
		Fn:      layoutStyle{printer.Write, printer.DefaultMaxLength}.apply,
		Prints:  true,
	},
	{
		Signature: "(~.v" + layoutParameters, Types: layoutTypes,
		Help:    "Like ~v, but cuts each value short after 256 characters.",
		Example: `(~.v 1 2) => "1 2"`,
		Fn:      layoutStyle{printer.Print, printer.DefaultMaxLength}.apply,
		Prints:  true,
	},
	{
		Signature: "(~e" + layoutParameters, Types: layoutTypes,
		Help:    "Like ~v, but as an error message shows the values.",
		Example: `(~e "a") => "\"a\""`,
		Fn:      layoutStyle{printer.Print, printer.DefaultMaxLength}.apply,
		Prints:  true,
	},
}

// A layoutStyle is how one of the ~a family shows each value.
type layoutStyle struct {
	mode      printer.Mode
	maxLength int
}

func (style layoutStyle) apply(c *native.Context, args native.Args) (value.Value, error) {
	var separator, marker []rune
	if style.mode != printer.Display {
		separator, marker = []rune{' '}, []rune("...")
	}
	separator, marker = stringOr(args, layoutSeparator, separator), stringOr(args, layoutMarker, marker)

	least, most := 0, math.MaxInt
	if width := args.Or(layoutMinWidth, args.Or(layoutWidth, value.False)); width.IsFixnum() {
		least = int(width.Fixnum())
	}
	if width := args.Or(layoutMaxWidth, args.Or(layoutWidth, value.False)); width.IsFixnum() {
		most = int(width.Fixnum())
	}
	switch {
	case least > most:
		return value.Void, fault.Violation("pad-to length greater than limit (%d): %d", most, least).
			Plainly("the least width, %d, is more than the greatest, %d", least, most)
	case len(marker) > most:
		return value.Void, fault.Violation("limit-marker string longer than limit (%d): %s", most,
			printer.Sprint((&value.String{Runes: marker}).Value(), printer.Options{Mode: printer.Write})).
			Plainly("a width of %d leaves no room for the #:limit-marker, which has %d characters", most, len(marker))
	}

	text, err := style.show(c, args[min(layoutValues, len(args)):], separator)
	if err != nil {
		return value.Void, err
	}
	switch keep := most - len(marker); {
	case len(text) < least:
		return padLayout(c, args, text, least)
	case len(text) <= most:
		return (&value.String{Runes: text}).Value(), nil
	case args.Or(layoutCutLeft, value.False).IsTrue():
		return stringFromRunes(c, slices.Concat(marker, text[len(text)-keep:]))
	default:
		return stringFromRunes(c, slices.Concat(text[:keep], marker))
	}
}

func (style layoutStyle) show(c *native.Context, values []value.Value, separator []rune) ([]rune, error) {
	options := port.PrintOptions(c, style.mode)
	options.MaxLength = style.maxLength
	text := layoutWriter{textBuilder: textBuilder{c: c}}
	for i, v := range values {
		if i > 0 {
			text.add(separator...)
		}
		if err := printer.Fprint(&text, v, options); err != nil {
			return nil, err
		}
	}
	return text.runes, text.err
}

// A layoutWriter takes UTF-8, in pieces that may end in the middle of a character.
type layoutWriter struct {
	textBuilder
	partial []byte
}

func (w *layoutWriter) Write(data []byte) (int, error) {
	pending := slices.Concat(w.partial, data)
	end := len(pending)
	for i := max(0, end-utf8.UTFMax+1); i < end; i++ {
		if !utf8.FullRune(pending[i:]) {
			end = i
		}
	}
	w.partial = pending[end:]
	w.add(bytes.Runes(pending[:end])...)
	return len(data), w.err
}

// padLayout repeats the padding from the two outer edges inwards, so that it lines up in a column.
func padLayout(c *native.Context, args native.Args, text []rune, width int) (value.Value, error) {
	if err := chargeText(c, width, value.CharSize); err != nil {
		return value.Void, err
	}
	before := 0
	if args.Has(layoutAlign) {
		switch args[layoutAlign].Symbol().String() {
		case "right":
			before = width - len(text)
		case "center":
			before = (width - len(text)) / 2
		}
	}
	padding := stringOr(args, layoutPadding, []rune{' '})
	left, right := stringOr(args, layoutLeftPadding, padding), stringOr(args, layoutRightPadding, padding)
	padded := make([]rune, width)
	for i := range before {
		padded[i] = left[i%len(left)]
	}
	copy(padded[before:], text)
	for i := range width - before - len(text) {
		padded[width-1-i] = right[len(right)-1-i%len(right)]
	}
	return (&value.String{Runes: padded}).Value(), nil
}
