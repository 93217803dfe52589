package brackets

import (
	"math"

	"github.com/shido-scheme/shido/internal/read/token"
)

// An edit puts brackets in, or takes them out, at one mark.
type edit struct {
	action action
	at     int // the mark's index
	count  int
}

type action uint8

const (
	noEdit action = iota
	closeAfter
	openBefore
	remove
)

// effort bounds the marks that one search reads, over all the edits that it tries.
const effort = 2_000_000

// A repair is the edit that makes some marks look most like a program.
type repair struct {
	edit
	sureOfLine  bool // the indentation fits this edit, and each on another line looks worse
	sureOfPlace bool // every other edit looks much worse
}

// bestRepair tries each edit that evens out the count of brackets.
func bestRepair(marks []mark) (best repair, found bool) {
	const clearMargin = wrong
	type trial struct {
		edit
		cost int
	}
	r := reading{flat: isFlat(marks)}
	var trials []trial
	least := math.MaxInt / 2
	for _, candidate := range candidates(marks) {
		if r.read(marks, least+clearMargin, candidate); !r.balanced {
			continue
		}
		cost := r.cost() + rarity(marks, candidate)
		if trials = append(trials, trial{candidate, cost}); cost < least {
			best.edit, least = candidate, cost
			best.sureOfLine = !r.flat && r.worstLayout < contradictory
		}
	}
	best.sureOfPlace = best.sureOfLine
	for _, other := range trials {
		if other.edit != best.edit && other.cost < least+clearMargin {
			best.sureOfPlace = false
			best.sureOfLine = best.sureOfLine && (other.cost > least || marks[other.at].line == marks[best.at].line)
		}
	}
	return best, len(trials) > 0
}

// rarity weighs how seldom people make the mistake that an edit mends.
func rarity(marks []mark, e edit) int {
	quoted := e.at > 0 && marks[e.at-1].Kind == token.Prefix
	if e.action == closeAfter && marks[e.at].Kind == token.Open && !quoted && !endsLine(marks, e.at) {
		return odd // it would have been ()
	}
	if e.action == openBefore || e.action == remove && marks[e.at].Kind == token.Open {
		return 2 * unusual
	}
	return unless(endsLine(marks, e.at), unusual)
}

// candidates lists the edits to try. Of those that give the same text, it keeps the last.
func candidates(marks []mark) (edits []edit) {
	count := surplus(marks)
	from, to := searchWindow(marks)
	innermost := innermostOpeners(marks)
	for i := from; i < to; i++ {
		switch {
		case count > 0 && innermost[i] >= 0 && !closerFollows(marks, i, marks[innermost[i]].Closer()):
			edits = append(edits, edit{closeAfter, i, count})
		case count < 0 && isLastRun(marks, i, -count):
			edits = append(edits, edit{remove, i, -count})
		}
		switch {
		case count == 1 && marks[i].Kind == token.Open:
			edits = append(edits, edit{remove, i, 1})
		case count == -1:
			edits = append(edits, edit{openBefore, i, 1})
		}
	}
	return edits
}

// closerFollows reports whether a certain closing bracket comes right after marks[i],
// which makes it all one whether another goes before or after it.
func closerFollows(marks []mark, i int, bracket byte) bool {
	return i+1 < len(marks) && marks[i+1].Kind == token.Close && !marks[i+1].startsLine && marks[i+1].Bracket() == bracket
}

// isLastRun reports whether count closing brackets start at marks[i], with no other like them next.
func isLastRun(marks []mark, i, count int) bool {
	for j := i; j < i+count; j++ {
		if j == len(marks) || marks[j].Kind != token.Close {
			return false
		}
	}
	return !closerFollows(marks, i+count-1, marks[i].Bracket())
}

// searchWindow gives the marks at which edits are worth trying: all of them,
// or in a huge form those just before the indentation first goes wrong.
func searchWindow(marks []mark) (from, to int) {
	size := effort / len(marks) / 2
	if size >= len(marks) {
		return 0, len(marks)
	}
	var r reading
	r.read(marks, math.MaxInt)
	to = r.index + 1
	if len(r.strained) > 0 {
		to = r.strained[0] + 1
	}
	return max(0, to-size), to
}

// moves lists the ways to move one closing bracket from the line before a
// strained one to a later place, or from a later place to that line.
func moves(marks []mark, strained []int) (pairs [][]edit) {
	for _, next := range strained {
		for early := next - 1; early >= 0 && marks[early].line == marks[next-1].line; early-- {
			for late := next; late < len(marks); late++ {
				if isLastRun(marks, early, 1) && (late+1 == len(marks) || marks[late+1].startsLine) {
					pairs = append(pairs, []edit{{remove, early, 1}, {closeAfter, late, 1}})
				}
				if !closerFollows(marks, early, ')') && isLastRun(marks, late, 1) && endsLine(marks, late) {
					pairs = append(pairs, []edit{{closeAfter, early, 1}, {remove, late, 1}})
				}
				if len(pairs)*len(marks) > effort {
					return pairs
				}
			}
		}
	}
	return pairs
}
