package builtins

import (
	"unicode"
	"unicode/utf8"

	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/pattern"
	"github.com/shido-scheme/shido/internal/data/value"
)

var (
	standInCharType = &native.Type{
		Contract: "(or/c char? #f)", Noun: "a character or #f",
		Kinds: 1 << value.KindChar, Test: func(v value.Value) bool { return !v.IsTrue() },
	}
	standInByteType = &native.Type{
		Contract: "(or/c byte? #f)", Noun: "a byte or #f",
		Test: func(v value.Value) bool { return !v.IsTrue() || bytesItemType.Has(v) },
	}
)

var bytesEncodingPrimitives = []native.Primitive{
	{
		Signature: "(string->bytes/utf-8 str [stand-in] [start] [end])", Types: native.Types{native.String, standInByteType, native.Index, native.Index},
		Help:    "The bytes that encode str in UTF-8.",
		Example: `(string->bytes/utf-8 "λ") => #"\316\273"`,
		Fn:      utf8Encoder(2),
	},
	{
		Signature: "(string->bytes/locale str [stand-in] [start] [end])", Types: native.Types{native.String, standInByteType, native.Index, native.Index},
		Help:    "The same as string->bytes/utf-8.",
		Example: `(string->bytes/locale "a") => #"a"`,
		Fn:      utf8Encoder(2),
	},
	{
		Signature: "(string->bytes/latin-1 str [stand-in] [start] [end])", Types: native.Types{native.String, standInByteType, native.Index, native.Index},
		Help:    "A byte for each character of str, with stand-in for those above 255.",
		Example: `(string->bytes/latin-1 "aλ" 63) => #"a?"`,
		Fn:      encodeLatin1,
	},
	{
		Signature: "(bytes->string/utf-8 bstr [stand-in] [start] [end])", Types: native.Types{native.Bytes, standInCharType, native.Index, native.Index},
		Help:    "The string that bstr encodes in UTF-8, with stand-in for each faulty byte.",
		Example: `(bytes->string/utf-8 #"\316\273") => "λ"`,
		Fn:      decodeUTF8,
	},
	{
		Signature: "(bytes->string/locale bstr [stand-in] [start] [end])", Types: native.Types{native.Bytes, standInCharType, native.Index, native.Index},
		Help:    "The same as bytes->string/utf-8.",
		Example: `(bytes->string/locale #"a") => "a"`,
		Fn:      decodeUTF8,
	},
	{
		Signature: "(bytes->string/latin-1 bstr [stand-in] [start] [end])", Types: native.Types{native.Bytes, standInCharType, native.Index, native.Index},
		Help:    "A character for each byte of bstr.",
		Example: `(bytes->string/latin-1 #"caf\351") => "café"`,
		Fn:      decodeLatin1,
	},
	{
		Signature: "(string-utf-8-length str [start] [end])", Types: native.Types{native.String, native.Index, native.Index},
		Help:    "How many bytes str takes in UTF-8.",
		Example: `(string-utf-8-length "λx") => 3`,
		Fn:      stringUTF8Length,
	},
	{
		Signature: "(bytes-utf-8-length bstr [stand-in] [start] [end])", Types: native.Types{native.Bytes, standInCharType, native.Index, native.Index},
		Help:    "How many characters bstr encodes in UTF-8, or #f if it is faulty.",
		Example: `(bytes-utf-8-length #"\316\273x") => 2`,
		Fn:      bytesUTF8Length,
	},
	{
		Signature: "(string->utf8 str [start] [end])", Types: native.Types{native.String, native.Index, native.Index},
		Help:    "R7RS's way to encode str in UTF-8.",
		Example: `(string->utf8 "hello" 1 3) => #"el"`,
		Fn:      utf8Encoder(1),
	},
	{
		Signature: "(utf8->string bstr [start] [end])", Types: native.Types{native.Bytes, native.Index, native.Index},
		Help:    "R7RS's way to decode UTF-8.",
		Example: `(utf8->string (bytevector 206 187)) => "λ"`,
		Fn:      decodeBytevector,
	},
}

// utf8Encoder makes a primitive whose optional bounds start at argument first.
func utf8Encoder(first int) native.Func {
	return func(c *native.Context, args native.Args) (value.Value, error) {
		runes, err := stringPart(args, first)
		if err != nil {
			return value.Void, err
		}
		return bytesFromData(c, []byte(string(runes)))
	}
}

func encodeLatin1(c *native.Context, args native.Args) (value.Value, error) {
	runes, err := stringPart(args, 2)
	if err != nil {
		return value.Void, err
	}
	if err := chargeText(c, len(runes), 1); err != nil {
		return value.Void, err
	}
	data, standIn := make([]byte, len(runes)), args.Or(1, value.False)
	for i, r := range runes {
		switch {
		case r <= unicode.MaxLatin1:
			data[i] = byte(r)
		case standIn.IsTrue():
			data[i] = byte(standIn.Fixnum())
		default:
			return value.Void, fault.Violation("string cannot be encoded in Latin-1").With("string", args[0])
		}
	}
	return (&value.Bytes{Data: data}).Value(), nil
}

func decodeUTF8(c *native.Context, args native.Args) (value.Value, error) {
	data, err := bytesPart(args, 2)
	if err != nil {
		return value.Void, err
	}
	if err := chargeText(c, len(data), value.CharSize); err != nil {
		return value.Void, err
	}
	runes, standIn := make([]rune, 0, utf8.RuneCount(data)), args.Or(1, value.False)
	for len(data) > 0 {
		r, size := utf8.DecodeRune(data)
		if r == utf8.RuneError && size == 1 {
			if !standIn.IsTrue() {
				return value.Void, fault.Violation("byte string is not a well-formed UTF-8 encoding").With("byte string", args[0])
			}
			r = standIn.Char()
		}
		runes, data = append(runes, r), data[size:]
	}
	return (&value.String{Runes: runes}).Value(), nil
}

func decodeBytevector(c *native.Context, args native.Args) (value.Value, error) {
	return decodeUTF8(c, append(native.Args{args[0], value.False}, args[1:]...))
}

func decodeLatin1(c *native.Context, args native.Args) (value.Value, error) {
	data, err := bytesPart(args, 2)
	if err != nil {
		return value.Void, err
	}
	if err := chargeText(c, len(data), value.CharSize); err != nil {
		return value.Void, err
	}
	return (&value.String{Runes: pattern.Widen(data)}).Value(), nil
}

func stringUTF8Length(c *native.Context, args native.Args) (value.Value, error) {
	runes, err := stringPart(args, 1)
	if err != nil {
		return value.Void, err
	}
	length := 0
	for _, r := range runes {
		length += utf8.RuneLen(r)
	}
	return value.Int(length), chargeScan(c, len(runes))
}

func bytesUTF8Length(c *native.Context, args native.Args) (value.Value, error) {
	data, err := bytesPart(args, 2)
	if err != nil {
		return value.Void, err
	}
	if err := chargeScan(c, len(data)); err != nil {
		return value.Void, err
	}
	if !args.Or(1, value.False).IsTrue() && !utf8.Valid(data) {
		return value.False, nil
	}
	return value.Int(utf8.RuneCount(data)), nil
}
