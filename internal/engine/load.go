package engine

import (
	"sync"

	"github.com/shido-scheme/shido/eval"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/prelude"
)

// load is the machine's eval.Loader: it gives a global its value from the library, on first use.
func (s *Session) load(global core.Global) (value.Value, error) {
	name := global.Name.String()
	if global.Name != value.Intern(name) || global.Space != core.Library && prelude.IsPrivate(name) {
		return value.Absent, nil
	}
	definition := s.library.Prelude.Find(name)
	switch {
	case definition != nil && (definition.IsMacro || definition.IsLesson() && s.config.NoSudoku):
		return value.Absent, nil
	case definition != nil && definition.IsSudoku():
		if s.own[global] || global.Space == core.Library {
			return value.Absent, nil
		}
		return s.loadDefinition(global, global.Space)
	case global.Space == core.TopLevel:
		return s.machine.Lookup(core.Global{Space: core.Library, Name: global.Name})
	case global.Space != core.Library:
		return value.Absent, nil
	case definition != nil:
		return s.loadDefinition(global, core.TopLevel)
	}
	switch primitive := s.library.Primitive(name); {
	case primitive == nil:
		return value.Absent, nil
	case primitive.IsVariable():
		return primitive.Fn(s.context, nil)
	default:
		return s.library.Procedure(primitive).Value(), nil
	}
}

func (s *Session) loadDefinition(global core.Global, borrower core.Space) (value.Value, error) {
	code, err := libraryCode(global.Name.String())
	if err != nil {
		return value.Absent, err
	}
	if _, err := s.RunCode(code, borrower); err != nil {
		return value.Absent, err
	}
	return s.machine.Lookup(global)
}

// compiled holds the library's code for the whole process: name → *eval.Code.
var compiled sync.Map

// libraryCode gives the compiled form that defines one of the prelude's variables.
func libraryCode(name string) (*eval.Code, error) {
	code, ok := compiled.Load(name)
	if !ok {
		definition, err := Library().Syntax.Definition(name)
		if err != nil {
			return nil, err
		}
		code, _ = compiled.LoadOrStore(name, eval.Compile(definition))
	}
	return code.(*eval.Code), nil
}
