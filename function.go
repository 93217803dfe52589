package shido

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"time"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/inspect"
)

// A signature is a func type as Scheme sees it, without the context and the error.
type signature struct {
	goType       reflect.Type
	takesContext bool
	givesError   bool
	parameters   []reflect.Type // of a variadic func, the last is that of one extra argument
	results      int
}

func signatureOf(t reflect.Type) (*signature, error) {
	contextType, errorType := reflect.TypeFor[context.Context](), reflect.TypeFor[error]()
	s := &signature{goType: t}
	for i := range t.NumIn() {
		switch parameter := t.In(i); {
		case parameter == contextType && i == 0:
			s.takesContext = true
		case parameter == contextType:
			return nil, fmt.Errorf("in %s, the context must come first", t)
		case t.IsVariadic() && i == t.NumIn()-1:
			s.parameters = append(s.parameters, parameter.Elem())
		default:
			s.parameters = append(s.parameters, parameter)
		}
	}
	for i := range t.NumOut() {
		switch {
		case t.Out(i) != errorType:
			s.results++
		case i < t.NumOut()-1:
			return nil, fmt.Errorf("in %s, the error must come last", t)
		default:
			s.givesError = true
		}
	}
	return s, nil
}

func (s *signature) arity() value.Arity {
	arity := value.Arity{Min: len(s.parameters), Max: len(s.parameters)}
	for _, parameter := range s.parameters {
		arity.Names = append(arity.Names, parameter.Kind().String())
	}
	if s.goType.IsVariadic() {
		arity.Min, arity.Max = arity.Min-1, value.Many
	}
	return arity
}

// A hostFunction is a Go func that Scheme calls.
type hostFunction struct {
	*signature
	in       *Interpreter
	body     reflect.Value
	isMethod bool // its first argument is a handle, from which each call takes the body

	// scalars has a variable for each parameter that is a number or a boolean, to
	// use again. A call takes them all, since another may begin before it has read them.
	scalars []reflect.Value
}

func (f *hostFunction) takeScalars() (scalars []reflect.Value) {
	if scalars, f.scalars = f.scalars, nil; scalars == nil {
		scalars = make([]reflect.Value, len(f.parameters))
		for i, parameter := range f.parameters[:f.arity().Min] {
			if parameter.Kind() <= reflect.Complex128 && parameter != reflect.TypeFor[time.Duration]() { // which may be exposed
				scalars[i] = reflect.New(parameter).Elem()
			}
		}
	}
	return scalars
}

// procedureSize is about what a hostFunction weighs as a Scheme value.
const procedureSize = 384

func (im *importer) function(v reflect.Value) (value.Value, error) {
	isDefinition := im.name != "" && im.path.depth == 0
	switch {
	case v.IsNil() && isDefinition:
		return value.Void, errors.New("the func is nil")
	case v.IsNil():
		return value.False, nil
	}
	s, err := signatureOf(v.Type())
	if err != nil {
		return value.Void, err
	}
	for _, parameter := range s.parameters {
		if parameter.Kind() == reflect.Func {
			if _, err := signatureOf(parameter); err != nil {
				return value.Void, err
			}
		}
	}
	name := "go-function"
	if isDefinition {
		name = im.name
	}
	body := v.Interface()
	f := &hostFunction{signature: s, in: im.in, body: reflect.ValueOf(body)}
	return native.NewProcedure(name, s.arity(), nil, f.entry(body)).Value(), im.meter().Allocate(procedureSize)
}

func (f *hostFunction) call(c *native.Context, args native.Args) (value.Value, error) {
	return f.apply(c, f.body, args)
}

