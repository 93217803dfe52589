package macros

import (
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// A structProperty is a library procedure that finishes a struct type, and its argument.
type structProperty struct {
	setter string
	value  *syntax.Node
}

// readProperty reads what follows #:property.
func (s *structForm) readProperty(name, given *syntax.Node) error {
	switch s.LibraryName(name) {
	case "prop:procedure":
		s.call = given
	case "prop:custom-write":
		s.properties = append(s.properties, structProperty{"%with-writer", given})
	case "prop:custom-print-quotable":
		s.properties = append(s.properties, structProperty{"%set-struct-quotable!", given})
	case "prop:sequence":
		s.properties = append(s.properties, structProperty{"%set-struct-sequence!", given})
	case "prop:equal+hash":
		s.properties = append(s.properties, structProperty{"%with-equality", given})
	default:
		return s.Errorf(name, "shido does not have #:property %s: it has prop:procedure, prop:sequence, prop:custom-write and prop:equal+hash", name.Name())
	}
	return nil
}

// readMethods reads what follows #:methods.
func (s *structForm) readMethods(name, definitions *syntax.Node) error {
	if !definitions.IsList() {
		return s.Expected(definitions, "the methods' definitions in brackets")
	}
	var property structProperty
	switch s.LibraryName(name) {
	case "gen:custom-write":
		property = structProperty{"%with-writer", s.NameLike(name, "write-proc")}
	case "gen:equal+hash":
		property = structProperty{"%with-equality", call(s.Use, "list", s.NameLike(name, "equal-proc"), s.NameLike(name, "hash-proc"))}
	default:
		return s.Errorf(name, "shido does not have #:methods %s: it has gen:custom-write and gen:equal+hash", name.Name())
	}
	property.value = bodyThen(s.Use, definitions.Items, property.value)
	s.properties = append(s.properties, property)
	return nil
}

// withProperties wraps the expression that makes the struct type.
func (s *structForm) withProperties(structType *syntax.Node) *syntax.Node {
	for _, property := range s.properties {
		structType = call(s.Use, property.setter, structType, property.value)
	}
	return structType
}
