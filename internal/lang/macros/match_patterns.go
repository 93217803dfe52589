package macros

import (
	"slices"

	"github.com/shido-scheme/shido/internal/base/english"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// matchEach plans each pattern against its subject.
func (p *plan) matchEach(patterns, subjects syntax.Nodes) error {
	for i, pattern := range patterns {
		if err := p.match(pattern, subjects[i]); err != nil {
			return err
		}
	}
	return nil
}

// match plans a pattern against a subject, which is an expression with no side effects.
func (p *plan) match(pattern, subject *syntax.Node) error {
	if err := p.Charge(1); err != nil {
		return err
	}
	switch {
	case isEllipsis(pattern):
		return p.Errorf(pattern, "%s must follow a pattern, inside a list or vector pattern", pattern.Name())
	case pattern.Name() == "_":
	case pattern.IsIdentifier():
		p.variable(pattern, subject)
	case pattern.Kind != syntax.List:
		p.literal(pattern, subject)
	case isListOf(pattern, 0):
		return p.Expected(pattern, "a pattern").WithHint("the pattern for the empty list is '()")
	case !pattern.IsList() || pattern.Head() == nil:
		return p.notAPattern(pattern)
	default:
		return p.compound(pattern, subject)
	}
	return nil
}

func (p *plan) notAPattern(pattern *syntax.Node) error {
	return p.Expected(pattern, "a pattern that starts with list, cons, vector, ? or a struct's name").
		WithHint("a pattern for a list is written (list a b), or (cons first rest)")
}

func (p *plan) literal(datum, subject *syntax.Node) {
	if isListOf(datum, 0) {
		p.testWith("null?", subject)
		return
	}
	same := "equal?"
	if datum.Kind == syntax.Atom && (datum.Value.Kind() <= value.KindKeyword && !datum.Value.IsFloat()) {
		same = "eq?"
	}
	p.testWith(same, subject, call(p.Use, "quote", datum))
}

// operandCounts gives the fewest and most operands of a pattern that limits them.
func operandCounts(operator string) (fewest, most int, usage string) {
	switch operator {
	case "quote", "quasiquote", "box", "var":
		return 1, 1, "one part"
	case "cons", "mcons", "struct", "struct*":
		return 2, 2, "two parts"
	case "==", "regexp", "pregexp":
		return 1, 2, "one or two parts"
	case "?", "app", "list-rest", "list*":
		return 1, value.Many, "at least one part"
	}
	return 0, value.Many, ""
}

// compound plans a pattern in brackets. As in Racket, the operator counts by
// its spelling, so that a variable named list does not hide it.
func (p *plan) compound(pattern, subject *syntax.Node) error {
	operator, operands := pattern.Head().Name(), pattern.Items[1:]
	if fewest, most, usage := operandCounts(operator); len(operands) < fewest || len(operands) > most {
		return p.Errorf(pattern, "a %s pattern needs %s, but this has %d", operator, usage, len(operands))
	}
	switch operator {
	case "quote":
		p.literal(operands[0], subject)
		return nil
	case "quasiquote":
		return p.quasi(operands[0], subject)
	case "var":
		if !operands[0].IsIdentifier() {
			return p.Expected(operands[0], "a name")
		}
		p.variable(operands[0], subject)
		return nil
	case "==":
		if len(operands) == 2 {
			p.test(p.List(operands[1], operands[0], subject))
		} else {
			p.testWith("equal?", operands[0], subject)
		}
		return nil
	}
	subject = p.hold(subject)
	switch operator {
	case "and":
		return p.matchEach(operands, slices.Repeat(syntax.Nodes{subject}, len(operands)))
	case "?":
		p.test(p.List(operands[0], subject))
		return p.matchEach(operands[1:], slices.Repeat(syntax.Nodes{subject}, len(operands)))
	case "or":
		return p.anyOf(operands, subject)
	case "not":
		return p.noneOf(operands, subject)
	case "app":
		results := freshNames(p.Use, "result", len(operands)-1)
		p.wrap(func(success, _ *syntax.Node) *syntax.Node {
			return bindValues(p.Use, results, p.List(operands[0], subject), success)
		})
		return p.matchEach(operands[1:], results)
	case "regexp", "pregexp":
		return p.regexp(operator, operands, subject)
	}
	return p.container(pattern, subject)
}

func (p *plan) container(pattern, subject *syntax.Node) error {
	operands := pattern.Items[1:]
	switch operator := pattern.Head().Name(); operator {
	case "cons":
		return p.parts(operands, subject, "pair?", "car", "cdr")
	case "mcons":
		return p.parts(operands, subject, "mpair?", "mcar", "mcdr")
	case "box":
		return p.parts(operands, subject, "box?", "unbox")
	case "list":
		return p.list(operands, nil, subject)
	case "list-rest", "list*":
		return p.list(operands[:len(operands)-1], operands[len(operands)-1], subject)
	case "list-no-order":
		return p.listInAnyOrder(operands, subject)
	case "vector":
		return p.vector(operands, subject)
	case "hash-table":
		return p.hashTable(operands, subject)
	case "struct", "struct*":
		info := structNamed(p.Use, operands[0])
		if info == nil {
			return p.Expected(operands[0], "the name of a struct")
		}
		if operator == "struct*" {
			return p.structByName(info, operands[1], subject)
		}
		if operands[1].Name() == "_" {
			p.test(p.List(info.predicate, subject))
			return nil
		}
		return p.structByPosition(info, pattern, operands[1].Items, subject)
	}
	if info := structNamed(p.Use, pattern.Head()); info != nil {
		return p.structByPosition(info, pattern, operands, subject)
	}
	isExpander, err := p.WithExpansion(pattern, func(expanded *syntax.Node) error { return p.match(expanded, subject) })
	if isExpander {
		return err
	}
	return p.notAPattern(pattern)
}

func (p *plan) parts(patterns syntax.Nodes, subject *syntax.Node, predicate string, accessors ...string) error {
	p.testWith(predicate, subject)
	parts := make(syntax.Nodes, len(accessors))
	for i, accessor := range accessors {
		parts[i] = call(p.Use, accessor, subject)
	}
	return p.matchEach(patterns, parts)
}

func (p *plan) structByPosition(info *structInfo, whole *syntax.Node, patterns syntax.Nodes, subject *syntax.Node) error {
	if len(patterns) != len(info.fields) {
		return p.Errorf(whole, "%s has %s (%s), but this pattern has %d",
			info.name, english.Count(len(info.fields), "field"), info.fieldNames(), len(patterns))
	}
	p.test(p.List(info.predicate, subject))
	for i, field := range info.fields {
		if err := p.match(patterns[i], p.List(field.accessor, subject)); err != nil {
			return err
		}
	}
	return nil
}

func (p *plan) structByName(info *structInfo, fields, subject *syntax.Node) error {
	names, patterns, err := splitBindings(p.Use, fields, "[field pattern]")
	if err != nil {
		return err
	}
	p.test(p.List(info.predicate, subject))
	parts := make(syntax.Nodes, len(names))
	for i, name := range names {
		index, err := info.fieldIndex(p.Use, name)
		if err != nil {
			return err
		}
		parts[i] = p.List(info.fields[index].accessor, subject)
	}
	return p.matchEach(patterns, parts)
}

func (p *plan) regexp(operator string, operands syntax.Nodes, subject *syntax.Node) error {
	expression := operands[0]
	if operator == "pregexp" {
		expression = p.Build("(let ([source $1]) (if (string? source) (pregexp source) source))", expression)
	}
	p.testWith("or", call(p.Use, "string?", subject), call(p.Use, "bytes?", subject))
	groups := p.hold(call(p.Use, "regexp-match", expression, subject))
	p.test(groups)
	return p.matchEach(operands[1:], syntax.Nodes{groups})
}

// planEach makes an inner plan for each pattern.
func (p *plan) planEach(patterns syntax.Nodes, subject *syntax.Node) ([]*plan, error) {
	plans := make([]*plan, len(patterns))
	for i, pattern := range patterns {
		plans[i] = p.inner()
		if err := plans[i].match(pattern, subject); err != nil {
			return nil, err
		}
	}
	return plans, nil
}

func (p *plan) anyFits(plans []*plan) *syntax.Node {
	tests := make(syntax.Nodes, len(plans))
	for i, alternative := range plans {
		tests[i] = alternative.asTest()
	}
	return call(p.Use, "or", tests...)
}

func (p *plan) noneOf(patterns syntax.Nodes, subject *syntax.Node) error {
	plans, err := p.planEach(patterns, subject)
	if err == nil {
		p.testWith("not", p.anyFits(plans))
	}
	return err
}

// anyOf plans an or pattern. Its alternatives meet again at a label that takes their variables.
func (p *plan) anyOf(patterns syntax.Nodes, subject *syntax.Node) error {
	plans, err := p.planEach(patterns, subject)
	if err != nil {
		return err
	}
	for i, alternative := range plans {
		if name := plans[0].variableOnlyInOne(alternative); name != nil {
			return p.Errorf(patterns[i], "each choice of an or pattern must bind the same names, but only some bind %s", name.Name())
		}
	}
	if len(plans) == 0 || len(plans[0].variables) == 0 {
		p.test(p.anyFits(plans))
		return nil
	}
	variables := plans[0].variables
	label, fitted, results := p.Fresh("chosen"), p.Fresh("fitted?"), freshNames(p.Use, "result", len(variables))
	attempts := make([]attempt, len(plans))
	for i, alternative := range plans {
		attempts[i] = attempt{alternative, jump(p.Use, label, syntax.Nodes{p.Literal(value.True)}, variables)}
	}
	p.wrap(func(success, failure *syntax.Node) *syntax.Node {
		blanks := slices.Repeat(syntax.Nodes{p.Literal(value.False)}, len(results)+1)
		return namedLet(p.Use, label, append(syntax.Nodes{fitted}, results...), blanks,
			call(p.Use, "if", fitted, success, firstThatFits(attempts, failure)))
	})
	for i, name := range variables {
		p.variable(name, results[i])
	}
	return nil
}

func (p *plan) variableOnlyInOne(other *plan) *syntax.Node {
	for _, name := range slices.Concat(p.variables, other.variables) {
		if p.bound[name.Identity()] != other.bound[name.Identity()] {
			return name
		}
	}
	return nil
}

// quasi plans a quasi-pattern, by writing its outermost layer as a plain pattern.
func (p *plan) quasi(template, subject *syntax.Node) error {
	if operand := operandOf(template, "unquote"); operand != nil {
		return p.match(operand, subject)
	}
	if template.Kind == syntax.Atom {
		return p.quasiAtom(template, subject)
	}
	items, tail := template.Items, template.Tail
	// The reader gives (a . ,b) as (a unquote b).
	if n := len(items); template.IsList() && n > 2 && items[n-2].Name() == "unquote" {
		items, tail = items[:n-2], p.List(items[n-2:]...)
	}
	var patterns syntax.Nodes
	for i, item := range items {
		spliced := operandOf(item, "unquote-splicing")
		switch {
		case isEllipsis(item):
			patterns = append(patterns, item)
		case spliced == nil:
			patterns = append(patterns, call(p.Use, "quasiquote", item))
		case spliced.Head() != nil && spliced.Head().Name() == "list":
			patterns = append(patterns, spliced.Items[1:]...)
		case i == len(items)-1 && tail == nil && template.Kind == syntax.List:
			return p.list(patterns, spliced, subject)
		default:
			return p.Expected(spliced, "a list pattern").WithHint("to match any number of items, write ,name ...")
		}
	}
	if template.Kind == syntax.Vector {
		return p.vector(patterns, p.hold(subject))
	}
	if tail != nil {
		tail = call(p.Use, "quasiquote", tail)
	}
	return p.list(patterns, tail, subject)
}

// quasiAtom plans a literal, or a box with a pattern inside.
func (p *plan) quasiAtom(template, subject *syntax.Node) error {
	switch contents, _, err := p.Contents(template); {
	case err != nil:
		return err
	case contents != nil && template.Value.Is(value.KindBox):
		return p.match(call(p.Use, "box", call(p.Use, "quasiquote", contents)), subject)
	}
	p.literal(template, subject)
	return nil
}

// operandOf gives x if node is (operator x), or else nil.
func operandOf(node *syntax.Node, operator string) *syntax.Node {
	if isListOf(node, 2) && node.Items[0].Name() == operator {
		return node.Items[1]
	}
	return nil
}
