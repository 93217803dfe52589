package hint

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/diagnose/phrase"
	"github.com/shido-scheme/shido/internal/diagnose/program"
	"github.com/shido-scheme/shido/internal/lang/core"
)

// This file has the rules for an argument of the wrong type.

// numberEquality: (= row '()).
func numberEquality(m *Mistake) *advice {
	name, args := m.LibraryCall(m.path.Node())
	if name != "=" || len(args) != 2 {
		return nil
	}
	for i, arg := range args {
		switch {
		case isDigits(m.Value) && slices.ContainsFunc(m.Args, value.Value.IsNumber):
			return nil // 5 is never equal? to "5"
		case m.Gives(arg) == program.Null:
			return instead(m.at, "= compares numbers. For the empty list use %s, and for other values, equal?", "(null? %s)", args[1-i])
		case m.Gives(arg) == program.Number || len(m.Args) == 2 && m.Args[i].IsNumber() && m.Gives(args[1-i]).Has(program.Number) && m.Value.IsPair():
			return nil // numbers were meant, so it is the other argument that is wrong
		}
	}
	return instead(m.at, "= compares numbers. For other values, write %s", "(equal? %s)", args)
}

// restForResult: (+ (first lst) (rest lst)), in a procedure that has a base case and no recursion.
func restForResult(m *Mistake) *advice {
	name, args := m.LibraryCall(m.Operand)
	if name != "cdr" && name != "rest" || len(args) != 1 || m.call == nil || m.Gives(m.call).Has(program.False) {
		return nil
	}
	list, ok := args[0].(*core.LocalRef)
	if !ok {
		return nil
	}
	lambda, ok := m.path.Binder(list.Var).(*core.Lambda)
	testsList := func(node core.Node) bool { return m.isEmptyTest(node) && isAbout(node, list.Var) }
	if !ok || lambda.Name.String() == "" || callsItself(lambda) || !program.Any(lambda, testsList) {
		return nil
	}
	words := phrase.Code(m.Operand) + " is the other items, not their result. For that, " + lambda.Name.String() + " must call itself"
	if len(lambda.Params) > 1 {
		return say("%s", words)
	}
	return instead(spanOf(m.Operand), words+": %s", "(%s %s)", lambda.Name.String(), m.Operand).orWords()
}

// restForItem: (= (car lst) (cdr lst)).
func restForItem(m *Mistake) *advice {
	made := m.Operand
	if !isCall(made) || m.LibraryName(made.(*core.Call).Procedure) == "" {
		made = m.origin.Maker
	}
	name, args := m.LibraryCall(made)
	item := map[string]string{"cdr": "cadr", "rest": "second", "cddr": "caddr", "cdddr": "cadddr"}[name]
	if item == "" || len(args) != 1 || !m.Value.IsPair() || !m.wouldFit(m.Value.Pair().Car) {
		return nil
	}
	words := phrase.Code(made) + " is a list, even with one item left. For its first item, write %s"
	return instead(spanOf(made), words, "(%s %s)", item, args[0]).marking(spanOf(made), "this gives a list")
}

// wouldFit reports whether a value is sure to be of the type that was needed.
func (m *Mistake) wouldFit(v value.Value) bool {
	switch {
	case strings.Contains(m.Needs, "number") || strings.Contains(m.Needs, "integer"):
		return v.IsNumber()
	case m.Needs == "a string":
		return v.Is(value.KindString)
	}
	return m.Needs == "a symbol" && v.Is(value.KindSymbol) || m.Needs == "a character" && v.IsChar()
}

// foldOrder: (foldl (lambda (sum row) ...) 0 rows).
func foldOrder(m *Mistake) *advice {
	for _, node := range slices.Backward(m.path) {
		lambda, ok := node.(*core.Lambda)
		if !ok || len(lambda.Params) != 2 {
			continue
		}
		fold := m.foldOf(lambda)
		if fold == nil {
			return nil
		}
		name, first, second := m.LibraryName(fold.Procedure), lambda.Params[0].Var, lambda.Params[1].Var
		order, running := "the item first, and the running value last", second
		if name == "fold-left" {
			order, running = "the running value first, and the item last", first
		}
		found := say("%s passes %s: write (%s %s)", name, order, second.Name, first.Name).
			fixing(first.Span.Replace(second.Name.String()), second.Span.Replace(first.Name.String()))
		found.needsCure = !program.RefersTo(running)(m.Operand) || m.Gives(fold.Args[1]) != program.KindOf(m.Value)
		return found.marking(first.Span.To(second.Span), "the other way round")
	}
	return nil
}

