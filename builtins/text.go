package builtins

import (
	"fmt"
	"slices"

	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
)

// This file holds what the string, byte string and regexp families share.

// textHeaderSize is the memory that a string or byte string takes when it is empty.
const textHeaderSize = 32

// chargeScan charges for looking at n characters or bytes.
func chargeScan(c *native.Context, n int) error { return c.Step(int64(n / 16)) }

// chargeText charges for a new string or byte string of n items.
func chargeText(c *native.Context, n int, itemSize int64) error {
	return c.AllocateWithHeader(textHeaderSize, int64(n), itemSize)
}

// stringFromRunes makes a mutable string with a copy of the characters.
func stringFromRunes(c *native.Context, runes []rune) (value.Value, error) {
	if err := chargeText(c, len(runes), value.CharSize); err != nil {
		return value.Void, err
	}
	copied := value.EmptyString(len(runes))
	copied.Runes = append(copied.Runes, runes...)
	return copied.Value(), nil
}

// stringFromText makes a mutable string from UTF-8.
func stringFromText(c *native.Context, text string) (value.Value, error) {
	if err := chargeText(c, len(text), value.CharSize); err != nil {
		return value.Void, err
	}
	return value.NewString(text), nil
}

// bytesFromData makes a mutable byte string with a copy of the data.
func bytesFromData(c *native.Context, data []byte) (value.Value, error) {
	if err := chargeText(c, len(data), 1); err != nil {
		return value.Void, err
	}
	return (&value.Bytes{Data: slices.Clone(data)}).Value(), nil
}

// textOf gives a string as UTF-8, and charges for reading it.
func textOf(c *native.Context, str value.Value) (string, error) {
	if err := chargeScan(c, len(str.Str().Runes)); err != nil {
		return "", err
	}
	return str.Text(), nil
}

// A textBuilder makes a string whose length is not known beforehand. After the
// first error from the meter it ignores what is added.
type textBuilder struct {
	c     *native.Context
	runes []rune
	err   error
}

func (b *textBuilder) add(runes ...rune) {
	if b.err == nil {
		b.err = b.c.Step(int64(1 + len(runes)/16))
	}
	if needed := len(b.runes) + len(runes); b.err == nil && needed > cap(b.runes) {
		b.grow(max(needed, 2*cap(b.runes)))
	}
	if b.err == nil {
		b.runes = append(b.runes, runes...)
	}
}

// grow is append's job, done here so that the meter sees the spare room too.
func (b *textBuilder) grow(capacity int) {
	if b.err = b.c.AllocateEach(int64(capacity-cap(b.runes)), value.CharSize); b.err == nil {
		b.runes = append(make([]rune, 0, capacity), b.runes...)
	}
}

func (b *textBuilder) result() (value.Value, error) {
	return (&value.String{Runes: b.runes}).Value(), b.err
}

// A textList makes a list of new strings or other items, and keeps the first error.
type textList struct {
	c     *native.Context
	items value.ListBuilder
	err   error
}

// add takes the results of the call that made an item, and gives the list's error.
func (l *textList) add(item value.Value, err error) error {
	if l.err == nil {
		l.err = err
	}
	if l.err == nil {
		l.err = l.c.Allocate(value.PairSize)
	}
	if l.err == nil {
		l.err = l.c.Step(1)
		l.items.Add(item)
	}
	return l.err
}

func (l *textList) result() (value.Value, error) { return l.items.List(), l.err }

// textToList makes a list with an item for each character or byte.
func textToList[T rune | byte](c *native.Context, text []T, item func(T) value.Value) (value.Value, error) {
	if err := c.AllocateEach(int64(len(text)), value.PairSize); err != nil {
		return value.Void, err
	}
	list := value.Null
	for i, unit := range slices.Backward(text) {
		if list = value.Cons(item(unit), list); i%4096 == 4095 {
			if err := c.Check(); err != nil {
				return value.Void, err
			}
		}
	}
	return list, nil
}

// textExtent gives the length of a string, byte string or vector, and what messages call it.
func textExtent(v value.Value) (length int, noun string) {
	switch v.Kind() {
	case value.KindBytes:
		return len(v.Bytes().Data), "byte string"
	case value.KindVector:
		return len(v.Vector().Items), "vector"
	default:
		return len(v.Str().Runes), "string"
	}
}

