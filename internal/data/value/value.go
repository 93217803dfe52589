// Package value defines Scheme's data.
package value

import (
	"math"
	"math/big"
)

// Kind says what a Value is.
type Kind uint8

// The kinds. Those that the machine need not know are all KindObject.
const (
	KindFixnum Kind = iota
	KindFloat
	KindNull
	KindBoolean
	KindVoid
	KindEOF
	KindAbsent
	KindChar
	KindRaw // a slot of the machine's; see Raw
	KindSymbol
	KindKeyword
	KindBigInt
	KindRatio
	KindComplex
	KindPair
	KindMutablePair
	KindString
	KindBytes
	KindVector
	KindBox
	KindStruct
	KindValues // the result of (values ...) with other than one value
	KindClosure
	KindPrimitive
	KindObject
)

// The sizes in bytes that the meter charges.
const (
	Size     = 16
	PairSize = 2 * Size
	CharSize = 4
)

const (
	kindShift = 32
	tagBase   = 0x7FFF << 48
	nullTag   = tagBase | int64(KindNull)<<kindShift
	falseTag  = tagBase | int64(KindBoolean)<<kindShift
	absentTag = tagBase | int64(KindAbsent)<<kindShift
	charTag   = tagBase | int64(KindChar)<<kindShift
)

// Kind says what v is.
func (v Value) Kind() Kind {
	switch {
	case v.bits >= tagBase:
		return Kind(v.bits >> kindShift)
	case v.IsFixnum():
		return KindFixnum
	case v.IsFloat():
		return KindFloat
	}
	return KindRaw
}

// Is reports whether v has the kind, which must be KindSymbol or a later one.
// It is a single comparison.
func (v Value) Is(kind Kind) bool { return v.bits == tagBase|int64(kind)<<kindShift }

// Tag gives what Value.Tag gives for the kind, which must be as for Is.
func (k Kind) Tag() int32 { return tagBase>>kindShift | int32(k) }

// Tag serves for Is where the kind is known only at run time.
func (v Value) Tag() int32 { return int32(v.bits >> kindShift) }

// IsNull reports whether v is the empty list.
func (v Value) IsNull() bool { return v.bits == nullTag }

// IsTrue reports whether v counts as true, as everything but #f does.
func (v Value) IsTrue() bool { return v.bits != falseTag }

// IsAbsent reports whether v is Absent.
func (v Value) IsAbsent() bool { return v.bits == absentTag }

// Bool makes #t or #f.
func Bool(b bool) Value {
	if b {
		return immediate(falseTag | 1)
	}
	return immediate(falseTag)
}

// Char makes a character.
func Char(r rune) Value { return immediate(charTag | int64(uint32(r))) }

// IsChar reports whether v is a character.
func (v Value) IsChar() bool { return v.bits>>kindShift == charTag>>kindShift }

// Char gives the code point of a character.
func (v Value) Char() rune { return rune(v.bits) }

// FitsFixnum reports whether n fits in 63 bits. The sum or difference of two
// fixnums never overflows an int64, so this is the only check that they need.
func FitsFixnum(n int64) bool { return n^(n<<1) >= 0 }

// Fixnum makes an exact integer from an n for which FitsFixnum holds.
func Fixnum(n int64) Value { return Value{bits: n} }

// Fixnum gives the integer in a fixnum.
func (v Value) Fixnum() int64 { return v.bits }

// SetFixnum changes a fixnum to another.
func (v *Value) SetFixnum(n int64) { v.bits = n }

// Int makes an exact integer.
func Int[N int | int32 | int64](n N) Value {
	if FitsFixnum(int64(n)) {
		return Fixnum(int64(n))
	}
	return Wrap(KindBigInt, big.NewInt(int64(n)))
}

// BigInt makes an exact integer, a fixnum if it fits. n must not change afterwards.
func BigInt(n *big.Int) Value {
	if n.IsInt64() && FitsFixnum(n.Int64()) {
		return Fixnum(n.Int64())
	}
	return Wrap(KindBigInt, n)
}

// BigInt gives the integer in a KindBigInt. Do not change it.
func (v Value) BigInt() *big.Int { return Unwrap[big.Int](v) }

// Ratio makes an exact rational, an integer if it is one. r must not change afterwards.
func Ratio(r *big.Rat) Value {
	if r.IsInt() {
		return BigInt(r.Num())
	}
	return Wrap(KindRatio, r)
}

// Ratio gives the fraction in a KindRatio. Do not change it.
func (v Value) Ratio() *big.Rat { return Unwrap[big.Rat](v) }

// Float makes an inexact real.
func Float(f float64) Value {
	if math.IsNaN(f) {
		f = math.NaN()
	}
	return FloatResult(f)
}

// Float gives the number in a float.
func (v Value) Float() float64 { return math.Float64frombits(uint64(v.bits)) }

// A Complex is a number whose imaginary part is not an exact zero.
type Complex struct{ Real, Imaginary Value }

// Value makes the Complex a Value.
func (c *Complex) Value() Value { return Wrap(KindComplex, c) }

// Complex gives the parts of a KindComplex.
func (v Value) Complex() *Complex { return Unwrap[Complex](v) }

// IsNumber reports whether v is a number of any kind.
func (v Value) IsNumber() bool {
	return v.IsFixnum() || v.IsFloat() || v.Is(KindBigInt) || v.Is(KindRatio) || v.Is(KindComplex)
}

// HasIdentityOnly reports whether equal? is eq? for v, in the commonest cases:
// a fixnum, a symbol, a character, a boolean or the empty list.
func (v Value) HasIdentityOnly() bool {
	return v.IsFixnum() || uint64(v.bits-tagBase) <= uint64(KindKeyword)<<kindShift
}
