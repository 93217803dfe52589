package rubric

import (
	"math"
	"slices"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

var (
	checkClauses = []shape{
		OfValue:          {`(check EXPRESSION EXPECTED OPTION ...)`, 2, many, true},
		OfOutput:         {`(check-output EXPRESSION EXPECTED OPTION ...)`, 2, many, true},
		OfError:          {`(check-error EXPRESSION ["PART OF THE MESSAGE"] OPTION ...)`, 1, many, true},
		AgainstReference: {`(check-reference ([NAME GENERATOR] ...) EXPRESSION OPTION ...)`, 2, many, true},
		OfTests:          {`(check-tests "FAULTY FILE" OPTION ...)`, 1, many, true},
		OfCoverage:       {`(check-coverage OPTION ...)`, 0, many, false},
		OfLength:         {`(check-length LINES OPTION ...)`, 1, many, true},
		OfPurpose:        {`(check-purpose OPTION ...)`, 0, many, false},
	}
	optionClauses  = []shape{{`(hint "TEXT")`, 1, 1, false}, {`(weight NUMBER)`, 1, 1, false}}
	sampleClauses  = []shape{{`(samples COUNT)`, 1, 1, false}, {`(seed NUMBER)`, 1, 1, false}, {`(answers EXPRESSION ...)`, 1, many, false}}
	settingClauses = []shape{
		{`hidden`, 0, 0, false},
		{`truthy`, 0, 0, false},
		{`(within TOLERANCE)`, 1, 1, false},
		{`(limits LIMIT ...)`, 1, many, false},
	}
	limitClauses = []shape{
		{`(steps COUNT)`, 1, 1, false},
		{`(memory MEGABYTES)`, 1, 1, false},
		{`(depth COUNT)`, 1, 1, false},
		{`(output BYTES)`, 1, 1, false},
	}
)

const (
	leastWeight  = 0.001
	maxSamples   = 10_000
	maxCount     = 1e12
	maxMegabytes = 1 << 16
)

func (r *reader) check(form clause, inherited Settings) *Check {
	kind := Kind(slices.IndexFunc(checkClauses, func(s shape) bool { return s.name() == form.name }))
	check := &Check{At: form.node.Span, Kind: kind, Weight: 1}
	options, allowed := form.parts, slices.Concat(settingClauses, optionClauses)
	next := func() (part *syntax.Node) {
		part, options = options[0], options[1:]
		return part
	}
	switch kind {
	case OfValue, OfOutput:
		check.Call, check.Expected = next(), next()
	case OfError:
		if check.Call = next(); len(options) > 0 && options[0].IsString() {
			check.Expected = next()
		}
	case AgainstReference:
		check.Inputs, check.Call = r.inputs(next()), next()
		check.Samples, check.Seed = defaultSamples, 1
		allowed = append(allowed, sampleClauses...)
	case OfTests:
		check.Faulty = r.path(next())
	case OfLength:
		check.Lines = int(r.whole(next(), 1, maxPoints))
	case OfCoverage, OfPurpose:
	}
	clauses := r.clauses(options, "a "+form.name, allowed)
	check.Settings = r.settings(clauses, inherited)
	for _, c := range clauses {
		switch c.name {
		case "hint":
			check.Hint = r.text(c.parts[0])
		case "weight":
			check.Weight = r.real(c.parts[0], leastWeight, maxPoints)
		case "samples":
			check.Samples = int(r.whole(c.parts[0], 1, maxSamples))
		case "seed":
			check.Seed = uint64(r.whole(c.parts[0], 0, maxCount))
		case "answers":
			check.Answers = c.parts
		}
	}
	if check.Answers != nil && len(check.Answers) != check.Samples {
		r.fail(form.node, "this check has %d samples, and needs an answer for each", check.Samples)
	}
	return check
}

// settings applies those of the clauses that are settings, wherever they stand.
func (r *reader) settings(clauses []clause, s Settings) Settings {
	for _, c := range clauses {
		switch c.name {
		case "hidden":
			s.Hidden = true
		case "truthy":
			s.Truthy = true
		case "within":
			s.Tolerance = r.real(c.parts[0], 0, math.MaxInt32)
		case "limits":
			s.Limits = r.limits(c.parts, s.Limits)
		case "visibility":
			s.Visibility = c.parts[0].Name()
			if !slices.Contains([]string{"visible", "hidden", "after_due_date", "after_published"}, s.Visibility) {
				r.fail(c.parts[0], "visibility is visible, hidden, after_due_date or after_published")
			}
		}
	}
	return s
}

func (r *reader) limits(nodes []*syntax.Node, limits meter.Limits) meter.Limits {
	for _, c := range r.clauses(nodes, "limits", limitClauses) {
		switch c.name {
		case "steps":
			limits.Steps = r.whole(c.parts[0], 1, maxCount)
		case "memory":
			limits.Memory = r.whole(c.parts[0], 1, maxMegabytes) * megabyte
		case "depth":
			limits.Depth = r.whole(c.parts[0], 1, maxCount)
		case "output":
			limits.Output = r.whole(c.parts[0], 1, maxCount)
		}
	}
	return limits
}
