package shido

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"sync/atomic"

	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/diagnose/report"
	"github.com/shido-scheme/shido/internal/engine"
)

// An Interpreter holds a program's definitions. Make one with [New]. It stays
// usable after any error, and needs no closing.
//
// It serves one goroutine at a time, and gives others [ErrBusy]. A Go func that
// it has called may call back, from any goroutine, until that func returns.
type Interpreter struct {
	session *engine.Session
	turns   turns
	exposed map[reflect.Type]exposure
	origins map[string]origin // of the procedures that Expose has defined
	owed    atomic.Int64      // steps for what a Go func has done with As
}

// New makes an Interpreter.
func New(config Config) (*Interpreter, error) {
	settings, err := config.settings()
	if err != nil {
		return nil, fmt.Errorf("shido: %w", err)
	}
	in := &Interpreter{session: engine.New(settings)}
	in.collectWithCensus()
	return in, nil
}

// Eval evaluates each form in source, and gives the last one's value. A source
// with a #lang line is run as a module, and later calls work inside that module.
// The error is an [*Error].
func (in *Interpreter) Eval(ctx context.Context, source string) (Value, error) {
	return in.run(ctx, func() (value.Value, error) { return in.session.EvalText(source) })
}

// Run runs a program from its start, and gives the last form's value. Later
// calls see its definitions. The error is an [*Error].
func (in *Interpreter) Run(ctx context.Context, program *Program) (Value, error) {
	return in.run(ctx, func() (value.Value, error) { return in.session.Run((*engine.Program)(program)) })
}

// Call calls the procedure with the given name. The error is an [*Error].
func (in *Interpreter) Call(ctx context.Context, name string, args ...any) (Value, error) {
	return in.run(ctx, func() (value.Value, error) {
		procedure, err := in.session.Demand(name)
		if err != nil {
			return value.Void, err
		}
		return in.apply(procedure, name, args)
	})
}

func (in *Interpreter) apply(procedure value.Value, name string, args []any) (value.Value, error) {
	var few [4]value.Value
	converted := few[:0]
	for i, arg := range args {
		v, isPlain, err := in.importPlain(arg)
		if !isPlain {
			v, err = (&importer{in: in}).convert(reflect.ValueOf(arg))
		}
		if err != nil {
			return value.Void, fmt.Errorf("argument %d of %s: %w", i+1, name, err)
		}
		converted = append(converted, v)
	}
	return in.session.Machine().Call(procedure, converted...)
}

// Define gives a name to a Go value or func, for all the code that the
// interpreter runs. A func that Scheme could never call is an error.
func (in *Interpreter) Define(name string, v any) error {
	if name == "" {
		return errors.New("shido: Define needs a name")
	}
	err := in.aside(func() error {
		importer := importer{in: in, name: name}
		converted, err := importer.convert(reflect.ValueOf(v))
		if err != nil {
			return err
		}
		return in.session.Provide(name, converted)
	})
	if err != nil {
		return fmt.Errorf("shido: defining %s: %w", name, err)
	}
	return nil
}

// Lookup gives the value of a variable: the program's, or else the library's.
// If another goroutine is using the interpreter, it waits.
func (in *Interpreter) Lookup(name string) (v Value, found bool) {
	return in.lookup(func() (value.Value, error) { return in.session.Demand(name) })
}

func (in *Interpreter) lookup(find func() (value.Value, error)) (v Value, found bool) {
	defer in.turns.leave(in.turns.await())
	err := in.session.Aside(func() error {
		inner, err := find()
		if err == nil {
			v = in.hold(inner)
		}
		return err
	})
	return v, err == nil
}

// Usage is how much of its limits an interpreter has used.
type Usage struct {
	Steps  int64 // by the latest call
	Memory int64 // bytes that it keeps alive now
}

// Usage walks the interpreter's data, so it takes time in proportion to Memory.
// If another goroutine is using the interpreter, it waits.
func (in *Interpreter) Usage() Usage {
	defer in.turns.leave(in.turns.await())
	return Usage{Steps: in.session.Steps(), Memory: in.session.Memory()}
}

// do does work as one call into the interpreter.
func (in *Interpreter) do(ctx context.Context, work func() error) error {
	mark, ok := in.turns.enter()
	if !ok {
		return busyError()
	}
	defer in.turns.leave(mark)
	if in.turns.isContested() {
		return busyError()
	}
	switch err := in.session.Do(ctx, work); {
	case in.turns.isContested():
		return busyError()
	case err != nil:
		return in.explain(err)
	}
	return nil
}

// run is do for work that gives a value.
func (in *Interpreter) run(ctx context.Context, work func() (value.Value, error)) (Value, error) {
	var result value.Value
	err := in.do(ctx, func() (err error) {
		result, err = work()
		return err
	})
	if err != nil {
		return Value{}, err
	}
	return in.hold(result), nil
}

// aside does the host's own work, which costs the program no steps.
func (in *Interpreter) aside(work func() error) error {
	mark, ok := in.turns.enter()
	if !ok {
		return ErrBusy
	}
	defer in.turns.leave(mark)
	return in.session.Aside(work)
}

// explainSteps is about the work of wording an error, which a Go func that
// calls Scheme can be made to do again and again.
const explainSteps = 1000

func (in *Interpreter) explain(err error) *Error {
	in.session.Context().Owe(explainSteps)
	if errors.Is(err, context.DeadlineExceeded) {
		return newError(in, err, report.Explain(err, nil)) // there is no time to read the source again for a hint
	}
	return newError(in, err, report.Explain(err, in.session))
}
