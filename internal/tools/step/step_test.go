package step_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/printer"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/lang/inspect"
	"github.com/shido-scheme/shido/internal/tools/step"
)

// fatal is what testing.T and rapid.T share.
type fatal interface {
	Helper()
	Fatalf(format string, args ...any)
}

// A lesson is a session with a program loaded.
type lesson struct {
	t       fatal
	session *engine.Session
}

func load(t fatal, program string) lesson {
	t.Helper()
	l := lesson{t, engine.New(engine.Config{Limits: meter.Limits{Steps: 5_000_000}})}
	if err := l.do(func() error {
		_, err := l.session.RunFile(&source.File{Name: "lesson.rkt", Text: program})
		return err
	}); err != nil {
		t.Fatalf("%v\n%s", err, program)
	}
	return l
}

func (l lesson) do(work func() error) error { return l.session.Do(context.Background(), work) }

// value gives the written value of an expression, or else its error.
func (l lesson) value(expression string) (text string) {
	if err := l.do(func() error {
		v, err := l.session.Eval(&source.File{Name: "step", Text: expression})
		text = printer.Sprint(v, printer.Options{Mode: printer.Write, MaxLength: 100_000})
		return err
	}); err != nil {
		return "error: " + err.Error()
	}
	return text
}

func (l lesson) steps(expression string, options step.Options) (evaluation step.Evaluation, err error) {
	err = l.do(func() error {
		forms, err := l.session.ParseForms(&source.File{Name: "-e", Text: expression})
		if err != nil {
			return err
		}
		node, err := l.session.Expand(l.session.Scope(), forms[0])
		if err == nil {
			evaluation, err = step.Run(l.session, node, options)
		}
		return err
	})
	return evaluation, err
}

// checkSteps checks that an expression comes to a value, and that every step on the way has that value.
func (l lesson) checkSteps(expression string, options step.Options) step.Evaluation {
	l.t.Helper()
	want := l.value(expression)
	evaluation, err := l.steps(expression, options)
	if err != nil || strings.HasPrefix(want, "error") {
		l.t.Fatalf("%s\ngives %s, and step says: %v", expression, want, err)
	}
	for i, s := range evaluation.Steps {
		if got := l.value(s.Expr); got != want || strings.Contains(s.Expr, "%") {
			l.t.Fatalf("%s\ngives %s, but step %d gives %s:\n%s", expression, want, i, got, s.Expr)
		}
		if isLast := i == len(evaluation.Steps)-1; isLast != (s.Rule == "value") || isLast != (s.Start == s.End) {
			l.t.Fatalf("%s\nstep %d has the rule %q and the mark %d-%d:\n%s", expression, i, s.Rule, s.Start, s.End, s.Expr)
		}
	}
	return evaluation
}

// transcript gives the steps with single spaces, and with braces around each mark.
func transcript(evaluation step.Evaluation) string {
	var lines []string
	for _, s := range evaluation.Steps {
		text := s.Expr
		if s.Start < s.End {
			text = text[:s.Start] + "{" + text[s.Start:s.End] + "}" + text[s.End:]
		}
		lines = append(lines, strings.Join(strings.Fields(text), " "))
	}
	return strings.Join(lines, "\n")
}

const definitions = `#lang racket
(define (fact n) (if (= n 0) 1 (* n (fact (- n 1)))))
(define (adder n) (lambda (x) (+ x n)))
(define add5 (adder 5))
(define (options a [b (+ a 1)] #:c [c 3] . more) ` + "`(,a ,b ,@more ,c))" + `
(define area (case-lambda [(side) (area side side)] [(a b) (* a b)]))
(define (parity n)
  (define (even n) (if (= n zero) 'even (odd (- n 1))))
  (define zero (- n n))
  (define (odd n) (if (= n zero) 'odd (even (- n 1))))
  (even n))
(define count-down (letrec ([down (lambda (n) (if (= n 0) '() (cons n (down (- n 1)))))]) (list down)))
(struct point (x y))
(struct leaf (item) #:transparent)
(define origin (point 0 0))
(define table (make-hash '((a . 1))))
(define (size l) (match l ['() 0] [(cons _ l) (+ 1 (size l))]))
(define/match (sum l) [((list)) 0] [((list x more ...)) #:when (> x 0) (+ x (sum more))] [((cons _ more)) (sum more)])
(define (norm p) (match p [(point x y) (either #f (+ x y))]))
(define (boxed n) (struct cell (item)) (cell-item (cell n)))
(define-syntax-rule (either a b) (let ([t a]) (if t t b)))
(define-syntax-rule (squares n) (for/list ([i n]) (* i i)))
(define (with-squares n) (squares (+ n 1)))
(define next! (let ([n 0]) (lambda () (set! n (+ n 1)) n)))
(define (total l) (let ([sum 0]) (for ([x l]) (set! sum (+ sum x))) sum))
(define (forever n) (forever (+ n 1)))
(require racket/generator)
(define numbers (generator () (yield 1) (yield 2)))
(define cells (vector 1 2))
(define (commented l)
  ; no define-match-expander needed here, nor a syntax-rule
  (match l [(cons a _) a]))
(define (with-local-macros l)
  (define-syntax-rule (twice e) (let ([x e]) (+ x x (length l))))
  (define-match-expander two (syntax-rules () [(_ a b) (list a b)]))
  (match l [(two x l) (twice (+ x l))]))
(define-syntax-rule (first-or l default) (match l [(cons x _) (list x default)] [_ default]))
(define (maker) (struct cell (item)) (cons (cell 1) (lambda (c) (match c [(cell x) x]))))
(define made (maker))
`

