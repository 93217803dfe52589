package eval

import (
	"slices"
	"weak"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
)

// A unit is Code as one machine has it.
type unit struct {
	code      *Code
	borrower  core.Space
	functions []*function // one for each prototype
	// data has the machine's own copy of each constant that a program could change.
	data     map[value.Value]value.Value
	closures []value.Value // of the functions that capture nothing, by prototype
}

// A function is a machine's own copy of a prototype. Its instructions point
// straight at the machine's cells.
type function struct {
	value.Header
	*prototype
	unit *unit
	code []instruction
}

func (f *function) entry() *instruction { return &f.code[0] }

func functionOf(entry *instruction) *function { return value.Unwrap[function](entry.k) }

// TypeName implements value.Object.
func (f *function) TypeName() string { return "procedure" }

// Name implements value.Procedure.
func (f *function) Name() string { return f.name.String() }

// Arities implements value.Procedure.
func (f *function) Arities() []value.Arity {
	arities := make([]value.Arity, len(f.clauses))
	for i, clause := range f.clauses {
		arities[i] = clause.arity
	}
	return arities
}

// Span implements printer.Placed.
func (f *function) Span() source.Span {
	if f.node == nil {
		return source.Span{}
	}
	return f.node.Place().Span
}

// Source implements inspect.Written.
func (f *function) Source() core.Node { return f.node }

// Captures implements inspect.Written.
func (f *function) Captures() (vars []*core.Var, boxed []bool) { return f.vars, f.boxed }

// HasState implements inspect.Written.
func (f *function) HasState() bool { return f.hasState }

// bytesPerInstruction covers the linked and the shared copy, and the site.
const bytesPerInstruction = 256

// Weigh implements value.Object. A function keeps its whole unit alive.
func (f *function) Weigh(c *value.Census) {
	if !value.FirstSight(c, f.unit) {
		return
	}
	core.Weigh(c, f.unit.code.node)
	for _, sibling := range f.unit.functions {
		c.Add(bytesPerInstruction * len(sibling.code))
		for i := range sibling.code {
			c.Add(0, value.Span(&sibling.code[i].k, 1)...)
		}
	}
}

// link gives a unit's functions their code, or new code if they have some.
func (m *Machine) link(u *unit) error {
	if watched := m.watches(u); u.code.assumes&m.redefined.all() != 0 || u.code.watched != watched {
		// Code that is in use must not be left with its old assumptions, so this cannot be cancelled.
		u.code, _ = compileWithout(u.code.node, m.redefined, watched, nil)
		if watched && len(u.code.prototypes) > 1 {
			m.watched = append(m.watched, weak.Make(u))
		}
	}
	if u.functions == nil {
		u.functions = make([]*function, len(u.code.prototypes))
		u.closures = make([]value.Value, len(u.functions))
		for i := range u.functions {
			u.functions[i] = &function{unit: u}
		}
	}
	size := 0
	for i, f := range u.functions {
		// A closure that still has the old code fails the quick test, and is brought up to date.
		if f.code != nil {
			f.entry().b, f.entry().c = -1, 0
		}
		f.prototype = u.code.prototypes[i]
		f.code = slices.Clone(f.instructions)
		f.entry().k = value.Of(f)
		size += len(f.code)
	}
	for _, f := range u.functions {
		for _, r := range f.references {
			in := &f.code[r.instruction]
			in.k = m.resolve(u, r, in.k)
		}
	}
	m.context.Allocated += int64(size) * bytesPerInstruction
	return m.context.Allocate(0)
}

func (m *Machine) resolve(u *unit, r reference, constant value.Value) value.Value {
	switch r.kind {
	case toGlobal:
		if r.global.Space == core.Borrower {
			r.global.Space = u.borrower
		}
		return value.Raw(m.cell(r.global), constant.Fixnum())
	case toFunction:
		return value.Of(u.functions[r.prototype])
	case toClosure:
		if !u.closures[r.prototype].Is(value.KindClosure) {
			u.closures[r.prototype] = value.NewClosure(u.functions[r.prototype].entry(), 0)
		}
		return u.closures[r.prototype]
	}
	if _, copied := u.data[constant]; !copied {
		if u.data == nil {
			u.data = map[value.Value]value.Value{}
		}
		u.data[constant] = m.copyDatum(constant)
	}
	return u.data[constant]
}

// watch remembers a unit that takes some primitives for granted.
func (m *Machine) watch(u *unit) {
	if len(m.assuming) == cap(m.assuming) {
		m.assuming = slices.DeleteFunc(m.assuming, func(p weak.Pointer[unit]) bool { return p.Value() == nil })
		m.assuming = slices.Grow(m.assuming, len(m.assuming))
	}
	m.assuming = append(m.assuming, weak.Make(u))
}

// distrust compiles again the procedures that have some primitives as instructions.
// Calls in progress finish as they were.
func (m *Machine) distrust(primitives primitiveSet) (err error) {
	for _, pointer := range m.assuming {
		if u := pointer.Value(); u != nil && u.code.assumes&primitives != 0 {
			if failed := m.link(u); failed != nil {
				err = failed
			}
		}
	}
	return err
}
