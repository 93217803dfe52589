package eval_test

import (
	"testing"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/printer"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/engine"
)

func limitedTo(limits meter.Limits) *engine.Session { return engine.New(engine.Config{Limits: limits}) }

// run gives the last form's value as write prints it.
func run(tb testing.TB, session *engine.Session, program string) (written string, err error) {
	tb.Helper()
	err = session.Do(tb.Context(), func() error {
		result, err := session.Eval(&source.File{Name: "test.scm", Text: program})
		written = show(result)
		return err
	})
	return written, err
}

func show(v value.Value) string { return printer.Sprint(v, printer.Options{Mode: printer.Write}) }

func expect(tb testing.TB, session *engine.Session, program, want string) {
	tb.Helper()
	if got, err := run(tb, session, program); err != nil || got != want {
		tb.Errorf("%s\n got %s, error %v\nwant %s", program, got, err, want)
	}
}