func TestEveryStepHasTheValue(t *testing.T) {
	l := load(t, definitions)
	for _, expression := range []string{
		"(fact 3)", "(map add5 '(1 2))", "((adder 1) 2)", "(options 1)", "(options 1 2 3 4 #:c 5)", "(area 3)", "(parity 3)",
		"((car count-down) 2)", "(point-x (point (+ 1 2) 4))", "(list (point-y origin) (leaf (leaf 1)))", "(hash-ref table 'a)",
		"(size (list 1 2))", "(sum '(1 -2 3))", "(map (match-lambda [(cons a _) a]) '((1) (2)))", "(boxed 1)", "(let ([x 1]) (define y x) (cond [(odd? y) (define x 2) (+ x y)]))", "(norm (point 1 2))", "(fact 30)",
		"(regexp-match #rx\"a\" \"a\")", "(hash-count #hasheq((a . 1)))", "(let ([x 1]) `(a (match ,x)))", "(with-squares 2)",
		"(with-local-macros '(1 2))", "(let ([x 5]) (first-or '(1) x))", "((lambda (x) (first-or '(1) x)) 2)",
		"(match 1 [t (either #f t)])", "((cdr made) (car made))", "(local [(struct c (x))] (c-x (c 1)))", "(begin0 (+ 1 2) 4)",
		"(for/vector #:length 2 ([i 2]) i)", "(length (list display random))", "(let ([x 1]) (match-define (list y) (list x)) (+ x y))",
		"(let ([t 1]) (either #f t))", "(let ([i 2]) (for/list ([i i] [j (in-naturals i)]) (* i j)))",
		"(let ([f (lambda () first)]) (for/list ([first '(1)]) ((f) (list first))))",
		"(let-values ([(a b) (quotient/remainder 7 2)] [(c) 1]) (list a b c))", "(let () (define-values (a b) (values 1 2)) (- a b))",
		"(cond [(assv 2 '((2 . b))) => cdr] [else 0])", "(cond [#f 1] [(+ 1 1)])", "(list (cond [#f 1]) (when #f 1) (unless #f 1 2))",
		"(case (* 2 3) [(2 3) 'prime] [(4 6) 'composite] [else 'other])", "(list (and) (or) (and 1) (or #f 2))",
		"(do ([i 0 (+ i 1)] [l '() (cons i l)]) ((= i 2) l))", "(local [(define a (+ 1 1))] (* a a))",
		"(foldr cons '() (filter-not odd? '(1 2)))", "(foldl (lambda (a b sum) (+ sum (* a b))) 0 '(1 2) '(3 4))",
		"(list (andmap odd? '(1 2)) (ormap odd? '(2 1)) (count odd? '(1 2)) (findf even? '(1 2)))",
		"(apply + 1 (append-map list (build-list 2 add1) (filter-map (lambda (x) (and (odd? x) x)) '(1 2 3))))",
		"(sort '((2) (1)) < #:key (lambda (l) (car l)))", "((compose add1 fact) 3)", "(map (lambda (f) (f 1)) (list (curry + 1) add5))",
		"(let ([p (delay (+ 1 2))]) (force p))", "(let () (define ones (stream-cons 1 ones)) (stream-first (stream-rest ones)))",
		"(hash-ref (hash-set (hash 'a 1) 'b add1) 'a)", "(let ([x 1]) `(a (,x . ,x) #(,x) ,@(list x)))", "(reverse (list (void) #\\a \"b\" '|c d| '#:e 1.5))",
		"(with-handlers ([exn:fail? (lambda (e) 'caught)]) (car 1))", "(let ([quote list]) (quote (cdr (list 1))))",
		"(let loop ([i 2]) (if (= i 0) '() (let loop2 ([j i]) (if (= j 0) (loop (- i 1)) (cons j (loop2 (- j 1)))))))",
	} {
		if evaluation := l.checkSteps(expression, step.Options{}); len(evaluation.Steps) < 2 || len(evaluation.Notes) > 0 {
			t.Errorf("%s takes %d steps, with the notes %q", expression, len(evaluation.Steps), evaluation.Notes)
		}
	}
}

