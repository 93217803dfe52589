package macros

import (
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/expand"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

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
