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
	// isWrapped says that its value is a contract's wrapper, and its code the lambda inside that.
	isWrapped bool

	conduct   // with that of all that it mentions
	mentions  []*definition
	reference value.Value  // its twin in the reference, or Absent
	model     *core.Define // of that twin; may be nil
	tests     []*test

	deferred []*call // made by its lambdas, which may outlive its calls
	constant *call   // stands for it in the tree, if it is no function
}

// A conduct is what code may do besides giving a value.
type conduct struct {
	effects    native.Effects // of the procedures that it calls
	setsLocals bool
	isShared   bool // it reads or sets a global that changes
}

func (c conduct) and(other conduct) conduct {
	return conduct{c.effects | other.effects, c.setsLocals || other.setsLocals, c.isShared || other.isShared}
}

func (d *definition) name() string     { return d.global.Name.String() }
func (d *definition) isFunction() bool { return d.value.Is(value.KindClosure) || d.isWrapped }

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

// macros gives the names of the program's own macros that it uses.
func (d *definition) macros() (names []string) {
	if d.code != nil {
		core.Walk(d.code, func(node core.Node) bool {
			if from := node.Place().From; from != nil && !from.Library && !slices.Contains(names, from.Macro) {
				names = append(names, from.Macro)
			}
			return true
		})
	}
	return names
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
	byGlobal    map[core.Global]*definition  // nil for a name that is not the program's
	byValue     map[value.Value]*definition  // of functions
	homes       map[*core.Lambda]*definition // that each is part of
	lambdas     map[core.Node]*definition    // each described as if it stood alone

	assigned, setters map[core.Global]bool
	mutableTypes      map[string]bool
	readsOutput       bool // somewhere the program takes what is printed for a value
	catches           bool // somewhere it handles what is raised
}

func newCatalogue(session *engine.Session, files []*source.File) (*catalogue, error) {
	k := &catalogue{
		live: session, byGlobal: map[core.Global]*definition{}, byValue: map[value.Value]*definition{},
		homes: map[*core.Lambda]*definition{}, lambdas: map[core.Node]*definition{},
		assigned: map[core.Global]bool{}, setters: map[core.Global]bool{}, mutableTypes: map[string]bool{},
	}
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
	for done := 0; done < len(k.definitions); { // reading one may find more
		k.read(k.definitions[done])
		done++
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
	if d, known := k.byGlobal[global]; known || global.Space.IsLibrary() || strings.Contains(string(global.Space), string(referenceSpace)) {
		return d
	}
	k.byGlobal[global] = nil
	d := &definition{global: global, reference: value.Absent}
	for _, p := range k.programs {
		for _, written := range p.Definitions(global) {
			if written.Use != nil && written.Use.Types != nil {
				k.noteSetter(global, written.Use.Types)
				return nil
			}
			d.place, d.code = written.Name, written.Value
			if written.Use != nil && written.Use.Wraps {
				d.unwrap()
			}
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
	if d.code != nil {
		core.Walk(d.code, func(node core.Node) bool {
			if lambda, ok := node.(*core.Lambda); ok {
				k.homes[lambda] = d
			}
			return true
		})
	}
	return d
}

// unwrap takes for a definition's code the function of its name inside it, if there is one.
func (d *definition) unwrap() {
	core.Walk(d.code, func(node core.Node) bool {
		if lambda, ok := node.(*core.Lambda); ok && !d.isWrapped && lambda.Name == d.global.Name {
			d.code, d.isWrapped = lambda, true
		}
		return !d.isWrapped
	})
}

// functionOf gives the definition whose call this is, or nil.
func (k *catalogue) functionOf(event *inspect.Call) *definition {
	if d := k.byValue[event.Procedure]; d != nil || !event.Lambda.Span.InProgram() {
		return d
	}
	if home := k.homeOf(event.Lambda); home != nil && home.isWrapped && event.Lambda.Name == home.global.Name {
		return home
	}
	return nil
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
	for use := range program.Uses(d.code) {
		if use.Local != nil {
			d.setsLocals = d.setsLocals || use.Sets
			continue
		}
		name, m := use.Global.Name.String(), k.find(use.Global)
		d.isShared = d.isShared || use.Sets || name == "set-car!" || name == "set-cdr!" // no pair shows that it may change
		k.readsOutput = k.readsOutput || strings.HasPrefix(name, "with-output-to-") || strings.HasPrefix(name, "get-output-")
		k.catches = k.catches || name == "%try" || strings.HasSuffix(name, "with-exception-handler")
		k.assigned[use.Global] = k.assigned[use.Global] || use.Sets
		switch {
		case k.setters[use.Global]:
			d.effects |= native.Mutation
		case m == nil:
			d.effects |= engine.Effects().OfGlobal(use.Global)
		case !slices.Contains(d.mentions, m):
			d.mentions = append(d.mentions, m)
		}
	}
}

// noteSetter notes a procedure of a struct's that changes a field.
func (k *catalogue) noteSetter(global core.Global, types []*core.Type) {
	for _, t := range types {
		if _, isOwn := t.Procedures[global.Name]; isOwn && strings.HasSuffix(global.Name.String(), "!") {
			k.setters[global], k.mutableTypes[t.Name] = true, true
		}
	}
}

// inherit gives a definition the effects of those that it mentions, and reports whether any was new.
func (k *catalogue) inherit(d *definition) (changed bool) {
	before := d.conduct
	d.isShared = d.isShared || k.assigned[d.global]
	for _, m := range d.mentions {
		d.conduct = d.and(m.conduct)
	}
	return d.conduct != before
}

// describe makes a definition with no name of an expression.
func (k *catalogue) describe(code core.Node) *definition {
	d := &definition{place: code.Place().Span, code: code, value: value.Absent, reference: value.Absent}
	k.read(d)
	k.inherit(d)
	return d
}

// homeOf gives the definition that a lambda is part of, or nil.
func (k *catalogue) homeOf(lambda *core.Lambda) *definition {
	if _, known := k.homes[lambda]; !known { // a constant's code comes from the survey, so only its place is the same
		at := lambda.Span
		if lambda.Use != nil {
			at = lambda.Use.Span
		}
		k.homes[lambda] = k.around(at)
	}
	return k.homes[lambda]
}

// around gives the definition in whose text a place lies, or nil.
func (k *catalogue) around(inner source.Span) *definition {
	for _, d := range k.definitions {
		if d.code == nil {
			continue
		}
		// The survey and the run may each have read the file.
		if outer := d.code.Place().Span; outer.InProgram() && inner.Known() && outer.File.Name == inner.File.Name && outer.Start <= inner.Start && inner.End <= outer.End {
			return d
		}
	}
	return nil
}
