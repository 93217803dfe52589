// Package cover finds the expressions of a program that a run never reached.
package cover

import (
	"cmp"
	"maps"
	"slices"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/engine"
)

// A Record gathers what some sessions reach, one after another. The zero Record is ready for use.
type Record struct{ expressions map[place]*expression }

// A place is the same in every session that reads its file.
type place struct {
	file       string
	start, end int
}

type expression struct {
	span    source.Span
	reached bool
	probe   value.Value
}

// Watch records all that the session expands and runs from now on.
func (r *Record) Watch(session *engine.Session) {
	if r.expressions == nil {
		r.expressions = map[place]*expression{}
	}
	session.Expander().Options.Probe = r.probe
}

// probe gives the procedure that is called just before an expression is evaluated.
func (r *Record) probe(at source.Span) value.Value {
	key := place{at.File.Name, at.Start, at.End}
	if r.expressions[key] == nil {
		e := &expression{span: at}
		e.probe = native.NewProcedure("%reached", value.Arity{}, nil, func(*native.Context, native.Args) (value.Value, error) {
			e.reached = true
			return value.Void, nil
		}).Value()
		r.expressions[key] = e
	}
	return r.expressions[key].probe
}

// Unreached lists, in the order of the text, the expressions that were not reached and are inside no other such.
func (r *Record) Unreached() (spans []source.Span) {
	outerFirst := func(a, b place) int { return cmp.Or(cmp.Compare(a.file, b.file), a.start-b.start, b.end-a.end) }
	var last place
	for _, at := range slices.SortedFunc(maps.Keys(r.expressions), outerFirst) {
		if e := r.expressions[at]; !e.reached && (at.file != last.file || at.end > last.end) {
			spans, last = append(spans, e.span), at
		}
	}
	return spans
}
