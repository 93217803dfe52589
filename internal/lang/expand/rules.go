package expand

import (
	"errors"
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// A ruleSet is a macro made by syntax-rules.
type ruleSet struct {
	home  environment
	rules []*rule
}

// A rule rewrites the forms that fit its pattern. What the pattern's variables
// capture is kept in numbered slots.
type rule struct {
	written  *syntax.Node // the pattern
	pattern  *pattern
	template *template
	slots    int
}

// A ruleCompiler checks patterns and templates, and numbers their variables.
type ruleCompiler struct {
	*expansion
	ellipsis  *syntax.Node // nil for the usual one
	literals  map[syntax.Identity]bool
	variables map[syntax.Identity]patternVariable
	names     syntax.Nodes // of the variables, in order
	slots     int
	// meet hears of each name in a template that is no variable, and may make it one. It may be nil.
	meet func(name *syntax.Node)
}

type patternVariable struct {
	slot  int
	depth int // how many ellipses follow it
}

func (c *ruleCompiler) isEllipsis(node *syntax.Node) bool {
	switch {
	case !node.IsIdentifier() || c.literals[node.Identity()]:
		return false
	case c.ellipsis != nil:
		return node.Identity() == c.ellipsis.Identity()
	}
	return node.Name() == "..."
}

func (c *ruleCompiler) rule(u *Use, pattern, template *syntax.Node) (*rule, error) {
	if pattern.Kind != syntax.List || len(pattern.Items) == 0 {
		return nil, u.Expected(pattern, "a pattern such as (_ part ...)")
	}
	c.variables, c.names, c.slots = nil, nil, 0
	compiled := &rule{written: pattern}
	var err error
	if compiled.pattern, err = c.pattern(after(pattern, 1), 0); err != nil {
		return nil, err
	}
	compiled.template, err = c.template(template, nil, false)
	compiled.slots = c.slots
	return compiled, err
}

// syntaxRules compiles (syntax-rules [ellipsis] (literal ...) [pattern template] ...).
func (x *expansion) syntaxRules(u *Use) ([]*rule, error) {
	compiler, args := ruleCompiler{expansion: x}, u.Args
	if len(args) > 0 && args[0].IsIdentifier() {
		compiler.ellipsis, args = args[0], args[1:]
	}
	if len(args) == 0 {
		return nil, u.wrongCount("a list of literals and rules")
	}
	if !args[0].IsList() {
		return nil, u.Expected(args[0], "a list of literals")
	}
	for _, literal := range args[0].Items {
		if !literal.IsIdentifier() {
			return nil, u.Expected(literal, "a literal's name").WithHint("the list of literals comes before the rules, and is often just ()")
		}
		put(&compiler.literals, literal.Identity(), true)
	}
	var rules []*rule
	for _, clause := range args[1:] {
		if !clause.IsList() || len(clause.Items) != 2 {
			return nil, u.Expected(clause, "a rule with one pattern and one template")
		}
		compiled, err := compiler.rule(u, clause.Items[0], clause.Items[1])
		if err != nil {
			return nil, err
		}
		rules = append(rules, compiled)
	}
	return rules, u.Charge(len(args[0].Items))
}

// newMacro makes a macro of some rules. If they were faulty, its uses fail
// without a report of their own.
func (x *expansion) newMacro(name *syntax.Node, home environment, rules []*rule, fault error) binding {
	set := &ruleSet{home: home, rules: rules}
	macro := &transformer{Macro: &Macro{Name: name.Name(), Expand: set.expand}, rules: set}
	if problem := (*source.Diagnostic)(nil); errors.As(fault, &problem) {
		faultyIn := x
		macro.Expand = func(u *Use) (*syntax.Node, error) {
			if u.x == faultyIn {
				return nil, consequence{problem}
			}
			return nil, problem
		}
	}
	return binding{syntax: macro}
}

func (b *block) defineSyntaxRule(u *Use) error {
	if len(u.Args) == 0 {
		return u.wrongCount("a pattern and one template")
	}
	name := u.Args[0].Head()
	if name == nil {
		return u.Expected(u.Args[0], "a pattern such as (name part ...)")
	}
	if len(u.Args) != 2 {
		problem := u.wrongCount("a pattern and one template")
		if len(u.Args) > 2 {
			problem.Hint = "to do several things, put them in (begin ...)"
		}
		return b.defineMacro(name, nil, problem)
	}
	compiled, err := (&ruleCompiler{expansion: b.expansion}).rule(u, u.Args[0], u.Args[1])
	return b.defineMacro(name, []*rule{compiled}, err)
}

func (b *block) defineMacro(name *syntax.Node, rules []*rule, fault error) error {
	if err := b.defineSyntax(name, b.newMacro(name, b.here(), rules, fault)); err != nil {
		return err
	}
	return fault
}

// letSyntaxForm expands let-syntax and letrec-syntax.
func (x *expansion) letSyntaxForm(u *Use) (core.Node, error) {
	clauses, err := u.letClauses(u.Args, false)
	if err != nil {
		return nil, err
	}
	home := x.here()
	x.openFrame()
	defer x.closeFrame()
	if u.macro.Name == "letrec-syntax" {
		home = x.here()
	}
	for _, clause := range clauses {
		macro, err := x.macroOf(u, clause.names[0], clause.init, home)
		if err != nil {
			return nil, err
		}
		x.bindLocal(clause.names[0], macro)
	}
	return x.body(u.Args[1:]), nil
}

func (s *ruleSet) expand(u *Use) (*syntax.Node, error) {
	u.goHome(s.home)
	parts := after(u.Form, 1)
	for _, candidate := range s.rules {
		slots := make([]capture, candidate.slots)
		fits := matcher{expansion: u.x, home: s.home}.match(candidate.pattern, parts, slots)
		if err := u.x.charge(nodeCost + 4*len(slots)); err != nil {
			return nil, err
		}
		if fits {
			return u.fill(candidate.template, slots)
		}
	}
	if u.macro.Usage != "" {
		return nil, u.Malformed()
	}
	problem := u.Errorf(u.Form, "%s fits none of the patterns of the macro %s", show(u.Form), u.macro.Name)
	for _, candidate := range s.rules[:min(len(s.rules), 8)] {
		problem.Details = append(problem.Details, "pattern: "+show(candidate.written))
	}
	return nil, problem
}

// syntaxErrorForm lets a macro refuse a use in its own words.
func (x *expansion) syntaxErrorForm(u *Use) (core.Node, error) {
	if len(u.Args) == 0 || !u.Args[0].IsString() {
		return nil, u.Malformed()
	}
	at := u.Form
	if use := core.UseOf(at); use.IsLibrarys() && use.Form != nil {
		at = use.Form
	} else if at.Mark != nil && x.culprit != nil {
		at = x.culprit
	}
	return nil, source.Errorf(at.Span, "%s", strings.TrimSpace(u.Args[0].Value.Text()+" "+showAll(u.Args[1:])))
}
