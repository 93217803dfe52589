package value

import "unicode/utf8"

// A String holds characters, not bytes, so that string-ref takes constant time.
type String struct {
	Runes     []rune
	Immutable bool
}

// NewString makes a mutable string.
func NewString(text string) Value {
	s := EmptyString(utf8.RuneCountInString(text))
	runes := s.Runes
	for _, r := range text {
		runes = append(runes, r)
	}
	s.Runes = runes
	return s.Value()
}

// EmptyString makes a mutable string with room to append some characters. A
// short one holds them itself, and takes one allocation instead of two.
func EmptyString(room int) *String {
	type short struct {
		String
		runes [12]rune
	}
	if room > len(short{}.runes) {
		return &String{Runes: make([]rune, 0, room)}
	}
	s := new(short)
	s.Runes = s.runes[:0:room]
	return &s.String
}

// ImmutableString makes a string such as a literal.
func ImmutableString(text string) Value { return (&String{[]rune(text), true}).Value() }

// Value makes the String a Value.
func (s *String) Value() Value { return Wrap(KindString, s) }

// Str gives the characters of a KindString.
func (v Value) Str() *String { return Unwrap[String](v) }

// Text gives a KindString as a Go string.
func (v Value) Text() string {
	// Most strings are short and ASCII, and need no encoder.
	var ascii [64]byte
	runes := v.Str().Runes
	for i, r := range runes {
		if i == len(ascii) || r >= utf8.RuneSelf {
			return string(runes)
		}
		ascii[i] = byte(r)
	}
	return string(ascii[:len(runes)])
}

// Bytes is Racket's byte string, and R7RS's bytevector.
type Bytes struct {
	Data      []byte
	Immutable bool
}

// Value makes the Bytes a Value.
func (b *Bytes) Value() Value { return Wrap(KindBytes, b) }

// Bytes gives the contents of a KindBytes.
func (v Value) Bytes() *Bytes { return Unwrap[Bytes](v) }

// A Vector is a fixed number of slots.
type Vector struct {
	Items     []Value
	Immutable bool
}

// NewVector makes a mutable vector that keeps the slice.
func NewVector(items []Value) Value { return (&Vector{Items: items}).Value() }

// Value makes the Vector a Value.
func (v *Vector) Value() Value { return Wrap(KindVector, v) }

// Vector gives the slots of a KindVector or a KindValues.
func (v Value) Vector() *Vector { return Unwrap[Vector](v) }

// Values packs the results of one expression. A single result stands for itself.
func Values(results ...Value) Value {
	if len(results) == 1 {
		return results[0]
	}
	return Wrap(KindValues, &Vector{Items: append([]Value(nil), results...)})
}

// Results undoes Values.
func (v Value) Results() []Value {
	if v.Is(KindValues) {
		return v.Vector().Items
	}
	return []Value{v}
}

// A Box is one slot.
type Box struct {
	Item      Value
	Immutable bool
}

// NewBox makes a mutable box.
func NewBox(item Value) Value { return (&Box{Item: item}).Value() }

// Value makes the Box a Value.
func (b *Box) Value() Value { return Wrap(KindBox, b) }

// Box gives the slot of a KindBox.
func (v Value) Box() *Box { return Unwrap[Box](v) }

// Slots gives the values inside a pair, mutable pair, vector, box or struct,
// without copying them. For any other value it gives nil.
func (v Value) Slots() []Value {
	switch v.Kind() {
	case KindPair, KindMutablePair:
		return v.Pair().slots()
	case KindVector:
		return v.Vector().Items
	case KindBox:
		return Span(&v.Box().Item, 1)
	case KindStruct:
		return v.Fields()
	default:
		return nil
	}
}
