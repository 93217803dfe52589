// Package expand turns the AST into the core tree: it expands macros, resolves
// every name, and says what is wrong with a malformed form.
package expand

import (
	"errors"

	"github.com/shido-scheme/shido/internal/core"
	"github.com/shido-scheme/shido/internal/dialect"
	"github.com/shido-scheme/shido/internal/meter"
	"github.com/shido-scheme/shido/internal/source"
	"github.com/shido-scheme/shido/internal/syntax"
	"github.com/shido-scheme/shido/internal/value"
	"github.com/shido-scheme/shido/prelude"
)

var errPending = errors.New("the expander is not written yet")

// A Library is the names that every program starts with. It is safe for concurrent use.
type Library struct{}

// NewLibrary joins the core forms, the primitives, the prelude and the macros written in Go.
func NewLibrary(isPrimitive func(name string) bool, index *prelude.Index, macros []Macro) *Library {
	return &Library{}
}

// Definition expands the prelude's definition of a variable, afresh on each call.
// It defines a name in core.Library or, for a sudoku name, in core.Borrower.
func (l *Library) Definition(name string) (*core.Define, error) { return nil, errPending }

// Forms describes the core forms and the public macros written in Go. The prelude's index describes its own.
func (l *Library) Forms() []Macro { return nil }

// Refusal gives the message for a name that Racket has and shido does not. At
// the top level a name is found unbound only when it is run, so ask then.
func Refusal(name string) (message string, refused bool) { return "", false }

// Options are an Expander's settings.
type Options struct {
	Strict   bool // refuse what would otherwise get a note
	NoSudoku bool
	Note     func(*source.Diagnostic) // may be nil
	Meter    *meter.Meter             // may be nil; if not, it must have been started
	// Require reads the file at path, relative to from, which is nil for code from eval.
	// It is called for every require of a file. If it is nil, no file can be required.
	// A *source.Diagnostic or a meter.Stop is passed on; another error is reported at the require.
	Require func(from *source.File, path string) (Source, error)
}

// A Source is a module's file, parsed.
type Source struct {
	Space   core.Space      // the same for every path to one file
	Dialect dialect.Dialect // Plain if there is no #lang line
	Forms   []*syntax.Node
}

// IsModule reports whether the file has a #lang line, or is one (module name language ...) form.
func (s Source) IsModule() bool { return s.Dialect.IsModule() }

// An Expander serves one interpreter. It remembers top-level macros and required modules.
type Expander struct{ Options Options }

// New makes an Expander.
func New(library *Library, options Options) *Expander { return &Expander{options} }

// Language finds the dialect named after #lang. It notes a wrong capital, and refuses a language that shido lacks.
func (e *Expander) Language(name string, at source.Span) (dialect.Dialect, error) {
	return 0, errPending
}

// A Scope holds the global names in which forms are expanded one at a time.
type Scope struct{}

// TopLevel gives the scope of the REPL and of files with no #lang line.
func (e *Expander) TopLevel() *Scope { return nil }

// Inside gives the scope for forms typed inside a module: always the same one. The Module
// itself never changes, and may come from another Expander. Definitions go to its
// Space, and a name that is bound nowhere is looked for there at run time.
func (e *Expander) Inside(module *Module) *Scope { return nil }

// NewScope makes an empty scope for eval, which works like the inside of an empty module.
func (e *Expander) NewScope(space core.Space) *Scope { return nil }

// Space gives the space that the scope's definitions go to.
func (s *Scope) Space() core.Space { return "" }

// Declare looks ahead at a file that will be expanded form by form, so that the
// names it defines hide the library's macros from its first line on.
func (s *Scope) Declare(forms []*syntax.Node) {}

// Adopt copies in the names and macros of another Expander's top level, which must not change any more.
func (s *Scope) Adopt(other *Scope) {}

// Names lists, sorted, what was defined or imported in the scope, without the library's names.
func (s *Scope) Names() []string { return nil }

// A Form is one expanded top-level form.
type Form struct {
	Node     core.Node            // a core.Define occurs only here, or inside a core.Begin here
	Requires []*Module            // to be instantiated first, in order
	Errors   []*source.Diagnostic // in the order of the text; each is also in a core.Bad
}

// Form expands one form. The error is only ever the meter's.
func (e *Expander) Form(scope *Scope, form *syntax.Node) (Form, error) { return Form{}, errPending }

// A Module is an expanded module. It never changes.
type Module struct {
	Space      core.Space
	Name       string // of a submodule
	Dialect    dialect.Dialect
	Requires   []*Module   // to be instantiated first, in order; for module+, the enclosing module too
	Forms      []core.Node // definitions and expressions, with begin spliced
	Submodules []*Module
	Errors     []*source.Diagnostic // in order, with those of its submodules and of what it requires
}

