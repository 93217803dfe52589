package parser_test

import (
	"bufio"
	"context"
	"errors"
	"io"
	"math"
	"math/big"
	"os"
	"strings"
	"testing"
	"testing/iotest"

	"pgregory.net/rapid"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/data/printer"
	"github.com/shido-scheme/shido/internal/data/table"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/parser"
)

func written(v value.Value) string {
	var text strings.Builder
	if err := printer.Fprint(&text, v, printer.Options{Mode: printer.Write}); err != nil {
		return err.Error()
	}
	return text.String()
}

// readAll gives the data in text as write prints them, or the kind of error.
func readAll(text string) string {
	var data []string
	for in := strings.NewReader(text); ; {
		switch datum, err := parser.Read("test", in, parser.Options{}); {
		case errors.Is(err, io.EOF):
			return strings.Join(data, " ")
		case errors.Is(err, parser.ErrIncomplete):
			return "incomplete"
		case err != nil:
			return "error"
		default:
			data = append(data, written(datum))
		}
	}
}

// The file has pairs of lines: a text, and what Racket 8.7 reads from it.
func TestReadAgreesWithRacket(t *testing.T) {
	recorded, err := os.ReadFile("testdata/racket.txt")
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(strings.ReplaceAll(string(recorded), "\r", ""), "\n")
	for i := 0; i+1 < len(lines); i += 2 {
		if got, want := readAll(lines[i]), lines[i+1][1:]; got != want {
			t.Errorf("%s\n got %s\nwant %s", lines[i], got, want)
		}
	}
}

func TestReadLeavesTheRest(t *testing.T) {
	for text, want := range map[string]string{
		"(a b) c": " c", "abc\ndef": "\ndef", "12(": "(", `"s"x`: "x", `#\a)`: ")", "'x λ": " λ",
		"; c\n#;a b;d": ";d", "#t\u00a0": "\u00a0", "#<<E\nx\nE\ny": "\ny",
	} {
		in := strings.NewReader(text)
		_, err := parser.Read("test", in, parser.Options{})
		if rest, _ := io.ReadAll(in); err != nil || string(rest) != want {
			t.Errorf("reading %q left %q, with error %v; want %q", text, rest, err, want)
		}
	}
}

// A terminal would block where this input fails.
func TestReadAsksForNothingAfterAClosingBracket(t *testing.T) {
	blocked := errors.New("blocked")
	for text, want := range map[string]error{"(a b)": nil, `"s"`: nil, "'#(1)": nil, "(a": blocked, "abc": blocked} {
		in := bufio.NewReader(io.MultiReader(strings.NewReader(text), iotest.ErrReader(blocked)))
		if _, err := parser.Read("test", in, parser.Options{}); !errors.Is(err, want) {
			t.Errorf("reading %q: got %v, want %v", text, err, want)
		}
	}
}

func TestReadGivesMutableData(t *testing.T) {
	datum, err := parser.Read("test", strings.NewReader(`#("a" #"b" #&1 #(2))`), parser.Options{})
	if err != nil {
		t.Fatal(err)
	}
	items := datum.Vector().Items
	if datum.Vector().Immutable || items[0].Str().Immutable || items[1].Bytes().Immutable ||
		items[2].Box().Immutable || items[3].Vector().Immutable {
		t.Error("a part is immutable")
	}
}

// endless repeats a text for ever.
type endless string

func (e endless) Read(buffer []byte) (int, error) { return copy(buffer, e), nil }

func TestReadStopsEndlessInputAtALimit(t *testing.T) {
	for _, text := range []endless{"a", " ", "#;1 ", ";"} {
		for want, limits := range map[error]meter.Limits{meter.ErrSteps: {Steps: 1000}, meter.ErrMemory: {Memory: 1 << 16}} {
			var m meter.Meter
			m.Start(context.Background(), limits)
			if _, err := parser.Read("test", bufio.NewReader(text), parser.Options{Meter: &m}); !errors.Is(err, want) {
				t.Errorf("%q for ever: got %v, want %v", text, err, want)
			}
		}
	}
}

func anyAtom() *rapid.Generator[value.Value] {
	awkward := rapid.RuneFrom([]rune("ab1.+-#|\\'\"();, \n\r\t/ei@%λ‘“−\u00a0\u200b\ufeff\x00"))
	text := rapid.OneOf(rapid.StringOf(awkward), rapid.String())
	return rapid.OneOf(
		rapid.SampledFrom([]value.Value{value.Null, value.True, value.False, value.Float(math.NaN()), value.Float(math.Inf(-1))}),
		rapid.Map(rapid.Int64(), value.Int[int64]),
		rapid.Map(rapid.Float64(), value.Float),
		rapid.Custom(func(t *rapid.T) value.Value {
			return value.Ratio(big.NewRat(rapid.Int64().Draw(t, "numerator"), rapid.Int64Min(1).Draw(t, "denominator")))
		}),
		rapid.Map(rapid.OneOf(awkward, rapid.Rune()), value.Char),
		rapid.Map(text, value.NewString),
		rapid.Map(text, func(name string) value.Value { return value.Intern(name).Value() }),
		rapid.Map(text, func(name string) value.Value { return value.Intern(name).Keyword() }),
		rapid.Map(rapid.SliceOf(rapid.Byte()), func(data []byte) value.Value { return (&value.Bytes{Data: data}).Value() }),
	)
}

func anyDatum(depth int) *rapid.Generator[value.Value] {
	if depth == 0 {
		return anyAtom()
	}
	part := anyDatum(depth - 1)
	parts := rapid.SliceOfN(part, 1, 5)
	return rapid.OneOf(
		part,
		rapid.Map(parts, func(items []value.Value) value.Value { return value.List(items...) }),
		rapid.Map(parts, func(items []value.Value) value.Value { return value.ListWithTail(items[1:], items[0]) }),
		rapid.Map(parts, value.NewVector),
		rapid.Map(part, value.NewBox),
	)
}

func TestReadUndoesWrite(t *testing.T) {
	data := anyDatum(3)
	for seed := range 3000 {
		datum := data.Example(seed)
		text := written(datum)
		read, err := parser.Read("test", strings.NewReader(text), parser.Options{})
		if same, _ := table.Equal(nil, read, datum); err != nil || !same {
			t.Fatalf("%q was read as %q, with error %v", text, written(read), err)
		}
	}
}
