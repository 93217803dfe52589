package hint

import (
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/diagnose/phrase"
	"github.com/shido-scheme/shido/internal/diagnose/program"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/read/shape"
	"github.com/shido-scheme/shido/internal/read/tree"
)

// This file has the rules for brackets that make a call where none was meant.

// nameBeforeBracket: double(4).
func nameBeforeBracket(m *Mistake) *advice {
	if m.call == nil {
		return nil
	}
	items := append([]core.Node{m.call.Procedure}, m.call.Args...)
	before := m.at.File.Text[:m.at.Start]
	start := strings.LastIndexAny(before, " \t\r\n()[]{}\"") + 1
	name := m.PathTo(source.Span{File: m.at.File, Start: start, End: m.at.Start}).Node()
	if program.NameOf(name) == "" || !program.Accepts(m.Program.Arities(name), len(items)) {
		return nil
	}
	// In (length(1 2)) or (car(1)), the name is in its place, and the list lacks its quote.
	if outer, ok := m.path.Outer().Node().(*core.Call); ok && outer.Procedure == name && m.LibraryName(name) != "" {
		return nil
	}
	return instead(name.Place().Span.To(m.at), "the procedure's name goes inside the brackets: write %s", "(%s %s)", name, items)
}

// infix: (n + 1).
func infix(m *Mistake) *advice {
	if m.call == nil || len(m.call.Args) < 2 || !isOperatorName(m.LibraryName(m.call.Args[0])) {
		return nil
	}
	operator, operands := m.LibraryName(m.call.Args[0]), []core.Node{m.call.Procedure}
	for pair := range slices.Chunk(m.call.Args, 2) {
		if len(pair) < 2 || m.LibraryName(pair[0]) != operator {
			return say("each operator comes first in its own brackets: a + b * c is written (+ a (* b c))")
		}
		operands = append(operands, pair[1])
	}
	return instead(m.at, "the operator comes first: write %s", "(%s %s)", operator, operands)
}

func isOperatorName(name string) bool {
	switch name {
	case "+", "-", "*", "/", "=", "<", ">", "<=", ">=", "eq?", "eqv?", "equal?", "modulo", "remainder", "quotient":
		return true
	}
	return false
}

// hiddenProcedure: (define (wrap list) (list ...)).
func hiddenProcedure(m *Mistake) *advice {
	if m.call == nil {
		return nil
	}
	name := program.NameOf(m.call.Procedure)
	if !program.Accepts(m.LibraryArities(name), len(m.call.Args)) || len(m.call.Args) == 0 {
		return nil
	}
	role, at := "variable", source.Span{}
	switch ref := m.call.Procedure.(type) {
	case *core.LocalRef:
		at = ref.Var.Span
		if _, ok := m.path.Binder(ref.Var).(*core.Lambda); ok {
			role = "parameter"
		}
	case *core.GlobalRef:
		if definitions := m.Definitions(ref.Global); len(definitions) > 0 {
			at = definitions[0].Name
		}
	}
	if !at.Known() {
		return say("your variable %s hides the built-in %s. Give it another name", name, name)
	}
	return say("%s here is the %s from %s, which hides the built-in %s. Give it another name", name, role, phrase.Line(at, m.at.File), name).
		marking(at, "this hides the built-in")
}

// questionMark: (empty lst).
func questionMark(m *Mistake) *advice {
	if m.call == nil || len(m.call.Args) != 1 {
		return nil
	}
	name := program.NameOf(m.call.Procedure)
	if !m.isLibraryData(name) || !m.Offers(name+"?") {
		return nil
	}
	return instead(spanOf(m.call.Procedure), "the procedure that asks is %s, with a question mark", "%s", name+"?").orWords()
}

// unquotedList: (2 1 4 3), or (1 x y).
func unquotedList(m *Mistake) *advice {
	if m.call == nil || !isConstant(m.call.Procedure) {
		return nil
	}
	if len(m.call.Args) == 0 && !isData(m.path.Outer().Node()) {
		return say("brackets mean a call: write just %s, or for a list, (list %[1]s)", phrase.Code(m.call.Procedure))
	}
	if !isData(m.call) {
		return instead(m.at, "for a list, write %s", "(list %s %s)", m.call.Procedure, m.call.Args).orWords()
	}
	whole := m.path
	for isData(whole.Outer().Node()) {
		whole = whole.Outer()
	}
	return instead(spanOf(whole.Node()), "for a list, write %s", "'%s", whole.Node()).orWords()
}

func isConstant(node core.Node) bool {
	_, ok := node.(*core.Const)
	return ok
}

