package expand

import (
	"cmp"
	"maps"
	"slices"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/language"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// A Source is a module's file, parsed.
type Source struct {
	Space    core.Space // the same for every path to one file
	Language *language.Language
	Forms    []*syntax.Node
}

// IsModule reports whether the file is in a language of modules, or is one (module name language ...) form.
func (s Source) IsModule() bool {
	if !s.Language.FormByForm {
		return true
	}
	if len(s.Forms) != 1 {
		return false
	}
	form := s.Forms[0]
	return form.IsList() && len(form.Items) >= 3 && form.Items[0].Name() == "module"
}

// A Module is an expanded module. It never changes.
type Module struct {
	Space      core.Space
	Name       string // of a submodule
	Language   *language.Language
	Requires   []*Module   // to be instantiated first, in order; for module+, the enclosing module too
	Forms      []core.Node // definitions and expressions, with begin spliced
	Submodules []*Module
	Errors     []*source.Diagnostic // in order, with those of its submodules and of what it requires

	scope       *Scope
	enclosing   *Module
	exports     []export
	forSyntax   []export
	forTemplate []*Module // required for the code that this module's templates make
	isComplete  bool      // its exports are known
}

// Submodule gives the submodule with a name, such as main or test, or nil.
func (m *Module) Submodule(name string) *Module { return m.scope.submodules[name] }

func (m *Module) depth() (depth int) {
	for ; m != nil; m = m.enclosing {
		depth++
	}
	return depth
}

// linkage is what an expansion gathers about modules.
type linkage struct {
	requires []*Module
	imported map[string][]export // by the module's path, for all-from-out
	provides []*Use
	later    []*submodule
	byName   map[string]*submodule
	included map[*source.File][]core.Space // the chain of includes that led to each file
}

// A submodule made by module+ or module* waits until the enclosing module is expanded.
type submodule struct {
	form     *syntax.Node
	culprit  *syntax.Node
	name     string
	language *language.Language // nil if it sees the enclosing module's names instead
	body     []*syntax.Node
	isPieces bool // written with module+

	declarations map[string]string // forms that only its body has, and the standard ones that they stand for
}

// Module expands a whole file, for which IsModule holds. The error is only ever the meter's.
func (e *Expander) Module(file Source) (*Module, error) {
	defer e.forgetFaultyModules()
	return e.file(file)
}

// ForgetModules makes later requires read and expand their files again.
func (e *Expander) ForgetModules() { e.modules, e.insides = nil, nil }

// ForgetInside drops what was typed inside a module.
func (e *Expander) ForgetInside(module *Module) { delete(e.insides, module) }

// forgetFaultyModules lets a user mend a file and require it again.
func (e *Expander) forgetFaultyModules() {
	maps.DeleteFunc(e.modules, func(_ core.Space, module *Module) bool { return len(module.Errors) > 0 })
}

func (e *Expander) file(file Source) (*Module, error) {
	e.loading = append(e.loading, file.Space)
	outer := e.stage
	e.stage = nil
	defer func() { e.loading, e.stage = e.loading[:len(e.loading)-1], outer }()
	module, forms := &Module{Space: file.Space, Language: file.Language}, file.Forms
	if file.Language.FormByForm && file.IsModule() {
		var err error
		wrapper := forms[0]
		forms = wrapper.Items[3:]
		if module.Language, err = e.moduleLanguage(wrapper.Items[2]); err != nil {
			bad := e.begin(e.top).bad(wrapper, err)
			module.Language, module.scope = language.Racket, e.NewScope(file.Space)
			module.Forms, module.Errors = []core.Node{bad}, []*source.Diagnostic{bad.Error}
			return module, nil
		}
		module.Language = module.Language.InModuleForm()
	}
	scope, err := e.moduleScope(module)
	if err == nil {
		err = e.begin(scope).fillModule(forms)
	}
	if err != nil {
		return nil, err
	}
	put(&e.modules, module.Space, module)
	return module, nil
}

func (e *Expander) moduleLanguage(written *syntax.Node) (*language.Language, error) {
	return e.Language(cmp.Or(libraryPath(written), show(written)), written.Span)
}

func (e *Expander) moduleScope(module *Module) (*Scope, error) {
	base, err := e.library.Module(module.Language.Library)
	module.scope = &Scope{library: e.library, space: module.Space, language: module.Language, base: base, module: module}
	return module.scope, err
}

// fillModule expands the body of the module that the expansion's scope belongs to.
func (x *expansion) fillModule(forms []*syntax.Node) (err error) {
	module := x.scope.module
	x.scope.Declare(forms)
	if len(forms) > 0 {
		whole := &syntax.Node{Span: forms[0].Span}
		whole.Span.End = max(whole.Span.End, forms[len(forms)-1].Span.End)
		if use := x.implicit("#%module-begin", whole, forms...); use != nil {
			forms = []*syntax.Node{use}
		}
	}
	module.Forms = x.globalForms(forms)
	module.Requires = append(module.Requires, x.requires...)
	x.exportAll(module)
	x.checkAwaited()
	module.isComplete = true
	for _, waiting := range x.later {
		x.startForm(waiting.form)
		x.culprit = waiting.culprit
		if err := x.expandSubmodule(waiting); err != nil {
			x.bad(waiting.form, err)
		}
	}
	module.Errors, err = x.finish()
	return err
}

// submoduleForm deals with module, module* and module+.
func (b *block) submoduleForm(u *Use) error {
	sub, err := b.readSubmodule(u)
	if err != nil {
		return err
	}
	earlier := b.byName[sub.name]
	switch {
	case earlier != nil && earlier.isPieces && sub.isPieces:
		earlier.body = append(earlier.body, sub.body...)
		return u.Charge(len(sub.body))
	case earlier != nil:
		return definedTwice(u.Args[0], earlier.form.Items[1].Span)
	}
	put(&b.byName, sub.name, sub)
	switch {
	case u.macro.Name == "module":
		return b.expandSubmodule(sub)
	case b.scope.interactive:
		return u.Errorf(u.Form, "%s belongs only in a module", u.macro.Name).WithHint("start the file with #lang racket")
	}
	b.later = append(b.later, sub)
	return nil
}

func (b *block) readSubmodule(u *Use) (sub *submodule, err error) {
	isPieces := u.macro.Name == "module+"
	if len(u.Args) == 0 || (len(u.Args) == 1 && !isPieces) {
		return nil, u.Malformed()
	}
	if !u.Args[0].IsIdentifier() {
		return nil, u.Expected(u.Args[0], "a name")
	}
	sub = &submodule{form: u.Form, culprit: b.culprit, name: u.Args[0].Name(), body: slices.Clip(u.Args[1:]), isPieces: isPieces}
	if isPieces {
		return sub, nil
	}
	written := sub.body[0]
	sub.body = sub.body[1:]
	if u.macro.Name == "module*" && written.Kind == syntax.Atom && written.Value == value.False {
		return sub, nil
	}
	sub.language, err = b.moduleLanguage(written)
	return sub, err
}

func (x *expansion) expandSubmodule(sub *submodule) error {
	outer := x.scope
	if outer.module.depth() == maxSubmoduleNesting {
		x.runAway()
	}
	if err := x.descend(); err != nil {
		return err
	}
	defer x.ascend()
	module := &Module{Space: outer.space + core.Space(" "+sub.name), Name: sub.name, Language: cmp.Or(sub.language, outer.language), enclosing: outer.module}
	scope, err := x.moduleScope(module)
	if err != nil {
		return err
	}
	if scope.around = outer; sub.language == nil {
		module.Requires = []*Module{outer.module}
		scope.parent, scope.imports, scope.incomplete = outer, outer.imports, outer.incomplete
	}
	for name, standard := range sub.declarations {
		form := x.freeName(value.Intern(standard), x.library.scope)
		form.origin = imported
		put(&scope.names, syntax.Identity{Name: value.Intern(name)}, form)
	}
	// The enclosing form has paid for the body, and a macro could nest submodules for ever.
	inner := x.begin(scope)
	inner.budget, inner.isPrepaid, inner.included = x.budget, true, x.included
	err = inner.fillModule(sub.body)
	x.fuel, x.reserve = inner.fuel, inner.reserve
	if err != nil {
		return err
	}
	for _, problem := range module.Errors {
		x.topForm = sub.form.Span
		if problem.Span.File == sub.form.Span.File {
			x.topForm = problem.Span
		}
		x.record(problem, "")
	}
	put(&outer.submodules, sub.name, module)
	if !outer.interactive {
		outer.module.Submodules = append(outer.module.Submodules, module)
	}
	return x.charge(moduleCost + len(module.Space)/bytesPerUnit)
}
