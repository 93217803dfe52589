package why

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/diagnose/program"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/inspect"
)

// A definition is one of the program's functions or constants: something that can be at fault.
// Its inner functions and lambdas count as part of it.
type definition struct {
	global core.Global
	place  source.Span
	value  value.Value // Absent if it has none yet
	code   core.Node   // nil for a constant that was typed at the REPL

	mentions  []*definition
	effects   native.Effects // with those of all that it mentions
	isShared  bool           // it, or something that it mentions, reads or sets a variable or a field that changes
	reference value.Value    // its twin in the reference, or Absent
	tests     []*test

	deferred []*call // made by its lambdas, which may outlive its calls
	constant *call   // stands for it in the tree, if it is no function
}

func (d *definition) name() string     { return d.global.Name.String() }
func (d *definition) isFunction() bool { return d.value.Is(value.KindClosure) }

// builders gives the functions that may have run when it was defined, as in (define add5 (adder 5)).
func (d *definition) builders() (found []*definition) {
	if d.code == nil {
		return nil
	}
	for use := range program.Uses(d.code) {
		i := slices.IndexFunc(d.mentions, func(m *definition) bool { return m.global == use.Global && m.isFunction() })
		if i >= 0 && (!d.isFunction() || !use.InProcedure()) {
			found = append(found, d.mentions[i])
		}
	}
	return found
}

// reach gives the definition and all that it mentions, directly or not.
func (d *definition) reach() []*definition {
	found, seen := []*definition{d}, map[*definition]bool{d: true}
	for i := 0; i < len(found); i++ {
		for _, m := range found[i].mentions {
			if !seen[m] {
				found, seen[m] = append(found, m), true
			}
		}
	}
	return found
}

// A catalogue knows the program's definitions.
type catalogue struct {
	live        *engine.Session
	programs    []*program.Program
	definitions []*definition
	byGlobal    map[core.Global]*definition // nil for a name that is not the program's
	byValue     map[value.Value]*definition // of functions
	assigned    map[core.Global]bool
}

func newCatalogue(session *engine.Session, files []*source.File) (*catalogue, error) {
	k := &catalogue{live: session, byGlobal: map[core.Global]*definition{}, byValue: map[value.Value]*definition{}, assigned: map[core.Global]bool{}}
	for _, file := range files {
		surveyed, err := engine.Survey(session.Context().Context(), *session.Config(), file)
		if err != nil {
			return nil, err
		}
		k.programs = append(k.programs, surveyed)
	}
	space := session.Scope().Space()
	var globals []core.Global
	for name := range session.Machine().Defined(space) {
		globals = append(globals, core.Global{Space: space, Name: name})
	}
	for _, p := range k.programs {
		globals = append(globals, p.Globals()...)
	}
	for _, global := range globals {
		k.find(global)
	}
	for i := 0; i < len(k.definitions); i++ { // it grows
		k.read(k.definitions[i])
	}
	slices.SortFunc(k.definitions, func(a, b *definition) int {
		return cmp.Or(cmp.Compare(a.global.Space, b.global.Space), cmp.Compare(a.place.Start, b.place.Start))
	})
	for changed := true; changed; {
		changed = false
		for _, d := range k.definitions {
			changed = k.inherit(d) || changed
		}
	}
	for _, d := range k.definitions {
		if d.isFunction() && (k.byValue[d.value] == nil || d.value.Procedure().Name() == d.name()) { // rather than an alias
			k.byValue[d.value] = d
		}
	}
	return k, nil
}

// find gives a global's definition, or nil if it is not the program's own.
func (k *catalogue) find(global core.Global) *definition {
	if d, known := k.byGlobal[global]; known || global.Space.IsLibrary() {
		return d
	}
	k.byGlobal[global] = nil
	d := &definition{global: global, reference: value.Absent}
	for _, p := range k.programs {
		for _, written := range p.Definitions(global) {
			if written.Use != nil && written.Use.Types != nil {
				return nil
			}
			d.place, d.code = written.Name, written.Value
		}
	}
	if scope := k.live.Scope(); global.Space == scope.Space() {
		if at, found := scope.DefinedAt(global.Name); found {
			d.place = at
		}
	}
	d.value, _ = k.live.Machine().Lookup(global) // an error is the library's, so the name is not the program's
	if code := sourceOf(d.value); code != nil && (d.code == nil || len(d.value.Fields()) == 0 && d.value.Procedure().Name() == d.name()) {
		d.place, d.code = cmp.Or(d.place, code.Place().Span), code
	}
	if !d.place.InProgram() || d.code == nil && d.value.Is(value.KindPrimitive) {
		return nil
	}
	k.byGlobal[global], k.definitions = d, append(k.definitions, d)
	return d
}

// sourceOf gives the lambda of a procedure that the program has written, or nil.
func sourceOf(v value.Value) core.Node {
	if written, ok := v.Procedure().(inspect.Written); ok && written.Source().Place().Span.InProgram() {
		return written.Source()
	}
	return nil
}

// read notes what a definition's own code does.
func (k *catalogue) read(d *definition) {
	if d.code == nil {
		return
	}
	d.effects = engine.Effects().OfCode(d.code)
	for use := range program.Uses(d.code) {
		if use.Local != nil {
			continue
		}
		d.isShared = d.isShared || use.Sets || k.isFieldSetter(use.Global)
		k.assigned[use.Global] = k.assigned[use.Global] || use.Sets
		if m := k.find(use.Global); m != nil && !slices.Contains(d.mentions, m) {
			d.mentions = append(d.mentions, m)
		}
	}
	if d.isShared {
		d.effects |= native.Mutation
	}
}

// isFieldSetter knows set-car! and a struct's setters. They change values that don't show that they can be changed.
func (k *catalogue) isFieldSetter(global core.Global) bool {
	name := global.Name.String()
	return strings.HasPrefix(name, "set-") && strings.HasSuffix(name, "!") && name != "set-box!" && k.find(global) == nil
}

// inherit gives a definition the effects of those that it mentions, and reports whether any was new.
func (k *catalogue) inherit(d *definition) (changed bool) {
	effects, isShared := d.effects, d.isShared
	d.isShared = d.isShared || k.assigned[d.global]
	for _, m := range d.mentions {
		d.effects, d.isShared = d.effects|m.effects, d.isShared || m.isShared
	}
	return d.effects != effects || d.isShared != isShared
}

// describe makes a definition with no name of an expression.
func (k *catalogue) describe(code core.Node) *definition {
	d := &definition{place: code.Place().Span, code: code, value: value.Absent, reference: value.Absent}
	k.read(d)
	k.inherit(d)
	return d
}

// around gives the definition in whose text a place lies, or nil.
func (k *catalogue) around(inner source.Span) *definition {
	for _, d := range k.definitions {
		if d.code == nil {
			continue
		}
		// The survey and the run may each have read the file.
		if outer := d.code.Place().Span; outer.InProgram() && outer.File.Name == inner.File.Name && outer.Start <= inner.Start && inner.End <= outer.End {
			return d
		}
	}
	return nil
}
