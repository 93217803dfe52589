package builtins

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/printer"
	"github.com/shido-scheme/shido/internal/data/value"
)

func TestListErrorsInPlainWords(t *testing.T) {
	row := value.List(value.Int(1), value.Int(2), value.Int(3))
	tests := []struct {
		name string
		args native.Args
		want string // an argument at fault is shown in «»
	}{
		{"cadddr", native.Args{row}, "cadddr needs a list of at least 4 items, but «(1 2 3)» has 3"},
		{"cddddr", native.Args{row}, "cddddr needs a list of at least 4 items, but «(1 2 3)» has 3"},
		{"caadr", native.Args{value.Null}, "caadr needs a list of at least 2 items, but «()» is empty"},
		{"caar", native.Args{value.Null}, "caar needs a list of at least 1 item, but «()» is empty"},
		{"caddar", native.Args{row}, "caddar needs the car of «(1 2 3)» to be a pair, but that is 1"},
		{"fifth", native.Args{row}, "fifth needs a list of at least 5 items, but «(1 2 3)» has 3"},
		{"list-ref", native.Args{row, value.Int(3)}, "list-ref needs an index from 0 to 2 for «(1 2 3)», but got 3"},
		{"take", native.Args{value.Int(7), value.Int(2)}, "take needs a list of at least 2 items, but «7» is not a list"},
		{"take-right", native.Args{row, value.Int(4)}, "take-right needs a list of at least 4 items, but «(1 2 3)» has 3"},
		{"assq", native.Args{value.True, row}, "each item of an association list must be a pair, but «(1 2 3)» holds 1"},
	}
	primitives := slices.Concat(pairPrimitives(), listPartPrimitives, listSearchPrimitives)
	for _, test := range tests {
		var c native.Context
		c.Start(context.Background(), meter.Limits{})
		i := slices.IndexFunc(primitives, func(p native.Primitive) bool { return p.Name() == test.name })
		_, err := primitives[i].Procedure().Call(&c, test.args)
		var failure *fault.Error
		if !errors.As(err, &failure) {
			t.Fatalf("%s: got %v, want an error", test.name, err)
		}
		got := failure.PlainText(func(shown fault.Shown) string {
			text := printer.Sprint(shown.Value, printer.Options{})
			if shown.Argument != fault.NoArgument && test.args[shown.Argument] == shown.Value {
				return "«" + text + "»"
			}
			return text
		})
		if got != test.want {
			t.Errorf("got  %s\nwant %s", got, test.want)
		}
	}
}
