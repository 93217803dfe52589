package pattern

import (
	"errors"
	"fmt"
)

// group reads what follows an opening parenthesis.
func (t *translator) group(m mode) (shape, error) {
	if t.depth++; t.depth > maxNesting {
		return shape{}, errors.New("pattern is nested too deeply")
	}
	defer func() { t.depth-- }()

	switch {
	case len(t.rest) == 0:
		return shape{}, errors.New("missing closing parenthesis in pattern")
	case !t.accept("?"):
		return t.capture(m)
	case t.seesLookAround():
		return t.lookAround(m)
	case t.accept(">"):
		t.needsBacktracking = true
		return t.enclosed("(?>", m)
	case t.accept("("):
		return t.conditional(m)
	}
	m, err := t.modes(m)
	if err != nil {
		return shape{}, err
	}
	return t.enclosed("(?:", m)
}

// enclosed reads the inside of a group and its closing parenthesis.
func (t *translator) enclosed(opener string, m mode) (shape, error) {
	t.emit(opener)
	inside, _, err := t.alternatives(m)
	if err != nil {
		return inside, err
	}
	return inside, t.closeGroup()
}

func (t *translator) closeGroup() error {
	if !t.accept(")") {
		return errors.New("expected a closing `)`")
	}
	t.emit(")")
	return nil
}

func (t *translator) capture(m mode) (shape, error) {
	t.groups++
	group := t.groups
	// regexp2 forgets to capture the first plain group after (?(?=...), so each gets its number.
	t.emitEach("(", fmt.Sprintf("(?<%d>", group))
	inside, err := t.enclosed("", m)
	t.groupShapes[group] = inside
	return inside, err
}

// modes reads the "i-s:" of (?i-s:...).
func (t *translator) modes(m mode) (mode, error) {
	for first := true; !t.accept(":"); first = false {
		switch {
		case t.accept("i"):
			m.foldCase = true
		case t.accept("-i"):
			m.foldCase = false
		case t.accept("m"), t.accept("-s"):
			m.multiLine = true
		case t.accept("-m"), t.accept("s"):
			m.multiLine = false
		case first:
			return m, errors.New("expected `:`, `=`, `!`, `<=`, `<!`, `i`, `-i`, `m`, `-m`, `s`, or `-s` after `(?`")
		default:
			return m, errors.New("expected `:` or another mode after `(?` and a mode sequence;\n" +
				" a mode is `i`, `-i`, `m`, `-m`, `s`, or `-s`")
		}
	}
	return m, nil
}

func (t *translator) seesLookAround() bool {
	return t.sees("=") || t.sees("!") || t.sees("<=") || t.sees("<!")
}

func (t *translator) lookAround(m mode) (shape, error) {
	t.needsBacktracking = true
	opener := "(?"
	behind := t.accept("<")
	if behind {
		opener = "(?<"
	}
	inside, err := t.enclosed(opener+string(t.next()), m)
	if err == nil && behind && inside.unbounded {
		err = errors.New("lookbehind pattern does not match a bounded length")
	}
	return shape{size: inside.size}, err
}

// conditional reads (?(test)yes|no), from the test on.
func (t *translator) conditional(m mode) (shape, error) {
	t.needsBacktracking = true
	t.emit("(?")
	if err := t.condition(m); err != nil {
		return shape{}, err
	}
	inside, branches, err := t.alternatives(m)
	switch {
	case err != nil:
		return inside, err
	case branches > 2:
		return inside, errors.New("expected `)` to close `(?(...)...` after second branch")
	case branches == 1:
		inside.consumes = false
		t.emit("|")
	}
	return inside, t.closeGroup()
}

func (t *translator) condition(m mode) error {
	if group, found := t.number(); found {
		t.highestReference = max(t.highestReference, group)
		t.emit(fmt.Sprintf("(%d", group))
		return t.closeGroup()
	}
	if !t.accept("?") || !t.seesLookAround() {
		return errors.New("expected `(?=`, `(?!`, `(?<`, or digit after `(?(`")
	}
	_, err := t.lookAround(m)
	return err
}

func (t *translator) backReference(group int, m mode) shape {
	t.needsBacktracking = true
	t.highestReference = max(t.highestReference, group)
	if m.foldCase {
		t.emit(fmt.Sprintf(`(?i:\k<%d>)`, group))
	} else {
		t.emit(fmt.Sprintf(`\k<%d>`, group))
	}
	target, closed := t.groupShapes[group]
	return shape{size: 1, consumes: target.consumes || !closed, unbounded: true}
}