// isData reports whether a node is only literals in brackets, which a quote would leave as they are.
func isData(node core.Node) bool {
	switch n := node.(type) {
	case *core.Const:
		return !strings.HasPrefix(n.Span.Text(), "'")
	case *core.Call:
		return isData(n.Procedure) && !slices.ContainsFunc(n.Args, func(arg core.Node) bool { return !isData(arg) })
	}
	return false
}

// groupedSteps: ((display 1) (newline)).
func groupedSteps(m *Mistake) *advice {
	if m.call == nil || len(m.call.Args) == 0 || m.Value != value.Void || program.NameOf(m.call.Procedure) != "" {
		return nil
	}
	return instead(m.at, "brackets don't group steps. To do one after another, write %s", "(begin %s %s)", m.call.Procedure, m.call.Args).
		fixing(spanOf(m.call.Procedure).Before("begin "))
}

// extraBrackets: ((car grid)), or (n).
func extraBrackets(m *Mistake) *advice {
	switch {
	case m.call == nil || len(m.call.Args) > 0:
		return nil
	case program.NameOf(m.call.Procedure) != "":
		return instead(m.at, "brackets mean a call. For its value, write just %s", "%s", m.call.Procedure)
	}
	return instead(m.at, "brackets mean a call. Drop the outer pair: %s", "%s", m.call.Procedure)
}

// callsForList: ((first s) (last s)).
func callsForList(m *Mistake) *advice {
	if m.call == nil || m.call.Keywords != nil || m.Value == value.Void || !slices.ContainsFunc(m.call.Args, isVarying) {
		return nil
	}
	allCalls := isCall(m.call.Procedure)
	for _, arg := range m.call.Args {
		if allCalls = allCalls && isCall(arg); m.Gives(arg).Within(program.Void|program.Procedure) || m.Program.Arities(arg) != nil {
			return nil
		}
	}
	if !allCalls && !m.path.InProcedure() {
		return nil
	}
	found := instead(m.at, "brackets alone mean a call. To make a list, write %s", "(list %s %s)", m.call.Procedure, m.call.Args).
		fixing(spanOf(m.call.Procedure).Before("list "))
	if allCalls || !m.Gives(m.call.Procedure).Has(program.Procedure) {
		return found
	}
	// A parameter may be meant as a procedure, and it is then the caller who is wrong. Not so one of several like variables.
	ref, isLocal := m.call.Procedure.(*core.LocalRef)
	if !isLocal {
		return nil
	}
	let, inLet := m.path.Binder(ref.Var).(*core.Let)
	isOther := func(arg core.Node) bool {
		other, ok := arg.(*core.LocalRef)
		return !ok || m.path.Binder(other.Var) != let
	}
	if !inLet || slices.ContainsFunc(m.call.Args, isOther) {
		return nil
	}
	return found
}

func isCall(node core.Node) bool {
	_, ok := node.(*core.Call)
	return ok
}

func isVarying(node core.Node) bool { return !isConstant(node) }

// subscript: s[0], or grid[i][j].
func subscript(m *Mistake) (found *advice) {
	indexed, indexes := subscriptAt(m.at)
	if indexed == nil {
		return nil
	}
	for _, kind := range []string{"string", "vector", "list"} {
		code := indexed.Text()
		for _, index := range indexes {
			code = "(" + kind + "-ref " + code + " " + index.Part(0).Text() + ")"
		}
		words := "square brackets mean a call, as round ones do. For an item of a " + kind + ", write %s"
		found = instead(indexed.To(indexes[len(indexes)-1].Span), words, "%s", code).before(found)
	}
	return found
}

// subscriptAt finds a name with square brackets hard against it, at a place or among its parts.
func subscriptAt(at source.Span) (indexed *tree.Node, indexes []*tree.Node) {
	if !at.InProgram() || !strings.Contains(at.Text(), "[") || len(at.File.Text) > maxTextSize {
		return nil, nil
	}
	isIndex := func(before, n *tree.Node) bool {
		return n.IsList() && n.First().Text() == "[" && n.Start == before.End && len(n.Items) == 1
	}
	tree.Read(at.File).Root.Walk(func(list *tree.Node) bool {
		for i, item := range list.Items {
			last := i
			for last+1 < len(list.Items) && isIndex(list.Items[last], list.Items[last+1]) {
				last++
			}
			isHere := list.Span == at || item.To(list.Items[last].Span).Contains(at)
			if indexed == nil && last > i && isHere && item.Word() != "" && !shape.Of(item.Word()).Kind.IsForm() {
				indexed, indexes = item, list.Items[i+1:last+1]
			}
		}
		return indexed == nil && (list.Parent == nil || list.Contains(at))
	})
	return indexed, indexes
}
