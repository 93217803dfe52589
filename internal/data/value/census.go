package value

import (
	"math/big"
	"math/bits"
	"slices"
)

// A Census adds up the memory that some values keep alive. It counts each
// object once, and does not recurse on the depth of the data.
type Census struct {
	bytes    int64
	pending  [][]Value   // the top of a stack
	below    [][][]Value // the rest, in blocks, since one growing slice would leave copies that outweigh the data
	pages    map[uintptr]*page
	lastBase uintptr // neighbours usually share a page, which saves the look-up
	lastPage *page
}

// A page has a bit for each word of 32 KB of addresses.
type page [64]uint64

// Add counts some bytes, and later the values. It keeps the slice until Total.
func (c *Census) Add(bytes int, values ...Value) {
	c.bytes += int64(bytes)
	if len(values) == 0 {
		return
	}
	if len(c.pending) == 2*blockSize {
		c.below = append(c.below, slices.Clone(c.pending[:blockSize]))
		c.pending = append(c.pending[:0], c.pending[blockSize:]...)
	}
	c.pending = append(c.pending, values)
}

const blockSize = 1024

// hasPending reports whether there is more to walk, which it then has at the top.
func (c *Census) hasPending() bool {
	if last := len(c.below) - 1; len(c.pending) == 0 && last >= 0 {
		c.pending, c.below = append(c.pending, c.below[last]...), c.below[:last]
	}
	return len(c.pending) > 0
}

// FirstSight reports whether the census meets p for the first time. It serves
// objects that share parts, as the versions of an immutable table do.
func FirstSight[T any](c *Census, p *T) bool { return c.mark(addressOf(p)) }

// Total walks all that was added. It calls check now and then, and gives up on its error.
func (c *Census) Total(check func() error) (int64, error) {
	for visited := 1; c.hasPending(); visited++ {
		top := len(c.pending) - 1
		v := c.pending[top][0]
		if c.pending[top] = c.pending[top][1:]; len(c.pending[top]) == 0 {
			c.pending = c.pending[:top]
		}
		if kind := v.Kind(); kind >= KindSymbol && c.mark(v.Address()) {
			c.weigh(kind, v)
		}
		if visited%4096 == 0 {
			if err := check(); err != nil {
				return 0, err
			}
		}
	}
	return c.bytes, nil
}

func (c *Census) weigh(kind Kind, v Value) {
	const header = 32
	switch kind {
	case KindSymbol, KindKeyword:
		c.Add(8*header + len(v.Symbol().String())) // most of it is the runtime's, for interning
	case KindBigInt:
		c.Add(bigSize(v.BigInt()))
	case KindRatio:
		c.Add(bigSize(v.Ratio().Num()) + bigSize(v.Ratio().Denom()))
	case KindComplex:
		c.Add(PairSize, v.Complex().Real, v.Complex().Imaginary)
	case KindPair, KindMutablePair:
		c.Add(PairSize, v.Pair().slots()...)
	case KindString:
		c.Add(header + CharSize*cap(v.Str().Runes))
	case KindBytes:
		c.Add(header + cap(v.Bytes().Data))
	case KindVector, KindValues:
		c.Add(header+Size*cap(v.Vector().Items), v.Vector().Items...)
	case KindBox:
		c.Add(24, Span(&v.Box().Item, 1)...)
	case KindStruct:
		c.addOnce(Of(v.StructType()))
		c.Add(Size+Size*len(v.Fields()), v.Fields()...)
	case KindClosure:
		c.addOnce(v.code())
		c.Add(Size+Size*len(v.Fields()), v.Fields()...)
	default:
		v.Object().Weigh(c)
	}
}

// addOnce weighs an object that many others point to, without queueing it each time.
func (c *Census) addOnce(object Value) {
	if c.mark(object.Address()) {
		object.Object().Weigh(c)
	}
}

func bigSize(n *big.Int) int { return 32 + cap(n.Bits())*bits.UintSize/8 }

// mark sets an address's bit, and reports whether it was clear.
func (c *Census) mark(address uintptr) bool {
	if base := address >> 15; base != c.lastBase || c.lastPage == nil {
		if c.pages == nil {
			c.pages = map[uintptr]*page{}
		}
		if c.pages[base] == nil {
			c.pages[base] = new(page)
		}
		c.lastBase, c.lastPage = base, c.pages[base]
	}
	word, bit := &c.lastPage[address>>9%64], uint64(1)<<(address>>3%64)
	first := *word&bit == 0
	*word |= bit
	return first
}
