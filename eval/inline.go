package eval

import (
	"sync"

	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
)

// An inlined is a library primitive whose common cases are instructions.
type inlined struct {
	name     string
	operands int // or many, for an operation that folds over two or more
	op       opcode
	shape    shape
	kind     value.Kind // that opIfTagged tests for
	fixnum   int64      // the second operand of add1, zero? and the like
	index    int        // in inlinedPrimitives
}

const many = -1

// A shape says how a primitive's operands and result fit its instruction.
// The zero shape is a direct fit.
type shape uint8

const (
	swapped    shape = 1 << iota // (> a b) is (< b a)
	negated                      // (odd? n) is (not (even? n))
	withFixnum                   // (zero? n) is (= n 0)
	chained                      // caddr is cddr, then car
)

// There is one bit for each in a primitiveSet, so there can be at most 64.
var inlinedPrimitives = [...]inlined{
	{name: "+", operands: many, op: opAdd},
	{name: "-", operands: many, op: opSubtract},
	{name: "*", operands: many, op: opMultiply},
	{name: "/", operands: 2, op: opDivide},
	{name: "quotient", operands: 2, op: opQuotient},
	{name: "remainder", operands: 2, op: opRemainder},
	{name: "modulo", operands: 2, op: opModulo},
	{name: "abs", operands: 1, op: opAbs},
	{name: "add1", operands: 1, op: opAdd, shape: withFixnum, fixnum: 1},
	{name: "sub1", operands: 1, op: opAdd, shape: withFixnum, fixnum: -1},

	{name: "=", operands: 2, op: opIfSame},
	{name: "<", operands: 2, op: opIfLess},
	{name: ">", operands: 2, op: opIfLess, shape: swapped},
	{name: "<=", operands: 2, op: opIfAtMost},
	{name: ">=", operands: 2, op: opIfAtMost, shape: swapped},
	{name: "zero?", operands: 1, op: opIfSame, shape: withFixnum},
	{name: "negative?", operands: 1, op: opIfLess, shape: withFixnum},
	{name: "positive?", operands: 1, op: opIfLess, shape: withFixnum | swapped},
	{name: "even?", operands: 1, op: opIfEven},
	{name: "odd?", operands: 1, op: opIfEven, shape: negated},

	{name: "not", operands: 1, op: opIfTrue, shape: negated},
	{name: "eq?", operands: 2, op: opIfEq},
	{name: "eqv?", operands: 2, op: opIfEqual},
	{name: "equal?", operands: 2, op: opIfEqual},
	{name: "char=?", operands: 2, op: opIfSameChar},
	{name: "null?", operands: 1, op: opIfNull},
	{name: "empty?", operands: 1, op: opIfNull},
	{name: "pair?", operands: 1, op: opIfTagged, kind: value.KindPair},
	{name: "cons?", operands: 1, op: opIfTagged, kind: value.KindPair},
	{name: "symbol?", operands: 1, op: opIfTagged, kind: value.KindSymbol},
	{name: "string?", operands: 1, op: opIfTagged, kind: value.KindString},
	{name: "vector?", operands: 1, op: opIfTagged, kind: value.KindVector},

	{name: "cons", operands: 2, op: opCons},
	{name: "car", operands: 1, op: opCar},
	{name: "cdr", operands: 1, op: opCdr},
	{name: "cadr", operands: 1, op: opCadr},
	{name: "cddr", operands: 1, op: opCddr},
	{name: "first", operands: 1, op: opFirst},
	{name: "rest", operands: 1, op: opRest},
	{name: "set-car!", operands: 2, op: opSetCar},
	{name: "set-cdr!", operands: 2, op: opSetCdr},
	{name: "caar", operands: 1, shape: chained},
	{name: "cdar", operands: 1, shape: chained},
	{name: "caadr", operands: 1, shape: chained},
	{name: "cadar", operands: 1, shape: chained},
	{name: "caddr", operands: 1, shape: chained},
	{name: "cdddr", operands: 1, shape: chained},
	{name: "cadddr", operands: 1, shape: chained},

	{name: "vector-length", operands: 1, op: opVectorLength},
	{name: "vector-ref", operands: 2, op: opVectorRef},
	{name: "vector-set!", operands: 3, op: opVectorSet},
	{name: "string-length", operands: 1, op: opStringLength},
	{name: "string-ref", operands: 2, op: opStringRef},

	{name: "%sequence-more?", operands: 2, op: opIfMore},
	{name: "%sequence-item", operands: 2, op: opItem},
	{name: "%sequence-next", operands: 1, op: opAdvance},

	{name: "call-with-current-continuation", operands: 1, op: opCapture},
	{name: "call/cc", operands: 1, op: opCapture},
	{name: "call-with-escape-continuation", operands: 1, op: opCapture},
	{name: "call/ec", operands: 1, op: opCapture},
}

// A primitiveSet is a set of inlined primitives.
type primitiveSet uint64

// redefinitions are the top-level names that must not be compiled as instructions.
type redefinitions struct {
	done primitiveSet
	// foreseen has those that some code may assign. They count from when that is
	// linked, since a call in progress cannot be compiled again.
	foreseen primitiveSet
}

func (r redefinitions) all() primitiveSet { return r.done | r.foreseen }

var primitivesByName = sync.OnceValue(func() map[string]*inlined {
	byName := make(map[string]*inlined, len(inlinedPrimitives))
	for i, primitive := range inlinedPrimitives {
		primitive.index = i
		byName[primitive.name] = &primitive
	}
	return byName
})

func primitiveNamed(name string) *inlined { return primitivesByName()[name] }

func (p *inlined) isTest() bool    { return p.op.isBranch() }
func (p *inlined) isPrivate() bool { return p.name[0] == '%' }
func (p *inlined) isCapture() bool { return p.op == opCapture }

// topLevelPrimitive gives the inlined primitive, if any, that defining a global would replace.
func topLevelPrimitive(global core.Global) primitiveSet {
	if p := primitiveNamed(global.Name.String()); p != nil && global.Space == core.TopLevel {
		return 1 << p.index
	}
	return 0
}

// primitiveIn gives the primitive that a call can be compiled as, or nil, and
// the top-level name that it takes for granted, if any.
func (l *lowerer) primitiveIn(call *core.Call) (*inlined, primitiveSet) {
	ref, ok := call.Procedure.(*core.GlobalRef)
	if !ok || call.Keywords != nil || ref.Global.Space != core.Library && ref.Global.Space != core.TopLevel {
		return nil, 0
	}
	p := primitiveNamed(ref.Global.Name.String())
	if p == nil || !p.fits(call) || p.isPrivate() && ref.Global.Space != core.Library || ref.Global.IsHidden() {
		return nil, 0
	}
	name := topLevelPrimitive(ref.Global)
	if l.redefined.done&name != 0 {
		return nil, 0
	}
	return p, name
}

func (p *inlined) fits(call *core.Call) bool {
	if p.isCapture() {
		return receiverOf(call) != nil
	}
	return len(call.Args) == p.operands || p.operands == many && len(call.Args) >= 2
}
