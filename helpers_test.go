package shido_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/shido-scheme/shido"
)

func newInterpreter(t testing.TB, config shido.Config) *shido.Interpreter {
	t.Helper()
	in, err := shido.New(config)
	if err != nil {
		t.Fatal(err)
	}
	return in
}

func compile(t testing.TB, source string) *shido.Program {
	t.Helper()
	program, err := shido.Compile("test.scm", source)
	if err != nil {
		t.Fatal(err)
	}
	return program
}

func define(t testing.TB, in *shido.Interpreter, name string, v any) {
	t.Helper()
	if err := in.Define(name, v); err != nil {
		t.Fatal(err)
	}
}

func evaluate(t testing.TB, in *shido.Interpreter, source string) shido.Value {
	t.Helper()
	v, err := in.Eval(t.Context(), source)
	if err != nil {
		t.Fatalf("%s: %v", source, err)
	}
	return v
}

func as[T any](t testing.TB, v shido.Value) T {
	t.Helper()
	converted, err := shido.As[T](v)
	if err != nil {
		t.Fatal(err)
	}
	return converted
}

// expectValue checks how the value of source is written.
func expectValue(t testing.TB, in *shido.Interpreter, source, want string) {
	t.Helper()
	if got := evaluate(t, in, source).String(); got != want {
		t.Errorf("%s\n got %s\nwant %s", source, got, want)
	}
}

// evalError gives the error that source must end with.
func evalError(t testing.TB, in *shido.Interpreter, source string) *shido.Error {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), hangGuard)
	defer cancel()
	v, err := in.Eval(ctx, source)
	report, ok := errors.AsType[*shido.Error](err)
	if !ok || isInternal(err) {
		t.Fatalf("%.200s\ngave %.200s and %v, want an error of the program", source, v, err)
	}
	return report
}

func expectError(t testing.TB, err error, part string) {
	t.Helper()
	if err == nil || isInternal(err) || !strings.Contains(err.Error(), part) {
		t.Errorf("got the error %v, want one with %q", err, part)
	}
}

// isInternal reports whether an error stands for a Go panic in the interpreter.
func isInternal(err error) bool { return err != nil && strings.Contains(err.Error(), "internal error") }
