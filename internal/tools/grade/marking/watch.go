package marking

import (
	"context"
	"maps"
	"slices"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
	survey "github.com/shido-scheme/shido/internal/diagnose/program"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/lang/core"
)

// spySpace, before a library's space, holds the spies of its procedures.
const spySpace core.Space = "#%spy"

// A watcher finds the banned names that run during a check, however the program came by them:
// from a variable, a box, a table or eval. It watches a second copy of the program, so it can't disturb a mark.
type watcher struct {
	banned  []string
	spied   map[core.Global]bool
	forms   map[source.Span]string // the banned ones
	called  map[string]source.Span
	reached map[source.Span]bool
}

// watch gives a place for each of a rule's names that runs for the sake of the roots.
func (m *Marker) watch(ctx context.Context, q *question, r *rule, p *program, roots []string) map[string]source.Span {
	w := &watcher{spied: map[core.Global]bool{}, forms: map[source.Span]string{}, called: map[string]source.Span{}, reached: map[source.Span]bool{}}
	for _, t := range r.terms {
		w.banned = append(w.banned, t.names...)
	}
	if p.isTeachers() || !p.mightUse(w.banned) {
		return nil
	}
	from := p.origin
	from.observer = w
	watched, err := m.compile(ctx, from)
	if err != nil {
		return nil
	}
	m.survey(ctx, watched)
	ran := map[string]source.Span{}
	for _, c := range q.checks {
		if c.call == nil {
			continue
		}
		m.try(ctx, watched, c)
		// A check may also call functions that the rule is not about.
		others := m.follow(p, slices.DeleteFunc(slices.Clone(c.call.names), func(name string) bool { return slices.Contains(roots, name) }))
		for name, at := range w.findings(watched, roots) {
			if !others.banned(name).Known() && !ran[name].Known() && (inLibrary(name) || !others.isRoot(name)) {
				ran[name] = at
			}
		}
	}
	return ran
}

// mightUse reports whether a program has one of the names anywhere, or could make one up.
func (p *program) mightUse(names []string) bool {
	for _, s := range p.steps {
		if !s.stateless && engine.Effects().OfCode(s.node).Has(native.World) {
			return true
		}
		for use := range survey.Uses(s.node) {
			if use.Local == nil && slices.Contains(names, use.Global.Name.String()) {
				return true
			}
		}
	}
	return slices.ContainsFunc(p.forms, func(form formUse) bool { return slices.Contains(names, form.name) })
}

// Watch implements observer.
func (w *watcher) Watch(session *engine.Session) {
	options := &session.Expander().Options
	onForm := options.OnForm
	options.OnForm = func(name value.Symbol, at source.Span) {
		if slices.Contains(w.banned, name.String()) {
			w.forms[at] = name.String()
		}
		if onForm != nil {
			onForm(name, at)
		}
	}
	options.Probe = func(at source.Span) value.Value {
		return native.NewProcedure("%reached", value.Arity{}, nil, func(*native.Context, native.Args) (value.Value, error) {
			w.reached[at] = true
			return value.Void, nil
		}).Value()
	}
	options.Substitute = func(global core.Global) core.Global {
		if !global.Space.IsLibrary() || !slices.Contains(w.banned, global.Name.String()) {
			return global
		}
		w.spied[global] = true
		return w.plant(session, global)
	}
	_ = session.Do(context.Background(), func() error { // it has no limits, and runs only the library
		for global := range w.spied {
			w.plant(session, global)
		}
		for _, name := range w.banned {
			w.plant(session, core.Global{Space: core.TopLevel, Name: value.Intern(name)})
		}
		return nil
	})
}

// plant defines the spy for a library's name. At the top level the spy takes the
// name itself, until the program defines its own.
func (w *watcher) plant(session *engine.Session, global core.Global) (spy core.Global) {
	if spy = global; global.Space != core.TopLevel {
		spy.Space = spySpace + global.Space
	}
	original, err := session.Machine().Lookup(global)
	if err != nil || original.IsAbsent() {
		return global
	}
	if original.IsProcedure() {
		original = w.spyOn(global.Name.String(), original)
	}
	_ = session.Machine().Define(spy, original) // a check finds the memory full too
	return spy
}

func (w *watcher) spyOn(name string, original value.Value) value.Value {
	arity := value.Arity{Max: value.Many}
	if arities := original.Procedure().Arities(); len(arities) > 0 {
		arity.Keywords = arities[0].Keywords // they are taken and dropped: only the call matters
	}
	return native.NewProcedure(name, arity, nil, func(c *native.Context, args native.Args) (value.Value, error) {
		if !w.called[name].Known() {
			w.called[name] = c.CallSite()
		}
		return c.TailCall(original, args[len(arity.Keywords):]...)
	}).Value()
}

// forget drops what was heard while the program loaded.
func (w *watcher) forget() {
	clear(w.called)
	clear(w.reached)
}

// findings gives the banned procedures, forms and functions of the student's that have run.
func (w *watcher) findings(p *program, roots []string) map[string]source.Span {
	found := maps.Clone(w.called)
	note := func(name string, at source.Span) {
		if first := found[name]; !first.Known() || at.Start < first.Start {
			found[name] = at
		}
	}
	for at := range w.reached {
		if name, isBanned := w.forms[at]; isBanned {
			note(name, at)
		}
	}
	for _, name := range w.banned {
		global, isOwn := p.bindings[name]
		if !isOwn || inLibrary(name) || slices.Contains(roots, name) {
			continue
		}
		for _, s := range p.steps {
			for at := range w.reached {
				if s.isDefinitionOf(global) && s.node.Place().Span.Contains(at) {
					note(name, at)
				}
			}
		}
	}
	maps.DeleteFunc(found, func(_ string, at source.Span) bool { return p.isHandedOut(at) })
	return found
}
