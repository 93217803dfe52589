package macros

import (
	"slices"

	"github.com/shido-scheme/shido/internal/lang/expand"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// A loop compiles one use of the for family to nested named lets. An inner one
// ends by calling the one around it, so that all of them become jumps.
type loop struct {
	*expand.Use
	parts  syntax.Nodes // the clauses, and then the body
	nested bool         // as in for*

	accumulators syntax.Nodes // passed from turn to turn
	visible      syntax.Nodes // the user's names for them, if they have any
	finish       *syntax.Node // the loop's value; it may be repeated
	finals       syntax.Nodes // the variables of the #:final tests so far
	// onItem rebinds the accumulators by the body's value, and goes on with next.
	onItem func(body, next *syntax.Node) *syntax.Node
}

func (l *loop) compile() (*syntax.Node, error) {
	if len(l.parts) < 2 {
		return nil, l.Malformed()
	}
	clauses := l.parts[0]
	if !clauses.IsList() {
		return nil, l.Expected(clauses, "a list of clauses, each [name sequence]")
	}
	if isListOf(clauses, 2) && clauses.Items[0].IsIdentifier() {
		return nil, l.Expected(clauses, "a list of clauses, each [name sequence]").
			WithHint("put the clause in brackets of its own: ([%s ...])", clauses.Items[0].Name())
	}
	code, err := l.clauses(clauses.Items, l.finish)
	if err != nil {
		return nil, err
	}
	if len(clauses.Items) == 0 || clauses.Items[0].IsKeyword() {
		code = l.showAccumulators(code)
	}
	return code, nil
}

func (l *loop) showAccumulators(body *syntax.Node) *syntax.Node {
	if len(l.visible) == 0 {
		return body
	}
	return call(l.Use, "let", bindingList(l.Use, l.visible, l.accumulators), body)
}

// clauses compiles some clauses around the body. next is the code that starts
// the next turn of the loop around them.
func (l *loop) clauses(clauses syntax.Nodes, next *syntax.Node) (*syntax.Node, error) {
	if len(clauses) == 0 {
		return l.body(l.parts[1:], next)
	}
	if clauses[0].IsKeyword() {
		return l.guard(clauses, next, l.clauses)
	}
	together := 1
	for !l.nested && together < len(clauses) && !clauses[together].IsKeyword() {
		together++
	}
	return l.level(clauses[:together], clauses[together:], next)
}

// guard compiles the keyword and operand that parts starts with, and has the rest compiled inside it.
func (l *loop) guard(parts syntax.Nodes, next *syntax.Node,
	compileRest func(rest syntax.Nodes, next *syntax.Node) (*syntax.Node, error)) (*syntax.Node, error) {
	name := keyword(parts[0])
	if len(parts) < 2 {
		return nil, l.Errorf(parts[0], "#:%s needs an expression after it", name)
	}
	if err := l.Charge(1); err != nil {
		return nil, err
	}
	operand, final := parts[1], l.Fresh("final?")
	if name == "final" {
		next = call(l.Use, "if", final, l.finish, next)
		l.finals = append(l.finals, final)
	}
	rest, err := compileRest(parts[2:], next)
	switch {
	case err != nil:
		return nil, err
	case name == "when":
		return call(l.Use, "if", operand, rest, next), nil
	case name == "unless":
		return call(l.Use, "if", operand, next, rest), nil
	case name == "break":
		return call(l.Use, "if", operand, l.finish, rest), nil
	case name == "final":
		return bind(l.Use, final, operand, rest), nil
	case name == "do" && operand.IsList():
		return bodyThen(l.Use, operand.Items, rest), nil
	}
	return nil, l.Expected(parts[0], "#:when, #:unless, #:break, #:final or #:do")
}

// body compiles the body, which may have #:break and #:final between its forms.
func (l *loop) body(forms syntax.Nodes, next *syntax.Node) (*syntax.Node, error) {
	if len(forms) == 0 {
		return nil, l.Errorf(l.Form, "the body of %s must end with an expression", formName(l.Use))
	}
	at := slices.IndexFunc(forms, (*syntax.Node).IsKeyword)
	if at < 0 {
		return l.onItem(bodyOf(l.Use, forms), next), nil
	}
	if name := keyword(forms[at]); name != "break" && name != "final" {
		return nil, l.Expected(forms[at], "an expression, #:break or #:final").WithHint("#:when and #:unless go in the list of clauses")
	}
	rest, err := l.guard(forms[at:], next, l.body)
	if err != nil {
		return nil, err
	}
	return bodyThen(l.Use, forms[:at], rest), nil
}

// level compiles clauses that advance together, with the later ones inside.
func (l *loop) level(clauses, later syntax.Nodes, outerNext *syntax.Node) (*syntax.Node, error) {
	var setup, positions, starts, steps, quickTests, slowTests, items syntax.Nodes
	for _, clause := range clauses {
		w, err := readClause(l.Use, clause, len(clauses) > 1)
		if err != nil {
			return nil, err
		}
		setup, items = append(setup, w.setup...), append(items, l.List(w.names, w.item))
		positions, starts, steps = append(positions, w.position), append(starts, w.start), append(steps, w.step)
		quickTests, slowTests = append(quickTests, w.quickTests...), append(slowTests, w.slowTests...)
	}
	label := l.Fresh("for-loop")
	inside, err := l.clauses(later, l.unlessFinal(jump(l.Use, label, l.accumulators, steps)))
	if err != nil {
		return nil, err
	}
	turn := call(l.Use, "if", allOf(l.Use, slices.Concat(quickTests, slowTests)), l.showAccumulators(bindItems(l.Use, items, inside)), outerNext)
	code := namedLet(l.Use, label, slices.Concat(l.accumulators, positions), slices.Concat(l.accumulators, starts), turn)
	return call(l.Use, "let*", l.List(setup...), code), nil
}

// unlessFinal keeps an inner loop from going on after a #:final outside it was true.
func (l *loop) unlessFinal(next *syntax.Node) *syntax.Node {
	if len(l.finals) == 0 {
		return next
	}
	return call(l.Use, "if", call(l.Use, "or", l.finals...), l.finish, next)
}

// bindItems binds the clauses' names. A binding with a list of names checks the number of values.
func bindItems(u *expand.Use, bindings syntax.Nodes, body *syntax.Node) *syntax.Node {
	for _, binding := range slices.Backward(bindings) {
		binder := "let-values"
		if binding.Items[0].IsIdentifier() {
			binder = "let"
		}
		body = call(u, binder, u.List(binding), body)
	}
	return body
}
