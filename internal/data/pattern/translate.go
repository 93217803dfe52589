package pattern

import (
	"errors"
	"fmt"
	"strings"
)

// The limits on a pattern.
const (
	MaxLength     = 100_000    // characters in its source
	maxNesting    = 250        // groups inside groups
	maxSize       = 10_000_000 // parts, with each {n,m} written out
	maxTranslated = 2 << 20    // bytes, with each class written out
	maxFolded     = 1_000_000  // letters whose other case must be looked up
)

var errTooLarge = errors.New("pattern is too large")

// A translation is a pattern in the two matchers' syntax. It spells out every
// class and mode, so that it relies on little but what they have in common.
type translation struct {
	shape
	linear, backtracking string
	groups               int
	needsBacktracking    bool
	looksBehind          bool // it can tell the start of the input from a later place
	reluctant            bool // somewhere it tries the empty string before a longer one
}

// A shape is what the translator knows about a part of a pattern.
type shape struct {
	size      int
	consumes  bool // it never matches the empty string
	unbounded bool // it matches text of any length
}

// A mode is set for a part of a pattern by (?i:...), (?m:...) or (?s:...).
type mode struct{ foldCase, multiLine bool }

// A translator reads a pattern from left to right, and writes as it reads.
type translator struct {
	translation
	rest      []rune
	px, bytes bool
	depth     int
	folded    int

	linearText, backtrackingText strings.Builder
	groupShapes                  map[int]shape
	highestReference             int
}

func translate(source []rune, px, bytes bool) (translation, error) {
	if len(source) > MaxLength {
		return translation{}, errTooLarge
	}
	t := translator{rest: source, px: px, bytes: bytes, groupShapes: map[int]shape{}}
	whole, _, err := t.alternatives(mode{})
	switch {
	case err != nil:
		return translation{}, err
	case len(t.rest) > 0:
		return translation{}, errors.New("unmatched `)` in pattern")
	case t.highestReference > t.groups:
		return translation{}, errors.New("backreference number is larger than the highest-numbered cluster")
	}
	t.shape, t.linear, t.backtracking = whole, t.linearText.String(), t.backtrackingText.String()
	return t.translation, nil
}

func (t *translator) emit(text string) { t.emitEach(text, text) }

func (t *translator) emitEach(linear, backtracking string) {
	t.linearText.WriteString(linear)
	t.backtrackingText.WriteString(backtracking)
}

// sees reports whether the rest of the pattern starts with an ASCII prefix.
func (t *translator) sees(prefix string) bool {
	return len(t.rest) >= len(prefix) && string(t.rest[:len(prefix)]) == prefix
}

func (t *translator) accept(prefix string) bool {
	found := t.sees(prefix)
	if found {
		t.rest = t.rest[len(prefix):]
	}
	return found
}

func (t *translator) next() rune {
	r := t.rest[0]
	t.rest = t.rest[1:]
	return r
}

// number reads digits, if there are any. A huge number comes out as just over maxSize.
func (t *translator) number() (n int, found bool) {
	for len(t.rest) > 0 && '0' <= t.rest[0] && t.rest[0] <= '9' {
		n, found = min(n*10+int(t.next()-'0'), maxSize+1), true
	}
	return n, found
}

// alternatives reads a|b|c, up to a closing parenthesis or the end.
func (t *translator) alternatives(m mode) (whole shape, branches int, err error) {
	whole.consumes = true
	for {
		branch, err := t.sequence(m)
		if err != nil {
			return whole, 0, err
		}
		branches++
		whole = shape{whole.size + branch.size + 1, whole.consumes && branch.consumes, whole.unbounded || branch.unbounded}
		if whole.size > maxSize {
			return whole, 0, errTooLarge
		}
		if !t.accept("|") {
			return whole, branches, nil
		}
		t.reluctant = t.reluctant || !branch.consumes
		t.emit("|")
	}
}

func (t *translator) sequence(m mode) (whole shape, err error) {
	for len(t.rest) > 0 && !t.sees("|") && !t.sees(")") {
		piece, err := t.piece(m)
		if err != nil {
			return whole, err
		}
		whole = shape{whole.size + piece.size, whole.consumes || piece.consumes, whole.unbounded || piece.unbounded}
		if whole.size > maxSize || t.backtrackingText.Len() > maxTranslated || t.folded > maxFolded {
			return whole, errTooLarge
		}
	}
	return whole, nil
}

func (t *translator) seesRepeat() bool {
	return t.sees("*") || t.sees("+") || t.sees("?") || t.px && t.sees("{")
}

