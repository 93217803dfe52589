// Package eval lowers core forms to terms, compiles those to bytecode, and runs
// that on a register machine.
//
// It is a part of the interpreter, exported for reading. Programs that embed
// Scheme use package shido.
package eval

import (
	"cmp"
	"sync"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
)

// Code is one compiled top-level form. It never changes, so any number of
// machines can run it at once.
type Code struct {
	node       core.Node
	prototypes []*prototype // the form itself, then each procedure in it
	// assumes has the top-level names that were compiled as instructions, which
	// is right only while they are not redefined.
	assumes primitiveSet
	assigns primitiveSet // the top-level names of primitives that it has a set! of
	watched bool         // it tells the tracer of its local variables
}

// A prototype is the code of one lambda or case-lambda.
type prototype struct {
	name         value.Symbol
	node         core.Node
	instructions []instruction
	references   []reference
	clauses      []*clause
	analysed     sync.Once // see deadRegisters

	vars     []*core.Var // that a closure captures
	boxed    []bool      // for each of them
	hasState bool        // one of them is assigned
}

// A clause is one list of parameters, with its body.
type clause struct {
	prototype  *prototype   // nil for a frame of the machine's own
	lambda     *core.Lambda // nil for a top-level form
	arity      value.Arity
	body       int        // the index of its first instruction
	parameters []register // in the order of lambda.Params, then the rest parameter
	boxed      []bool     // for each of them
	frameSize  register
}

// A reference is an instruction whose k differs from machine to machine.
type reference struct {
	instruction int
	kind        referenceKind
	global      core.Global
	prototype   int
}

type referenceKind uint8

const (
	toGlobal   referenceKind = iota // the global's cell
	toFunction                      // the linked prototype
	toClosure                       // the one closure of a prototype that captures nothing
	toDatum                         // a copy of a constant that a program could change
)

// Compile compiles a top-level form.
func Compile(node core.Node) *Code {
	code, _ := compileWithout(node, redefinitions{}, false, nil) // only a meter makes it fail
	return code
}

// Compile is the function Compile, but stops if the run is cancelled or out of memory.
func (m *Machine) Compile(node core.Node) (*Code, error) {
	return compileWithout(node, redefinitions{}, false, &m.context.Meter)
}

// compileWithout compiles a form in which the given primitives may have been redefined.
func compileWithout(node core.Node, redefined redefinitions, watched bool, m *meter.Meter) (code *Code, err error) {
	defer func() {
		panicked := recover()
		if stop, ok := panicked.(cancellation); ok {
			code, err = nil, stop.err
		} else if panicked != nil {
			panic(panicked)
		}
	}()
	code = &Code{node: node, watched: watched}
	progress := &progress{meter: m}
	compileTopLevel(code, lowerTopLevel(code, redefined, progress), progress)
	return code, nil
}

// A cancellation unwinds the compiler, which has no other way to fail.
type cancellation struct{ err error }

// progress counts the compiler's work, for a meter that may be nil.
type progress struct {
	meter *meter.Meter
	ticks int
}

// tick is called for each node in each pass, and now and then looks at the run's context and memory.
func (p *progress) tick() {
	const nodesPerLook, bytesPerNode = 4096, 48
	if p.ticks++; p.ticks%nodesPerLook == 0 {
		if err := cmp.Or(p.meter.Check(), p.meter.Allocate(nodesPerLook*bytesPerNode)); err != nil {
			panic(cancellation{err})
		}
	}
}
