package macros

import (
	"github.com/shido-scheme/shido/internal/lang/expand"
	"github.com/shido-scheme/shido/internal/lang/language"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

func levelDefinitions() []expand.Macro {
	return []expand.Macro{
		{Name: "%module-begin", Expand: expandLevelModule},
		{
			Name: "%define", Usage: "(define (name parameter ...) expression)\n(define name expression)", Expand: expandLevelDefine,
			Help: "Defines a function or a constant.", Example: "(local [(define (twice n) (* 2 n))] (twice 4)) => 8",
		},
		{
			Name: "%define-struct", Usage: "(define-struct name [field ...])", Expand: expandLevelStruct,
			Help:    "Defines make-name, name? and name-field for each field, and in Advanced Student set-name-field!.",
			Example: "(local [(define-struct book [title])] (book? (make-book 1))) => #t",
		},
		{
			Name: "%define-datatype", Usage: "(define-datatype name [variant field ...] ...)", Expand: expandDatatype,
			Help:    "Defines a structure for each variant, and name? to recognize them all.",
			Example: "(local [(define-datatype shape [dot] [disc radius])] (shape? (make-dot))) => #t",
		},
	}
}

// expandLevelModule has the tests run last, and only if the file is the main one.
func expandLevelModule(u *expand.Use) (*syntax.Node, error) {
	forms := signaturesLast(u, u.Args)
	for _, submodule := range []string{"main", "test"} {
		forms = append(forms, call(u, "module*", u.Name(submodule), u.Name("racket/base"), call(u, "%run-tests")))
	}
	return call(u, "begin", forms...), nil
}

// needsNewNames checks the names of a definition. At the top of a file, each must be free.
func needsNewNames(u *expand.Use, names ...*syntax.Node) error {
	if err := needsVariables(u, names...); err != nil || !u.IsOutermost() {
		return err
	}
	for _, name := range names {
		switch from := u.Meaning(name).Provenance; {
		case from == expand.Defined && !u.IsInteractive():
			return u.Errorf(name, "%s is defined already, and a name has only one definition", name.Name()).
				WithHint("if the first is a stub or a template, put a ; before it")
		case u.LanguageHas(u.Language(), name.Name()) && !isSignatureName(name.Name()):
			return u.Errorf(name, "%s is a part of %s, so it can't be defined again", name.Name(), u.Language().Title).
				WithHint("choose another name, such as my-%s", name.Name())
		}
	}
	return nil
}

func expandLevelDefine(u *expand.Use) (*syntax.Node, error) {
	if len(u.Args) < 2 {
		return u.As("define", u.Args...), nil // which says what is missing
	}
	header, body := u.Args[0], u.Args[1]
	name, known := header, definition{}
	var faulty error
	switch {
	case header.IsList() && len(header.Items) > 0:
		name, known = header.Items[0], definition{true, len(header.Items) - 1}
		faulty = needsFunction(u, header, header.Items[1:], u.Args[1:])
	case len(u.Args) > 2:
		return u.As("define", u.Args...), nil
	case isLevels(u, body, "lambda", "λ") && len(body.Items) > 1:
		known = definition{true, len(body.Items[1].Items)}
		body, faulty = namedLambda(u, body)
	}
	if err := needsNewNames(u, name); err != nil {
		return nil, err
	}
	if faulty != nil {
		return nil, faulty
	}
	return remembering(u, u.As("define", header, body), map[*syntax.Node]definition{name: known}), nil
}

// remembering adds to a definition what a first-order level needs to know of its names.
func remembering(u *expand.Use, form *syntax.Node, names map[*syntax.Node]definition) *syntax.Node {
	if !u.Language().Forbids(language.FirstOrder) || !u.Form.Span.Known() { // a stub from marking may stand for anything
		return form
	}
	forms := syntax.Nodes{form}
	for name, known := range names {
		forms = append(forms, u.Attach(name, known))
	}
	return call(u, "begin", forms...)
}

func expandLevelStruct(u *expand.Use) (*syntax.Node, error) {
	if err := needsParts(u, 2, "a name and its fields in brackets"); err != nil {
		return nil, err
	}
	name, fields := u.Args[0], u.Args[1]
	switch {
	case !name.IsIdentifier():
		return nil, u.Expected(name, "a name for the structure")
	case !fields.IsList() || !areIdentifiers(fields.Items):
		return nil, u.Expected(fields, "the fields' names in brackets")
	}
	derived := func(prefix, suffix string) *syntax.Node { return u.NameLike(name, prefix+name.Name()+suffix) }
	names := syntax.Nodes{derived("make-", ""), derived("", "?")}
	for _, field := range fields.Items {
		names = append(names, derived("", "-"+field.Name()))
	}
	if err := needsNewNames(u, append(syntax.Nodes{name}, names...)...); err != nil {
		return nil, err
	}
	parts := syntax.Nodes{name, fields, option(u, "transparent"), option(u, "constructor-name"), names[0]}
	if !u.Language().Forbids(language.Unchanging) {
		parts = append(parts, option(u, "mutable"))
	}
	functions := map[*syntax.Node]definition{names[0]: {true, len(fields.Items)}}
	for _, function := range names[1:] {
		functions[function] = definition{true, 1}
	}
	return remembering(u, call(u, "struct", parts...), functions), nil
}
