package expand_test

import "testing"

const (
	letBrackets  = "each binding of let needs its own brackets, inside those of the list\nhint: write "
	condBrackets = "each clause of cond needs brackets round its test and its result\nhint: write "
)

func TestBindingMistakes(t *testing.T) {
	checkErrors(t, nil, []example{
		{"(let (m (* 2 n)) m)", "1:6: " + letBrackets + "(let ([m (* 2 n)]) ...)"},
		{"(let [a 1 b 2] a)", "1:6: " + letBrackets + "(let ([a 1] [b 2]) ...)"},
		{"(let (a 1) (b 2) (car a) b)", "1:6: " + letBrackets + "(let ([a 1] [b 2]) ...)"},
		{"(let loop (i 0) i)", "1:11: " + letBrackets + "(let loop ([i 0]) ...)"},
		{"(let (a b c) a)", "1:6: each name that let binds needs a value\nhint: give each its value at once: (let ([a value] ...) ...)"},
		{"(let x 5 x)", "1:8: let needs a list of bindings here, but found the number 5\nhint: write (let ([x 5]) ...)"},
		{"(let* ([a 1] (+ a 1)))", "1:14: (+ a 1) is not a binding, and this let* has no body\nhint: close the list of bindings before it"},
		{"(let ([a + 1 2]) a)", "1:7: a binding has a name and one value, but a has 3 values"},
		{"(let ([a = 1]) a)", "1:7: a binding has a name and one value, but a has 2 values\nhint: leave out the =, as in [a 1]"},
		{"(let ([a]) a)", "1:7: this binding gives a no value"},
		{"(let ([a 1]))", "1:1: this let has no body after its bindings"},
		{"(let ([a 1] [a 2]) a)", "1:14: a is bound twice in the same place"},
		{"(let-values ((a b) (f)) a)", "1:13: each binding of let-values needs its own brackets, inside those of the list\nhint: write (let-values ([(a b) (f)]) ...)"},
		{"(do (i 0 (+ i 1)) (#t))", "1:6: do needs a variable such as [name start step] here, but found the name i\nhint: each variable needs its own brackets: (do ([i 0 (+ i 1)]) ...)"},
		{"(local (define a 1) a)", "1:8: local needs a list of definitions here, but found (define a 1)\nhint: put brackets round the definitions: (local [(define a 1)] ...)"},
		{"(set! (car p) 1)", "1:7: set! needs a variable's name here, but found (car p)\nhint: write (set-car! p 1)"},
	})
}

func TestConditionalMistakes(t *testing.T) {
	checkErrors(t, nil, []example{
		{"(cond (null? lst) 0 else (f))", "1:7: " + condBrackets + "[(null? lst) 0]"},
		{"(cond (null? lst) '() (else 1))", "1:7: " + condBrackets + "[(null? lst) '()]"},
		{"(cond (= n 0) (f n) else 1)", "1:7: " + condBrackets + "[(= n 0) (f n)]"},
		{"(cond (and a b) 1 (else 2))", "1:7: " + condBrackets + "[(and a b) 1]"},
		{"(cond [a 1] else 2)", "1:13: " + condBrackets + "[else 2]"},
		{"(cond ((f)) 1)", "1:7: this clause of cond closes before its result\nhint: write [(f) 1]"},
		{"(cond [(f) 1] 2)", "1:15: cond needs a clause such as [test result] here, but found the number 2\nhint: if it is the result in all other cases, write [else 2]"},
		{"(cond [(f) 1] 2 [else 3])", "1:15: cond needs a clause such as [test result] here, but found the number 2"},
		{"(cond [else 1] [a 2])", "1:7: else must be the last clause of cond, but [a 2] comes after it"},
		{"(cond [a 1]) (else 2)", "1:14: else belongs only at the start of the last clause of cond or case"},
		{"(case n [1 'one])", "1:10: case needs a list of values here, but found the number 1\nhint: write [(1) 'one]"},
		{"(if a)", "1:1: if takes a test and two branches, but this one has 1 part"},
		{"(if a b c d)", "1:1: if takes a test and two branches, but this one has 4 parts"},
		{"(if a then b else c)", "1:1: if takes a test and two branches, but this one has 5 parts\nhint: if has no words between its parts: (if a b c)"},
		{"(if a b (else c))", "1:9: if has no else keyword: its third part is the other branch\nhint: write just c"},
	})
}

