// Package macros holds the library's forms that syntax-rules cannot write well:
// those that make up names, or compile a small language of their own.
package macros

import (
	"slices"

	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/expand"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// All lists the macros.
func All() []expand.Macro {
	return slices.Concat(
		includeMacros,
		titled("Structs", structMacros),
		titled("Control, promises and parameters", controlMacros),
		titled("Pattern matching", matchMacros),
		titled("Loops", loopMacros()),
		titled("Unit tests", checkMacros()),
		titled("Command-line flags", commandLineMacros),
		titled("Contracts", contractMacros),
	)
}

func titled(title string, macros []expand.Macro) []expand.Macro {
	macros = slices.Clone(macros)
	for i := range macros {
		macros[i].Title = title
	}
	return macros
}

// keyword gives the spelling of a keyword, without its #:, or "" for any other node.
func keyword(node *syntax.Node) string {
	if !node.IsKeyword() {
		return ""
	}
	return node.Value.Symbol().String()
}

// isListOf reports whether node is a list of n parts.
func isListOf(node *syntax.Node, n int) bool { return node.IsList() && len(node.Items) == n }

func areIdentifiers(nodes []*syntax.Node) bool {
	return !slices.ContainsFunc(nodes, func(node *syntax.Node) bool { return !node.IsIdentifier() })
}

// checkNames refuses the first of the nodes that is not an identifier.
func checkNames(u *expand.Use, names syntax.Nodes) error {
	for _, name := range names {
		if !name.IsIdentifier() {
			return u.Expected(name, "a name")
		}
	}
	return nil
}

func integer(u *expand.Use, n int) *syntax.Node { return u.Literal(value.Int(n)) }

// quotedName gives an expression for the symbol with this spelling.
func quotedName(u *expand.Use, name string) *syntax.Node {
	return u.Literal(value.Intern(name).Value())
}

// formName gives the library's name for the macro that is being used.
func formName(u *expand.Use) string {
	if u.Form.IsIdentifier() {
		return u.LibraryName(u.Form)
	}
	return u.LibraryName(u.Form.Head())
}

// call makes a call of a library procedure, or a use of a library form.
func call(u *expand.Use, name string, args ...*syntax.Node) *syntax.Node {
	return u.List(append([]*syntax.Node{u.Name(name)}, args...)...)
}

// bind makes a let of one variable.
func bind(u *expand.Use, name, init, body *syntax.Node) *syntax.Node {
	return call(u, "let", u.List(u.List(name, init)), body)
}

// namedLet makes a loop. The compiler turns calls of its label into jumps.
func namedLet(u *expand.Use, label *syntax.Node, names, inits syntax.Nodes, body *syntax.Node) *syntax.Node {
	return call(u, "let", label, bindingList(u, names, inits), body)
}

func bindingList(u *expand.Use, names, inits syntax.Nodes) *syntax.Node {
	bindings := make(syntax.Nodes, len(names))
	for i, name := range names {
		bindings[i] = u.List(name, inits[i])
	}
	return u.List(bindings...)
}

// jump calls the label of a namedLet.
func jump(u *expand.Use, label *syntax.Node, args ...syntax.Nodes) *syntax.Node {
	return u.List(append(syntax.Nodes{label}, slices.Concat(args...)...)...)
}

// bodyOf makes one expression of forms that may start with definitions.
func bodyOf(u *expand.Use, forms []*syntax.Node) *syntax.Node {
	return call(u, "let", append(syntax.Nodes{u.List()}, forms...)...)
}

func freshNames(u *expand.Use, name string, n int) syntax.Nodes {
	names := make(syntax.Nodes, n)
	for i := range names {
		names[i] = u.Fresh(name)
	}
	return names
}

// callEach gives a call of the library procedure for each argument.
func callEach(u *expand.Use, name string, args syntax.Nodes) syntax.Nodes {
	calls := make(syntax.Nodes, len(args))
	for i, arg := range args {
		calls[i] = call(u, name, arg)
	}
	return calls
}

// splitBindings takes ([left right] ...) apart. what describes one binding, for errors.
func splitBindings(u *expand.Use, bindings *syntax.Node, what string) (lefts, rights syntax.Nodes, err error) {
	if !bindings.IsList() {
		return nil, nil, u.Expected(bindings, "a list of bindings, each "+what)
	}
	for _, binding := range bindings.Items {
		if !isListOf(binding, 2) {
			return nil, nil, u.Expected(binding, what)
		}
		lefts, rights = append(lefts, binding.Items[0]), append(rights, binding.Items[1])
	}
	return lefts, rights, nil
}

// firstRepeat gives the first identifier that also occurs earlier, or nil.
func firstRepeat(names syntax.Nodes) *syntax.Node {
	seen := map[syntax.Identity]bool{}
	for _, name := range names {
		if seen[name.Identity()] {
			return name
		}
		seen[name.Identity()] = true
	}
	return nil
}

// bindValues makes a let-values of one binding, or a let if that will do.
func bindValues(u *expand.Use, names syntax.Nodes, init, body *syntax.Node) *syntax.Node {
	if len(names) == 1 {
		return bind(u, names[0], init, body)
	}
	return call(u, "let-values", u.List(u.List(u.List(names...), init)), body)
}

// bodyThen runs forms, which may be definitions, and then gives last.
func bodyThen(u *expand.Use, forms syntax.Nodes, last *syntax.Node) *syntax.Node {
	if len(forms) == 0 {
		return last
	}
	return bodyOf(u, append(slices.Clip(forms), last))
}

// allOf gives an expression that is true if all the tests are.
func allOf(u *expand.Use, tests syntax.Nodes) *syntax.Node {
	if len(tests) == 1 {
		return tests[0]
	}
	return call(u, "and", tests...)
}
