package similar

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/shido-scheme/shido/internal/base/source"
)

// A Work is one author's program.
type Work struct {
	Name string
	Sketch
}

// A Pair is two works that are alike.
type Pair struct {
	Names   [2]string
	Share   float64          // of what is distinctive in the smaller one
	Matches [][2]source.Span // the top-level forms that are alike, in the first one's order
	weight  float64
}

const (
	leastShare  = 0.6
	leastShapes = 20
	// Each work is weighed against only a few others, so that time grows with the class and not with its square.
	neighbours = 8 // among the holders of one shape
	candidates = 10
	partners   = 3
)

type comparison struct {
	works   []Work // with only their distinctive shapes
	totals  []float64
	holders map[uint64][]int
}

// Pairs lists the works that are alike, the most striking first. What the starter has, or
// most of the class, counts for nothing. Every work is also compared with the public one.
func Pairs(class []Work, starter Sketch, public Work) (pairs []Pair) {
	c := compare(append(slices.Clip(class), public), starter)
	listed := map[[2]int]bool{}
	for i := range class {
		found := 0
		for _, j := range append([]int{len(class)}, c.nearest(i)...) {
			key := [2]int{min(i, j), max(i, j)}
			if found == partners || listed[key] {
				continue
			}
			if pair, isAlike := c.pair(key[0], key[1]); isAlike {
				pairs, listed[key] = append(pairs, pair), true
				found++
			}
		}
	}
	slices.SortStableFunc(pairs, func(a, b Pair) int { return cmp.Compare(b.Share*b.weight, a.Share*a.weight) })
	return pairs
}

func compare(works []Work, starter Sketch) *comparison {
	c := &comparison{holders: map[uint64][]int{}}
	for i, work := range works {
		for _, s := range work.shapes {
			c.holders[s.hash] = append(c.holders[s.hash], i)
		}
	}
	for _, s := range starter.shapes {
		delete(c.holders, s.hash)
	}
	most := max(len(works)/2, 3) // two of a class of three are still a pair
	maps.DeleteFunc(c.holders, func(_ uint64, holders []int) bool { return len(holders) > most })
	c.works, c.totals = make([]Work, len(works)), make([]float64, len(works))
	for i, work := range works {
		work.shapes = slices.DeleteFunc(slices.Clone(work.shapes), func(s shape) bool { return c.holders[s.hash] == nil })
		for _, s := range work.shapes {
			c.totals[i] += c.rarity(s)
		}
		c.works[i] = work
	}
	return c
}

func (c *comparison) rarity(s shape) float64 {
	return math.Log1p(float64(len(c.works)) / float64(max(len(c.holders[s.hash]), 2)))
}

// nearest gives the works that seem to share most with one.
func (c *comparison) nearest(i int) []int {
	votes := map[int]float64{}
	for _, s := range c.works[i].shapes {
		holders, rarity := c.holders[s.hash], c.rarity(s)
		at, _ := slices.BinarySearch(holders, i)
		for n := 1; n < len(holders) && n <= neighbours; n++ {
			votes[holders[(at+n)%len(holders)]] += rarity
		}
	}
	nearest := slices.SortedFunc(maps.Keys(votes), func(a, b int) int { return cmp.Or(cmp.Compare(votes[b], votes[a]), a-b) })
	return nearest[:min(len(nearest), candidates)]
}

func (c *comparison) pair(i, j int) (pair Pair, isAlike bool) {
	a, b := c.works[i], c.works[j]
	shared, byForms := 0, map[[2]int]int{}
	for x, y := a.shapes, b.shapes; len(x) > 0 && len(y) > 0; {
		switch cmp.Compare(x[0].hash, y[0].hash) {
		case -1:
			x = x[1:]
		case 1:
			y = y[1:]
		default:
			shared++
			pair.weight += c.rarity(x[0])
			byForms[[2]int{x[0].form, y[0].form}]++
			x, y = x[1:], y[1:]
		}
	}
	if pair.Share = min(pair.weight/min(c.totals[i], c.totals[j]), 1); shared < leastShapes || pair.Share < leastShare {
		return pair, false
	}
	pair.Names = [2]string{a.Name, b.Name}
	mostFirst := func(p, q [2]int) int { return cmp.Or(p[0]-q[0], byForms[q]-byForms[p], p[1]-q[1]) }
	best := slices.CompactFunc(slices.SortedFunc(maps.Keys(byForms), mostFirst), func(p, q [2]int) bool { return p[0] == q[0] })
	for _, forms := range best {
		pair.Matches = append(pair.Matches, [2]source.Span{a.forms[forms[0]], b.forms[forms[1]]})
	}
	pair.Matches = slices.Compact(pair.Matches) // a struct is several forms with one place
	return pair, true
}
