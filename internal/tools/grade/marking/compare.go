package marking

import (
	"context"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/data/differ"
	"github.com/shido-scheme/shido/internal/data/printer"
	"github.com/shido-scheme/shido/internal/data/table"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/tools/grade/rubric"
)

// comparisonSteps bounds the comparison of two values, one of which a student chooses.
const comparisonSteps = 50_000_000

// difference is equal?, loosened as the settings say. It gives nil if the values match.
func difference(want, got value.Value, settings rubric.Settings) *differ.Difference {
	var m meter.Meter
	m.Start(context.Background(), meter.Limits{Steps: comparisonSteps})
	if same, _ := table.Equal(&m, want, got); same {
		return nil
	}
	// With an error, there is a difference too: the place at which the comparison gave up.
	found, _ := differ.First(&m, want, got, differ.Options{Tolerance: settings.Tolerance, Truthy: settings.Truthy, ByName: true})
	return found
}

// whereDiffers words the first difference of two long values, or gives "".
func whereDiffers(how printer.Options, want, got value.Value, settings rubric.Settings) string {
	if found := difference(want, got, settings); found != nil {
		return found.Remark(how)
	}
	return ""
}
