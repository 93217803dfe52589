package engine

import (
	"github.com/shido-scheme/shido/internal/core"
	"github.com/shido-scheme/shido/internal/prelude"
	"github.com/shido-scheme/shido/internal/value"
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
	code, err := s.library.Code(global.Name.String())
	if err != nil {
		return value.Absent, err
	}
	if _, err := s.RunCode(code, borrower); err != nil {
		return value.Absent, err
	}
	return s.machine.Lookup(global)
}
