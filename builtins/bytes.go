package builtins

import (
	"bytes"
	"slices"

	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
)

var (
	bytesItemType = &native.Type{
		Contract: "byte?", Noun: "a whole number from 0 to 255",
		Test: func(v value.Value) bool { return v.IsFixnum() && v.Fixnum() >= 0 && v.Fixnum() <= 255 },
	}
	bytesItemListType = &native.Type{
		Contract: "(listof byte?)", Noun: "a list of whole numbers from 0 to 255",
		Test: func(v value.Value) bool { return isListOfType(v, bytesItemType) },
	}
	bytesListType = &native.Type{
		Contract: "(listof bytes?)", Noun: "a list of byte strings",
		Test: func(v value.Value) bool { return isListOfType(v, native.Bytes) },
	}
	mutableBytesType = &native.Type{
		Contract: "(and/c bytes? (not/c immutable?))",
		Noun:     "a byte string that can be changed (bytes-copy makes one from a literal)",
		Test:     func(v value.Value) bool { return v.Is(value.KindBytes) && !v.Bytes().Immutable },
	}
)

var bytesPrimitives = []native.Primitive{
	{
		Signature: "(bytes? v)",
		Help:      "Whether v is a byte string.",
		Example:   `(bytes? #"abc") => #t`,
		Fn:        dataTest(native.Bytes.Has),
	},
	{
		Signature: "(byte? v)",
		Help:      "Whether v is an exact integer from 0 to 255.",
		Example:   `(byte? 256) => #f`,
		Fn:        dataTest(bytesItemType.Has),
	},
	{
		Signature: "(bytes byte ...)", Types: native.Types{bytesItemType},
		Help:    "A new byte string of these bytes.",
		Example: `(bytes 104 105) => #"hi"`,
		Fn:      bytesOfItems,
	},
	{
		Signature: "(make-bytes length [byte])", Types: native.Types{native.Index, bytesItemType},
		Help:    "A new byte string that repeats byte, or 0.",
		Example: `(make-bytes 3 65) => #"AAA"`,
		Fn:      makeBytes,
	},
	{
		Signature: "(bytes-length bstr)", Types: native.Types{native.Bytes},
		Help:    "How many bytes bstr has.",
		Example: `(bytes-length #"abc") => 3`,
		Fn:      bytesLength,
	},
	{
		Signature: "(bytes-ref bstr index)", Types: native.Types{native.Bytes, native.Index},
		Help:    "The byte of bstr at index, counted from 0.",
		Example: `(bytes-ref #"abc" 0) => 97`,
		Fn:      bytesRef,
	},
	{
		Signature: "(bytes-set! bstr index byte)", Effects: native.Mutation, Types: native.Types{mutableBytesType, native.Index, bytesItemType},
		Help:    "Changes the byte of bstr at index.",
		Example: `(let ([b (bytes 97 98)]) (bytes-set! b 0 65) b) => #"Ab"`,
		Fn:      bytesSet,
	},
	{
		Signature: "(subbytes bstr start [end])", Types: native.Types{native.Bytes, native.Index, native.Index},
		Help:    "The bytes of bstr from start up to end.",
		Example: `(subbytes #"apple" 1 3) => #"pp"`,
		Fn:      subbytes,
	},
	{
		Signature: "(bytes-copy bstr)", Types: native.Types{native.Bytes},
		Help:    "A new byte string with the bytes of bstr.",
		Example: `(bytes-copy #"abc") => #"abc"`,
		Fn:      subbytes,
	},
	{
		Signature: "(bytes-copy! to at from [start] [end])", Effects: native.Mutation, Types: native.Types{mutableBytesType, native.Index, native.Bytes, native.Index, native.Index},
		Help:    "Copies bytes of from into to, starting at index at.",
		Example: `(let ([b (make-bytes 3 45)]) (bytes-copy! b 1 #"a") b) => #"-a-"`,
		Fn:      bytesCopyInto,
	},
	{
		Signature: "(bytes-fill! bstr byte [start] [end])", Effects: native.Mutation, Types: native.Types{mutableBytesType, bytesItemType, native.Index, native.Index},
		Help:    "Changes every byte of bstr to byte.",
		Example: `(let ([b (bytes 1 2)]) (bytes-fill! b 122) b) => #"zz"`,
		Fn:      bytesFill,
	},
	{
		Signature: "(bytes-append bstr ...)", Types: native.Types{native.Bytes},
		Help:    "A new byte string of the byte strings, one after another.",
		Example: `(bytes-append #"note" #"book") => #"notebook"`,
		Fn:      bytesAppend,
	},
	{
		Signature: "(bytes-join bstrs separator)", Types: native.Types{bytesListType, native.Bytes},
		Help:    "The byte strings of a list as one, with separator between them.",
		Example: `(bytes-join '(#"a" #"b") #", ") => #"a, b"`,
		Fn:      bytesJoin,
	},
	{
		Signature: "(bytes->list bstr)", Types: native.Types{native.Bytes},
		Help:    "A list of the bytes of bstr.",
		Example: `(bytes->list #"AB") => (65 66)`,
		Fn:      bytesToList,
	},
	{
		Signature: "(list->bytes lst)", Types: native.Types{bytesItemListType},
		Help:    "A new byte string of the bytes in a list.",
		Example: `(list->bytes '(65 66)) => #"AB"`,
		Fn:      listToBytes,
	},
	{
		Signature: "(bytes->immutable-bytes bstr)", Types: native.Types{native.Bytes},
		Help:    "A byte string like bstr that cannot be changed.",
		Example: `(immutable? (bytes->immutable-bytes (bytes 1))) => #t`,
		Fn:      bytesToImmutable,
	},
	{
		Signature: "(bytes=? bstr more ...)", Types: native.Types{native.Bytes, native.Bytes},
		Help:    "Whether the byte strings have the same bytes.",
		Example: `(bytes=? #"a" (bytes 97)) => #t`,
		Fn:      inTextOrder(textSame, compareBytes),
	},
	{
		Signature: "(bytes<? bstr more ...)", Types: native.Types{native.Bytes, native.Bytes},
		Help:    "Whether each byte string sorts before the next.",
		Example: `(bytes<? #"a" #"b") => #t`,
		Fn:      inTextOrder(textLess, compareBytes),
	},
	{
		Signature: "(bytes>? bstr more ...)", Types: native.Types{native.Bytes, native.Bytes},
		Help:    "Whether each byte string sorts after the next.",
		Example: `(bytes>? #"a" #"b") => #f`,
		Fn:      inTextOrder(textGreater, compareBytes),
	},
	{
		Signature: "(bytevector? v)",
		Help:      "R7RS's name for bytes?.",
		Example:   `(bytevector? (bytevector 1 2)) => #t`,
		Fn:        dataTest(native.Bytes.Has),
	},
	{
		Signature: "(bytevector byte ...)", Types: native.Types{bytesItemType},
		Help:    "R7RS's name for bytes.",
		Example: `(bytevector 104 105) => #"hi"`,
		Fn:      bytesOfItems,
	},
	{
		Signature: "(make-bytevector length [byte])", Types: native.Types{native.Index, bytesItemType},
		Help:    "R7RS's name for make-bytes.",
		Example: `(make-bytevector 2 65) => #"AA"`,
		Fn:      makeBytes,
	},
	{
		Signature: "(bytevector-length bstr)", Types: native.Types{native.Bytes},
		Help:    "R7RS's name for bytes-length.",
		Example: `(bytevector-length (bytevector 1 2)) => 2`,
		Fn:      bytesLength,
	},
	{
		Signature: "(bytevector-u8-ref bstr index)", Types: native.Types{native.Bytes, native.Index},
		Help:    "R7RS's name for bytes-ref.",
		Example: `(bytevector-u8-ref (bytevector 5 8) 1) => 8`,
		Fn:      bytesRef,
	},
	{
		Signature: "(bytevector-u8-set! bstr index byte)", Effects: native.Mutation, Types: native.Types{mutableBytesType, native.Index, bytesItemType},
		Help:    "R7RS's name for bytes-set!.",
		Example: `(let ([b (bytevector 0)]) (bytevector-u8-set! b 0 65) b) => #"A"`,
		Fn:      bytesSet,
	},
	{
		Signature: "(bytevector-copy bstr [start] [end])", Types: native.Types{native.Bytes, native.Index, native.Index},
		Help:    "A new byte string with the bytes of bstr from start up to end.",
		Example: `(bytevector-copy #"apple" 3) => #"le"`,
		Fn:      subbytes,
	},
	{
		Signature: "(bytevector-copy! to at from [start] [end])", Effects: native.Mutation, Types: native.Types{mutableBytesType, native.Index, native.Bytes, native.Index, native.Index},
		Help:    "R7RS's name for bytes-copy!.",
		Example: `(let ([b (bytevector 45 45)]) (bytevector-copy! b 1 #"a") b) => #"-a"`,
		Fn:      bytesCopyInto,
	},
	{
		Signature: "(bytevector-append bstr ...)", Types: native.Types{native.Bytes},
		Help:    "R7RS's name for bytes-append.",
		Example: `(bytevector-append #"a" #"b") => #"ab"`,
		Fn:      bytesAppend,
	},
}

