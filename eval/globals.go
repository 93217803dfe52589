package eval

import (
	"iter"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/inspect"
)

// A cell holds one global variable of one machine.
type cell struct {
	value   value.Value // Absent until it is defined or loaded
	defined bool        // by the program, not the Loader
	global  core.Global
}

const cellSize = 160 // with its entry in the table

func (m *Machine) cell(global core.Global) *cell {
	c := m.cells[global]
	if c == nil {
		c = &cell{value: value.Absent, global: global}
		m.cells[global] = c
		m.context.Allocated += cellSize
	}
	return c
}

// Lookup gives a global's value, loading it if need be, or Absent.
func (m *Machine) Lookup(global core.Global) (value.Value, error) {
	if m.latest != nil && m.latest.global == global {
		return m.valueOf(m.latest)
	}
	if c := m.cells[global]; c != nil {
		m.latest = c
		return m.valueOf(c)
	}
	v, err := m.valueOf(m.cell(global))
	if err == nil && v.IsAbsent() {
		m.latest = nil
		delete(m.cells, global) // or asking for names that don't exist would fill the memory
	}
	return v, err
}

// Define gives a global a value.
func (m *Machine) Define(global core.Global, v value.Value) error { return m.assign(m.cell(global), v) }

// Defined yields the globals that a program has defined in a space, in no order.
func (m *Machine) Defined(space core.Space) iter.Seq2[value.Symbol, value.Value] {
	return func(yield func(value.Symbol, value.Value) bool) {
		for global, c := range m.cells {
			if global.Space == space && c.defined && !yield(global.Name, c.value) {
				return
			}
		}
	}
}

// Forget undefines a space's globals for code linked from now on, so that a module can run again.
func (m *Machine) Forget(space core.Space) {
	m.latest = nil
	for global := range m.cells {
		if global.Space == space {
			delete(m.cells, global)
		}
	}
}

func (m *Machine) valueOf(c *cell) (value.Value, error) {
	if !c.value.IsAbsent() {
		return c.value, nil
	}
	tracer := m.tracer
	m.tracer = nil
	defer func() { m.tracer = tracer }()
	err := m.context.Free(func() error {
		loaded, err := m.load(c.global)
		if err == nil {
			c.value, c.defined = loaded, false
		}
		return err
	})
	return c.value, err
}

// demand is valueOf for a global that the program needs now.
func (m *Machine) demand(c *cell) (value.Value, error) {
	v, err := m.valueOf(c)
	if err == nil && v.IsAbsent() {
		err = unbound(c.global)
	}
	return v, err
}

func unbound(global core.Global) *fault.Error {
	e := fault.New(fault.Variable, "undefined;\n cannot reference an identifier before its definition")
	e.Cause = &inspect.Unbound{Global: global}
	return e.By(global.Name.String())
}

func (m *Machine) assign(c *cell, v value.Value) error {
	c.value, c.defined = v, true
	if primitive := topLevelPrimitive(c.global); primitive&^m.redefined.done != 0 {
		m.redefined.done |= primitive
		return m.distrust(primitive)
	}
	return nil
}

// libraryValue gives a procedure that the library is known to have.
func (m *Machine) libraryValue(name string) (value.Value, error) {
	return m.demand(m.cell(core.Global{Space: core.Library, Name: value.Intern(name)}))
}

// fallback gives the primitive that an instruction stands for.
func (m *Machine) fallback(p *inlined) (*native.Procedure, error) {
	if m.fallbacks[p.index] == nil {
		v, err := m.libraryValue(p.name)
		if err != nil {
			return nil, err
		}
		if !v.Is(value.KindPrimitive) {
			return nil, meter.Stopf(nil, "internal error: %s is not a primitive", p.name)
		}
		m.fallbacks[p.index] = value.Unwrap[native.Procedure](v)
	}
	return m.fallbacks[p.index], nil
}
