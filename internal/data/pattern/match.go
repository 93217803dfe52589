package pattern

import (
	"errors"
	"io"
	"regexp"
	"sync"
	"time"

	"github.com/dlclark/regexp2/v2"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/data/fault"
)

// The limits on matching.
const (
	// A backtracking search cannot be interrupted, so it has bounds of its own.
	backtrackingTime  = time.Second
	backtrackingSlots = 1 << 20

	// The linear matcher writes out each {n,m}, and keeps a copy of every group for each part.
	maxLinearSize     = 50_000
	maxLinearCaptures = 1 << 20
)

// A Match has the start and the end of the whole match, and then of each
// group. Both are -1 for a group that took no part.
type Match []int

// engines are the matchers for one pattern, each built when it is first needed.
type engines struct {
	atStart  func() *regexp.Regexp // nil if the pattern is beyond the linear matcher
	afterOne func() *regexp.Regexp // the same, after one character of context
	general  func() (*regexp2.Regexp, error)
	nonEmpty func() (*regexp2.Regexp, error) // matches only where the search starts, and never nothing
}

func (r *Regexp) prepare() {
	r.engines = engines{
		atStart:  sync.OnceValue(func() *regexp.Regexp { return r.compileLinear("") }),
		afterOne: sync.OnceValue(func() *regexp.Regexp { return r.compileLinear("(?s:.)") }),
		general:  sync.OnceValues(func() (*regexp2.Regexp, error) { return r.compileBacktracking("", "") }),
		nonEmpty: sync.OnceValues(func() (*regexp2.Regexp, error) { return r.compileBacktracking(`\G`, `(?!\G)`) }),
	}
}

func (r *Regexp) compileLinear(prefix string) *regexp.Regexp {
	if r.needsBacktracking || r.size > maxLinearSize || r.size*r.groups > maxLinearCaptures {
		return nil
	}
	engine, err := regexp.Compile(prefix + "(?:" + r.linear + ")")
	if err != nil {
		return nil // Go allows no more than 1000 repeats
	}
	return engine
}

func (r *Regexp) compileBacktracking(prefix, suffix string) (*regexp2.Regexp, error) {
	engine, err := regexp2.Compile(prefix+"(?:"+r.backtracking+")"+suffix,
		regexp2.OptionMaxBacktrackingStackSize(backtrackingSlots))
	if err != nil {
		return nil, fault.New(fault.Unsupported, "this pattern is not supported").With("pattern", r.Source())
	}
	engine.MatchTimeout = backtrackingTime
	return engine, nil
}

// stepsPerChar is the charge for each character that a search passes.
func (r *Regexp) stepsPerChar() int64 {
	return int64(1 + min(r.size, maxLinearSize)*(1+r.groups/16)/16)
}

// Find gives the first match in text that starts at from or later, or nil.
// The text before from counts for ^, \b and look-behind.
func (r *Regexp) Find(m *meter.Meter, text []rune, from int) (Match, error) {
	build, context := r.atStart, 0
	if from > 0 && r.looksBehind {
		build, context = r.afterOne, 1
	}
	engine := build()
	if engine == nil {
		return r.backtrack(m, r.general, text, from)
	}
	input := meteredInput{text: text[from-context:], meter: m, cost: r.stepsPerChar()}
	match := engine.FindReaderSubmatchIndex(&input)
	if input.stopped != nil || match == nil {
		return nil, input.stopped
	}
	for i, position := range match {
		if position >= 0 {
			match[i] += from - context
		}
	}
	match[0] += context
	return match, nil
}

// Each visits the matches in text from left to right. After an empty match it
// looks for a longer one in the same place if retry is set, and then moves on.
func (r *Regexp) Each(m *meter.Meter, text []rune, retry bool, visit func(Match) error) error {
	retry = retry && (r.reluctant || r.needsBacktracking)
	for from := 0; from <= len(text); {
		match, err := r.Find(m, text, from)
		if match == nil {
			return err
		}
		if err := visit(match); err != nil {
			return err
		}
		if from = match[1]; from > match[0] {
			continue
		}
		var longer Match
		if retry {
			if longer, err = r.backtrack(m, r.nonEmpty, text, from); err != nil {
				return err
			}
		}
		if longer == nil {
			from++
			continue
		}
		if err := visit(longer); err != nil {
			return err
		}
		from = longer[1]
	}
	return nil
}

// A meteredInput charges for each character that the linear matcher reads, and
// ends early at a limit. Each character has size 1, so that positions are indexes.
type meteredInput struct {
	text    []rune
	meter   *meter.Meter
	cost    int64
	stopped error
}

func (in *meteredInput) ReadRune() (r rune, size int, err error) {
	if in.stopped = in.meter.Step(in.cost); in.stopped != nil || len(in.text) == 0 {
		return 0, 0, io.EOF
	}
	r, in.text = in.text[0], in.text[1:]
	return r, 1, nil
}

func (r *Regexp) backtrack(m *meter.Meter, build func() (*regexp2.Regexp, error), text []rune, from int) (Match, error) {
	engine, err := build()
	if err != nil {
		return nil, err
	}
	var found *regexp2.Match
	if stopped := m.Await(func() { found, err = engine.FindRunesMatchStartingAt(text, from) }); stopped != nil {
		return nil, stopped
	}
	switch {
	case errors.Is(err, regexp2.ErrBacktrackingStackLimit):
		return nil, meter.Stopf(meter.ErrMemory, "out of memory: a regular expression left too many choices open")
	case err != nil:
		return nil, meter.Stopf(meter.ErrSteps, "stopped a regular expression that searched for more than %v", backtrackingTime)
	}
	match, reached := Match(nil), len(text)
	if found != nil {
		match = groupPositions(found)
		reached = match[1]
	}
	if err := m.Step(int64(reached-from+1) * r.stepsPerChar()); err != nil {
		return nil, err
	}
	return match, nil
}

func groupPositions(found *regexp2.Match) (match Match) {
	for _, group := range found.Groups() {
		if len(group.Captures) == 0 {
			match = append(match, -1, -1)
		} else {
			match = append(match, group.RuneIndex, group.RuneIndex+group.RuneLength)
		}
	}
	return match
}