func bytesOfItems(c *native.Context, args native.Args) (value.Value, error) {
	if err := chargeText(c, len(args), 1); err != nil {
		return value.Void, err
	}
	data := make([]byte, len(args))
	for i := range data {
		data[i] = byte(args.Int(i))
	}
	return (&value.Bytes{Data: data}).Value(), nil
}

func makeBytes(c *native.Context, args native.Args) (value.Value, error) {
	if err := chargeText(c, args.Int(0), 1); err != nil {
		return value.Void, err
	}
	fill := byte(args.Or(1, value.Fixnum(0)).Fixnum())
	return (&value.Bytes{Data: bytes.Repeat([]byte{fill}, args.Int(0))}).Value(), nil
}

func bytesLength(_ *native.Context, args native.Args) (value.Value, error) {
	return value.Int(len(args[0].Bytes().Data)), nil
}

func bytesRef(_ *native.Context, args native.Args) (value.Value, error) {
	data := args[0].Bytes().Data
	if args.Int(1) >= len(data) {
		return value.Void, textIndexError(args)
	}
	return bytesItem(data[args.Int(1)]), nil
}

func bytesItem(b byte) value.Value { return value.Fixnum(int64(b)) }

func bytesSet(_ *native.Context, args native.Args) (value.Value, error) {
	data := args[0].Bytes().Data
	if args.Int(1) >= len(data) {
		return value.Void, textIndexError(args)
	}
	data[args.Int(1)] = byte(args.Int(2))
	return value.Void, nil
}

