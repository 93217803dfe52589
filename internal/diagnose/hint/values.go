package hint

import (
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/diagnose/phrase"
	"github.com/shido-scheme/shido/internal/diagnose/program"
	"github.com/shido-scheme/shido/internal/lang/core"
)

// This file has the rules for an argument of the wrong type.

// quotedVariable: (apply + '(a b)), where a and b are variables.
func quotedVariable(m *Mistake) *advice {
	if !m.Value.Is(value.KindSymbol) {
		return nil
	}
	// The symbol's source is certain only if the program writes it in one place.
	var sources []program.Path
	for _, form := range m.Forms {
		program.Walk(form.Node, func(path program.Path) bool {
			if quoted, ok := path.Node().(*core.Const); ok && !quoted.Generated && holds(quoted.Value, m.Value) {
				sources = append(sources, slices.Clone(path))
			}
			return len(sources) < 2
		})
	}
	if len(sources) != 1 {
		return nil
	}
	quoted := sources[0].Node().(*core.Const)
	written := strings.TrimPrefix(phrase.Code(quoted), "'")
	if quoted.Value != m.Value {
		written = "(list " + strings.TrimPrefix(written, "(")
	}
	for _, item := range itemsOf(quoted.Value) {
		if item.IsPair() || item.Is(value.KindSymbol) && !m.isVariable(sources[0], item.Symbol()) {
			return nil
		}
	}
	if !strings.HasPrefix(quoted.Span.Text(), "'") {
		return nil
	}
	found := say("a quote keeps names from being evaluated. For their values, write %s", written)
	if quoted.Value == m.Value {
		found = say("a quote keeps a name from being evaluated. For its value, write %s", written)
	}
	if m.at.Contains(quoted.Span) {
		return found
	}
	return found.marking(quoted.Span, "quoted here")
}

// itemsOf gives the items of a list, or else the value itself.
func itemsOf(v value.Value) []value.Value {
	if _, proper := v.Length(); proper {
		return slices.Collect(v.Items())
	}
	return []value.Value{v}
}

func holds(datum, symbol value.Value) bool { return slices.Contains(itemsOf(datum), symbol) }

func (m *Mistake) isVariable(path program.Path, name value.Symbol) bool {
	isIt := func(global core.Global) bool { return global.Name == name }
	return named(path.Locals(), name.String()) != nil || slices.ContainsFunc(m.Globals(), isIt) || m.isLibraryData(name.String())
}

// numberEquality: (= row '()).
func numberEquality(m *Mistake) *advice {
	name, args := m.LibraryCall(m.path.Node())
	if name != "=" || len(args) != 2 {
		return nil
	}
	for i, arg := range args {
		switch constant, ok := arg.(*core.Const); {
		case ok && constant.Value.IsNumber():
			return nil // numbers were meant, so it is the other argument that is wrong
		case ok && constant.Value.IsNull(), m.LibraryName(arg) == "null", m.LibraryName(arg) == "empty":
			return say("= compares numbers. For the empty list use (null? %s), and for other values, equal?", phrase.Code(args[1-i]))
		}
	}
	return say("= compares numbers. For other values, write (equal? %s)", phrase.Codes(args))
}

// swappedArguments: (map lst double).
func swappedArguments(m *Mistake) *advice {
	name, args := m.LibraryCall(m.path.Node())
	if !takesProcedureFirst(name) || len(args) != 2 || m.Operand != args[0] || m.Program.Arities(args[1]) == nil {
		return nil
	}
	return say("the procedure comes first: write (%s %s %s)", name, phrase.Code(args[1]), phrase.Code(args[0]))
}

// misplacedList: (list-ref 0 lst), or (member '(1 2) 1).
func misplacedList(m *Mistake) *advice {
	name, args := m.LibraryCall(m.path.Node())
	last := len(args) - 1
	if last < 1 || m.Name != name {
		return nil
	}
	before, isLiteral := args[last-1].(*core.Const)
	swapped := phrase.Codes(slices.Concat(args[:last-1], args[last:], args[last-1:last]))
	switch name {
	case "list-ref", "list-tail", "take", "drop":
		if last == 1 && isLiteral && before.Value.IsFixnum() && m.Operand == args[1] && m.Value.IsPair() {
			return say("the list comes first: write (%s %s)", name, swapped)
		}
	case "member", "remove", "assoc", "foldl", "foldr":
		if isLiteral && before.Value.IsPair() && m.Operand == args[last] && !m.Value.IsPair() {
			return say("the list comes last: write (%s %s)", name, swapped)
		}
	}
	return nil
}