// foldOf gives a fold to which the program hands a procedure, or nil.
func (m *Mistake) foldOf(lambda core.Node) (fold *core.Call) {
	for _, form := range m.Forms {
		core.Walk(form.Node, func(node core.Node) bool {
			name, args := m.LibraryCall(node)
			if strings.HasPrefix(name, "fold") && len(args) == 3 && cmp.Or(m.ValueOf(args[0]), args[0]) == lambda {
				fold = node.(*core.Call)
			}
			return fold == nil
		})
	}
	return fold
}

// swappedArguments: (map lst double).
func swappedArguments(m *Mistake) *advice {
	name, args := m.LibraryCall(m.path.Node())
	if !takesProcedureFirst(name) || len(args) != 2 || m.Operand != args[0] || m.Program.Arities(args[1]) == nil {
		return nil
	}
	return instead(m.at, "the procedure comes first: write %s", "(%s %s %s)", name, args[1], args[0])
}

// misplacedList: (list-ref 0 lst), or (member '(1 2) 1).
func misplacedList(m *Mistake) *advice {
	name, args := m.LibraryCall(m.path.Node())
	last := len(args) - 1
	if last < 1 || m.Name != name {
		return nil
	}
	before := m.Likely(args[last-1])
	swapped := slices.Concat(args[:last-1], args[last:], args[last-1:last])
	switch name {
	case "list-ref", "list-tail", "take", "drop":
		if last == 1 && before == program.Number && m.Operand == args[1] && m.Value.IsPair() {
			return instead(m.at, "the list comes first: write %s", "(%s %s)", name, swapped)
		}
	case "member", "remove", "assoc", "foldl", "foldr":
		if before.Within(program.List) && m.Operand == args[last] && !m.Value.IsPair() {
			return instead(m.at, "the list comes last: write %s", "(%s %s)", name, swapped)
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
	return say("with no brackets round it, %s is a list of all the arguments. For one, write (lambda (%[1]s) ...)", ref.Var.Name).
		fixing(ref.Var.Span.Wrap("(", ")")...)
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
			return say("this %s is the built-in procedure. Did you mean %s?", name, meant[0]).fixing(spanOf(m.Operand).Replace(meant[0])).orWords()
		}
		return nil
	case program.Accepts(arities, 0):
		return say("to call %s, put it in brackets: (%[1]s)", name).fixing(spanOf(m.Operand).Wrap("(", ")")...)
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
		return m.renaming("for a string, use %s", "string-length")
	case m.Name == "length" && m.Value.Is(value.KindVector):
		return m.renaming("for a vector, use %s", "vector-length")
	case m.Name == "append" && m.Value.Is(value.KindString):
		return m.renaming("for strings, use %s", "string-append")
	case m.Name == "+" && m.Value.Is(value.KindString) && m.call != nil && slices.ContainsFunc(m.call.Args, isString):
		return m.renaming("+ only adds numbers. To join strings, use %s", "string-append")
	}
	if converter == "" || converter != "string->number" && m.Name != "string-append" {
		return nil
	}
	return instead(spanOf(m.Operand), "convert it with %s", "(%s %s)", converter, m.Operand).orWords()
}

func isDigits(v value.Value) bool {
	isOther := func(r rune) bool { return r < '0' || r > '9' }
	return v.Is(value.KindString) && len(v.Str().Runes) > 0 && !slices.ContainsFunc(v.Str().Runes, isOther)
}

func isString(node core.Node) bool {
	constant, ok := node.(*core.Const)
	return ok && constant.Value.Is(value.KindString)
}

// listForItems: (max lst).
func listForItems(m *Mistake) *advice {
	name, args := m.LibraryCall(m.path.Node())
	if _, isList := m.Value.Length(); !isList || len(args) != 1 || !slices.Contains([]string{"+", "*", "max", "min", "string-append"}, name) {
		return nil
	}
	return instead(m.at, "to pass the items of a list as separate arguments, write %s", "(apply %s %s)", name, args[0])
}

// itemForList: (append (car lst) rest).
func itemForList(m *Mistake) *advice {
	name, args := m.LibraryCall(m.path.Node())
	if name != "append" || len(args) != 2 || m.Operand != args[0] || !m.Value.IsNumber() && !m.Value.Is(value.KindSymbol) {
		return nil
	}
	return instead(m.at, "append joins lists. To put one item in front of a list, write %s", "(cons %s)", args)
}

// nothingFound: (cdr (assoc key table)).
func nothingFound(m *Mistake) *advice {
	if m.Value != value.False {
		return nil
	}
	switch name, _ := m.LibraryCall(cmp.Or(m.origin.Maker, m.Operand)); name {
	case "assoc", "assq", "assv", "member", "memq", "memv", "index-of":
		return say("%s gives #f when it finds nothing. Test its result before you use it", name)
	case "string->number":
		return say("string->number gives #f for text that is not a number. Test its result before you use it")
	}
	return nil
}