// bytesPart gives the bytes of args[0] between the bounds at args[first].
func bytesPart(args native.Args, first int) ([]byte, error) {
	start, end, err := textBounds(args[0], args, first)
	return args[0].Bytes().Data[start:end], err
}

func subbytes(c *native.Context, args native.Args) (value.Value, error) {
	data, err := bytesPart(args, 1)
	if err != nil {
		return value.Void, err
	}
	return bytesFromData(c, data)
}

func bytesCopyInto(c *native.Context, args native.Args) (value.Value, error) {
	return copyText(c, args, args[0].Bytes().Data, args[2].Bytes().Data)
}

func bytesFill(c *native.Context, args native.Args) (value.Value, error) {
	return fillText(c, args, args[0].Bytes().Data, byte(args.Int(1)))
}

func bytesAppend(c *native.Context, args native.Args) (value.Value, error) {
	return joinBytes(c, args, nil)
}

func bytesJoin(c *native.Context, args native.Args) (value.Value, error) {
	return joinBytes(c, slices.Collect(args[0].Items()), args[1].Bytes().Data)
}

func joinBytes(c *native.Context, parts []value.Value, separator []byte) (value.Value, error) {
	length := len(separator) * max(len(parts)-1, 0)
	pieces := make([][]byte, len(parts))
	for i, part := range parts {
		pieces[i] = part.Bytes().Data
		length += len(pieces[i])
	}
	if err := chargeText(c, length, 1); err != nil {
		return value.Void, err
	}
	return (&value.Bytes{Data: bytes.Join(pieces, separator)}).Value(), c.Step(int64(len(parts)))
}

func bytesToList(c *native.Context, args native.Args) (value.Value, error) {
	return textToList(c, args[0].Bytes().Data, bytesItem)
}

func listToBytes(c *native.Context, args native.Args) (value.Value, error) {
	items := slices.Collect(args[0].Items())
	if err := c.Step(int64(len(items))); err != nil {
		return value.Void, err
	}
	return bytesOfItems(c, items)
}

func bytesToImmutable(c *native.Context, args native.Args) (value.Value, error) {
	if args[0].Bytes().Immutable {
		return args[0], nil
	}
	frozen, err := subbytes(c, args)
	if err == nil {
		frozen.Bytes().Immutable = true
	}
	return frozen, err
}

func compareBytes(c *native.Context, a, b value.Value) (int, error) {
	left, right := a.Bytes().Data, b.Bytes().Data
	return bytes.Compare(left, right), chargeScan(c, min(len(left), len(right)))
}
