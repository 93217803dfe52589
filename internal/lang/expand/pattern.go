package expand

import (
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/table"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

type patternKind uint8

const (
	wildcardPattern patternKind = iota
	variablePattern
	literalPattern
	constantPattern
	sequencePattern // a list or a vector
)

// A sequencePattern is (before ... repeated <ellipsis> behind ... . tail).
type pattern struct {
	kind    patternKind
	written *syntax.Node
	slot    int // of a variable

	before, behind     []*pattern
	repeated, tail     *pattern
	firstSlot, endSlot int // the variables inside repeated
}

// A capture is what a pattern variable stands for: a node, or under an ellipsis
// a run of them, or a run of captures.
type capture struct {
	node   *syntax.Node
	run    []*syntax.Node
	nested []capture
}

func (c capture) length() int { return len(c.run) + len(c.nested) }

func (c capture) at(i int) capture {
	if c.nested != nil {
		return c.nested[i]
	}
	return capture{node: c.run[i]}
}

func (c *ruleCompiler) pattern(written *syntax.Node, depth int) (*pattern, error) {
	if err := c.descend(); err != nil {
		return nil, err
	}
	defer c.ascend()
	switch {
	case written.Kind != syntax.Atom:
		return c.sequencePattern(written, depth)
	case !written.IsIdentifier():
		return &pattern{kind: constantPattern, written: written}, nil
	case c.literals[written.Identity()]:
		return &pattern{kind: literalPattern, written: written}, nil
	case c.isEllipsis(written):
		return nil, source.Errorf(written.Span, "%s must follow the part of the pattern that it repeats", show(written))
	case written.Name() == "_":
		return &pattern{kind: wildcardPattern}, nil
	}
	if _, taken := c.variables[written.Identity()]; taken {
		return nil, source.Errorf(written.Span, "the variable %s is in this pattern twice", show(written))
	}
	return &pattern{kind: variablePattern, slot: c.addVariable(written, depth)}, nil
}

func (c *ruleCompiler) addVariable(name *syntax.Node, depth int) (slot int) {
	put(&c.variables, name.Identity(), patternVariable{c.slots, depth})
	c.names = append(c.names, name)
	c.slots++
	return c.slots - 1
}

func (c *ruleCompiler) sequencePattern(written *syntax.Node, depth int) (sequence *pattern, err error) {
	sequence = &pattern{kind: sequencePattern, written: written}
	for items := written.Items; len(items) > 0 && err == nil; items = items[1:] {
		if len(items) > 1 && c.isEllipsis(items[1]) {
			if sequence.repeated != nil {
				return nil, source.Errorf(items[1].Span, "a list in a pattern can have only one %s", show(items[1]))
			}
			sequence.firstSlot = c.slots
			sequence.repeated, err = c.pattern(items[0], depth+1)
			sequence.endSlot, items = c.slots, items[1:]
			continue
		}
		var part *pattern
		if part, err = c.pattern(items[0], depth); sequence.repeated == nil {
			sequence.before = append(sequence.before, part)
		} else {
			sequence.behind = append(sequence.behind, part)
		}
	}
	if written.Tail != nil && err == nil {
		sequence.tail, err = c.pattern(written.Tail, depth)
	}
	return sequence, err
}

// A matcher fits forms to the patterns of a macro that was defined at home.
type matcher struct {
	*expansion
	home     environment
	deferred *[]literalPair // if set, any identifier fits a literal, and is listed here
}

func (m matcher) match(p *pattern, form *syntax.Node, slots []capture) bool {
	if m.charge(2) != nil {
		return false
	}
	switch p.kind {
	case variablePattern:
		slots[p.slot] = capture{node: form}
	case literalPattern:
		if m.deferred != nil && form.IsIdentifier() {
			*m.deferred = append(*m.deferred, literalPair{form, p.written})
			return true
		}
		return form.IsIdentifier() && m.resolve(form).same(m.resolveIn(m.home, p.written.Identity()).binding)
	case constantPattern:
		if form.Kind != syntax.Atom {
			return false
		}
		equal, err := table.Equal(m.Options.Meter, p.written.Value, form.Value)
		if err != nil {
			m.stopped = err
		}
		return equal
	case sequencePattern:
		return m.matchSequence(p, form, slots)
	}
	return true
}

func (m matcher) matchSequence(p *pattern, form *syntax.Node, slots []capture) bool {
	if form.Kind != p.written.Kind {
		// (x ... . tail) fits what is no list at all, as a list of no items.
		if p.tail == nil {
			return false
		}
		form = &syntax.Node{Kind: syntax.List, Tail: form}
	}
	items := form.Items
	spare := len(items) - len(p.before) - len(p.behind)
	if spare < 0 || (p.tail == nil && (form.Tail != nil || (spare > 0 && p.repeated == nil))) {
		return false
	}
	if !m.matchEach(p.before, items, slots) {
		return false
	}
	matched := len(p.before)
	if p.repeated != nil {
		if !m.matchEach(p.behind, items[matched+spare:], slots) || !m.matchRepeated(p, items[matched:matched+spare], slots) {
			return false
		}
		matched = len(items)
	}
	return p.tail == nil || m.match(p.tail, after(form, matched), slots)
}

func (m matcher) matchEach(patterns []*pattern, forms []*syntax.Node, slots []capture) bool {
	for i, p := range patterns {
		if !m.match(p, forms[i], slots) {
			return false
		}
	}
	return true
}

func (m matcher) matchRepeated(p *pattern, forms []*syntax.Node, slots []capture) bool {
	if p.repeated.kind == variablePattern {
		slots[p.repeated.slot] = capture{run: forms}
		return true
	}
	inner, rounds := slots[p.firstSlot:p.endSlot], len(forms)
	if m.charge(4*len(inner)*(rounds+1)) != nil {
		return false
	}
	captured := make([]capture, len(inner)*rounds)
	for round, form := range forms {
		if !m.match(p.repeated, form, slots) {
			return false
		}
		for i := range inner {
			captured[i*rounds+round] = inner[i]
		}
	}
	for i := range inner {
		inner[i] = capture{nested: captured[i*rounds : (i+1)*rounds]}
	}
	return true
}
