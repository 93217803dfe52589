package why

import (
	"cmp"
	"errors"
	"math"

	"github.com/shido-scheme/shido/internal/data/differ"
	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/printer"
	"github.com/shido-scheme/shido/internal/data/table"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/diagnose/report"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/inspect"
)

const (
	tolerance   = 1e-9 // relative, between floats: two right programs may round differently
	mostNesting = 50   // of procedures that give procedures
)

// A comparison says whether a value is the one that was wanted.
type comparison struct {
	verdict verdict
	detail  string
	// isUnrecorded says that it has passed a promise that was forced outside the run, by calls that are not in the tree.
	isUnrecorded bool
}

// compare judges how a call ended by how it should have.
func (q *Inquiry) compare(want, got outcome) (verdict, string) {
	found := q.compareOutcomes(want, got, 0)
	return found.verdict, found.detail
}

func (q *Inquiry) compareOutcomes(want, got outcome, nesting int) comparison {
	switch {
	case want.isEndless() && q.focus == q.top: // it may only be slow
		return comparison{verdict: unknown}
	case want.err != nil && got.err != nil && q.raiseDifferently(want.err, got.err): // a handler may tell them apart
		return comparison{verdict: unknown}
	case want.err != nil && got.err != nil: // no answer is right for such arguments, so the fault is the caller's
		return comparison{verdict: right}
	case want.err != nil:
		return comparison{verdict: unknown}
	case got.err != nil:
		return comparison{verdict: wrong}
	}
	return q.compareValues(want.result, got.result, nesting)
}

// raiseDifferently reports whether two failures differ to a program that catches errors.
func (q *Inquiry) raiseDifferently(want, got error) bool {
	if !q.catches || errors.Is(want, errEndless) || errors.Is(got, errEndless) {
		return false
	}
	wanted, isRaised := errors.AsType[*fault.Raise](want)
	raised, isToo := errors.AsType[*fault.Raise](got)
	if isRaised && isToo && !raised.Value.Is(value.KindStruct) {
		return !q.areEqual(wanted.Value, raised.Value)
	}
	return isRaised != isToo || report.Explain(want, nil).Message != report.Explain(got, nil).Message
}

func (q *Inquiry) compareValues(want, got value.Value, nesting int) comparison {
	found := comparison{verdict: right}
	resolve := func(want, got value.Value) (value.Value, value.Value) {
		if isObject(want, "promise") && isObject(got, "promise") {
			return q.forceAlike(want, got, &found)
		}
		switch part := q.compareParts(want, got, nesting); part.verdict {
		case right:
			return got, got
		case unknown:
			found.verdict = unknown
			return got, got
		default:
			found.detail = part.detail
			return want, got
		}
	}
	var difference *differ.Difference
	switch failed := q.try(q.steps, func() (_ value.Value, err error) {
		difference, err = differ.First(&q.session.Context().Meter, want, got, differ.Options{ByName: true, Resolve: resolve})
		return value.Void, err
	}).err != nil; {
	case failed || difference != nil && found.isUnrecorded:
		return comparison{verdict: unknown}
	case difference == nil:
		return comparison{verdict: found.verdict}
	case found.detail == "" && !q.scan(want).hasCode:
		found.detail = difference.Remark(q.printing())
	}
	return comparison{verdict: wrong, detail: found.detail}
}

// compareParts deals with what equal? would wrongly call different. It leaves the rest unjudged.
func (q *Inquiry) compareParts(want, got value.Value, nesting int) comparison {
	switch {
	case want.IsFloat() && got.IsFloat():
		if a, b := want.Float(), got.Float(); math.Abs(a-b) <= tolerance*max(math.Abs(a), math.Abs(b), tolerance) && !math.IsInf(a-b, 0) {
			return comparison{verdict: right}
		}
	case want.Is(value.KindStruct) && got.Is(value.KindStruct):
		if a, b := want.StructType(), got.StructType(); a != b && a.Name == b.Name {
			return comparison{verdict: unknown}
		}
	case want.IsProcedure() && got.IsProcedure():
		return q.compareProcedures(want, got, nesting)
	case want.Is(value.KindObject) && isObject(got, want.Object().TypeName()):
		if _, isHash := table.AsHash(got); !isHash && q.scan(got).hasCode {
			return comparison{verdict: unknown}
		}
	}
	return comparison{}
}

