package shido

import (
	"context"
	"fmt"
	"reflect"

	"github.com/shido-scheme/shido/internal/data/value"
)

// A callback is a Scheme procedure that Go calls as a func.
type callback struct {
	*signature
	in        *Interpreter
	procedure value.Value
}

func (ex *exporter) function(v value.Value, target reflect.Value) error {
	if !v.IsProcedure() {
		return ex.mismatch(v, target.Type())
	}
	s, err := signatureOf(target.Type())
	if err != nil {
		return err
	}
	cb := &callback{s, ex.in, v}
	if call := cb.direct(target.Interface()); call != nil {
		target.Set(reflect.ValueOf(call))
	} else {
		target.Set(reflect.MakeFunc(target.Type(), cb.call))
	}
	return ex.charge(1, procedureSize)
}

func (cb *callback) call(args []reflect.Value) []reflect.Value {
	ctx := context.Background()
	if cb.takesContext {
		if given, ok := reflect.TypeAssert[context.Context](args[0]); ok {
			ctx = given
		}
		args = args[1:]
	}
	results := make([]reflect.Value, cb.goType.NumOut())
	for i := range results {
		results[i] = reflect.New(cb.goType.Out(i)).Elem()
	}
	if err := cb.in.do(ctx, func() error { return cb.apply(cb.spread(args), results[:cb.results]) }); err != nil {
		if !cb.givesError {
			panic(err)
		}
		for _, partial := range results {
			partial.SetZero()
		}
		results[cb.results].Set(reflect.ValueOf(err))
	}
	return results
}

// spread puts the items of a variadic func's last argument in its place.
func (cb *callback) spread(args []reflect.Value) []reflect.Value {
	if !cb.goType.IsVariadic() {
		return args
	}
	last := len(args) - 1
	all := args[:last:last]
	for _, item := range args[last].Seq2() {
		all = append(all, item)
	}
	return all
}

func (cb *callback) apply(args, results []reflect.Value) error {
	importer := importer{in: cb.in}
	converted, err := importer.convertAll(args)
	if err != nil {
		return err
	}
	outcome, err := cb.in.session.Machine().Call(cb.procedure, converted...)
	if err != nil || len(results) == 0 {
		return err
	}
	return cb.receive(outcome, results)
}

func (cb *callback) receive(outcome value.Value, results []reflect.Value) error {
	given := outcome.Results()
	if len(given) != len(results) {
		return fmt.Errorf("%s gave %d values, but Go expected %d", brief(cb.procedure), len(given), len(results))
	}
	exporter := newExporter(cb.in, &cb.in.session.Context().Meter, given...)
	for i, v := range given {
		if err := exporter.convert(v, results[i]); err != nil {
			return fmt.Errorf("the result of %s: %w", brief(cb.procedure), err)
		}
	}
	return nil
}
