package engine

import (
	"context"
	"maps"
	"slices"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/expand"
	"github.com/shido-scheme/shido/internal/lang/inspect"
)

// Provide defines a name at the top level, in the current scope, and for every
// module that does not bind it.
func (s *Session) Provide(name string, v value.Value) error {
	symbol := value.Intern(name)
	s.expander.Provide(symbol)
	for _, global := range []core.Global{{Space: core.Host, Name: symbol}, s.expander.TopLevel().Define(symbol), s.scope.Define(symbol)} {
		if err := s.machine.Define(global, v); err != nil {
			return err
		}
	}
	return nil
}

// ProvideLibrary defines the library that a program requires by a path.
func (s *Session) ProvideLibrary(path string, values map[value.Symbol]value.Value) error {
	space := s.expander.ProvideLibrary(path, slices.Collect(maps.Keys(values)))
	for name, v := range values {
		if err := s.machine.Define(core.Global{Space: space, Name: name}, v); err != nil {
			return err
		}
	}
	return nil
}

// Demand gives the value of a variable in the current scope, or the error for an undefined one.
func (s *Session) Demand(name string) (value.Value, error) {
	// Interning is slow, and a host tends to call one procedure again and again.
	if name != s.demanded.String() || name == "" {
		s.demanded = value.Intern(name)
	}
	offer, isVariable := s.expander.Variable(s.scope, s.demanded)
	if !isVariable {
		return value.Void, fault.New(fault.Syntax, "%s is a form, not a variable", name)
	}
	return s.ValueOf(offer)
}

// ValueOf gives the value of a variable, under its contract if it has one, or the error for an undefined one.
func (s *Session) ValueOf(offer expand.Offer) (value.Value, error) {
	if offer.Guard == nil {
		return s.globalValue(offer.Variable)
	}
	guard, err := s.globalValue(*offer.Guard)
	if err != nil {
		return value.Void, err
	}
	return s.machine.Call(guard, value.Intern("Go").Value()) // who is to blame for a wrong argument
}

func (s *Session) globalValue(global core.Global) (value.Value, error) {
	if v, err := s.machine.Lookup(global); err != nil || !v.IsAbsent() {
		return v, err
	}
	unbound := fault.New(fault.Variable, "%s is not defined", global.Name)
	unbound.Cause = &inspect.Unbound{Global: global}
	return value.Void, &inspect.Failure{Cause: unbound}
}

// Aside is Do for the embedder's own work, which costs the program no steps.
func (s *Session) Aside(work func() error) error {
	steps := s.steps
	defer func() { s.steps = steps }()
	return s.Do(context.Background(), func() error { return s.context.Free(work) })
}

// Busy reports whether a Do is in progress.
func (s *Session) Busy() bool { return s.busy }

// Steps gives the steps of the Do in progress, or else of the last one.
func (s *Session) Steps() int64 {
	if s.busy {
		return s.context.Steps()
	}
	return s.steps
}

// Memory measures the bytes that the session keeps alive.
func (s *Session) Memory() int64 {
	live, _ := s.context.Measure() // only a cancelled run makes it fail, and then nothing depends on it
	return live
}

// MemoryLimit gives the limit on Memory.
func (s *Session) MemoryLimit() int64 {
	if s.config.Limits.Memory == 0 {
		return meter.DefaultMemory
	}
	return s.config.Limits.Memory
}
