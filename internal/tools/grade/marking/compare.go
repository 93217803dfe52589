package marking

import (
	"context"
	"math"
	"slices"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/data/number"
	"github.com/shido-scheme/shido/internal/data/table"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/tools/grade/rubric"
)

// comparisonSteps bounds the comparison of two tables, whose keys a student chooses.
const comparisonSteps = 50_000_000

// matches is equal?, loosened as the settings say. The two values come from
// different interpreters, so structs are told apart by name rather than by type.
func matches(want, got value.Value, settings rubric.Settings) bool {
	type pairing struct{ want, got value.Value }
	var seen map[pairing]bool // kept only for data large enough to have a cycle
	pending := []pairing{{want, got}}
	for count := 0; len(pending) > 0; count++ {
		next := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		wantParts := partsOf(next.want)
		if wantParts == nil {
			if !leafMatches(next.want, next.got, settings) {
				return false
			}
			continue
		}
		gotParts := partsOf(next.got)
		if !sameShape(next.want, next.got) || len(wantParts) != len(gotParts) {
			return false
		}
		if count > maxCopied {
			if seen == nil {
				seen = map[pairing]bool{}
			} else if seen[next] {
				continue
			}
			seen[next] = true
		}
		for i, part := range slices.Backward(wantParts) {
			pending = append(pending, pairing{part, gotParts[i]})
		}
	}
	return true
}

func partsOf(v value.Value) []value.Value {
	if v.Is(value.KindValues) {
		return v.Results()
	}
	return v.Slots()
}

func sameShape(want, got value.Value) bool {
	if want.Is(value.KindStruct) && got.Is(value.KindStruct) {
		return want.StructType().Name == got.StructType().Name
	}
	return want.Kind() == got.Kind()
}

func leafMatches(want, got value.Value, settings rubric.Settings) bool {
	switch {
	case want == got:
		return true
	case settings.Truthy && want == value.True:
		return got.IsTrue() && got != value.Void // void is a forgotten result, not an answer
	case settings.Tolerance > 0 && isFinite(want) && isFinite(got):
		return math.Abs(number.ToFloat(want)-number.ToFloat(got)) <= settings.Tolerance
	case want.Is(value.KindStruct) || want.Is(value.KindValues):
		return sameShape(want, got) && len(partsOf(got)) == 0
	}
	var m meter.Meter
	m.Start(context.Background(), meter.Limits{Steps: comparisonSteps})
	equal, err := table.Equal(&m, want, got)
	return equal && err == nil
}

func isFinite(v value.Value) bool {
	return v.IsNumber() && number.IsRational(v) && !math.IsInf(number.ToFloat(v), 0)
}
