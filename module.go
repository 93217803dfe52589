package shido

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/lang/expand"
)

// A Module is a program that an interpreter has loaded. Go sees what it provides.
type Module struct {
	in        *Interpreter
	name      string
	code      *expand.Module
	variables map[string]expand.Offer
}

// Load runs a program that has a #lang line. Unlike Run, it leaves Eval, Call
// and Lookup as they were, so an interpreter can hold many modules. One that has
// the name of an earlier one takes its place, and the earlier Module then gives
// errors, even if the new one fails as it runs. The error is an [*Error].
func (in *Interpreter) Load(ctx context.Context, program *Program) (*Module, error) {
	var code *expand.Module
	err := in.do(ctx, func() (err error) {
		code, err = in.session.RunAside((*engine.Program)(program))
		return err
	})
	if err != nil {
		return nil, err
	}
	return &Module{in, (*engine.Program)(program).Name(), code, code.Offers()}, nil
}

// Call calls a procedure that the module provides, under its contract if it
// has one. The error is an [*Error].
func (m *Module) Call(ctx context.Context, name string, args ...any) (Value, error) {
	return m.in.run(ctx, func() (value.Value, error) {
		procedure, err := m.demand(name)
		if err != nil {
			return value.Void, err
		}
		return m.in.apply(procedure, name, args)
	})
}

// Lookup gives the value of a variable that the module provides.
// If another goroutine is using the interpreter, it waits.
func (m *Module) Lookup(name string) (v Value, found bool) {
	return m.in.lookup(func() (value.Value, error) { return m.demand(name) })
}

func (m *Module) demand(name string) (value.Value, error) {
	offer, found := m.variables[name]
	switch {
	case !m.in.session.HasRun(m.code):
		return value.Void, fmt.Errorf("another module named %s has been loaded since this one", m.name)
	case !found:
		return value.Void, fmt.Errorf("%s provides no variable named %s", m.name, name)
	}
	return m.in.session.ValueOf(offer)
}

// DefineLibrary offers Go values and funcs as a library. After
//
//	in.DefineLibrary("shop/stock", map[string]any{"in-stock?": inStock})
//
// a program that says (require shop/stock) has in-stock?, and no other does.
// Compile such a program with [Interpreter.Compile], which knows the library.
func (in *Interpreter) DefineLibrary(path string, members map[string]any) error {
	if path == "" {
		return errors.New("shido: DefineLibrary needs a path")
	}
	err := in.aside(func() error {
		values := make(map[value.Symbol]value.Value, len(members))
		for _, name := range slices.Sorted(maps.Keys(members)) {
			converted, err := (&importer{in: in, name: name}).convert(reflect.ValueOf(members[name]))
			if err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
			values[value.Intern(name)] = converted
		}
		return in.session.ProvideLibrary(path, values)
	})
	if err != nil {
		return fmt.Errorf("shido: defining the library %s: %w", path, err)
	}
	return nil
}