func TestSteps(t *testing.T) {
	for _, c := range []struct{ program, expression, want string }{
		{"", "(merge3 (list 1) (quote (2)) (list (+ 1 2)))", `(merge3 {(list 1)} '(2) (list (+ 1 2)))
(merge3 '(1) '(2) (list {(+ 1 2)}))
(merge3 '(1) '(2) {(list 3)})
{(merge3 '(1) '(2) '(3))}
{(append '(1) '(2) '(3))}
'(1 2 3)`},
		{"(define y 1)", "((lambda (f) (lambda (y) (f y))) (lambda (x) y))", `{((lambda (f) (lambda (y) (f y))) (lambda (x) y))}
(lambda (y_1) ((lambda (x) y) y_1))`},
		{definitions, "(size (cdr '(1)))", `(size {(cdr '(1))})
{(size '())}
{(match '() ['() 0] [(cons _ l) (+ 1 (size l))])}
0`},
		{definitions, "(commented '(1))", "{(commented '(1))}\n{(match '(1) [(cons a _) a])}\n1"},
		{definitions, "(match 1 [n (either n 2)])", "{(match 1 [n (either n 2)])}\n{(let ([t 1]) (if t t 2))}\n{(if 1 1 2)}\n1"},
		{definitions, "(first-or '() 2)", "{(match '() [(cons x _) (list x 2)] [_ 2])}\n2"},
		{definitions, "(sum '(1))", "{(sum '(1))}\n(+ 1 {(sum '())})\n{(+ 1 0)}\n1"},
		{definitions, "(norm origin)", `(norm {origin})
{(norm (point 0 0))}
{(match (point 0 0) [(point x y) (either #f (+ x y))])}
{(let ([t #f]) (if t t (+ 0 0)))}
{(if #f #f (+ 0 0))}
{(+ 0 0)}
0`},
		{"", "(car (cons-stream (+ 1 2) never))", "{(car (cons-stream (+ 1 2) never))}\n3"},
		{definitions, "(point-x (point 1 2))", "{(point-x (point 1 2))}\n1"},
		{"(define (list . items) 'mine)", "(map add1 '(1))", "{(map add1 '(1))}\n'(2)"},
		{"(define (different l) 'mine)", "(different 1)", "{(different 1)}\n'mine"},
	} {
		evaluation, err := load(t, c.program).steps(c.expression, step.Options{})
		if got := transcript(evaluation); got != c.want || err != nil {
			t.Errorf("got %v and\n%s\nwant\n%s", err, got, c.want)
		}
	}
}

func TestSudokuInEveryDialect(t *testing.T) {
	for _, header := range []string{"", "#lang racket", "#lang racket/base", "#lang scheme", "#lang sicp", "#lang r5rs"} {
		l := load(t, header+"\n(define (Twice f) (lambda (x) (f (f x))))")
		l.checkSteps("(let loop ((l '(A b))) (cond ((null? l) (for-each car '((1)))) (else (loop ((Twice cdr) l)))))", step.Options{})
	}
	evaluation := load(t, "").checkSteps("(checkSudoku sudoku2)", step.Options{Columns: 62})
	for _, s := range evaluation.Steps {
		for line := range strings.Lines(s.Expr) {
			if len(line) > 61 {
				t.Fatalf("a line is too long:\n%s", s.Expr)
			}
		}
	}
}

