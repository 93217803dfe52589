package expand

import (
	"slices"

	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// syntax-case and syntax have the patterns and templates of syntax-rules. Each
// is compiled once, and stands in the code as a constant for a primitive to use.

const syntaxTitle = "Procedural macros"

var syntaxMacros = []Macro{
	{
		Title: syntaxTitle, Name: "syntax-case", Usage: "(syntax-case stx (literal ...) [pattern [guard] result] ...)",
		Help:    "Runs the first clause whose pattern fits a syntax object. Templates in it can use the pattern's variables.",
		Example: "(syntax->datum (syntax-case #'(1 2 3) () [(a b ...) #'(b ... a)])) => (2 3 1)",
		Expand:  expandSyntaxCase,
	},
	{
		Title: syntaxTitle, Name: "syntax-case*", Usage: "(syntax-case* stx (literal ...) same? [pattern [guard] result] ...)",
		Help:    "Like syntax-case, with a procedure to compare an identifier with a literal.",
		Example: "(syntax-case* #'b (a) (lambda (x y) #t) [a 'fits]) => fits",
		Expand:  expandSyntaxCase,
	},
	{
		Title: syntaxTitle, Name: "with-syntax", Usage: "(with-syntax ([pattern stx] ...) body ...)",
		Help:    "Like let, for pattern variables.",
		Example: "(syntax->datum (with-syntax ([(n ...) '(1 2)]) #'(+ n ...))) => (+ 1 2)",
		Expand:  expandWithSyntax,
	},
	{
		Title: syntaxTitle, Name: "define/with-syntax", Usage: "(define/with-syntax pattern stx)",
		Help:    "Like define, for pattern variables.",
		Example: "(let () (define/with-syntax (a b) #'(1 2)) (syntax->datum #'(b a))) => (2 1)",
		Expand:  expandDefineWithSyntax,
	},
	{
		Title: syntaxTitle, Name: "syntax", Usage: "(syntax template)",
		Help:    "A syntax object, with the pattern variables filled in; also written #'template.",
		Example: "(syntax->datum #'(+ 1 2)) => (+ 1 2)",
		Expand:  expandSyntax,
	},
	{
		Title: syntaxTitle, Name: "quasisyntax", Usage: "(quasisyntax template)",
		Help:    "Like syntax, but evaluates the parts after #, and #,@ marks; also written #`template.",
		Example: "(syntax->datum #`(+ #,(* 2 3) #,@'(4 5))) => (+ 6 4 5)",
		Expand:  expandQuasisyntax,
	},
	{
		Title: syntaxTitle, Name: "quote-syntax", Usage: "(quote-syntax datum)",
		Help:    "A syntax object in which nothing is filled in.",
		Example: "(syntax->datum (quote-syntax (a ...))) => (a ...)",
		Expand:  expandSyntax,
	},
}

// A casePattern is a pattern as a constant.
type casePattern struct {
	value.Header
	*pattern
	home      environment
	context   syntax.Mark // for data that is not syntax yet
	variables []caseVariable
}

func (*casePattern) TypeName() string        { return "syntax-pattern" }
func (p *casePattern) Weigh(c *value.Census) { weighNodes(c, p.written) }

// A caseVariable is the Info of a pattern variable: a slot of the match that a hidden variable holds.
type caseVariable struct {
	patternVariable
	name, holder *syntax.Node
}

func (caseVariable) Exports() []*syntax.Node { return nil }

// A caseTemplate is a template as a constant.
type caseTemplate struct {
	value.Header
	*template
	home   environment
	slots  int
	inputs []templateInput // each comes with a match
}

type templateInput struct{ from, to int }

func (*caseTemplate) TypeName() string        { return "syntax-template" }
func (t *caseTemplate) Weigh(c *value.Census) { weighNodes(c, t.written) }

// templateHome gives the place at which the names in a pattern or a template have their meaning.
func (x *expansion) templateHome() environment {
	switch {
	case x.scope.isLibrary():
		return environment{scope: x.library.ModuleOf(x.scope.space).scope}
	case x.phase > 0:
		return x.served
	}
	return x.environmentOf(x.scope) // the local variables of a macro's helper are not those of its result
}

// casePattern gives a pattern as an expression, and the definition of its variables for a match in holder.
func (u *Use) casePattern(written, holder, context *syntax.Node, literals map[syntax.Identity]bool) (constant, variables *syntax.Node, err error) {
	compiler := ruleCompiler{expansion: u.x, literals: literals}
	compiled := &casePattern{home: u.x.templateHome(), context: context.Mark}
	if compiled.pattern, err = compiler.pattern(written, 0); err != nil {
		return nil, nil, err
	}
	compiled.written = written
	for _, name := range compiler.names {
		compiled.variables = append(compiled.variables, caseVariable{compiler.variables[name.Identity()], name, holder})
	}
	constant = u.Literal(value.Of(compiled))
	return constant, u.List(u.Name("%pattern-variables"), constant), nil
}

func (b *block) definePatternVariables(u *Use) error {
	misused := func(u *Use) (*syntax.Node, error) {
		name := u.Form.InnermostHead()
		return nil, u.Errorf(name, "%s is a pattern variable, so it belongs in a template", show(name)).WithHint("write #'%s", show(name))
	}
	for _, variable := range value.Unwrap[casePattern](u.Args[0].Value).variables {
		form := &transformer{Macro: &Macro{Name: variable.name.Name(), Expand: misused, Alone: true}}
		if err := b.defineSyntax(variable.name, binding{syntax: form, info: variable}); err != nil {
			return err
		}
	}
	return nil
}

func expandSyntaxCase(u *Use) (*syntax.Node, error) {
	first, compare := 2, u.Literal(value.False)
	if u.macro.Name == "syntax-case*" {
		first++
	}
	if len(u.Args) < first {
		return nil, u.Malformed()
	}
	if first > 2 {
		compare = u.Args[2]
	}
	if !isNameList(u.Args[1]) {
		return nil, u.Expected(u.Args[1], "a list of literals").WithHint("the list of literals comes before the clauses, and is often just ()")
	}
	var literals map[syntax.Identity]bool
	for _, literal := range u.Args[1].Items {
		put(&literals, literal.Identity(), true)
	}
	rest := u.Build("(%bad-syntax subject)")
	for _, clause := range slices.Backward(u.Args[first:]) {
		if !clause.IsList() || len(clause.Items) < 2 || len(clause.Items) > 3 {
			return nil, u.Expected(clause, "a clause with a pattern, perhaps a guard, and one result")
		}
		holder := u.Fresh("match")
		pattern, variables, err := u.casePattern(clause.Items[0], holder, u.Args[0], literals)
		if err != nil {
			return nil, err
		}
		test := holder
		if first > 2 {
			test = u.Build("(and $1 (andmap (lambda (pair) (same? (car pair) (cdr pair))) (%syntax-literals $1)))", holder)
		}
		if len(clause.Items) == 3 {
			test = u.Build("(and $1 (let () $2 (let () $3)))", test, variables, clause.Items[1])
		}
		rest = u.Build("(let ([$1 (%syntax-match $2 subject same?)]) (if $3 (let () $4 (let () $5)) $6))",
			holder, pattern, test, variables, clause.Items[len(clause.Items)-1], rest)
	}
	return u.Build("(let ([subject $1] [same? $2]) $3)", u.Args[0], compare, rest), nil
}

// A syntaxBindings gathers patterns that must fit, as with-syntax has them.
type syntaxBindings struct{ holders, matches, variables syntax.Nodes }

func (s *syntaxBindings) add(u *Use, written, subject *syntax.Node) error {
	holder := u.Fresh("match")
	pattern, variables, err := u.casePattern(written, holder, subject, nil)
	if err == nil {
		s.holders, s.variables = append(s.holders, holder), append(s.variables, variables)
		s.matches = append(s.matches, u.Build("(%syntax-bind $1 $2)", pattern, subject))
	}
	return err
}

func (s *syntaxBindings) around(u *Use, body ...*syntax.Node) *syntax.Node {
	return u.Build("(let ([$1 $2] ...) $3 ... (let () $4 ...))", s.holders, s.matches, s.variables, syntax.Nodes(body))
}

func expandWithSyntax(u *Use) (*syntax.Node, error) {
	if len(u.Args) < 2 || !u.Args[0].IsList() {
		return nil, u.Malformed()
	}
	var bindings syntaxBindings
	for _, clause := range u.Args[0].Items {
		if !clause.IsList() || len(clause.Items) != 2 {
			return nil, u.Expected(clause, "a pattern and an expression in brackets")
		}
		if err := bindings.add(u, clause.Items[0], clause.Items[1]); err != nil {
			return nil, err
		}
	}
	return bindings.around(u, u.Args[1:]...), nil
}

func expandDefineWithSyntax(u *Use) (*syntax.Node, error) {
	if len(u.Args) != 2 {
		return nil, u.wrongCount("a pattern and an expression")
	}
	var one syntaxBindings
	if err := one.add(u, u.Args[0], u.Args[1]); err != nil {
		return nil, err
	}
	return u.Build("(begin (define $1 $2) $3)", one.holders[0], one.matches[0], one.variables[0]), nil
}

// expandSyntax expands syntax and quote-syntax.
func expandSyntax(u *Use) (_ *syntax.Node, err error) {
	if len(u.Args) != 1 {
		return nil, u.wrongCount("one template")
	}
	compiled, compiler := &caseTemplate{home: u.x.templateHome()}, &ruleCompiler{expansion: u.x}
	var holders syntax.Nodes
	isQuote := u.macro.Name == "quote-syntax"
	compiler.meet = func(name *syntax.Node) {
		if variable, isVariable := u.x.resolve(name).info.(caseVariable); isVariable && !isQuote {
			u.Info(name) // editors hear of it
			holders = append(holders, variable.holder)
			compiled.inputs = append(compiled.inputs, templateInput{variable.slot, compiler.addVariable(name, variable.depth)})
		}
	}
	if compiled.template, err = compiler.template(u.Args[0], nil, isQuote); err != nil {
		return nil, err
	}
	compiled.slots = compiler.slots
	return u.Build("(%syntax-fill $1 $2 ...)", u.Literal(value.Of(compiled)), holders), nil
}

func expandQuasisyntax(u *Use) (*syntax.Node, error) {
	if len(u.Args) != 1 {
		return nil, u.wrongCount("one template")
	}
	q := quasisyntax{Use: u}
	template, err := q.holes(u.Args[0], 0)
	if err != nil {
		return nil, err
	}
	return q.around(u, u.List(u.Name("syntax"), template)), nil
}

// A quasisyntax puts a pattern variable in the place of each unsyntax.
type quasisyntax struct {
	*Use
	syntaxBindings
}

func (q *quasisyntax) operator(items syntax.Nodes) string {
	if len(items) != 2 {
		return ""
	}
	return q.LibraryName(items[0])
}

// holes rewrites a template that lies inside some number of inner quasisyntaxes.
func (q *quasisyntax) holes(template *syntax.Node, level int) (_ *syntax.Node, err error) {
	if template.Kind == syntax.Atom {
		return template, nil
	}
	if err := q.x.descend(); err != nil {
		return nil, err
	}
	defer q.x.ascend()
	items, copied := template.Items, *template
	switch operator := q.operator(items); {
	case !template.IsList():
	case operator == "quasisyntax":
		level++
	case (operator == "unsyntax" || operator == "unsyntax-splicing") && level > 0:
		level--
	case operator == "unsyntax":
		hole := q.Fresh("hole")
		return hole, q.add(q.Use, hole, items[1])
	case operator == "unsyntax-splicing":
		return nil, q.Errorf(template, "#,@ belongs only inside a list")
	case len(items) > 2 && q.operator(items[len(items)-2:]) == "unsyntax" && level == 0: // (a . #,b)
		copied.Tail, items = after(template, len(items)-2), items[:len(items)-2]
	}
	copied.Items = nil
	for _, item := range items {
		if item.IsList() && level == 0 && q.operator(item.Items) == "unsyntax-splicing" {
			run := syntax.Nodes{q.Fresh("hole"), q.Name("...")}
			copied.Items, err = append(copied.Items, run...), q.add(q.Use, q.List(run...), item.Items[1])
		} else {
			item, err = q.holes(item, level)
			copied.Items = append(copied.Items, item)
		}
		if err != nil {
			return nil, err
		}
	}
	if copied.Tail != nil {
		copied.Tail, err = q.holes(copied.Tail, level)
	}
	return &copied, err
}
