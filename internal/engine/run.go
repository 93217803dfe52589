package engine

import (
	"fmt"
	"io"

	"github.com/shido-scheme/shido/eval"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/port"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/expand"
	"github.com/shido-scheme/shido/internal/lang/inspect"
	"github.com/shido-scheme/shido/internal/lang/language"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// RunFile runs a main file, and then those of the named submodules that it has.
// It gives the last form's value. From then on, Eval works inside the file.
func (s *Session) RunFile(file *source.File, submodules ...string) (value.Value, error) {
	l := s.newLoader(Policy{Run: true, Submodules: submodules})
	err := l.main(file)
	return l.result, err
}

func (s *Session) runModule(module *expand.Module, submodules ...string) (value.Value, error) {
	s.submodules = submodules
	for earlier := range s.instances {
		if earlier.Space == module.Space {
			s.forget(earlier)
		}
	}
	s.Enter(module)
	result, err := s.instantiate(module)
	for _, name := range submodules {
		if submodule := module.Submodule(name); submodule != nil && err == nil {
			result, err = s.instantiate(submodule)
		}
	}
	return result, err
}

// forget lets a module run again, and keeps nothing of its last run.
func (s *Session) forget(module *expand.Module) {
	delete(s.instances, module)
	s.expander.ForgetInside(module)
	for _, submodule := range module.Submodules {
		s.forget(submodule)
	}
}

// Enter makes Eval work inside a module, in its language.
func (s *Session) Enter(module *expand.Module) {
	s.scope = s.expander.Inside(module)
	s.speak(module.Language)
}

// EnterTopLevel makes Eval work at the top level.
func (s *Session) EnterTopLevel() {
	s.scope = s.expander.TopLevel()
	s.speak(language.Plain)
}

// Eval evaluates each form of a text in the current scope, and gives the last one's value.
func (s *Session) Eval(file *source.File) (value.Value, error) {
	forms, err := s.ParseForms(file)
	if err != nil {
		return value.Void, err
	}
	return s.evalAll(forms)
}

// ParseForms reads a text that is to be evaluated in the current scope. A #lang line is passed over.
func (s *Session) ParseForms(file *source.File) ([]*syntax.Node, error) {
	text, err := whole(s.parseLoaded(file))
	if err != nil {
		return nil, err
	}
	return text.Forms, nil
}

func (s *Session) evalAll(forms []*syntax.Node) (result value.Value, err error) {
	result = value.Void
	for _, form := range forms {
		if result, err = s.EvalForm(form); err != nil {
			return value.Void, err
		}
		if err := s.show(result); err != nil {
			return value.Void, err
		}
	}
	return result, nil
}

// EvalForm evaluates one form in the current scope, and prints nothing of its own.
func (s *Session) EvalForm(form *syntax.Node) (value.Value, error) {
	node, err := s.Expand(s.scope, form)
	if err != nil {
		return value.Void, err
	}
	return s.RunNode(node)
}

// Expand expands one form, and runs the modules that it requires.
func (s *Session) Expand(scope *expand.Scope, form *syntax.Node) (core.Node, error) {
	expanded, err := s.expander.Form(scope, form)
	if err != nil {
		return nil, err
	}
	if faults := s.faults(expanded.Errors, expanded.Requires, expanded.Node); len(faults) > 0 {
		return nil, faults[0]
	}
	return expanded.Node, s.Require(expanded.Requires)
}

// RunNode compiles and runs an expanded top-level form.
func (s *Session) RunNode(node core.Node) (value.Value, error) {
	code := s.precompiled[node]
	if code == nil {
		var err error
		if code, err = s.machine.Compile(node); err != nil {
			return value.Void, err
		}
	}
	result, err := s.RunCode(code, s.scope.Space())
	return result, inspect.StartedBy(node, err)
}

// RunCode runs a compiled form. The sudoku prelude's own names are taken from the borrower.
func (s *Session) RunCode(code *eval.Code, borrower core.Space) (value.Value, error) {
	thunk, err := s.machine.Link(code, borrower)
	if err != nil {
		return value.Void, err
	}
	return s.machine.Call(thunk)
}

// Require runs those of the modules that have not run yet.
func (s *Session) Require(modules []*expand.Module) error {
	for _, module := range modules {
		if _, err := s.instantiate(module); err != nil {
			return err
		}
	}
	return nil
}

func (s *Session) instantiate(module *expand.Module) (result value.Value, err error) {
	result = value.Void
	if s.instances[module] {
		return result, nil
	}
	if err := s.Require(module.Requires); err != nil {
		return result, err
	}
	defer s.Begin(module)()
	for _, form := range module.Forms {
		if result, err = s.RunNode(form); err == nil && !module.Language.Quiet {
			err = s.show(result)
		}
		if err != nil {
			result, err = value.Void, s.passOver(err, form.Place().Span, definedBy(form)...)
		}
		if err != nil {
			delete(s.instances, module)
			return value.Void, err
		}
	}
	return result, nil
}

// Begin counts a module as run, for a caller that will run its forms itself.
// It gives a function to call after them.
func (s *Session) Begin(module *expand.Module) (end func()) {
	if s.instances == nil {
		s.instances, s.own = map[*expand.Module]bool{}, map[core.Global]bool{}
	}
	s.instances[module] = true
	s.machine.Forget(module.Space)
	for _, form := range module.Forms {
		if define, ok := form.(*core.Define); ok {
			for _, name := range define.Names {
				if d := s.library.Prelude.Find(name.Global.Name.String()); d != nil && d.IsSudoku() {
					s.own[name.Global] = true
				}
			}
		}
	}
	outer := s.running
	s.running = module
	return func() { s.running = outer }
}

func (s *Session) show(result value.Value) error {
	if !s.config.PrintResults {
		return nil
	}
	return s.Print(result)
}

// Print shows each of a form's values on a line, as the language does.
func (s *Session) Print(result value.Value) error {
	if !s.context.HasWriters {
		return port.PrintResult(s.context, result)
	}
	// A struct that prints itself needs the machine.
	printLine := s.library.Procedure(s.library.Primitive("println")).Value()
	for _, v := range result.Results() {
		if v == value.Void {
			continue
		}
		if _, err := s.machine.Call(printLine, v); err != nil {
			return err
		}
	}
	return nil
}

// PrintWith is Print for a front end that lays values out itself.
func (s *Session) PrintWith(result value.Value, out io.Writer, layOut func(value.Value) (string, error)) error {
	if s.context.HasWriters {
		return s.Print(result) // only the machine can run a struct's own printing
	}
	for _, v := range result.Results() {
		if v == value.Void {
			continue
		}
		text, err := layOut(v)
		if err != nil {
			return err
		}
		fmt.Fprintln(out, text)
	}
	return nil
}
