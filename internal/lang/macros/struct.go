package macros

import (
	"slices"

	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/expand"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

var structMacros = []expand.Macro{
	{
		Name: "struct", Usage: "(struct name [parent] (field ...) option ...)",
		Help:    "Defines a type with named fields: its constructor name, its test name? and an accessor name-field for each field.",
		Example: "(let () (struct point (x y) #:transparent) (point-y (point 1 2))) => 2",
		Expand:  expandStruct,
	},
	{
		Name: "define-struct", Usage: "(define-struct name (field ...) option ...)",
		Help:    "Like struct, but also defines make-name. A parent is written (name parent).",
		Example: "(let () (define-struct point (x y)) (point-x (make-point 1 2))) => 1",
		Expand:  expandDefineStruct,
	},
	{
		Name: "struct-copy", Usage: "(struct-copy name instance [field value] ...)",
		Help:    "A new struct like instance, but with other values in some fields.",
		Example: "(let () (struct point (x y)) (point-y (struct-copy point (point 1 2) [y 5]))) => 5",
		Expand:  expandStructCopy,
	},
	{
		Name: "define-record-type", Usage: "(define-record-type name (constructor field ...) predicate (field accessor [mutator]) ...)",
		Help:    "Defines a type with named fields, choosing the name of each of its procedures.",
		Example: "(let () (define-record-type point (make-point x) point? (x get-x)) (get-x (make-point 1))) => 1",
		Expand:  expandRecordType,
	},
}

// A structForm is a struct definition, taken apart.
type structForm struct {
	*expand.Use
	name, parentName *syntax.Node
	parent           *structInfo
	fields           []fieldForm

	constructors syntax.Nodes // the first gives the procedure its name
	mutable      bool
	visibility   string
	printedName  *syntax.Node
	autoValue    *syntax.Node
	guard        *syntax.Node
	call         *syntax.Node
	properties   []structProperty
}

type fieldForm struct {
	name          *syntax.Node
	mutable, auto bool
}

func expandStruct(u *expand.Use) (*syntax.Node, error) {
	if len(u.Args) < 2 {
		return nil, u.Malformed()
	}
	s := &structForm{Use: u, name: u.Args[0], constructors: u.Args[:1:1]}
	if len(u.Args) > 2 && u.Args[1].IsIdentifier() && u.Args[2].Kind == syntax.List {
		s.parentName = u.Args[1]
		return s.expand(u.Args[2], u.Args[3:])
	}
	return s.expand(u.Args[1], u.Args[2:])
}

func expandDefineStruct(u *expand.Use) (*syntax.Node, error) {
	if len(u.Args) < 2 {
		return nil, u.Malformed()
	}
	s := &structForm{Use: u, name: u.Args[0]}
	if isListOf(s.name, 2) {
		s.name, s.parentName = s.name.Items[0], s.name.Items[1]
	}
	if s.name.IsIdentifier() {
		s.constructors = syntax.Nodes{s.name, s.derived("make-", "")}
	}
	return s.expand(u.Args[1], u.Args[2:])
}

// derived makes a name such as point? from the struct's.
func (s *structForm) derived(prefix, suffix string) *syntax.Node {
	return s.NameLike(s.name, prefix+s.name.Name()+suffix)
}

func (s *structForm) expand(fields *syntax.Node, options syntax.Nodes) (*syntax.Node, error) {
	if !s.name.IsIdentifier() {
		return nil, s.Expected(s.name, "a name for the struct")
	}
	if s.parentName != nil {
		if s.parent = structNamed(s.Use, s.parentName); s.parent == nil || s.parent.structType == nil {
			return nil, s.Expected(s.parentName, "the name of a struct that is already defined")
		}
	}
	if err := s.readFields(fields); err != nil {
		return nil, err
	}
	no := s.Literal(value.False)
	s.visibility, s.printedName, s.autoValue, s.guard, s.call = "opaque", quotedName(s.Use, s.name.Name()), no, no, no
	for len(options) > 0 {
		used, err := s.readOption(options[0], options[1:])
		if err != nil {
			return nil, err
		}
		options = options[1+used:]
	}
	return s.definitions(), nil
}

func (s *structForm) readFields(list *syntax.Node) error {
	if !list.IsList() {
		return s.Expected(list, "the fields' names in brackets")
	}
	var names syntax.Nodes
	for _, item := range list.Items {
		field, err := s.readField(item)
		if err != nil {
			return err
		}
		if !field.auto && len(s.fields) > 0 && s.fields[len(s.fields)-1].auto {
			return s.Errorf(item, "a field without #:auto cannot follow one with it")
		}
		s.fields, names = append(s.fields, field), append(names, field.name)
	}
	if repeat := firstRepeat(names); repeat != nil {
		return s.Errorf(repeat, "%s has two fields named %s", s.name.Name(), repeat.Name())
	}
	return nil
}

func (s *structForm) readField(node *syntax.Node) (fieldForm, error) {
	if node.IsIdentifier() {
		return fieldForm{name: node}, nil
	}
	if node.IsKeyword() {
		return fieldForm{}, s.Expected(node, "a field's name").WithHint("put #:%s after the list of fields", keyword(node))
	}
	field := fieldForm{name: node.Head()}
	if field.name == nil || !node.IsList() {
		return field, s.Expected(node, "a field's name")
	}
	for _, option := range node.Items[1:] {
		switch keyword(option) {
		case "mutable":
			field.mutable = true
		case "auto":
			field.auto = true
		default:
			return field, s.Expected(option, "#:mutable or #:auto")
		}
	}
	return field, nil
}

// readOption reads one option, and gives how many of the nodes after it were its own.
func (s *structForm) readOption(option *syntax.Node, after syntax.Nodes) (used int, err error) {
	switch name := keyword(option); name {
	case "transparent", "prefab", "%variant": // the last is transparent, and only for the library's datatypes
		s.visibility = name
	case "mutable":
		s.mutable = true
	case "authentic", "sealed": // promises to Racket's compiler, which change no result
	case "guard", "auto-value", "inspector", "reflection-name", "constructor-name", "extra-constructor-name":
		if len(after) == 0 {
			return 0, s.Errorf(option, "#:%s needs something after it", name)
		}
		return 1, s.readValueOption(name, after[0])
	case "property", "methods":
		if len(after) < 2 {
			return 0, s.Errorf(option, "#:%s needs a name and then its value", name)
		}
		if name == "methods" {
			return 2, s.readMethods(after[0], after[1])
		}
		return 2, s.readProperty(after[0], after[1])
	case "super", "name", "extra-name", "omit-define-syntaxes", "omit-define-values":
		return 0, s.Errorf(option, "shido does not have the struct option #:%s", name)
	default:
		return 0, s.Expected(option, "an option such as #:transparent or #:mutable")
	}
	return 0, nil
}

func (s *structForm) readValueOption(name string, node *syntax.Node) error {
	switch name {
	case "guard":
		s.guard = node
	case "auto-value":
		s.autoValue = node
	case "reflection-name":
		if !isListOf(node, 2) || !s.Is(node.Items[0], "quote") || !node.Items[1].IsIdentifier() {
			return s.Expected(node, "a quoted symbol")
		}
		s.printedName = node
	case "inspector":
		// Racket's programs pass #f or (make-inspector), and either lets them see the fields.
		if !s.Is(node, "current-inspector") && (node.Head() == nil || !s.Is(node.Head(), "current-inspector")) {
			s.visibility = "transparent"
		}
	default:
		if !node.IsIdentifier() {
			return s.Expected(node, "a name for the constructor")
		}
		s.constructors = syntax.Nodes{node}
		if name == "extra-constructor-name" && node.Identity() != s.name.Identity() {
			s.constructors = syntax.Nodes{s.name, node}
		}
	}
	return nil
}

func (s *structForm) definitions() *syntax.Node {
	d := newTypeDefinition(s.Use, s.name)
	parentType := s.Literal(value.False)
	if s.parent != nil {
		parentType, d.info.fields = s.parent.structType, slices.Clone(s.parent.fields)
		if s.visibility == "%variant" {
			d.variantOf = s.parent.name
		}
	}
	d.info.structType = d.define(s.derived("struct:", ""), d.structType)
	d.info.constructor = d.defineProcedure(s.constructors[0], "%struct-constructor", s.parameters(d.info.fields))
	d.definePredicate(s.derived("", "?"))
	var fieldNames syntax.Nodes
	autoFields := 0
	for i, field := range s.fields {
		suffix := "-" + field.name.Name()
		var mutator *syntax.Node
		if s.mutable || field.mutable {
			mutator = s.derived("set-", suffix+"!")
		}
		d.defineField(field, i, s.derived("", suffix), mutator)
		if field.auto {
			autoFields++
		}
		fieldNames = append(fieldNames, field.name)
	}
	for _, other := range s.constructors[1:] {
		d.defineAlias(other, s.constructors[0])
	}
	return d.finish(s.withProperties(call(s.Use, "%make-struct-type", s.printedName, parentType, call(s.Use, "quote", s.List(fieldNames...)),
		quotedName(s.Use, s.visibility), integer(s.Use, autoFields), s.autoValue, s.guard, s.call)))
}

// parameters names the fields that the constructor takes.
func (s *structForm) parameters(inherited []fieldInfo) (names []string) {
	for _, field := range inherited {
		if !field.auto {
			names = append(names, field.name)
		}
	}
	for _, field := range s.fields {
		if !field.auto {
			names = append(names, field.name.Name())
		}
	}
	return names
}
