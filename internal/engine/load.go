package engine

import (
	"sync"

	"github.com/shido-scheme/shido/builtins"
	"github.com/shido-scheme/shido/eval"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/expand"
	"github.com/shido-scheme/shido/internal/lang/language"
	"github.com/shido-scheme/shido/internal/lang/library"
	"github.com/shido-scheme/shido/internal/lang/macros"
	"github.com/shido-scheme/shido/internal/lang/prelude"
	sources "github.com/shido-scheme/shido/prelude"
)

// Library gives shido's own library, which sessions share.
var Library = sync.OnceValue(func() *library.Library { return library.New(Parts()) })

// Parts gives what shido's own library is made of.
func Parts() expand.Parts {
	primitives := func(path string) []native.Family {
		if path == "" {
			return append(builtins.Families(), eval.Controls(), eval.Marks(), evaluation(), expand.Primitives())
		}
		return builtins.Library(path)
	}
	return expand.Parts{
		Languages: language.All, Prelude: prelude.Load(), Libraries: sources.Libraries(), Primitives: primitives, Macros: macros.Library,
		NewMachine: newMacroMachine,
	}
}

// load is the machine's eval.Loader: it gives a global its value from the library, on first use.
func (s *Session) load(global core.Global) (value.Value, error) {
	name, standard := global.Name.String(), s.library.Syntax
	definition := standard.Index.Find(name)
	switch module := standard.ModuleOf(global.Space); {
	case module != nil && module.Path != "":
		return s.loadFrom(module, global)
	case global.Name != value.Intern(name), module == nil && prelude.IsPrivate(name):
	case definition != nil && definition.IsLesson() && s.config.NoSudoku:
	case definition != nil && definition.IsSudoku():
		if module == nil && !s.own[global] {
			return s.loadFrom(standard.LibraryModule, global)
		}
	case module != nil:
		return s.loadFrom(module, global)
	case global.Space == core.TopLevel:
		if plain, _ := standard.Module(language.Plain.Library); plain != nil && plain.Export(global.Name).Space.IsLibrary() {
			return s.machine.Lookup(plain.Export(global.Name))
		}
		return s.machine.Lookup(core.Global{Space: core.Library, Name: global.Name})
	}
	return value.Absent, nil
}

// loadFrom gives a global the value that a module has for its name.
func (s *Session) loadFrom(module *expand.LibraryModule, global core.Global) (value.Value, error) {
	if primitive := module.Primitive(global.Name.String()); primitive != nil {
		if primitive.IsVariable() {
			return primitive.Fn(s.context, nil)
		}
		return s.library.Procedure(primitive).Value(), nil
	}
	code, err := libraryCode(module, global.Name)
	if code == nil {
		return value.Absent, err
	}
	if _, err := s.RunCode(code, global.Space); err != nil {
		return value.Absent, err
	}
	return s.machine.Lookup(global)
}

// compiled holds the library's code for the whole process: libraryVariable → *eval.Code.
var compiled sync.Map

type libraryVariable struct {
	module *expand.LibraryModule
	name   value.Symbol
}

// libraryCode gives the compiled form that defines a module's variable, or nil if none does.
func libraryCode(module *expand.LibraryModule, name value.Symbol) (*eval.Code, error) {
	code, ok := compiled.Load(libraryVariable{module, name})
	if !ok {
		definition := module.Declared(name)
		if definition == nil {
			var err error
			if definition, err = module.Definition(name.String()); definition == nil {
				return nil, err
			}
		}
		code, _ = compiled.LoadOrStore(libraryVariable{module, name}, eval.Compile(definition))
	}
	return code.(*eval.Code), nil
}
