package hint_test

import (
	"strings"
	"testing"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/diagnose/report"
	"github.com/shido-scheme/shido/internal/engine"
)

// Each rule has a program for which it gives the hint, and a faulty one like it that gets no hint at all.
var rules = []struct{ rule, program, hint, silent string }{
	{"boundBySameLet", "(let ([a 1] [b (+ a 1)]) b)", "Use let*", "(let ([a (+ a 1)]) a)"},
	{"boundBySameLet, later", "(let* ([b (+ a 1)] [a 1]) b)", "Put its binding first", "(let* ([b (+ c 1)] [a 1]) b)"},
	{"boundBySameLet, recursive", "(let ([go (lambda (n) (or n (go 1)))]) (go #f))", "use letrec", "(let ([go (lambda (n) (zork n))]) (go 1))"},
	{"outOfScope", "(define (f) (let ([y 1]) y) (+ y 1)) (f)", "exists only inside its let", "(define (g y) y) (define (f) y) (f)"},
	{
		"outOfScope, inner", "(define (f) (define (helper) 1) (helper)) (helper)", "exists only inside f",
		"(define (f) (define (helper) 1) 1) (define (g) (define (helper) 1) 1) (helper)",
	},
	{"missingSpace", "(define (f n) (abs n-1)) (f 1)", "Write (- n 1)", "(define (f row size) row-size) (f 1 2)"},
	{"missingSpace, operator", "(define (f n) (*n 2)) (f 1)", "between * and n", "(define (f n) (*q 2)) (f 1)"},
	{"foreignComment", "1\n// 2", "a comment starts with ;", "(list 1 // 2)"},
	{"otherLanguage, division", "(// 1 2)", "written quotient", "(/// 1 2)"},
	{"single quotes", "(display 'two words')", "between double quotes", "(list '(1) ')"},
	{"otherLanguage", "(define (f x) (return x)) (f 1)", "Scheme has no return", "(define (f x) (give-back x)) (f 1)"},
	{"otherLanguage, lang", "lang racket", "starts with #", "(+ 1 lang)"},
	{"otherLanguage, word", "(% 5 2)", "written modulo", "(%% 5 2)"},
	{"misspelt, case", "(define (checkRow r) r) (checkrow 1)", "checkRow? Names are case-sensitive", "(define (checkRow r) r) (checkCell 1)"},
	{"misspelt, library", "(revrese '(1))", "did you mean reverse?", "(reprot 1)"},
	{"misspelt, data", "(length sudokuu1)", "did you mean sudoku1?", "(length numbers)"},
	{"misspelt, argument", "(map revers '())", "did you mean reverse?", "(map abs lists)"},
	{"misspelt, else", "(cond [#f 1] [elsee 3])", "did you mean else?", "(cons head 1)"},
	{"misspelt, form", "(defin x 1)", "did you mean define?", "(list left)"},
	{"misspelt, local", "(define (f grid) gird) (f 1)", "did you mean grid?", "(define (g grid) 1) (define (f) gird) (f)"},
	{"misspelt, words", "(define (all-true? l) l) (allTrue 1)", "perhaps you meant all-true?", "(define row1 1) row2"},
	{"unquotedNames", "(length (red green blue))", "write '(red green blue)", "(define green 1) (length (zork green blue))"},
	{"setBeforeDefine", "(set! tally 0)", "(define tally ...)", "(define n 0) (set! n tally)"},

	{"nameBeforeBracket", "(define (add a b) a) (define x 1) (list add(x 2))", "write (add x 2)", "(define (add a) a) (define x 1) (list add(x 2))"},
	{"infix", "(define (f a) (a * 2 * a)) (f 1)", "write (* a 2 a)", "(define (f a) (a car 2)) (f 1)"},
	{"infix, mixed", "(1 + 2 * 3)", "(+ a (* b c))", "(define (f a) (a +)) (f 1)"},
	{"hiddenProcedure", "(let ([max 1]) (max 2 3))", "max here is the variable from line", "(let ([most 1]) (most 2 3))"},
	{"hiddenProcedure, global", "(define list 1) (list 2)", "hides the built-in list", "(define first 1) (first 2 3 4)"},
	{"unquotedList", "(length ((1 2) (3 4)))", "write '((1 2) (3 4))", "(define n 1) (length (n 2))"},
	{"unquotedList, variables", "(define x 1) (length (1 x))", "write (list 1 x)", "((car '(1)) 2)"},
	{"groupedSteps", "((newline) (newline))", "write (begin (newline) (newline))", "((abs 1) (newline))"},
	{"extraBrackets", "((+ 1 2))", "Drop the outer pair: (+ 1 2)", "((+ 1 2) 3)"},
	{"extraBrackets, name", "(define n 1) (n)", "write just n", "(define n 1) (n n)"},

	{"calledNotPassed", "(map (abs) '(1))", "pass abs with no brackets", "(list (abs) '(1))"},
	{"missingBrackets", "(define (size l) (null? l)) (size cdr '(1))", "(cdr '(1))", "(define (use f) (f 1)) (use cdr '(1))"},
	{"missingBrackets, primitive", "(length cdr '(1))", "(cdr '(1))", "(apply car '(1 2))"},
	{
		"infixArgument", "(define (f n) (if (= n 0) 1 (f n - 1))) (f 1)", "write (- n 1)",
		"(define (f a op) (op a)) (f 1 - 2 3)",
	},
	{"displayOfMany", `(define n 1) (display "n: " n)`, `(printf "~a~a" "n: " n)`, "(display)"},
	{"displayOfMany, line", `(displayln 1 2 3)`, `(printf "~a~a~a\n" 1 2 3)`, "(newline 1)"},
	{"consOfMany", "(cons 1 2 3)", "use list", "(cons 1)"},
	{"foldProcedure", "(foldl (lambda (x) x) 0 '(1))", "(lambda (item result) ...)", "(foldl + 0)"},

	{"noValue, cond", "(define (f n) (cond [(> n 0) 1])) (* 2 (f 0))", "the cond in f has no else", "(define (f n) (cond [(> n 0) 1] [else (void)])) (* 2 (f 0))"},
	{
		"noValue, display", "(define (f n) (display n)) (define x (f 0)) (abs x)", "the display in f only prints",
		"(define (f n) (cond [(> n 0) (display n)])) (abs (f 0))",
	},
	{"quotedVariable", "(define (two a b) '(a b)) (abs (car (two 1 2)))", "write (list a b)", "(define (two a) '(a b)) (abs (car (two 1)))"},
	{"quotedVariable, alone", "(define x 1) (+ 'x 1)", "write x", "(+ 'x 1)"},
	{"quotedVariable, library", "(checkSudoku 'sudoku1)", "write sudoku1", "(checkSudoku 'car)"},
	{"nothingFound", "(cdr (assoc 1 '()))", "assoc gives #f", "(cdr (not 1))"},
	{"numberEquality", "(define (f a) (= a 'x)) (f 'y)", "write (equal? a 'x)", "(define (f a) (= a 0)) (f 'y)"},
	{"noEmptyTest", "(define (f l) (+ (first l) (f (rest l)))) (f '(1))", "Start with (null? l)", "(define (f l) (if (null? l) (car l) 1)) (f '())"},
	{
		"noEmptyTest, other list", "(define (f a b) (if (null? a) 0 (f (cdr a) (cdr b)))) (f '(1) '())", "whether b is empty",
		"(define (done? l) #f) (define (f l) (if (done? l) 0 (f (cdr l)))) (f '(1))",
	},
	{
		"testComesLate", "(define (f l) (cond [(car l) 1] [(null? l) 0])) (f '())", "(null? l) must come first",
		"(define (f l) (cond [(null? l) (car l)] [else 0])) (f '())",
	},
	{"swappedArguments", "(filter '(1) odd?)", "write (filter odd? '(1))", "(filter '(1) '(2))"},
	{"misplacedList, first", "(list-ref 0 '(1))", "write (list-ref '(1) 0)", "(list-ref '(0) '(1))"},
	{"misplacedList, last", "(foldl + '(1) 0)", "write (foldl + 0 '(1))", "(foldl + 1 0)"},
	{"restParameter", "(map (lambda x (* x x)) '(1))", "write (lambda (x) ...)", "((lambda x (* x 2)) 1 2)"},
	{"uncalledProcedure", "(define (one) 1) (+ one 1)", "put it in brackets: (one)", "(+ car 1)"},
	{"uncalledProcedure, misspelt", "(define (f lst) (car list)) (f 1)", "Did you mean lst?", "(define (f row) (car list)) (f 1)"},
	{"conversion", `(string-append "n" 1)`, "(number->string 1)", `(string-length 1)`},
	{"conversion, join", `(+ "a" "b")`, "use string-append", `(define s "a") (+ s 1)`},
	{"dottedList", "(length (cons '() 1))", "the dot shows a pair", "(length 1)"},
	{"listForItems", "(max '(1 2))", "(apply max '(1 2))", "(max '(1 2) 3)"},
	{"itemForList", "(append 1 '(2))", "(cons 1 '(2))", "(append '(1) 2 '(3))"},

	{"noBaseCase", "(define (f n) (* n (f (- n 1)))) (f 3)", "needs a base case", "(define (f n) (if (> n 5) 1 (* n (f (- n 1))))) (f 3)"},
	{
		"listNeverShrinks", "(define (f k l) (if (empty? l) 0 (+ 1 (f (+ k 1) l)))) (f 0 '(1))", "such as (cdr l)",
		"(define (f l) (if (null? l) 0 (+ 1 (f (cdr l))))) (f (make-list 5000 0))",
	},
	{
		"missedBaseCase", "(define (f n) (if (= n 0) 0 (+ 1 (f (- n 2))))) (f 5)", "(= n 0) is never true",
		"(define (f n) (if (= n 0) 0 (+ 1 (f (- n 1))))) (f 5000)",
	},
	{"if, infix test", "(define (f n) (if n > 0 1 2))", "operator first: (> n 0)", "(define (f n) (if n 0 0 1 2))"},
	{"if, bare test", "(define (f l) (if null? l 0 1))", "own brackets: (null? l)", "(define (f done? l) (if done? l 0 1))"},
	{"blameBrackets", "(list (abs -1\n      2))", "do not match the indentation", "(list (abs -1\n           2))"},
}

func TestRules(t *testing.T) {
	for _, test := range rules {
		for _, header := range []string{"", "#lang racket\n"} {
			if d := explain(t, header+test.program); !strings.Contains(d.Hint, test.hint) {
				t.Errorf("%s: %s%s\n%v\ngot the hint %q, want one with %q", test.rule, header, test.program, d, d.Hint, test.hint)
			}
			if d := explain(t, header+test.silent); d.Hint != "" {
				t.Errorf("%s: %s%s\n%v\ngot the hint %q, want none", test.rule, header, test.silent, d, d.Hint)
			}
		}
	}
}

func explain(t *testing.T, program string) *source.Diagnostic {
	t.Helper()
	session := engine.New(engine.Config{Limits: meter.Limits{Depth: 1000}})
	err := session.Do(t.Context(), func() error {
		_, err := session.RunFile(&source.File{Name: "test", Text: program})
		return err
	})
	if err == nil {
		t.Fatalf("no error in %s", program)
	}
	return report.Explain(err, session)
}
