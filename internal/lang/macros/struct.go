package macros

import (
	"slices"
	"strings"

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
	case "transparent", "prefab":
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
	}
	d.info.structType = d.define(s.derived("struct:", ""), d.structType)
	d.info.constructor = d.defineProcedure(s.constructors[0], "%struct-constructor")
	d.info.predicate = d.defineProcedure(s.derived("", "?"), "%struct-predicate")
	var fieldNames syntax.Nodes
	autoFields := 0
	for i, field := range s.fields {
		suffix := "-" + field.name.Name()
		accessor := d.defineProcedure(s.derived("", suffix), "%struct-accessor", integer(s.Use, i))
		if s.mutable || field.mutable {
			d.defineProcedure(s.derived("set-", suffix+"!"), "%struct-mutator", integer(s.Use, i))
		}
		if field.auto {
			autoFields++
		}
		fieldNames = append(fieldNames, field.name)
		d.info.fields = append(d.info.fields, fieldInfo{field.name.Name(), accessor, field.auto})
	}
	for _, other := range s.constructors[1:] {
		d.defineAlias(other, s.constructors[0])
	}
	return d.finish(s.withProperties(call(s.Use, "%make-struct-type", s.printedName, parentType, call(s.Use, "quote", s.List(fieldNames...)),
		quotedName(s.Use, s.visibility), integer(s.Use, autoFields), s.autoValue, s.guard, s.call)))
}

func expandStructCopy(u *expand.Use) (*syntax.Node, error) {
	if len(u.Args) < 2 {
		return nil, u.Malformed()
	}
	info := structNamed(u, u.Args[0])
	if info == nil || info.constructor == nil {
		return nil, u.Expected(u.Args[0], "the name of a struct")
	}
	original := u.Fresh("original")
	replacements := make(syntax.Nodes, len(info.fields))
	var names, inits, args syntax.Nodes
	for _, change := range u.Args[2:] {
		index, err := changedField(u, info, change)
		if err != nil {
			return nil, err
		}
		if replacements[index] != nil {
			return nil, u.Errorf(change, "struct-copy is given the field %s twice", info.fields[index].name)
		}
		replacements[index] = u.Fresh(info.fields[index].name)
		names, inits = append(names, replacements[index]), append(inits, change.Items[len(change.Items)-1])
	}
	for i, field := range info.fields {
		if replacements[i] != nil {
			args = append(args, replacements[i])
		} else if !field.auto {
			args = append(args, u.List(field.accessor, original))
		}
	}
	return bind(u, original, u.Args[1], call(u, "if", u.List(info.predicate, original),
		call(u, "let", bindingList(u, names, inits), jump(u, info.constructor, args)),
		call(u, "raise-argument-error", quotedName(u, "struct-copy"), u.Literal(value.ImmutableString(info.name+"?")), original))), nil
}

// changedField finds the field of [field value] or [field #:parent name value].
func changedField(u *expand.Use, info *structInfo, change *syntax.Node) (int, error) {
	owner := info
	if isListOf(change, 4) && keyword(change.Items[1]) == "parent" {
		if owner = structNamed(u, change.Items[2]); owner == nil || !info.startsWith(owner) {
			return 0, u.Expected(change.Items[2], "the name of a parent of "+info.name)
		}
	} else if !isListOf(change, 2) {
		return 0, u.Expected(change, "[field value]")
	}
	index, err := owner.fieldIndex(u, change.Items[0])
	if err == nil && info.fields[index].auto {
		return 0, u.Errorf(change, "struct-copy cannot set a field with #:auto")
	}
	return index, err
}

func expandRecordType(u *expand.Use) (*syntax.Node, error) {
	if len(u.Args) < 3 {
		return nil, u.Malformed()
	}
	name, constructor, predicate := u.Args[0], u.Args[1], u.Args[2]
	if !name.IsIdentifier() {
		return nil, u.Expected(name, "a name for the type")
	}
	if !predicate.IsIdentifier() {
		return nil, u.Expected(predicate, "a name for the predicate")
	}
	d := newTypeDefinition(u, name)
	d.info.predicate = d.defineProcedure(predicate, "%struct-predicate")
	var fieldNames syntax.Nodes
	for i, field := range u.Args[3:] {
		if !isListOf(field, 2) && !isListOf(field, 3) || !areIdentifiers(field.Items) {
			return nil, u.Expected(field, "(field accessor) or (field accessor mutator)")
		}
		accessor := d.defineProcedure(field.Items[1], "%struct-accessor", integer(u, i))
		if len(field.Items) == 3 {
			d.defineProcedure(field.Items[2], "%struct-mutator", integer(u, i))
		}
		fieldNames = append(fieldNames, field.Items[0])
		d.info.fields = append(d.info.fields, fieldInfo{name: field.Items[0].Name(), accessor: accessor})
	}
	if repeat := firstRepeat(fieldNames); repeat != nil {
		return nil, u.Errorf(repeat, "%s has two fields named %s", name.Name(), repeat.Name())
	}
	if err := defineRecordConstructor(d, constructor); err != nil {
		return nil, err
	}
	if !d.defines(name) {
		d.info.structType = d.define(name, d.structType)
	}
	return d.finish(u.Build("(%make-struct-type $1 #f '($2 ...) 'opaque 0 #f #f #f)",
		quotedName(u, strings.TrimSuffix(strings.TrimPrefix(name.Name(), "<"), ">")), fieldNames)), nil
}

// defineRecordConstructor takes (name field ...), a name alone for all the fields, or #f for no constructor.
func defineRecordConstructor(d *typeDefinition, spec *syntax.Node) error {
	switch {
	case spec.IsIdentifier():
		d.info.constructor = d.defineProcedure(spec, "%struct-constructor")
		return nil
	case spec.Kind == syntax.Atom && !spec.Value.IsTrue():
		return nil
	case !spec.IsList() || spec.Head() == nil:
		return d.Expected(spec, "(constructor field ...)")
	}
	var positions value.ListBuilder
	takesAllInOrder := len(spec.Items)-1 == len(d.info.fields)
	for i, field := range spec.Items[1:] {
		index, err := d.info.fieldIndex(d.Use, field)
		if err != nil {
			return err
		}
		positions.Add(value.Int(index))
		takesAllInOrder = takesAllInOrder && index == i
	}
	constructor := d.defineProcedure(spec.Head(), "%record-constructor", d.Literal(positions.List()))
	if takesAllInOrder {
		d.info.constructor = constructor
	}
	return nil
}