func (f *hostFunction) apply(c *native.Context, body reflect.Value, args native.Args) (value.Value, error) {
	var few [4]reflect.Value
	converted, first := few[:0], 0
	if f.takesContext {
		converted = append(converted, reflect.ValueOf(c.Context()))
	}
	if f.isMethod {
		first = 1
	}
	exporter, scalars := newExporter(f.in, &c.Meter, args...), f.takeScalars()
	for i, arg := range args[first:] {
		position := min(i, len(f.parameters)-1)
		if scalar := scalars[position]; scalar.IsValid() && setScalar(arg, scalar) {
			converted = append(converted, scalar)
			continue
		}
		target := reflect.New(f.parameters[position]).Elem()
		if err := exporter.convert(arg, target); err != nil {
			return value.Void, argumentError(first+i, err)
		}
		converted = append(converted, target)
	}
	var results []reflect.Value
	err := f.await(c, func() (err error) {
		if results = body.Call(converted); f.givesError {
			err, _ = reflect.TypeAssert[error](results[f.results])
		}
		return err
	})
	if f.scalars = scalars; err != nil {
		return value.Void, err
	}
	importer := importer{in: f.in, follows: f.isMethod}
	switch f.results {
	case 0:
		return value.Void, nil
	case 1:
		return importer.convert(results[0])
	}
	all, err := importer.convertAll(results[:f.results])
	return value.Values(all...), err
}

// await runs the host's code, and gives an error that is fit for the machine.
func (f *hostFunction) await(c *native.Context, call func() error) error {
	alone, err := f.in.lend(call)
	if f.in.owed.Load() != 0 {
		c.Owe(f.in.owed.Swap(0))
	}
	// The func may have been slow, may have failed only because the run was
	// cancelled, or may have ignored a procedure that used up the steps.
	if stop := c.Check(); stop != nil {
		return stop
	}
	if stop := c.Step(0); stop != nil {
		return stop
	}
	switch {
	case !alone:
		return meter.Stopf(ErrBusy, "%v", ErrBusy)
	case err != nil:
		return f.raisable(err)
	}
	return nil
}

// lend lets the host's code use the interpreter, and makes its panic an error.
func (in *Interpreter) lend(call func() error) (alone bool, err error) {
	mark := in.turns.lend()
	defer func() {
		alone = in.turns.reclaim(mark)
		switch panicked := recover().(type) {
		case nil:
		case *Error: // from a procedure whose func type has no error result
			err = panicked
		case error:
			err = fmt.Errorf("panic: %w", panicked)
		default:
			err = fmt.Errorf("panic: %v", panicked)
		}
	}()
	return true, call()
}

func (im *importer) convertAll(values []reflect.Value) (converted []value.Value, err error) {
	converted = make([]value.Value, len(values))
	for i, v := range values {
		if converted[i], err = im.convert(v); err != nil {
			return nil, err
		}
	}
	return converted, nil
}

func argumentError(index int, err error) error {
	if stop, ok := errors.AsType[*meter.Stop](err); ok {
		return stop
	}
	if m, ok := err.(*mismatch); ok { //nolint:errorlint // one that is wrapped is about a part of the argument
		return fault.WrongType(index, m.given, m.wanted, m.wanted)
	}
	return fault.Violation("in argument %d, %v", index+1, err)
}

// raisable turns the func's error into one that a Scheme handler can catch.
func (f *hostFunction) raisable(err error) error {
	if nested, ok := err.(*Error); ok && nested != nil && nested.from == f.in { //nolint:errorlint // one that the func wrapped is the func's own
		return nested.cause
	}
	raised := fault.New(fault.Fail, "%v", err)
	raised.Cause = hostError{err}
	return raised
}

// A hostError lets the host find its own error again. It hides what the
// interpreter would mistake for its own, such as the limit of another one.
type hostError struct{ err error }

func (e hostError) Error() string        { return e.err.Error() }
func (e hostError) Is(target error) bool { return errors.Is(e.err, target) }

func (e hostError) As(target any) bool {
	switch target.(type) {
	case **source.Diagnostic, **inspect.Failure, **fault.Error, **fault.Raise, **meter.Stop, **meter.Exit:
		return false
	}
	return errors.As(e.err, target)
}
