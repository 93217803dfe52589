package why

import (
	"cmp"
	"iter"
	"slices"
)

// mostClaims is how many calls one question may hold.
const mostClaims = 12

// search narrows the focus by the judges that need no person, and then chooses a question.
func (q *Inquiry) search() error {
	for q.stopped == nil {
		found := q.deepestWrongTurn()
		if found == nil {
			found = q.firstWrong()
		}
		if found == nil {
			break
		}
		q.focusOn(found)
	}
	for q.asked = q.choose(); slices.ContainsFunc(q.asked, q.isUnfit); {
		q.asked = q.choose()
	}
	return q.stopped
}

// focusOn turns to a call, and adds what else its result depends on.
func (q *Inquiry) focusOn(c *call) {
	q.focus = c
	if c != q.top {
		q.trail = append(q.trail, c)
	}
	if c.err == nil && q.scan(c.result).hasCode {
		c.calls = append(c.calls, c.of.deferred...)
	}
	q.addConstants(c)
}

func (q *Inquiry) addConstants(c *call) {
	for _, d := range c.of.mentions {
		// What the expression is given to work on is the user's choice, unless a function made it.
		if !d.isFunction() && (c != q.top || d.builders() != nil) {
			d.constant = cmp.Or(d.constant, &call{of: d, outcome: outcome{result: d.value}})
			c.calls = append(c.calls, d.constant)
		}
	}
}

// suspects gives each call under the focus that is not known to be right or wrong, callers
// first, with its depth among them. What is cleared on the way is not gone into.
func (q *Inquiry) suspects() iter.Seq2[*call, int] {
	type step struct {
		*call
		depth int
	}
	return func(yield func(*call, int) bool) {
		q.walks++
		for stack := []step{{q.focus, 0}}; len(stack) > 0; {
			s := stack[len(stack)-1]
			if stack = stack[:len(stack)-1]; s.walk == q.walks || s.verdict == wrong && s.call != q.focus {
				continue
			}
			if s.walk = q.walks; s.call != q.focus && s.verdict != right {
				if !yield(s.call, s.depth) {
					return
				}
				s.depth++
			}
			for _, inner := range slices.Backward(s.calls) {
				stack = append(stack, step{inner, s.depth})
			}
		}
	}
}

func (q *Inquiry) firstWrong() *call {
	for c := range q.suspects() {
		if q.judge(c) == wrong {
			return c
		}
	}
	return nil
}

// deepestWrongTurn halves its way down a long recursion of the focus's function. It may give nil.
func (q *Inquiry) deepestWrongTurn() (found *call) {
	var turns []*call
	for c := q.focus; len(c.calls) > 0; {
		next := slices.MaxFunc(c.calls, func(a, b *call) int { return cmp.Compare(a.size, b.size) })
		if next.verdict != unjudged || next.parent != c {
			break
		}
		if c = next; c.of == q.focus.of {
			turns = append(turns, c)
		}
	}
	// The record of a runaway ends midway through a turn. One turn well before that stands for all.
	const manyTurns = 8
	if early := len(turns) / 4; q.focus.isEndless() && len(turns) >= manyTurns && q.judge(turns[early]) == wrong {
		next := turns[early+1]
		next.parent.calls = slices.DeleteFunc(next.parent.calls, func(c *call) bool { return c == next })
		next.parent.missed = append(next.parent.missed, next.of)
		return turns[early]
	}
	for len(turns) > 0 {
		if middle := len(turns) / 2; q.judge(turns[middle]) == wrong {
			found, turns = turns[middle], turns[middle+1:]
		} else {
			turns = turns[:middle]
		}
	}
	return found
}

// clear takes a right call out of suspicion, with the calls that it made. If it was given
// procedures, it is right only for what they gave, so the calls made through them stay.
func (q *Inquiry) clear(c *call) {
	pending := c.calls
	c.verdict, c.calls = right, nil
	if len(pending) == 0 || !q.scan(c.args...).hasCode {
		return
	}
	for len(pending) > 0 {
		inner := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; inner.isLent {
			c.calls = append(c.calls, inner)
		} else if inner.lambda != nil && inner.verdict != wrong {
			pending = append(pending, inner.calls...)
		}
	}
	slices.Reverse(c.calls)
}

// A candidate is a call that could be asked about.
type candidate struct {
	*call
	depth  int
	weight int // how many candidates a yes would clear
	inner  []*candidate
}

// choose gives the call that comes nearest to halving the suspects. Where they
// stand side by side, so that no one call does, it gives several.
func (q *Inquiry) choose() (chosen []*call) {
	top := q.candidates()
	total, around := top.weight, top
	for len(around.inner) > 0 {
		slices.SortStableFunc(around.inner, func(a, b *candidate) int { return cmp.Compare(b.weight, a.weight) })
		if 2*around.inner[0].weight <= total {
			break
		}
		around = around.inner[0]
	}
	weight := 0
	for _, c := range around.inner {
		if 3*weight >= total && (c.weight > 1 || len(chosen) == 1 && weight > 1) || len(chosen) == mostClaims {
			break
		}
		if weight += c.weight; !q.isAmong(c.call, chosen) {
			chosen = append(chosen, c.call)
		}
	}
	if around != top && total-around.weight > min(weight, total-weight) || around != top && chosen == nil {
		return []*call{around.call}
	}
	return chosen
}

// candidates gives the tree of the suspects that can be asked about.
func (q *Inquiry) candidates() *candidate {
	path := []*candidate{{depth: -1}}
	leave := func(depth int) {
		for last := len(path) - 1; path[last].depth >= depth; last-- {
			path[last-1].weight += path[last].weight
			path = path[:last]
		}
	}
	for c, depth := range q.suspects() {
		q.work++
		if leave(depth); c.doubt == noJudge && !q.isSpent() {
			next := &candidate{call: c, depth: depth, weight: 1}
			path[len(path)-1].inner = append(path[len(path)-1].inner, next)
			path = append(path, next)
		}
	}
	leave(0)
	return path[0]
}

// isUnfit reports whether a call turns out to be one that a person can't judge.
func (q *Inquiry) isUnfit(c *call) bool {
	switch {
	case !q.confirm(c):
	case c.err == nil && q.scan(c.result).hasCode && len(q.uses[c.result]) == 0:
		c.doubt = givesCode
	default:
		return false
	}
	return true
}

// isAmong reports whether a call is one of some others, or repeats one.
func (q *Inquiry) isAmong(c *call, others []*call) bool {
	return slices.ContainsFunc(others, func(other *call) bool {
		return other == c || other.of == c.of && slices.EqualFunc(other.args, c.args, q.areEqual)
	})
}
