package macros

import (
	"github.com/shido-scheme/shido/internal/base/english"
	"github.com/shido-scheme/shido/internal/lang/expand"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

var matchMacros = []expand.Macro{
	{
		Name: "match", Usage: "(match value [pattern body ...] ...)",
		Help:    "Runs the first clause whose pattern fits the value. #:when test may follow a pattern.",
		Example: "(match '(1 2 3) [(list) 0] [(list first rest ...) rest]) => (2 3)",
		Expand:  expandMatch,
	},
	{
		Name: "match*", Usage: "(match* (value ...) [(pattern ...) body ...] ...)",
		Help:    "Like match, for several values at once.",
		Example: "(match* (1 '(2)) [(a (list b)) (+ a b)]) => 3",
		Expand:  expandMatchSeveral,
	},
	{
		Name: "match/values", Usage: "(match/values expression [(pattern ...) body ...] ...)",
		Help:    "Like match*, for the values of one expression.",
		Example: "(match/values (values 1 2) [(1 n) n]) => 2",
		Expand:  expandMatchValues,
	},
	{
		Name: "match-lambda", Usage: "(match-lambda [pattern body ...] ...)",
		Help:    "A procedure that matches its one argument.",
		Example: "(map (match-lambda [(cons key _) key]) '((a . 1))) => (a)",
		Expand:  expandMatchLambda,
	},
	{
		Name: "match-lambda*", Usage: "(match-lambda* [pattern body ...] ...)",
		Help:    "A procedure that matches the list of its arguments.",
		Example: "((match-lambda* [(list a b) (+ a b)]) 1 2) => 3",
		Expand:  expandMatchLambda,
	},
	{
		Name: "match-lambda**", Usage: "(match-lambda** [(pattern ...) body ...] ...)",
		Help:    "A procedure that matches its arguments as match* does.",
		Example: "((match-lambda** [(0 b) b] [(a _) a]) 0 2) => 2",
		Expand:  expandMatchLambdaSeveral,
	},
	{
		Name: "define/match", Usage: "(define/match (name parameter ...) [(pattern ...) body ...] ...)",
		Help:    "Defines a procedure that matches its arguments as match* does.",
		Example: "(let () (define/match (fact n) [(0) 1] [(n) (* n (fact (- n 1)))]) (fact 5)) => 120",
		Expand:  expandDefineMatch,
	},
	{
		Name: "match-define", Usage: "(match-define pattern value)",
		Help:    "Defines the pattern's variables.",
		Example: "(let () (match-define (list a b) '(1 2)) (+ a b)) => 3",
		Expand:  expandMatchDefine,
	},
	{
		Name: "match-define-values", Usage: "(match-define-values (pattern ...) expression)",
		Help:    "Like match-define, for several values.",
		Example: "(let () (match-define-values (a (list b)) (values 1 '(2))) (+ a b)) => 3",
		Expand:  expandMatchDefine,
	},
	{
		Name: "match-let", Usage: "(match-let ([pattern value] ...) body ...)",
		Help:    "Like let, with patterns in place of names.",
		Example: "(match-let ([(cons a b) '(1 . 2)]) (+ a b)) => 3",
		Expand:  expandMatchLet,
	},
	{
		Name: "match-let*", Usage: "(match-let* ([pattern value] ...) body ...)",
		Help:    "Like let*, with patterns in place of names.",
		Example: "(match-let* ([(list a) '((1))] [(list b) a]) b) => 1",
		Expand:  expandMatchLetSequential,
	},
	{
		Name: "match-let-values", Usage: "(match-let-values ([(pattern ...) expression] ...) body ...)",
		Help:    "Like let-values, with patterns in place of names.",
		Example: "(match-let-values ([(a (list b)) (values 1 '(2))]) (+ a b)) => 3",
		Expand:  expandMatchLet,
	},
	{
		Name: "match-let*-values", Usage: "(match-let*-values ([(pattern ...) expression] ...) body ...)",
		Help:    "Like let*-values, with patterns in place of names.",
		Example: "(match-let*-values ([(a _) (values '(1) 2)] [((list b)) a]) b) => 1",
		Expand:  expandMatchLetSequential,
	},
	{
		Name: "match-letrec", Usage: "(match-letrec ([pattern value] ...) body ...)",
		Help:    "Like letrec, with patterns in place of names.",
		Example: "(match-letrec ([(list f n) (list (lambda () n) 5)]) (f)) => 5",
		Expand:  expandMatchLetrec,
	},
}

// A matchClause has one pattern for each subject.
type matchClause struct {
	patterns, body syntax.Nodes
}

// rememberClauses tells tools that the use chooses one of the clauses, if that is all that it does.
func rememberClauses(u *expand.Use, clauses syntax.Nodes) {
	if u.IsWhole() {
		u.Remembered().Clauses = clauses
	}
}

// readMatchClauses reads clauses of one pattern or, if several is set, of a list of count patterns.
func readMatchClauses(u *expand.Use, nodes syntax.Nodes, several bool, count int) ([]matchClause, error) {
	rememberClauses(u, nodes)
	clauses := make([]matchClause, len(nodes))
	for i, node := range nodes {
		if !node.IsList() || len(node.Items) < 2 {
			return nil, u.Expected(node, "a clause with a pattern and then a body")
		}
		clauses[i] = matchClause{node.Items[:1], node.Items[1:]}
		if several {
			if !isListOf(node.Items[0], count) {
				return nil, u.Expected(node.Items[0], "a list of "+english.Count(count, "pattern"))
			}
			clauses[i].patterns = node.Items[0].Items
		}
	}
	return clauses, nil
}

func matchOne(u *expand.Use, subject *syntax.Node, nodes syntax.Nodes) (*syntax.Node, error) {
	clauses, err := readMatchClauses(u, nodes, false, 1)
	if err != nil {
		return nil, err
	}
	return compileClauses(u, syntax.Nodes{subject}, clauses)
}

func matchSeveral(u *expand.Use, subjects, nodes syntax.Nodes) (*syntax.Node, error) {
	clauses, err := readMatchClauses(u, nodes, true, len(subjects))
	if err != nil {
		return nil, err
	}
	return compileClauses(u, subjects, clauses)
}

// noMatch raises the error for subjects that no clause fits.
func noMatch(u *expand.Use, subjects syntax.Nodes) *syntax.Node {
	shown := call(u, "list", subjects...)
	if len(subjects) == 1 {
		shown = subjects[0]
	}
	return call(u, "%raise-no-match", quotedName(u, formName(u)), shown)
}

// compileClauses tries each clause in turn on the subjects, which are variables.
func compileClauses(u *expand.Use, subjects syntax.Nodes, clauses []matchClause) (*syntax.Node, error) {
	attempts := make([]attempt, len(clauses))
	for i, clause := range clauses {
		p := newPlan(u)
		if err := p.matchEach(clause.patterns, subjects); err != nil {
			return nil, err
		}
		body, err := p.clauseBody(clause.body)
		if err != nil {
			return nil, err
		}
		attempts[i] = attempt{p, body}
	}
	return firstThatFits(attempts, noMatch(u, subjects)), nil
}

// clauseBody plans the (=> fail), #:when and #:do that may open a clause's body, and gives the rest.
func (p *plan) clauseBody(forms syntax.Nodes) (*syntax.Node, error) {
	last := forms[len(forms)-1]
	if first := forms[0]; isListOf(first, 2) && p.Is(first.Items[0], "=>") {
		if !first.Items[1].IsIdentifier() {
			return nil, p.Expected(first.Items[1], "a name")
		}
		p.wrap(func(success, failure *syntax.Node) *syntax.Node {
			return bind(p.Use, first.Items[1], call(p.Use, "lambda", p.List(), failure), success)
		})
		forms = forms[1:]
	}
	for ; len(forms) > 1 && forms[0].IsKeyword(); forms = forms[2:] {
		switch operand := forms[1]; {
		case keyword(forms[0]) == "when":
			p.test(operand)
		case keyword(forms[0]) == "do" && operand.IsList():
			p.wrap(func(success, _ *syntax.Node) *syntax.Node { return bodyThen(p.Use, operand.Items, success) })
		default:
			return nil, p.Expected(forms[0], "#:when and a test, or the clause's body")
		}
	}
	if len(forms) == 0 {
		return nil, p.Errorf(last, "this clause of %s needs a body after its condition", formName(p.Use))
	}
	return bodyOf(p.Use, forms), nil
}

func expandMatch(u *expand.Use) (*syntax.Node, error) {
	if len(u.Args) == 0 {
		return nil, u.Malformed()
	}
	subject := u.Fresh("value")
	body, err := matchOne(u, subject, u.Args[1:])
	if err != nil {
		return nil, err
	}
	if u.IsWhole() {
		u.Remembered().Subject = u.Args[0]
	}
	return bind(u, subject, u.Args[0], body), nil
}

func expandMatchSeveral(u *expand.Use) (*syntax.Node, error) {
	if len(u.Args) == 0 {
		return nil, u.Malformed()
	}
	if !u.Args[0].IsList() {
		return nil, u.Expected(u.Args[0], "the values to match, in brackets")
	}
	subjects := freshNames(u, "value", len(u.Args[0].Items))
	body, err := matchSeveral(u, subjects, u.Args[1:])
	if err != nil {
		return nil, err
	}
	return call(u, "let", bindingList(u, subjects, u.Args[0].Items), body), nil
}

// matchAsManyAsFirst makes as many subjects as the first clause has patterns.
func matchAsManyAsFirst(u *expand.Use, clauses syntax.Nodes) (subjects, body *syntax.Node, err error) {
	if len(clauses) == 0 {
		return nil, nil, u.Malformed()
	}
	count := 0
	if len(clauses[0].Items) > 0 {
		count = len(clauses[0].Items[0].Items)
	}
	names := freshNames(u, "value", count)
	body, err = matchSeveral(u, names, clauses)
	return u.List(names...), body, err
}

func expandMatchValues(u *expand.Use) (*syntax.Node, error) {
	if len(u.Args) == 0 {
		return nil, u.Malformed()
	}
	subjects, body, err := matchAsManyAsFirst(u, u.Args[1:])
	if err != nil {
		return nil, err
	}
	return bindValues(u, subjects.Items, u.Args[0], body), nil
}

func expandMatchLambda(u *expand.Use) (*syntax.Node, error) {
	subject := u.Fresh("value")
	body, err := matchOne(u, subject, u.Args)
	if err != nil {
		return nil, err
	}
	if formName(u) == "match-lambda*" {
		return call(u, "lambda", subject, body), nil
	}
	return call(u, "lambda", u.List(subject), body), nil
}

func expandMatchLambdaSeveral(u *expand.Use) (*syntax.Node, error) {
	subjects, body, err := matchAsManyAsFirst(u, u.Args)
	if err != nil {
		return nil, err
	}
	return call(u, "lambda", subjects, body), nil
}

func expandDefineMatch(u *expand.Use) (*syntax.Node, error) {
	if len(u.Args) == 0 {
		return nil, u.Malformed()
	}
	header := u.Args[0]
	if header.Kind != syntax.List || len(header.Items) == 0 {
		return nil, u.Expected(header, "(name parameter ...)")
	}
	parameters := parameterNames(header)
	subjects := freshNames(u, "value", len(parameters))
	body, err := matchSeveral(u, subjects, u.Args[1:])
	if err != nil {
		return nil, err
	}
	return call(u, "define", header, call(u, "let", bindingList(u, subjects, parameters), body)), nil
}

// parameterNames lists the parameters in the header of a define, which may be curried.
func parameterNames(header *syntax.Node) syntax.Nodes {
	if header.Kind != syntax.List || len(header.Items) == 0 {
		return nil
	}
	names := parameterNames(header.Items[0])
	for _, parameter := range header.Items[1:] {
		if parameter.IsIdentifier() {
			names = append(names, parameter)
		} else if name := parameter.Head(); name != nil {
			names = append(names, name)
		}
	}
	if header.Tail != nil {
		names = append(names, header.Tail)
	}
	return names
}
