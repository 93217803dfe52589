package printer_test

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/data/printer"
	"github.com/shido-scheme/shido/internal/data/value"
)

var racketPrint = printer.Options{Mode: printer.Print, Style: printer.Style{Expressions: true}}

func nest(depth int, core value.Value, wrap func(value.Value) value.Value) value.Value {
	for range depth {
		core = wrap(core)
	}
	return core
}

func inList(v value.Value) value.Value { return value.List(v) }
func twice(v value.Value) value.Value  { return value.List(v, v) }

func TestDeepData(t *testing.T) {
	const depth = 1_000_000
	var text strings.Builder
	if err := printer.Fprint(&text, nest(depth, value.Int(1), inList), racketPrint); err != nil {
		t.Fatal(err)
	}
	if text.String() != "'"+strings.Repeat("(", depth)+"1"+strings.Repeat(")", depth) {
		t.Errorf("got %d characters, starting %.20s", text.Len(), text.String())
	}
}

func TestDeepDataThatCannotBeQuoted(t *testing.T) {
	const depth = 50_000
	var text strings.Builder
	if err := printer.Fprint(&text, nest(depth, value.MutableCons(value.Int(1), value.Null), inList), racketPrint); err != nil {
		t.Fatal(err)
	}
	if text.String() != strings.Repeat("(list ", depth)+"(mcons 1 '())"+strings.Repeat(")", depth) {
		t.Errorf("got %d characters, starting %.20s", text.Len(), text.String())
	}
}

func TestExponentialDataStopsAtTheLimit(t *testing.T) {
	options := racketPrint
	options.Meter = new(meter.Meter)
	options.Meter.Start(context.Background(), meter.Limits{Steps: 100_000})
	if err := printer.Fprint(io.Discard, nest(100, value.Null, twice), options); !errors.Is(err, meter.ErrSteps) {
		t.Errorf("got %v, want the step limit", err)
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, io.ErrShortWrite }

func TestExponentialDataStopsWithItsWriter(t *testing.T) {
	if err := printer.Fprint(fullDisk{}, nest(50, value.Null, twice), racketPrint); !errors.Is(err, io.ErrShortWrite) {
		t.Errorf("got %v, want the writer's error", err)
	}
}

func TestMaxLength(t *testing.T) {
	longCircle := value.List(make([]value.Value, 100_000)...)
	longCircle = value.Cons(value.MutableCons(value.Int(1), value.Int(2)), longCircle)
	last := longCircle
	for last.Pair().Cdr.IsPair() {
		last = last.Pair().Cdr
	}
	last.Pair().Cdr = longCircle

	options := racketPrint
	options.MaxLength = 12
	for want, v := range map[string]value.Value{
		`'((((((((...`: nest(100, value.Null, twice),
		`"éééééééé...`: value.NewString(strings.Repeat("é", 1000)),
		`"1234567890"`: value.NewString("1234567890"),
		`(list (mc...`: longCircle,
	} {
		if got := printer.Sprint(v, options); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestStyles(t *testing.T) {
	v := value.List(value.Intern("quote").Value(), value.Intern("Ab").Value())
	for d, want := range map[printer.Style]string{
		{Expressions: true}: "''Ab", {}: "(quote Ab)", {FoldCase: true}: "(quote |Ab|)",
	} {
		if got := printer.Sprint(v, printer.Options{Mode: printer.Print, Style: d}); got != want {
			t.Errorf("%v: got %s, want %s", d, got, want)
		}
	}
}

func BenchmarkSmallList(b *testing.B) {
	v := value.List(value.Int(1), value.List(value.Intern("two").Value()), value.NewString("three"))
	b.ReportAllocs()
	for b.Loop() {
		if err := printer.Fprint(io.Discard, v, racketPrint); err != nil {
			b.Fatal(err)
		}
	}
}
