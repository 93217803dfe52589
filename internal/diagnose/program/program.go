// Package program holds a whole program, expanded but not run, and answers the
// questions that hints and checks ask about it.
package program

import (
	"cmp"
	"iter"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/expand"
	"github.com/shido-scheme/shido/internal/lang/library"
)

// A Program is a file with all that it loads and requires.
type Program struct {
	Files  []*source.File // the main file first
	Module *expand.Module // nil if the main file has no #lang line
	Scope  *expand.Scope  // for forms typed inside the main file

	Forms    []Form               // each after those that run before it
	Problems []*source.Diagnostic // the errors and notes of reading and expanding
	Faulty   []source.Span        // the text that could not be read, as far as the next good form
	Assumed  []core.Global        // defined before the first form runs
	// Unread is true if the program loads a file that could not be surveyed, and so may define anything.
	Unread bool
	// Trial judges a fix for a diagnostic by trying it on a copy. If it is nil, every fix Passes.
	Trial func(*source.Diagnostic, source.Fix) Verdict
	// IsCopy marks such a copy, whose mistakes need no hints.
	IsCopy bool

	library     *library.Library
	noSudoku    bool
	definitions map[core.Global][]Definition
	changed     map[core.Global]bool
	locals      map[*core.Var]core.Node // the expression to which a let binds each
	loops       map[*core.Var]*core.NamedLet
	assigned    map[*core.Var]bool
	arities     map[string][]value.Arity // of the library's names, as they are asked for
}

// A Form is a top-level form.
type Form struct {
	Node  core.Node
	Space core.Space // of its module or top level
	// Runs is true if a run of the main file is sure to take it. A loaded file's forms stand for the load.
	Runs bool
}

// A Definition is one define of a global.
type Definition struct {
	Name  source.Span    // nowhere, if an earlier run defined it
	Value core.Node      // nil if it is not known
	Use   *core.MacroUse // of the macro that made it; may be nil
}

// A Verdict is what comes of trying a fix.
type Verdict uint8

// The verdicts.
const (
	Harms   Verdict = iota // the mistake stays, or there is a new error
	Untried                // too many have been tried already
	Passes                 // the copy checks; a run is not possible, or shows nothing
	Cures                  // the copy also runs past the place at which the program failed
)

// Try judges a fix for a diagnostic.
func (p *Program) Try(d *source.Diagnostic, fix source.Fix) Verdict {
	switch {
	case !fix.IsSound():
		return Untried
	case p.Trial == nil:
		return Passes
	}
	return p.Trial(d, fix)
}

// New makes an empty Program. The library may be nil.
func New(names *library.Library, noSudoku bool) *Program {
	return &Program{
		library: names, noSudoku: noSudoku,
		definitions: map[core.Global][]Definition{},
		changed:     map[core.Global]bool{},
		locals:      map[*core.Var]core.Node{},
		loops:       map[*core.Var]*core.NamedLet{},
		assigned:    map[*core.Var]bool{},
		arities:     map[string][]value.Arity{},
	}
}

// Add appends top-level forms.
func (p *Program) Add(space core.Space, runs bool, forms ...core.Node) {
	for _, form := range forms {
		if begin, ok := form.(*core.Begin); ok {
			p.Add(space, runs, begin.Forms...)
		} else {
			p.Forms = append(p.Forms, Form{form, space, runs})
			p.index(form)
		}
	}
}

func (p *Program) index(form core.Node) {
	core.Walk(form, func(node core.Node) bool {
		switch n := node.(type) {
		case *core.SetGlobal:
			p.changed[n.Global] = true
		case *core.SetLocal:
			p.assigned[n.Var] = true
		case *core.NamedLet:
			p.locals[n.Name] = n.Lambda
			for _, param := range n.Lambda.Params {
				p.loops[param.Var] = n
			}
		case *core.Let:
			for _, binding := range n.Bindings {
				if !binding.Multiple && len(binding.Vars) == 1 {
					p.locals[binding.Vars[0]] = binding.Init
				}
			}
		case *core.Define:
			for _, name := range n.Names {
				definition := Definition{Name: name.Span, Use: n.From}
				if len(n.Names) == 1 {
					definition.Value = n.Value
				}
				p.definitions[name.Global] = append(p.definitions[name.Global], definition)
			}
		}
		return true
	})
}

// Assume records a global that an earlier run defined, unless the forms define it too.
func (p *Program) Assume(global core.Global, procedure core.Node) {
	p.Assumed = append(p.Assumed, global)
	if p.definitions[global] == nil {
		p.definitions[global] = []Definition{{Value: procedure}}
	}
}

// Definitions gives the program's definitions of a global, in order.
func (p *Program) Definitions(global core.Global) []Definition { return p.definitions[global] }

// Globals lists what the program defines, in no order.
func (p *Program) Globals() []core.Global {
	globals := make([]core.Global, 0, len(p.definitions))
	for global := range p.definitions {
		globals = append(globals, global)
	}
	return globals
}

// ValueOf gives the expression that a name always stands for, or nil if the
// program does not define it exactly once, or changes it.
func (p *Program) ValueOf(node core.Node) core.Node {
	if ref, ok := node.(*core.LocalRef); ok && !p.assigned[ref.Var] {
		return p.locals[ref.Var]
	}
	definition, _ := p.onlyDefinition(node)
	return definition.Value
}

func (p *Program) onlyDefinition(node core.Node) (only Definition, name value.Symbol) {
	ref, ok := node.(*core.GlobalRef)
	if !ok || len(p.definitions[ref.Global]) != 1 || p.changed[ref.Global] {
		return only, name
	}
	return p.definitions[ref.Global][0], ref.Global.Name
}

// Arities gives the arguments that an expression's procedure takes, or nil if that is not known.
func (p *Program) Arities(node core.Node) []value.Arity {
	if name := p.LibraryName(node); name != "" {
		return p.LibraryArities(name)
	}
	definition, name := p.onlyDefinition(node)
	if arity, ok := definition.Use.TypeProcedure(name); ok {
		return []value.Arity{arity}
	}
	return aritiesOf(cmp.Or(p.ValueOf(node), node))
}

// TypeOf gives the struct that defines a global, such as its constructor, and the form that declares it.
func (p *Program) TypeOf(node core.Node) (*core.Type, *core.MacroUse) {
	if definition, _ := p.onlyDefinition(node); definition.Use != nil && len(definition.Use.Types) == 1 {
		return definition.Use.Types[0], definition.Use
	}
	return nil, nil
}

// Variants gives the variants of the datatypes at the top of the program's modules, in order, each with its form.
func (p *Program) Variants() iter.Seq2[*core.Type, Form] {
	return func(yield func(*core.Type, Form) bool) {
		var last *core.MacroUse
		for _, form := range p.Forms {
			define, ok := form.Node.(*core.Define)
			if !ok || define.From == nil || define.From == last {
				continue
			}
			last = define.From
			for _, made := range last.Types {
				if made.VariantOf != "" && !yield(made, form) {
					return
				}
			}
		}
	}
}

func aritiesOf(node core.Node) (arities []value.Arity) {
	switch n := node.(type) {
	case *core.Lambda:
		arities = append(arities, n.Arity())
	case *core.CaseLambda:
		for _, clause := range n.Clauses {
			arities = append(arities, clause.Arity())
		}
	}
	return arities
}

// Accepts reports whether a procedure with these arities takes n positional arguments.
func Accepts(arities []value.Arity, n int) bool {
	for _, arity := range arities {
		if arity.Accepts(n) {
			return true
		}
	}
	return false
}
