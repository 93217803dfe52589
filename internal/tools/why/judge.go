package why

import (
	"errors"
	"slices"

	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/diagnose/program"
	"github.com/shido-scheme/shido/internal/lang/core"
)

type verdict uint8

const (
	unjudged verdict = iota
	unknown
	right
	wrong
)

// A doubt is why a call's verdict is unknown. Only one with noJudge can be asked about.
type doubt uint8

const (
	noJudge doubt = iota
	unanswered
	hasEffects
	givesCode
	tooMany
)

// evidence is how a call is known to be wrong.
type evidence struct {
	by       string
	expected string // may be empty
	detail   string // where the values differ; may be empty
}

// judge finds what can be known of a call without asking.
func (q *Inquiry) judge(c *call) verdict {
	if c.verdict != unjudged {
		return c.verdict
	}
	c.verdict = unknown
	switch {
	case q.isSpent():
		c.doubt = tooMany
	case c.of.reference == c.of.value && c.of.isFunction(): // the reference relies on this very function, though not on what it is given
		c.verdict = right
	case q.isStateful(c):
		c.doubt = hasEffects
	case c.lambda == nil:
		q.judgeConstant(c)
	case errors.Is(c.err, errLeft) && !q.confirm(c):
	default:
		q.consult(c, q.byReference, q.byTests, q.byPrelude)
	}
	return c.verdict
}

// consult takes the verdict of the first judge that has one.
func (q *Inquiry) consult(c *call, judges ...func(*call) (verdict, *evidence)) {
	for _, judge := range judges {
		switch found, evidence := judge(c); found {
		case right:
			q.clear(c)
			return
		case wrong:
			if q.confirm(c) {
				c.verdict, c.evidence = wrong, evidence
			}
			return
		default:
		}
	}
}

// judgeConstant goes into a constant's definition, unless its value is right.
func (q *Inquiry) judgeConstant(c *call) {
	d := c.of
	if !d.value.IsAbsent() && !d.reference.IsAbsent() {
		if found, _ := q.compare(outcome{result: d.reference}, c.outcome); found == right {
			c.verdict = right
			return
		}
	}
	if d.code == nil {
		if !d.reference.IsAbsent() {
			c.doubt = unanswered
		} else {
			c.verdict = right
		}
		return
	}
	q.record(c)
	if c.isSure = d.value.IsAbsent() || c.err == nil && q.compareValues(c.result, d.value, 0).verdict != wrong; !c.isSure {
		c.doubt, c.calls = hasEffects, nil
		return
	}
	if !d.value.IsAbsent() {
		q.inheritUses(c.result, d.value)
		c.result = d.value
	}
	if q.consult(c, q.byReference); c.verdict == unknown {
		if q.addConstants(c); c.err == nil && d.builders() == nil && !program.Any(d.code, isLambda) {
			c.verdict = right // plain data, which is no function's fault
		}
	}
}

func isLambda(node core.Node) bool {
	_, is := node.(*core.Lambda)
	return is
}

// isStateful reports whether there is more to a call than its arguments and its result.
// A function may change what it has made itself.
func (q *Inquiry) isStateful(c *call) bool {
	given := q.scan(c.args...)
	does := given.and(c.of.conduct)
	switch {
	case does.isShared || does.effects.Has(native.World) || does.effects.Has(native.Output) && (c.result == value.Void || q.readsOutput):
		return true
	case !does.effects.Has(native.Mutation) && !does.setsLocals:
		return false
	}
	canChange := func(held contents) bool { return held.hasState || held.isMutable && does.effects.Has(native.Mutation) }
	return canChange(given) || slices.ContainsFunc(c.of.reach(), func(d *definition) bool { return canChange(q.scan(d.value)) })
}

// confirm makes a call again, and reports whether it ends in the same way. It may not, if
// its values have changed since. One that was only in the way of an endless run is cleared.
func (q *Inquiry) confirm(c *call) bool {
	if c.isSure {
		return true
	}
	again := q.apply(c.procedure, c)
	switch {
	case errors.Is(c.err, errLeft) && again.err == nil && q.top.isEndless():
		c.verdict = right
		return false
	case c.err != nil && again.err != nil:
		if errors.Is(c.err, errLeft) && again.isEndless() { // it would have gone on to other calls
			c.missed = slices.DeleteFunc(slices.Clone(c.of.mentions), func(d *definition) bool { return !d.isFunction() })
		}
		c.outcome, c.isSure = again, true
	case c.err == nil && again.err == nil:
		c.isSure = q.compareValues(again.result, c.result, 0).verdict != wrong
	}
	if !c.isSure {
		c.doubt = hasEffects
	}
	return c.isSure
}
