package macros

import (
	"strings"

	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/expand"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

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
	d.definePredicate(predicate)
	var fieldNames syntax.Nodes
	for i, field := range u.Args[3:] {
		if !isListOf(field, 2) && !isListOf(field, 3) || !areIdentifiers(field.Items) {
			return nil, u.Expected(field, "(field accessor) or (field accessor mutator)")
		}
		var mutator *syntax.Node
		if len(field.Items) == 3 {
			mutator = field.Items[2]
		}
		d.defineField(fieldForm{name: field.Items[0]}, i, field.Items[1], mutator)
		fieldNames = append(fieldNames, field.Items[0])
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
		d.info.constructor = d.defineProcedure(spec, "%struct-constructor", d.info.names())
		return nil
	case spec.Kind == syntax.Atom && !spec.Value.IsTrue():
		return nil
	case !spec.IsList() || spec.Head() == nil:
		return d.Expected(spec, "(constructor field ...)")
	}
	var positions value.ListBuilder
	var parameters []string
	takesAllInOrder := len(spec.Items)-1 == len(d.info.fields)
	for i, field := range spec.Items[1:] {
		index, err := d.info.fieldIndex(d.Use, field)
		if err != nil {
			return err
		}
		positions.Add(value.Int(index))
		parameters = append(parameters, field.Name())
		takesAllInOrder = takesAllInOrder && index == i
	}
	constructor := d.defineProcedure(spec.Head(), "%record-constructor", parameters, d.Literal(positions.List()))
	if takesAllInOrder {
		d.info.constructor = constructor
	}
	return nil
}