// piece reads an atom and the repetition after it, if any.
func (t *translator) piece(m mode) (shape, error) {
	atom, err := t.atom(m)
	if err != nil || !t.seesRepeat() {
		return atom, err
	}
	optional := t.sees("?")
	least, most, err := t.repeatCounts()
	if err != nil {
		return atom, err
	}
	lazy := t.accept("?")
	switch {
	case t.sees("{") && t.px:
		return atom, errors.New("nested `{` in pattern")
	case t.seesRepeat():
		return atom, fmt.Errorf("nested `%c` in pattern", t.next())
	case !atom.consumes && !optional:
		return atom, errors.New("`*`, `+`, or `{...}` operand could be empty")
	case max(least, most) > maxSize/atom.size:
		return atom, errTooLarge
	}
	t.emitRepeat(least, most, lazy)
	return shape{
		size:      atom.size*max(least, most, 1) + 1,
		consumes:  atom.consumes && least > 0,
		unbounded: atom.unbounded || most == noMost,
	}, nil
}

const noMost = -1

func (t *translator) repeatCounts() (least, most int, err error) {
	switch t.next() {
	case '*':
		return 0, noMost, nil
	case '+':
		return 1, noMost, nil
	case '?':
		return 0, 1, nil
	}
	least, _ = t.number()
	most = least
	if t.accept(",") {
		var found bool
		if most, found = t.number(); !found {
			most = noMost
		}
	}
	if !t.accept("}") {
		return 0, 0, errors.New("expected digit, `,`, or `}' for repetition specification started with `{`")
	}
	return least, most, nil
}

func (t *translator) emitRepeat(least, most int, lazy bool) {
	switch {
	case most == noMost:
		t.emit(fmt.Sprintf("{%d,}", least))
	case most < least:
		t.emit(charSet{}.String())
		return
	default:
		t.emit(fmt.Sprintf("{%d,%d}", least, most))
	}
	if lazy {
		t.reluctant = true
		t.emit("?")
	}
}

func (t *translator) atom(m mode) (shape, error) {
	if t.seesRepeat() {
		return shape{}, fmt.Errorf("`%c` follows nothing in pattern", t.next())
	}
	switch r := t.next(); {
	case r == '(':
		return t.group(m)
	case r == '[':
		set, err := t.bracketed(m)
		return t.oneOf(set), err
	case r == '\\':
		return t.escape(m)
	case r == '.' && m.multiLine:
		return t.oneOf(single('\n').complement()), nil
	case r == '.':
		return t.oneOf(charSet{}.complement()), nil
	case r == '^' && m.multiLine:
		t.looksBehind = true
		return t.assertion(`(?m:^)`, `(?m:^)`), nil
	case r == '^':
		t.looksBehind = true
		return t.assertion(`\A`, `\A`), nil
	case r == '$' && m.multiLine:
		return t.assertion(`(?m:$)`, `(?m:$)`), nil
	case r == '$':
		return t.assertion(`\z`, `\z`), nil
	case t.px && (r == ']' || r == '}'):
		return shape{}, fmt.Errorf("unmatched `%c` in pattern", r)
	default:
		return t.oneOf(t.inMode(single(r), m)), nil
	}
}

func (t *translator) oneOf(set charSet) shape {
	t.emit(set.String())
	return shape{size: 1, consumes: true}
}

func (t *translator) assertion(linear, backtracking string) shape {
	t.emitEach("(?:"+linear+")", "(?:"+backtracking+")")
	return shape{size: 1}
}

// The backtracking matcher's own \b counts letters outside ASCII, and Racket's does not.
const (
	wordChar        = `[0-9A-Z_a-z]`
	wordBoundary    = `(?<=` + wordChar + `)(?!` + wordChar + `)|(?<!` + wordChar + `)(?=` + wordChar + `)`
	notWordBoundary = `(?!` + wordBoundary + `)`
)

// escape reads what follows a backslash.
func (t *translator) escape(m mode) (shape, error) {
	if len(t.rest) == 0 {
		return t.oneOf(single(0)), nil
	}
	if !t.px {
		return t.oneOf(single(t.next())), nil
	}
	if group, found := t.number(); found {
		return t.backReference(group, m), nil
	}
	r := t.next()
	if set, found := escapedClass(r); found {
		return t.oneOf(set), nil
	}
	switch {
	case r == 'b':
		t.looksBehind = true
		return t.assertion(`\b`, wordBoundary), nil
	case r == 'B':
		t.looksBehind = true
		return t.assertion(`\B`, notWordBoundary), nil
	case r == 'p' || r == 'P':
		set, err := t.property(r)
		return t.oneOf(set), err
	case isASCIILetter(r):
		return shape{}, errAlphabeticEscape
	}
	return t.oneOf(single(r)), nil
}
