package value

// Neighbouring pairs of a list can share one allocation, a pack. They then die
// together, so only the last of them may hold an object: the rest of a list must
// not keep the items before it alive.
const (
	smallPack = 16 // pairs
	largePack = 1000
)

// PackedList is ListWithTail, with pairs in packs where it can.
func PackedList(items []Value, tail Value) Value {
	for end := len(items); end > 0; {
		start := end - 1
		for start > 0 && end-start < smallPack && items[start-1].HasIdentityOnly() {
			start--
		}
		pack := newPack(end - start)
		for i := len(pack) - 1; i >= 0; i-- {
			pack[i] = Pair{items[start+i], tail}
			tail = Wrap(KindPair, &pack[i])
		}
		end = start
	}
	return tail
}

// AddPacked adds the items of a list that has so many, with pairs in packs where it can.
func (b *ListBuilder) AddPacked(list Value, length int) {
	for length > 0 {
		// Whoever keeps a pack alive needs all that follows it, so a long list can afford large ones.
		most := min(length, max(smallPack, length/8), largePack)
		size := 1
		for from := list.Pair(); size < most && from.Car.HasIdentityOnly(); from = from.Cdr.Pair() {
			size++
		}
		pack := newPack(size)
		for i := range size - 1 {
			pack[i].Car.Set(list.Pair().Car)
			pack[i].Cdr = Wrap(KindPair, &pack[i+1])
			list = list.Pair().Cdr
		}
		pack[size-1] = Pair{list.Pair().Car, Null}
		b.link(&pack[0], &pack[size-1])
		list, length = list.Pair().Cdr, length-size
	}
}

func newPack(size int) []Pair {
	// Go allocates an array of a known size faster than a slice.
	switch size {
	case 1:
		return new([1]Pair)[:]
	case 2:
		return new([2]Pair)[:]
	case 3:
		return new([3]Pair)[:]
	case 4:
		return new([4]Pair)[:]
	}
	return make([]Pair, size)
}
