package macros

import (
	"slices"
	"strings"
	"unicode"

	"github.com/shido-scheme/shido/internal/lang/expand"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

func signatureMacros() []expand.Macro {
	return []expand.Macro{
		expectation{"check-property", "property", "Tests a property on a hundred generated examples.", "(for-all ([n Natural]) (>= n 0))"}.macro(),
		{
			Name: "%declare", Usage: "(: name signature)", Expand: expandDeclaration,
			Help:    "Holds a definition to a signature. A violation is reported with the tests, and the program goes on.",
			Example: "(local [(: twice (Number -> Number)) (define (twice n) (* 2 n))] (twice 4)) => 8",
		},
		{
			Name: "%signature", Usage: "(signature form)", Expand: expandSignature,
			Help: "A signature as a value: a name, (input ... -> output), (mixed signature ...), (combined signature ...), " +
				"(enum value ...), (predicate function), (ListOf signature), (ConsOf first rest), or Book and (BookOf field ...) for a structure book.",
			Example: "(local [(define Key (signature (enum 1 2))) (: k Key) (define k 1)] k) => 1",
		},
	}
}

// isSignatureName reports whether one of the levels' names is there for signatures. A program may define it for itself.
func isSignatureName(name string) bool {
	return name != "" && unicode.IsUpper(rune(name[0])) || name == ":" || name == "signature"
}

// signaturesLast moves each declaration to just after the definition that it is about.
func signaturesLast(u *expand.Use, forms syntax.Nodes) (ordered syntax.Nodes) {
	toCome := map[string]bool{}
	for _, form := range forms {
		if name := form.Defines(); name != nil {
			toCome[name.Name()] = true
		}
	}
	waiting := map[string]syntax.Nodes{}
	for _, form := range forms {
		if isLevels(u, form, ":") && len(form.Items) == 3 && toCome[form.Items[1].Name()] {
			waiting[form.Items[1].Name()] = append(waiting[form.Items[1].Name()], form)
			continue
		}
		if name := form.Defines(); name != nil && toCome[name.Name()] {
			ordered, toCome[name.Name()] = append(ordered, declared(u, form, waiting[name.Name()])...), false
		} else {
			ordered = append(ordered, form)
		}
	}
	return ordered
}

// declared holds a definition to its declarations. A function of plain values gets a guard
// round its body, which views hide. Anything else is wrapped once it is defined.
func declared(u *expand.Use, definition *syntax.Node, declarations syntax.Nodes) syntax.Nodes {
	if len(declarations) != 1 || !isListOf(definition, 3) || !isPlainArrow(declarations[0].Items[2], definition.Items[1]) {
		return append(syntax.Nodes{definition}, declarations...)
	}
	header, body := definition.Items[1], definition.Items[2]
	signature, site := u.Fresh("signature"), call(u, "%call-site")
	parts := callEach(u, "%signature", declarations[0].Items[2].Items)
	watch := call(u, "%watching", call(u, "list", parts[:len(parts)-2]...), parts[len(parts)-1], call(u, "quote", header.Items[0]), site)
	guard := call(u, "%guard-signature", u.List(append(syntax.Nodes{signature}, header.Items[1:]...)...), body)
	site.Span, watch.Span, guard.Span = declarations[0].Span, declarations[0].Span, body.Span
	guarded := *definition
	guarded.Items = syntax.Nodes{definition.Items[0], header, guard}
	return syntax.Nodes{call(u, "define", signature, watch), &guarded}
}

func isArrow(form *syntax.Node) bool {
	return len(form.Items) >= 2 && form.Items[len(form.Items)-2].Name() == "->"
}

// isPlainArrow reports whether a signature fits a function's header, and has no function among its parts.
func isPlainArrow(signature, header *syntax.Node) bool {
	return header.Head() != nil && areIdentifiers(header.Items) && isArrow(signature) &&
		len(signature.Items) == len(header.Items)+1 && !slices.ContainsFunc(signature.Items, isArrow)
}

func expandDeclaration(u *expand.Use) (*syntax.Node, error) {
	if len(u.Args) != 2 || !u.Args[0].IsIdentifier() {
		return nil, u.Malformed()
	}
	name := u.Args[0]
	held := call(u, "%enforce", call(u, "%signature", u.Args[1]), name, call(u, "quote", name), call(u, "%call-site"))
	return call(u, "define-values", u.List(), call(u, "begin", call(u, "set!", name, held), call(u, "values"))), nil
}

// expandSignature makes one signature, and leaves its parts to later uses of the same macro.
func expandSignature(u *expand.Use) (*syntax.Node, error) {
	if len(u.Args) != 1 {
		return nil, u.Malformed()
	}
	form := u.Args[0]
	made := func(maker string, parts ...*syntax.Node) *syntax.Node {
		return call(u, maker, append(syntax.Nodes{call(u, "quote", form)}, parts...)...)
	}
	switch {
	case strings.HasPrefix(form.Name(), "%"): // a variable, as in (ListOf %a)
		return u.Name("Any"), nil
	case form.IsIdentifier():
		if info := structCalled(u, form, form.Name()); info != nil {
			return made("%test-signature", info.predicate), nil
		}
		return made("%named-signature", thunkOf(u, syntax.Nodes{form})), nil
	case !form.IsList() || len(form.Items) == 0:
		return nil, u.Expected(form, "a signature")
	}
	parts := callEach(u, "%signature", form.Items[1:])
	if arrow := len(form.Items) - 2; isArrow(form) {
		return made("%function-signature", call(u, "list", callEach(u, "%signature", form.Items[:arrow])...), parts[arrow]), nil
	}
	switch operator := form.Items[0].Name(); {
	case operator == "mixed" || operator == "combined":
		return made("%"+operator+"-signature", parts...), nil
	case operator == "enum":
		return made("%enum-signature", thunkOf(u, syntax.Nodes{call(u, "list", form.Items[1:]...)})), nil
	case operator == "predicate" && len(parts) == 1:
		v := u.Fresh("v")
		return made("%test-signature", call(u, "lambda", u.List(v), u.List(form.Items[1], v))), nil
	case operator == "ListOf" && len(parts) == 1:
		return made("%list-signature", parts[0]), nil
	case operator == "ConsOf" && len(parts) == 2:
		return made("%parts-signature", u.Name("pair?"), call(u, "list", u.Name("car"), u.Name("cdr")), call(u, "list", parts...)), nil
	case strings.HasSuffix(operator, "Of"):
		if info := structCalled(u, form.Items[0], strings.TrimSuffix(operator, "Of")); info != nil && len(info.fields) == len(parts) {
			var accessors syntax.Nodes
			for _, field := range info.fields {
				accessors = append(accessors, field.accessor)
			}
			return made("%parts-signature", info.predicate, call(u, "list", accessors...), call(u, "list", parts...)), nil
		}
	}
	if !form.Items[0].IsIdentifier() || slices.ContainsFunc(form.Items, func(part *syntax.Node) bool { return part.Name() == "->" }) {
		return nil, u.Expected(form, "a signature with one result after its ->")
	}
	return made("%named-signature", thunkOf(u, syntax.Nodes{u.List(append(syntax.Nodes{form.Items[0]}, parts...)...)})), nil
}

// structCalled finds the structure book-shelf for BookShelf, unless what was written has a meaning of its own.
func structCalled(u *expand.Use, written *syntax.Node, name string) *structInfo {
	if u.Meaning(written).Provenance != expand.Nowhere {
		return nil
	}
	var spelling strings.Builder
	for i, letter := range name {
		if i > 0 && unicode.IsUpper(letter) {
			spelling.WriteByte('-')
		}
		spelling.WriteRune(unicode.ToLower(letter))
	}
	return structNamed(u, u.NameLike(written, spelling.String()))
}