// textIndexError reports that args[1] is not an index of args[0].
func textIndexError(args native.Args) error {
	length, noun := textExtent(args[0])
	if length == 0 {
		return fault.Violation("index is out of range for empty %s", noun).
			With("index", args[1]).With(noun, args[0]).
			Plainly("this %s is empty, so it has no index %d", noun, args.Int(1))
	}
	return fault.Violation("index is out of range").
		With("index", args[1]).WithText("valid range", fmt.Sprintf("[0, %d]", length-1)).With(noun, args[0]).
		Plainly("this %s has indexes 0 to %d, so it has no index %d", noun, length-1, args.Int(1))
}

// textBounds reads the optional start and end, at args[first] and after it, of a part of text.
func textBounds(text value.Value, args native.Args, first int) (start, end int, err error) {
	length, noun := textExtent(text)
	start, end = 0, length
	if args.Has(first) {
		start = args.Int(first)
	}
	if args.Has(first+1) && args[first+1].IsTrue() {
		end = args.Int(first + 1)
	}
	var problem *fault.Error
	switch {
	case start > length:
		problem = fault.Violation("starting index is out of range").With("starting index", value.Int(start)).
			Plainly("this %s has length %d, so a part of it cannot start at %d", noun, length, start)
	case end > length:
		problem = fault.Violation("ending index is out of range").With("ending index", value.Int(end)).
			Plainly("this %s has length %d, so a part of it cannot end at %d", noun, length, end)
	case end < start:
		problem = fault.Violation("ending index is smaller than starting index").
			With("ending index", value.Int(end)).With("starting index", value.Int(start)).
			Plainly("a part of a %s cannot start at %d and end at %d", noun, start, end)
	default:
		return start, end, nil
	}
	return 0, 0, problem.WithText("valid range", fmt.Sprintf("[0, %d]", length)).With(noun, text)
}

// copyText is string-copy! and bytes-copy!, whose arguments are (to at from [start end]).
func copyText[T rune | byte](c *native.Context, args native.Args, to, from []T) (value.Value, error) {
	at, _, err := textBounds(args[0], args[:2], 1)
	if err != nil {
		return value.Void, err
	}
	start, end, err := textBounds(args[2], args, 3)
	if err != nil {
		return value.Void, err
	}
	if needed := at + end - start; needed > len(to) {
		_, noun := textExtent(args[0])
		return value.Void, fault.Violation("not enough room in target %s", noun).
			With("target length", value.Int(len(to))).With("needed length", value.Int(needed))
	}
	return value.Void, chargeScan(c, copy(to[at:], from[start:end]))
}

// fillText is string-fill! and bytes-fill!, whose arguments are (text item [start end]).
func fillText[T rune | byte](c *native.Context, args native.Args, text []T, item T) (value.Value, error) {
	start, end, err := textBounds(args[0], args, 2)
	if err != nil {
		return value.Void, err
	}
	for i := start; i < end; i++ {
		text[i] = item
	}
	return value.Void, chargeScan(c, end-start)
}

// A textOrder is the results of a comparison that a predicate such as string<=? accepts.
type textOrder uint8

const (
	textLess textOrder = 1 << iota
	textSame
	textGreater
)

// accepts takes -1, 0 or 1.
func (o textOrder) accepts(comparison int) bool { return o>>(comparison+1)&1 != 0 }

// inTextOrder makes a predicate that compares each argument with the next.
func inTextOrder(order textOrder, compare func(c *native.Context, a, b value.Value) (int, error)) native.Func {
	return func(c *native.Context, args native.Args) (value.Value, error) {
		for i := 1; i < len(args); i++ {
			comparison, err := compare(c, args[i-1], args[i])
			if err != nil || !order.accepts(comparison) {
				return value.False, err
			}
		}
		return value.True, nil
	}
}

// isListOfType reports whether v is a list whose items all have the type.
func isListOfType(v value.Value, t *native.Type) bool {
	if _, proper := v.Length(); !proper {
		return false
	}
	for item := range v.Items() {
		if !t.Has(item) {
			return false
		}
	}
	return true
}
