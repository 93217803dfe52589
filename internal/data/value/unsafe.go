package value

import (
	"math"
	"unique"
	"unsafe" //nolint:depguard // this is the one file that may
)

// A Value is any Scheme value, in two words. Comparing with == is eq?.
//
//	fixnum   ptr is nil, and bits is the integer, which fits in 63 bits
//	float    ptr is &floatMark, and bits is the IEEE 754 pattern
//	others   bits is a tag that holds the Kind, and ptr is the object or &immediateMark
//
// A tag is too large for a fixnum, and as a float it is a NaN that arithmetic
// never makes. So one comparison of bits tells a pair from everything else.
// The zero Value is the integer 0.
type Value struct {
	ptr  unsafe.Pointer
	bits int64
}

var floatMark, immediateMark byte

// The values that there is only one of. Never assign to them.
var (
	Null  = Value{unsafe.Pointer(&immediateMark), nullTag}
	False = Value{unsafe.Pointer(&immediateMark), falseTag}
	True  = Value{unsafe.Pointer(&immediateMark), falseTag | 1}
	Void  = Value{unsafe.Pointer(&immediateMark), tagBase | int64(KindVoid)<<kindShift}
	EOF   = Value{unsafe.Pointer(&immediateMark), tagBase | int64(KindEOF)<<kindShift}
	// Absent stands for an argument that was left out, or a variable with no value yet.
	Absent = Value{unsafe.Pointer(&immediateMark), absentTag}
)

func immediate(bits int64) Value { return Value{unsafe.Pointer(&immediateMark), bits} }

// IsFixnum reports whether v is a small exact integer.
func (v Value) IsFixnum() bool { return v.ptr == nil }

// BothFixnums is a.IsFixnum() && b.IsFixnum(), in one test.
func BothFixnums(a, b Value) bool { return uintptr(a.ptr)|uintptr(b.ptr) == 0 }

// IsFloat reports whether v is an inexact real.
func (v Value) IsFloat() bool { return v.ptr == unsafe.Pointer(&floatMark) }

// FloatResult makes a float from the result of arithmetic on other Values'
// floats, which cannot be a NaN that looks like a tag. Elsewhere use Float.
func FloatResult(f float64) Value {
	return Value{unsafe.Pointer(&floatMark), int64(math.Float64bits(f))}
}

// FloatHere is Float for a Value in memory, which the processor can then read as a float.
func (v *Value) FloatHere() float64 { return *(*float64)(unsafe.Pointer(&v.bits)) }

// Set is *v = to. It writes the pointer only if that changes, since the garbage
// collector makes writing one cost more than comparing it.
func (v *Value) Set(to Value) {
	v.bits = to.bits
	if v.ptr != to.ptr {
		v.ptr = to.ptr
	}
}

// Wrap makes a Value of the given kind from a pointer. Only the package that
// owns a kind calls it.
func Wrap[T any](kind Kind, object *T) Value {
	return Value{unsafe.Pointer(object), tagBase | int64(kind)<<kindShift}
}

// Unwrap undoes Wrap. It does not check the kind.
func Unwrap[T any](v Value) *T { return (*T)(v.ptr) }

// Raw packs a pointer and a fixnum-sized integer into a slot that Scheme never
// sees, such as a return address. Unwrap and Fixnum take it apart.
func Raw[T any](pointer *T, n int64) Value { return Value{unsafe.Pointer(pointer), n} }

// Address identifies the object behind v, for tables keyed by identity. It is
// the same for all immediate values of a kind, and differs from run to run.
func (v Value) Address() uintptr { return uintptr(v.ptr) }

// Offset moves a pointer by some bytes within its array, with no bounds check.
// The machine's loop steps through registers and instructions with it.
func Offset[T any](p *T, bytes int32) *T { return (*T)(unsafe.Add(unsafe.Pointer(p), bytes)) }

// Back undoes Offset.
func Back[T any](p *T, bytes int32) *T { return (*T)(unsafe.Add(unsafe.Pointer(p), -int(bytes))) }

// Reaches reports whether there are so many bytes from one element of an array to a later one.
func Reaches[T any](from *T, bytes int32, to *T) bool {
	return uintptr(unsafe.Pointer(from))+uintptr(bytes) <= uintptr(unsafe.Pointer(to))
}

// Distance gives the bytes from one element of an array to another.
func Distance[T any](from, to *T) int {
	return int(uintptr(unsafe.Pointer(to)) - uintptr(unsafe.Pointer(from)))
}

// SizeOf gives the bytes in a T.
func SizeOf[T any]() int32 {
	var zero T
	return int32(unsafe.Sizeof(zero))
}

// Span gives the n Values that start at first, which must lie in one array.
func Span(first *Value, n int) []Value { return (*[1 << 26]Value)(unsafe.Pointer(first))[:n:n] }

// slots views a pair as its two fields.
func (p *Pair) slots() []Value { return (*[2]Value)(unsafe.Pointer(p))[:] }

func addressOf[T any](p *T) uintptr { return uintptr(unsafe.Pointer(p)) }

// intern gives the one pointer to name that the whole process uses, for as long
// as anything holds it. A unique.Handle is that pointer in a struct.
func intern(name symbolName) *symbolName {
	handle := unique.Make(name)
	return *(**symbolName)(unsafe.Pointer(&handle))
}