func TestEffectsStopTheSteps(t *testing.T) {
	l := load(t, definitions)
	for _, c := range []struct{ expression, effect, last string }{
		{"(+ 1 (next!))", "set!", "(+ 1 {(next!)})"},
		{"(let ([x 1]) (set! x 2) x)", "set!", "{(let ([x 1]) (set! x 2) x)}"},
		{"(total '(1))", "set!", "{(let ([sum 0]) (for ([x '(1)]) (set! sum (+ sum x))) sum)}"},
		{"(vector-set! cells 0 1)", "vector-set!", "(vector-set! {cells} 0 1)"},
		{"(let ([v (vector 1)]) (for ([i 1]) (vector-set! v i 2)) v)", "vector-set!", "{(let ([v (vector 1)]) (for ([i 1]) (vector-set! v i 2)) v)}"},
		{"(let ([l (list 1)]) (eq? l l))", "eq?", "{(let ([l '(1)]) (eq? l l))}"},
		{"(+ 1 (call/cc (lambda (k) 1)))", "call/cc", "(+ 1 {(call/cc (lambda (k) 1))})"},
		{"(let/cc k 1)", "let/cc", "{(let/cc k 1)}"},
		{"(sort '(1 2) (lambda (a b) (next!)))", "set!", "{(sort '(1 2) (lambda (a b) (next!)))}"},
		{"(begin (displayln 1) 2)", "displayln", "(begin {(displayln 1)} 2)"},
		{"(let ([l (list 1)]) (newline) (set-car! l 2) l)", "set-car!", "{(let ([l '(1)]) (newline) (set-car! l 2) l)}"},
		{"(+ (numbers) (numbers))", "numbers", "(+ {(numbers)} (numbers))"},
		{"(begin (make-directory \"d1\") (car 1))", "make-directory", "(begin {(make-directory \"d1\")} (car 1))"},
		{"(time 1)", "time", "{(time 1)}"},
		{"(map (curry displayln) '(1))", "displayln", "(map {(curry displayln)} '(1))"},
		{"(random 5)", "random", "{(random 5)}"},
	} {
		evaluation, err := l.steps(c.expression, step.Options{})
		var report *source.Diagnostic
		if !errors.As(err, &report) || !strings.Contains(report.Message, "can't model "+c.effect) || !strings.Contains(report.Hint, "trace") {
			t.Errorf("%s: got %v", c.expression, err)
		}
		if got := transcript(evaluation); !strings.HasSuffix(got, c.last) {
			t.Errorf("%s: got\n%s\nwant it to end with %s", c.expression, got, c.last)
		}
	}
	if got := l.value("(list (next!) cells)"); got != "(1 #(1 2))" {
		t.Errorf("stepping had an effect: %s", got)
	}
	l.checkSteps("(+ 1 (total '(1 2)))", step.Options{Over: []string{"total"}})
}

func TestAnErrorIsThatOfAPlainRun(t *testing.T) {
	l := load(t, definitions)
	for _, expression := range []string{
		"(fact 'a)", "(fact 1 2)", "(+ 1 nothing)", "(1 2)", "(map fact 5)", "(size 5)", "(options 1 #:z 2)", "(error \"no\")",
		"(letrec ([a (lambda () b)] [c (a)] [b 1]) c)", "(let-values ([(a b) 1]) a)",
	} {
		evaluation, err := l.steps(expression, step.Options{})
		want := strings.Replace(l.value(expression), "error: step", "error: -e", 1)
		if !errors.As(err, new(*inspect.Failure)) || "error: "+err.Error() != want || evaluation.Steps[len(evaluation.Steps)-1].Rule != "error" {
			t.Errorf("%s: got %v, want %s, after\n%s", expression, err, want, transcript(evaluation))
		}
	}
}

func TestBoundsSayWhatIsLeftOut(t *testing.T) {
	l := load(t, definitions)
	all := l.checkSteps("(fact 4)", step.Options{}).Steps
	some := l.checkSteps("(fact 4)", step.Options{Limit: 5})
	if len(some.Steps) != 6 || some.Steps[5].LeftOut != len(all)-6 || len(some.Notes) != 1 {
		t.Errorf("of %d steps, got %+v", len(all), some)
	}
	large := l.checkSteps("(length (range 100000))", step.Options{})
	if len(large.Steps) != 2 || large.Steps[1].LeftOut != 1 || len(large.Notes) != 1 {
		t.Errorf("got %+v", large)
	}
	if _, err := l.steps("(forever 0)", step.Options{Limit: 1 << 30}); err == nil {
		t.Error("a limit that would exhaust memory was accepted")
	}
	endless, err := l.steps("(forever 0)", step.Options{Limit: 3})
	if err != nil || len(endless.Steps) != 3 || !strings.Contains(fmt.Sprint(endless.Notes), "no value") {
		t.Errorf("got %+v, %v", endless, err)
	}
}

func TestRunawayRecursionLeavesGoItsStack(t *testing.T) {
	l := load(t, "(define (nest x) "+strings.Repeat("(list ", 20)+"(nest x)"+strings.Repeat(")", 21))
	runaway, err := l.steps("(nest 0)", step.Options{Limit: 3})
	if err != nil || len(runaway.Steps) != 3 || !strings.Contains(fmt.Sprint(runaway.Notes), "no value") {
		t.Errorf("got %+v, %v", runaway, err)
	}
}

func TestTextCannotCommandATerminal(t *testing.T) {
	evaluation, err := load(t, "").steps("((lambda (|\x1b[2J|) (list |\x1b[2J| \"\x1b[1m\")) '|\x1b]0;\a|)", step.Options{})
	var text bytes.Buffer
	if err = errors.Join(err, evaluation.WriteText(&text, false)); err != nil || strings.ContainsAny(text.String(), "\x1b\a") || !strings.Contains(text.String(), "[2J") {
		t.Errorf("got %q, %v", text.String(), err)
	}
}
