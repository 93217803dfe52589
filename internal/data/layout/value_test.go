package layout_test

import (
	"strings"
	"testing"

	"github.com/shido-scheme/shido/internal/data/layout"
	"github.com/shido-scheme/shido/internal/data/printer"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/read/shape"
)

func layOut(t *testing.T, v value.Value, options printer.Options, width int) (flat, broken string) {
	t.Helper()
	var oneLine, lines strings.Builder
	if err := printer.Fprint(&oneLine, v, options); err != nil {
		t.Fatal(err)
	}
	if err := layout.Fprint(&lines, v, options, width, shape.Printed); err != nil {
		t.Fatal(err)
	}
	return oneLine.String(), lines.String()
}

func TestOnlyWhiteSpaceChangesWhereverTheTextIsCut(t *testing.T) {
	odd := &value.StructType{Name: "odd)>(", Fields: []string{"x"}, Transparent: true}
	entry := value.List(value.Intern("let").Value(), value.NewString(") ("), value.NewBox(value.Cons(value.Char('('), value.Int(1))))
	for _, v := range []value.Value{value.List(entry, value.NewVector([]value.Value{entry, value.Null})), value.List(odd.New(entry), entry)} {
		for length := range 80 {
			for _, mode := range []printer.Mode{printer.Display, printer.Write} {
				flat, broken := layOut(t, v, printer.Options{Mode: mode, MaxLength: length}, 10)
				if strings.Join(strings.Fields(broken), " ") != strings.Join(strings.Fields(flat), " ") {
					t.Fatalf("%s became\n%s", flat, broken)
				}
			}
		}
	}
}

func TestDeepNestingIsNotIndentedForever(t *testing.T) {
	deep := value.Null
	for range 50_000 {
		deep = value.List(value.Int(1), deep)
	}
	flat, broken := layOut(t, deep, printer.Options{}, layout.DefaultWidth)
	if len(broken) <= len(flat) || len(broken) > 2*len(flat) {
		t.Errorf("%d bytes became %d", len(flat), len(broken))
	}
}