// restParameter: (lambda x (* x x)).
func restParameter(m *Mistake) *advice {
	ref, ok := m.Operand.(*core.LocalRef)
	if !ok || !m.Value.IsPair() || !m.Value.Pair().Cdr.IsNull() {
		return nil
	}
	lambda, ok := m.path.Binder(ref.Var).(*core.Lambda)
	if !ok || lambda.Rest != ref.Var || len(lambda.Params) > 0 || !strings.HasPrefix(lambda.Span.Text(), "(lambda "+ref.Var.Name.String()) {
		return nil
	}
	return say("with no brackets round it, %s is a list of all the arguments. For one, write (lambda (%[1]s) ...)", ref.Var.Name)
}

// uncalledProcedure: (+ 1 double 4).
func uncalledProcedure(m *Mistake) *advice {
	arities := m.Program.Arities(m.Operand)
	name := program.NameOf(m.Operand)
	switch {
	case name == "" || arities == nil || takesProcedureFirst(m.Name):
		return nil
	case m.LibraryName(m.Operand) != "":
		if meant, _ := nearest(name, m.ownNames(), shortestWithOneSlip); len(meant) == 1 {
			return say("this %s is the built-in procedure. Did you mean %s?", name, meant[0])
		}
		return nil
	case program.Accepts(arities, 0):
		return say("to call %s, put it in brackets: (%[1]s)", name)
	}
	return say("to call %s, put it in brackets with its arguments: (%[1]s ...)", name)
}

// conversion: (string-append "n = " n).
func conversion(m *Mistake) *advice {
	var converter string
	switch {
	case m.Operand == nil:
	case m.Needs == "a string" && m.Value.IsNumber():
		converter = "number->string"
	case m.Needs == "a string" && m.Value.Is(value.KindSymbol):
		converter = "symbol->string"
	case m.Needs == "a string" && m.Value.IsChar():
		converter = "string"
	case strings.HasSuffix(m.Needs, "number") && isDigits(m.Value):
		converter = "string->number"
	case m.Name == "length" && m.Value.Is(value.KindString):
		return say("for a string, use string-length")
	case m.Name == "length" && m.Value.Is(value.KindVector):
		return say("for a vector, use vector-length")
	case m.Name == "append" && m.Value.Is(value.KindString):
		return say("for strings, use string-append")
	case m.Name == "+" && m.Value.Is(value.KindString) && m.call != nil && slices.ContainsFunc(m.call.Args, isString):
		return say("+ only adds numbers. To join strings, use string-append")
	}
	if converter == "" || converter != "string->number" && m.Name != "string-append" {
		return nil
	}
	return say("convert it with (%s %s)", converter, phrase.Code(m.Operand))
}

func isDigits(v value.Value) bool {
	isOther := func(r rune) bool { return r < '0' || r > '9' }
	return v.Is(value.KindString) && len(v.Str().Runes) > 0 && !slices.ContainsFunc(v.Str().Runes, isOther)
}

func isString(node core.Node) bool {
	constant, ok := node.(*core.Const)
	return ok && constant.Value.Is(value.KindString)
}

// dottedList: a list that was built with (cons lst item).
func dottedList(m *Mistake) *advice {
	if m.Needs != "a list" || !m.Value.IsPair() {
		return nil
	}
	if text := phrase.Value(m.Value); !strings.Contains(text, " . ") || strings.Contains(text, "#0=") {
		return nil
	}
	return say("the dot shows a pair whose second part is not a list. cons makes a list only from an item and a list, in that order")
}

// listForItems: (max lst).
func listForItems(m *Mistake) *advice {
	name, args := m.LibraryCall(m.path.Node())
	if _, isList := m.Value.Length(); !isList || len(args) != 1 || !slices.Contains([]string{"+", "*", "max", "min", "string-append"}, name) {
		return nil
	}
	return say("to pass the items of a list as separate arguments, write (apply %s %s)", name, phrase.Code(args[0]))
}

// itemForList: (append (car lst) rest).
func itemForList(m *Mistake) *advice {
	name, args := m.LibraryCall(m.path.Node())
	if name != "append" || len(args) != 2 || m.Operand != args[0] || !m.Value.IsNumber() && !m.Value.Is(value.KindSymbol) {
		return nil
	}
	return say("append joins lists. To put one item in front of a list, write (cons %s)", phrase.Codes(args))
}

// nothingFound: (cdr (assoc key table)).
func nothingFound(m *Mistake) *advice {
	if m.Value != value.False {
		return nil
	}
	switch name, _ := m.LibraryCall(m.Operand); name {
	case "assoc", "assq", "assv", "member", "memq", "memv", "index-of":
		return say("%s gives #f when it finds nothing. Test its result before you use it", name)
	case "string->number":
		return say("string->number gives #f for text that is not a number. Test its result before you use it")
	}
	return nil
}
