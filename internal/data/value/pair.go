package value

import "iter"

// A Pair is what cons makes, and also what mcons makes.
type Pair struct{ Car, Cdr Value }

// Cons makes a pair.
func Cons(car, cdr Value) Value { return Wrap(KindPair, &Pair{car, cdr}) }

// MutableCons makes one of Racket's mutable pairs, which are not pairs to pair?.
func MutableCons(car, cdr Value) Value { return Wrap(KindMutablePair, &Pair{car, cdr}) }

// IsPair reports whether v is a pair.
func (v Value) IsPair() bool { return v.Is(KindPair) }

// Pair gives the fields of a KindPair or a KindMutablePair.
func (v Value) Pair() *Pair { return Unwrap[Pair](v) }

// List makes a list.
func List(items ...Value) Value { return ListWithTail(items, Null) }

// ListWithTail conses the items on to tail.
func ListWithTail(items []Value, tail Value) Value {
	for i := len(items) - 1; i >= 0; i-- {
		tail = Cons(items[i], tail)
	}
	return tail
}

// Length counts the pairs of a list, and reports whether it is a proper one:
// neither dotted nor circular.
func (v Value) Length() (n int, proper bool) {
	// A circular list comes back to the mark, which moves on at each power of two.
	mark := v
	for v.IsPair() {
		v = v.Pair().Cdr
		if n++; v == mark {
			return n, false
		}
		if n&(n-1) == 0 {
			mark = v
		}
	}
	return n, v.IsNull()
}

// Items yields the items of a list, which must not be circular.
func (v Value) Items() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		for rest := v; rest.IsPair() && yield(rest.Pair().Car); {
			rest = rest.Pair().Cdr
		}
	}
}

// A ListBuilder makes a list from front to back. The zero ListBuilder is empty.
type ListBuilder struct{ first, last *Pair }

// Add puts an item at the end.
func (b *ListBuilder) Add(item Value) {
	pair := &Pair{item, Null}
	b.link(pair, pair)
}

// link puts a chain of pairs at the end.
func (b *ListBuilder) link(first, last *Pair) {
	if b.last == nil {
		b.first = first
	} else {
		b.last.Cdr = Wrap(KindPair, first)
	}
	b.last = last
}

// List gives the list.
func (b *ListBuilder) List() Value { return b.WithTail(Null) }

// WithTail gives the list, ending in tail.
func (b *ListBuilder) WithTail(tail Value) Value {
	if b.last == nil {
		return tail
	}
	b.last.Cdr = tail
	return Wrap(KindPair, b.first)
}