func TestDefinitionMistakes(t *testing.T) {
	checkErrors(t, nil, []example{
		{"(if a (define m 1) 0)", "1:7: define can't be a branch of if\nhint: use let: (let ([m 1]) ...)"},
		{"(λ (m) (f (define m 1)))", "1:11: define can't stand where a value is needed\nhint: for a new name use (let ([m 1]) ...); to change the old one, (set! m 1)"},
		{"(if a (begin (define m 1) m) 0)", "1:14: define can't stand where a value is needed\nhint: write (let () ...) in place of (begin ...)"},
		{"(if a (record r) 0)", "1:7: record can't be a branch of if"},
		{"(define (f) (define m 1))", "1:13: a body must end with an expression that gives its result, but this one ends with a definition"},
		{"(define f (a b) (+ a b))", "1:1: define gives f one value, but 2 expressions follow the name\nhint: a procedure's name goes inside the brackets: (define (f a b) ...)"},
		{"(define f lambda (a) a)", "1:1: define gives f one value, but 3 expressions follow the name\nhint: lambda needs its own brackets: (define f (lambda (a) ...))"},
		{"(define x (car y) 2)", "1:1: define gives x one value, but 2 expressions follow the name"},
		{"(define (f a))", "1:1: the procedure f has no body after its parameters"},
		{"(define (f a, b) a)", "1:13: define needs a parameter's name here, but found ,b\nhint: separate parameters with spaces, not commas"},
		{"(define (f 0) 1)", "1:12: define needs a parameter's name here, but found the number 0\nhint: parameters are names, not patterns; test for 0 in the body"},
		{"(define (f (a)) 1)", "1:12: define needs a parameter's name here, but found (a)\nhint: write a without the inner brackets"},
		{"(λ ([a 1] b) 1)", "1:11: b has no default value, so it must come before the parameters that have one"},
	})
}

func TestExpressionMistakes(t *testing.T) {
	checkErrors(t, nil, []example{
		{"(apply and results)", "1:8: and is a form, not a procedure, so it can't be passed to apply\nhint: use andmap: (andmap values results)"},
		{"(foldl or #f results)", "1:8: or is a form, not a procedure, so it can't be passed to foldl\nhint: use ormap, or pass (lambda (a b) (or a b))"},
		{"((> a 0) and b)", "1:10: and is a form, not a procedure or a value, so it must come right after an opening bracket\nhint: write (and (> a 0) b)"},
		{"(every-item and results)", "1:13: and is a form, not a procedure or a value, so it must come right after an opening bracket"},
		{"(f ())", "1:4: () calls nothing: a procedure must follow the opening bracket\nhint: for the empty list, write '()"},
		{"(f 1, 2)", "1:5: a comma means unquote, which belongs only inside a quasiquote\nhint: separate items with spaces, not commas"},
		{"(f #:key)", "1:4: the keyword #:key needs a value after it"},
		{"(with 5 1)", "1:7: with needs a parameter's name here, but found the number 5"},
		{"(stream)", "1:1: this stream has a part missing, extra or out of place"},
	})
}

func TestMacroMistakes(t *testing.T) {
	checkErrors(t, nil, []example{
		{"(define-syntax-rule (m a) a) (m 1 2)", "1:30: (m 1 2) fits none of the patterns of the macro m"},
		{"(define-syntax-rule (m a ...) a)", "1:31: a is followed by ... in the pattern, so it needs as many in the template"},
		{"(define-syntax-rule (m a) (a ...))", "1:28: ... can't repeat a, since no variable in it has that many ... in the pattern"},
		{"(define-syntax-rule (m a a) a)", "1:26: the variable a is in this pattern twice"},
		{"(define-syntax-rule (m (a ...) b ...) ((a b) ...)) (m (1) 2 3)", "1:52: the macro m repeats two runs of parts side by side, but one has 1 and the other 2"},
		{`(define-syntax-rule (m a) (syntax-error "m dislikes" a)) (m 5)`, "1:58: m dislikes 5"},
	})
}

func TestOnlyTheFaultyExpressionIsLost(t *testing.T) {
	s := newSession(t, nil).run("(define (f) (g (if) 1 ()))")
	if got := new(treeWriter).node(s.nodes[0]); got != "(define f (lambda f[] (g (bad) 1 (bad))))" || len(s.errors) != 2 {
		t.Errorf("got %s with\n%s", got, report(s.errors))
	}
}
