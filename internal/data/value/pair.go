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
func (b *ListBuilder) Add(item Value) { b.link(&Pair{item, Null}) }

func (b *ListBuilder) link(pair *Pair) {
	if b.last == nil {
		b.first = pair
	} else {
		b.last.Cdr = Wrap(KindPair, pair)
	}
	b.last = pair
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

// MostPacked is how many pairs may share one allocation.
const MostPacked = 16

// AddPacked is Add for several items, with neighbouring pairs in one allocation
// where it can. Such pairs die together, so only the last of them may hold an
// object: the rest of a list must not keep the items before it alive.
func (b *ListBuilder) AddPacked(items []Value) {
	for len(items) > 0 {
		n := 1
		for n < min(len(items), MostPacked) && items[n-1].HasIdentityOnly() {
			n++
		}
		pairs := newPairs(n)
		for i := range pairs {
			pairs[i].Car = items[i]
			b.link(&pairs[i])
		}
		items = items[n:]
		b.last.Cdr = Null
	}
}

func newPairs(n int) []Pair {
	// Go allocates an array of a known size faster than a slice.
	switch n {
	case 1:
		return new([1]Pair)[:]
	case 2:
		return new([2]Pair)[:]
	}
	return make([]Pair, n)
}
