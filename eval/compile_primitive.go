package eval

import (
	"strings"

	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
)

// operands evaluates a primitive's arguments. Constants stay out of registers
// until an instruction needs them in one.
func (c *compiler) operands(terms []term) []operand {
	operands, last := make([]operand, len(terms)), lastEffect(terms)
	for i, t := range terms {
		if k, ok := t.(*literal); ok && !isMutable(k.value) {
			operands[i] = operand{node: k.node, constant: k.value}
		} else if isAssigned(t) && i < last { // a later argument may assign it
			operands[i] = operand{node: t.origin(), register: c.inTemporary(t)}
		} else {
			operands[i] = operand{node: t.origin(), register: c.operand(t)}
		}
	}
	return operands
}

func (o operand) isFixnum() bool { return o.register == 0 && o.constant.IsFixnum() }

// isAtom reports whether o is a constant for which equal? is eq?.
func (o operand) isAtom() bool {
	return o.register == 0 && o.constant.Kind() <= value.KindKeyword && !o.constant.IsFloat()
}

func (c *compiler) load(o operand) register {
	if o.register != 0 {
		return o.register
	}
	for _, hoisted := range c.constants {
		if hoisted.constant == o.constant {
			return hoisted.register
		}
	}
	r := c.temporary()
	c.constant(o.constant, r)
	return r
}

func (c *compiler) primitiveSite(p *inlined, node core.Node, operands []operand) *site {
	s := c.siteOf(node)
	s.primitive, s.operands = p, operands
	return s
}

// both gives the two operands of p's instruction.
func (p *inlined) both(operands []operand) (x, y operand) {
	x, y = operands[0], operand{constant: value.Fixnum(p.fixnum)}
	if p.shape&withFixnum == 0 {
		y = operands[1]
	}
	if p.shape&swapped != 0 {
		return y, x
	}
	return x, y
}

func (c *compiler) primitive(t *operation, to destination) {
	p, n := t.primitive, t.node
	if p.isTest() {
		c.choose(&choice{arms: []arm{{test: t, then: trueTerm}}, otherwise: falseTerm}, to)
		return
	}
	if p.op == opCons {
		c.noteAllocation(n)
	}
	operands := c.operands(t.operands)
	if p.op.stores() {
		in := instruction{op: p.op, a: c.load(operands[len(operands)-1]), b: c.load(operands[0])}
		if p.op == opVectorSet {
			in.c = c.load(operands[1])
		}
		in.site = c.primitiveSite(p, n, operands)
		c.emit(in)
		c.constant(value.Void, to)
		return
	}
	for len(operands) > 2 {
		partial := operand{register: c.temporary()}
		c.operation(p, n, []operand{operands[0], operands[1]}, partial.register)
		operands[1] = partial
		operands = operands[1:]
	}
	r := c.registerFor(to)
	c.operation(p, n, operands, r)
	c.deliver(r, to)
}

func (c *compiler) operation(p *inlined, n core.Node, operands []operand, to register) {
	in := instruction{op: p.op, a: to}
	switch {
	case p.shape == chained:
		c.selectors(p, n, operands, to)
		return
	case p.operands == 1 && p.shape != withFixnum:
		in.b = c.load(operands[0])
	default:
		switch x, y := p.both(operands); {
		case p.op == opAdd && y.isFixnum():
			in.op, in.b, in.k = opAddFixnum, c.load(x), y.constant
		case p.op == opAdd && x.isFixnum():
			in.op, in.b, in.k = opAddFixnum, c.load(y), x.constant
		case p.op == opSubtract && y.isFixnum() && value.FitsFixnum(-y.constant.Fixnum()):
			in.op, in.b, in.k = opAddFixnum, c.load(x), value.Fixnum(-y.constant.Fixnum())
		case p.op == opMultiply && y.register == 0:
			in.op, in.b, in.k = opMultiplyConstant, c.load(x), y.constant
		case p.op == opMultiply && x.register == 0:
			in.op, in.b, in.k = opMultiplyConstant, c.load(y), x.constant
		case (p.op == opModulo || p.op == opRemainder) && y.isFixnum() && y.constant.Fixnum() > 0:
			in.op, in.b, in.k = opModuloFixnum, c.load(x), y.constant
		default:
			in.b, in.c = c.load(x), c.load(y)
		}
	}
	in.site = c.primitiveSite(p, n, operands)
	c.emit(in)
}

// selectors follows the letters of a name such as caddr, from the right.
func (c *compiler) selectors(p *inlined, n core.Node, operands []operand, to register) {
	from, between := c.load(operands[0]), c.temporary()
	for path := p.name[1 : len(p.name)-1]; path != ""; from = between {
		step := path[len(path)-1:]
		if len(path) > 1 && strings.HasSuffix(path, "d") {
			step = path[len(path)-2:]
		}
		in := instruction{op: primitiveNamed("c" + step + "r").op, a: between, b: from, site: c.primitiveSite(p, n, operands)}
		if path = strings.TrimSuffix(path, step); path == "" {
			in.a = to
		}
		c.emit(in)
	}
}

// primitiveTest emits a jump that is taken if a primitive gives the truth.
func (c *compiler) primitiveTest(t *operation, truth bool, to *label) {
	p := t.primitive
	if p.op == opIfTrue {
		c.test(t.operands[0], !truth, to)
		return
	}
	operands := c.operands(t.operands)
	var in instruction
	if p.operands == 1 && p.shape&withFixnum == 0 {
		in = instruction{op: p.op, b: c.load(operands[0]), c: p.kind.Tag(), flag: p.shape&negated == 0}
	} else {
		x, y := p.both(operands)
		in = c.comparison(p.op, x, y)
	}
	in.flag = in.flag == truth
	in.site = c.primitiveSite(p, t.node, operands)
	in.site.jumpIf = truth
	c.emitJump(in, to)
}

// comparison gives a branch that is taken if x op y holds. Between fixnums,
// every order can be said with <.
func (c *compiler) comparison(op opcode, x, y operand) instruction {
	lessThan := func(o operand, bound int64, holds bool) instruction {
		return instruction{op: opIfLessFixnum, b: c.load(o), k: value.Fixnum(bound), flag: holds}
	}
	ordered := op == opIfLess || op == opIfAtMost
	if !ordered && x.register == 0 {
		x, y = y, x
	}
	switch {
	case op == opIfLess && y.isFixnum():
		return lessThan(x, y.constant.Fixnum(), true)
	case op == opIfAtMost && y.isFixnum():
		return lessThan(x, y.constant.Fixnum()+1, true)
	case op == opIfLess && x.isFixnum():
		return lessThan(y, x.constant.Fixnum()+1, false)
	case op == opIfAtMost && x.isFixnum():
		return lessThan(y, x.constant.Fixnum(), false)
	case op == opIfSame && y.isFixnum():
		return instruction{op: opIfSameFixnum, b: c.load(x), k: y.constant, flag: true}
	case (op == opIfEq || op == opIfEqual) && y.isAtom():
		return instruction{op: opIfEqConstant, b: c.load(x), k: y.constant, flag: true}
	}
	return instruction{op: op, b: c.load(x), c: c.load(y), flag: true}
}
