package macros

import (
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/expand"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// abstractionMacros are the forms of 2htdp/abstraction that make names.
func abstractionMacros() []expand.Macro {
	return []expand.Macro{{
		Name: "define-type", Title: "Types with variants", Usage: "(define-type name [variant (field test) ...] ...)", Expand: expandDefineType,
		Help:    "Defines a structure for each variant, and name? to recognize them all. A variant's name makes one, from fields that pass their tests.",
		Example: "(let () (define-type Shape [disc (radius number?)]) (disc-radius (disc 2))) => 2",
	}}
}

func expandDefineType(u *expand.Use) (*syntax.Node, error) {
	return variants(u, func(variant *syntax.Node) (*syntax.Node, error) {
		fields, tests, err := splitBindings(u, u.List(variant.Items[1:]...), "a field's name and its test")
		guard := call(u, "%fields-guard", call(u, "quote", u.List(tests...)), thunkOf(u, syntax.Nodes{call(u, "list", tests...)}))
		return call(u, "define-struct", variant.Head(), u.List(fields...), option(u, "transparent"), option(u, "guard"), guard), err
	})
}

func expandDatatype(u *expand.Use) (*syntax.Node, error) {
	return variants(u, func(variant *syntax.Node) (*syntax.Node, error) {
		return call(u, "%define-struct", variant.Head(), u.List(variant.Items[1:]...)), nil
	})
}

// variants defines each variant of a type as define says, and then the type's predicate.
func variants(u *expand.Use, define func(variant *syntax.Node) (*syntax.Node, error)) (*syntax.Node, error) {
	if len(u.Args) == 0 || !u.Args[0].IsIdentifier() {
		return nil, u.Malformed()
	}
	subject := u.Fresh("v")
	asking := func(name *syntax.Node) *syntax.Node { return u.List(u.NameLike(name, name.Name()+"?"), subject) }
	var definitions, tests syntax.Nodes
	for _, variant := range u.Args[1:] {
		if !variant.IsList() || variant.Head() == nil {
			return nil, u.Expected(variant, "a variant's name and its fields, in brackets")
		}
		definition, err := define(variant)
		if err != nil {
			return nil, err
		}
		definitions, tests = append(definitions, definition), append(tests, asking(variant.Head()))
	}
	return call(u, "begin", append(definitions, call(u, "define", asking(u.Args[0]), call(u, "or", tests...)))...), nil
}

// option makes the keyword #:name.
func option(u *expand.Use, name string) *syntax.Node {
	return &syntax.Node{Span: u.Form.Span, Value: value.Intern(name).Keyword()}
}