// compareProcedures goes by what a procedure gave each time that the run used it.
func (q *Inquiry) compareProcedures(want, got value.Value, nesting int) comparison {
	uses, isFollowed := q.uses[got]
	if !isFollowed && nesting < mostNesting && haveOneCode(want, got) && // as two results of compose do
		q.compareValues(value.List(want.Fields()...), value.List(got.Fields()...), nesting+1).verdict == right {
		return comparison{verdict: right}
	}
	if d := q.byValue[got]; d != nil && d.reference == want || areNamesakes(want, got) {
		return comparison{verdict: right}
	} else if code := sourceOf(got); d != nil || nesting == mostNesting || !isFollowed && (code == nil || code.Place().Generated) {
		return comparison{verdict: unknown}
	}
	found := comparison{verdict: right}
	if q.useCount == mostCalls || len(uses) == 0 && q.top.err == nil && q.scan(q.top.result).hasCode {
		found.verdict = unknown
	}
	for _, use := range uses {
		if q.isSpent() || use.err != nil && !use.isSure && q.apply(got, use).err == nil {
			return comparison{verdict: unknown}
		}
		expected := q.apply(want, use)
		switch q.compareOutcomes(expected, use.outcome, nesting+1).verdict {
		case wrong:
			wanted := cmp.Or(q.showExpected(expected.result), "something else")
			return comparison{verdict: wrong, detail: "given " + q.showArguments(use) + ", that function should give " + wanted + ", but gave " + q.showOutcome(use.outcome)}
		case unknown:
			found.verdict = unknown
		default:
		}
	}
	return found
}

func haveOneCode(a, b value.Value) bool {
	first, isWritten := a.Procedure().(inspect.Written)
	second, isToo := b.Procedure().(inspect.Written)
	return isWritten && isToo && first.Source() == second.Source()
}

// areNamesakes knows two programs' versions of a struct's accessor or the like.
func areNamesakes(a, b value.Value) bool {
	return a.Is(value.KindPrimitive) && b.Is(value.KindPrimitive) && a.Procedure().Name() == b.Procedure().Name()
}

// forceAlike opens two promises, as far as the run has forced its own.
func (q *Inquiry) forceAlike(want, got value.Value, found *comparison) (value.Value, value.Value) {
	own, _ := value.As[printer.Wrapper](got)
	_, content := own.Wrapped(printer.Style{})
	if content == nil && !q.forced[got] {
		return got, got
	}
	found.isUnrecorded = found.isUnrecorded || !q.forced[got]
	forced := q.force(want)
	switch {
	case content != nil && forced.err == nil:
		return forced.result, content[0]
	case content != nil || q.top.isEndless():
		found.verdict = unknown
	case forced.err == nil: // forcing it is what failed
		return want, got
	}
	return got, got
}

func (q *Inquiry) force(promise value.Value) outcome {
	return q.try(q.steps, func() (value.Value, error) {
		force, err := q.session.Machine().Lookup(libraryRef("force").Global)
		if err != nil {
			return value.Void, err
		}
		return q.session.Machine().Call(force, promise)
	})
}

func libraryRef(name string) *core.GlobalRef {
	return &core.GlobalRef{Global: core.Global{Space: core.Library, Name: value.Intern(name)}}
}

func (q *Inquiry) areEqual(a, b value.Value) bool {
	same, err := table.Equal(&q.session.Context().Meter, a, b)
	return same && err == nil
}