// Submodule gives the submodule with a name, such as main or test, or nil.
func (m *Module) Submodule(name string) *Module { return nil }

// Module expands a whole file, for which IsModule holds. The error is only ever the meter's.
func (e *Expander) Module(file Source) (*Module, error) { return nil, errPending }

// ForgetModules makes later requires read and expand their files again.
func (e *Expander) ForgetModules() {}

// FromDatum turns run-time data into syntax for eval, placed at the given span. It refuses cycles,
// deep nesting and exponential sharing with a *source.Diagnostic, and passes on the meter's error.
func FromDatum(datum value.Value, at source.Span, m *meter.Meter) (*syntax.Node, error) {
	return nil, errPending
}

// A Macro is a library macro written in Go. A Name that starts with % is hidden from users.
type Macro struct {
	Name    string
	Usage   string // (NAME part ...)
	Help    string
	Example string // EXPRESSION => RESULT
	// Expand gives the form to put in the use's place: an expression, a definition or a begin of them.
	Expand func(u *Use) (*syntax.Node, error)
	// Alone lets the name also be used outside brackets; Use.Form is then the identifier.
	Alone bool
}

// A Use is one use of a Macro. The nodes that it makes have the span of the whole use.
type Use struct {
	Form *syntax.Node   // the whole use, which has no dot
	Args []*syntax.Node // what follows the macro's name
}

// Build fills in a template, which must be a constant. $1, $2 and so on stand for the parts; one that is
// syntax.Nodes goes before an ellipsis, as in syntax-rules. Every other identifier is as Name makes it.
//
//	u.Build("(let ([$1 $2] ...) (cons $3 tmp))", syntax.Nodes(names), syntax.Nodes(inits), first)
func (u *Use) Build(template string, parts ...syntax.Part) *syntax.Node { return nil }

// Name makes an identifier that means the library's binding, private ones too, unless this same use binds it.
func (u *Use) Name(name string) *syntax.Node { return nil }

// Fresh makes an identifier that differs from every other.
func (u *Use) Fresh(name string) *syntax.Node { return nil }

// NameLike makes an identifier as if it had been written where model was, as point-x is for point.
func (u *Use) NameLike(model *syntax.Node, name string) *syntax.Node { return nil }

// List makes a list.
func (u *Use) List(items ...*syntax.Node) *syntax.Node { return nil }

// Literal makes an expression that gives v, which may be any value that programs cannot change.
func (u *Use) Literal(v value.Value) *syntax.Node { return nil }

// Is reports whether node is an identifier that means the library's name: nothing of the user's hides it.
// The library need not define the name.
func (u *Use) Is(node *syntax.Node, name string) bool { return u.LibraryName(node) == name }

// LibraryName gives the name for which Is holds, or "".
func (u *Use) LibraryName(node *syntax.Node) string { return "" }

// Info is what a macro knows about a name, such as the description of a struct. It must never change.
type Info interface {
	// Exports gives the identifiers that struct-out provides beside the name itself, made with Anchor.
	Exports() []*syntax.Node
}

// Attach makes a definition that attaches info to name. Put it after the name's own definition, if there
// is one, in the same begin. The info follows the name through provide and require.
func (u *Use) Attach(name *syntax.Node, info Info) *syntax.Node { return nil }

// Info gives what is attached to an identifier's binding, or nil.
func (u *Use) Info(name *syntax.Node) Info { return nil }

// Anchor makes an identifier that means, wherever it is used, what name means here, counting
// the definitions that this use makes. Keep only anchored identifiers in an Info.
func (u *Use) Anchor(name *syntax.Node) *syntax.Node { return nil }

// Errorf makes a syntax error at a part of the use. Chain WithHint to it.
func (u *Use) Errorf(at *syntax.Node, format string, args ...any) *source.Diagnostic { return nil }

// Expected makes the error "NAME needs WHAT here, but found ...", with the macro's usage under it.
func (u *Use) Expected(at *syntax.Node, what string) *source.Diagnostic { return nil }

// Malformed makes the error for a use with missing or extra parts, which shows the macro's usage.
func (u *Use) Malformed() *source.Diagnostic { return nil }

// Charge counts n nodes of work against the expansion's budget. Making nodes is charged already,
// but a function that walks the user's forms must charge for each, and return the error.
func (u *Use) Charge(n int) error { return nil }

// Dialect gives the dialect of the code that uses the macro.
func (u *Use) Dialect() dialect.Dialect { return 0 }

// Has reports whether the library defines a name.
func (u *Use) Has(name string) bool { return false }
