// Package expand turns the AST into the core tree: it expands macros, resolves
// every name, and says what is wrong with a malformed form.
//
// Hygiene works by marks. Each use of a macro marks the identifiers that it
// brings in, and a binding captures only identifiers with the same name and
// mark. One that nothing captures means what it meant where the macro was defined.
package expand

import (
	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/language"
	"github.com/shido-scheme/shido/internal/read/syntax"
	"maps"
)

// Options are an Expander's settings.
type Options struct {
	Strict   bool // refuse what would otherwise get a note
	NoSudoku bool
	Note     func(*source.Diagnostic) // may be nil
	Meter    *meter.Meter             // may be nil; if not, it must have been started
	// Require reads the file at path, relative to from, which may be nil. It is
	// called for every require of a file. If it is nil, no file can be required.
	// A *source.Diagnostic or a meter.Stop is passed on; any other error is
	// reported at the require.
	Require func(from *source.File, path string) (Source, error)
	// Assume, if set, means that another interpreter will run the code. It gathers what that one must be like.
	Assume *Assumptions
	// OnForm hears of each use of one of the library's forms that the program
	// itself wrote, since the tree keeps no trace of a macro. It may be nil.
	OnForm func(name value.Symbol, at source.Span)
	// Substitute may give another global for one that the program itself refers to. It may be nil.
	Substitute func(core.Global) core.Global
	// Runaways, if set, counts the macros that did not stop. Each halves the work allowed to later forms.
	Runaways *int
	// OnMention hears of each name that the program binds or uses, for editors. It may be nil.
	OnMention func(Mention)
	// OnOutput is given what the code of macros prints. It may be nil.
	OnOutput func(text string) error
	// OnlyLibraryCode keeps the code of the program's own macros from running. Their uses fail with ErrNotRun.
	OnlyLibraryCode bool
	// NoContracts makes a name from contract-out stand for the definition itself, for tools that look into that.
	NoContracts bool
	// Probe gives a procedure to call just before each of the program's expressions, for coverage. It may be nil.
	Probe func(source.Span) value.Value
}

// An Expander serves one interpreter. It remembers top-level macros and required modules.
type Expander struct {
	Options Options
	// HasFile says that a file has been loaded, so that the lesson could pass for a student's work.
	HasFile bool

	library           *Library
	top               *Scope
	insides           map[*Module]*Scope
	modules           map[core.Space]*Module
	loading           []core.Space // the chain of requires that is being expanded
	noted             map[noteKey]bool
	provided          map[value.Symbol]bool     // by the embedder
	providedLibraries map[string]*LibraryModule // likewise, by path
	latest            variable                  // see Variable
	stage             *stage                    // of the file that is being expanded, or the top level; nil until a macro runs code
	nesting           int                       // how deep the expander has recursed
}

// New makes an Expander.
func New(library *Library, options Options) *Expander {
	top := &Scope{library: library, space: core.TopLevel, language: language.Plain, interactive: true}
	return &Expander{Options: options, library: library, top: top}
}

// TopLevel gives the scope of the REPL and of files with no #lang line.
func (e *Expander) TopLevel() *Scope { return e.top }

// Inside gives the scope for forms typed inside a module, always the same one.
// The Module itself never changes, and may come from another Expander.
// Definitions go to its Space, and a name that is bound nowhere is looked for
// there at run time.
func (e *Expander) Inside(module *Module) *Scope {
	if e.insides[module] == nil {
		scope := e.NewScope(module.Space)
		scope.parent, scope.module, scope.imports = module.scope, module, module.scope.imports
		scope.language, scope.base = module.Language, module.scope.base
		put(&e.insides, module, scope)
	}
	return e.insides[module]
}

// NewScope makes an empty scope for eval, which works like the inside of an empty module.
func (e *Expander) NewScope(space core.Space) *Scope {
	return &Scope{library: e.library, space: space, language: language.Plain, interactive: true}
}

// A Form is one expanded top-level form.
type Form struct {
	Node     core.Node            // a core.Define occurs only here, or inside a core.Begin here
	Requires []*Module            // to be instantiated first, in order
	Errors   []*source.Diagnostic // in the order of the text
}

// Form expands one form. The error is only ever the meter's.
func (e *Expander) Form(scope *Scope, form *syntax.Node) (Form, error) {
	defer e.forgetFaultyModules()
	x := e.begin(scope)
	nodes := x.globalForms([]*syntax.Node{form})
	diagnostics, err := x.finish()
	if err != nil {
		return Form{}, err
	}
	return Form{Node: sequence(placeOf(form), nodes), Requires: x.requires, Errors: diagnostics}, nil
}

// An expansion is the state of expanding one module, or one top-level form.
type expansion struct {
	*Expander
	locals
	budget
	findings
	linkage

	scope   *Scope
	within  *syntax.Node // the innermost form that is being expanded
	wrapped *syntax.Node // the form that a macro such as #%app has just been put round

	macroUses map[*syntax.Node]*core.MacroUse // of the program's own macros
}

func (e *Expander) begin(scope *Scope) *expansion {
	e.latest = variable{}
	return &expansion{Expander: e, scope: scope, budget: newBudget(&e.Options)}
}

// reserve makes room in a map that is about to double or more, which would else be copied again and again.
func reserve[K comparable, V any](table *map[K]V, more int) {
	if more > len(*table) {
		larger := make(map[K]V, len(*table)+more)
		maps.Copy(larger, *table)
		*table = larger
	}
}

// put adds to a map that is made only when it is first needed.
func put[K comparable, V any](table *map[K]V, key K, item V) {
	if *table == nil {
		*table = map[K]V{}
	}
	(*table)[key] = item
}
