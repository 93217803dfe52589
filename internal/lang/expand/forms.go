package expand

import "github.com/shido-scheme/shido/internal/lang/core"

// A coreForm is a form that the expander knows itself. Macros expand into these.
type coreForm struct {
	Macro
	expression func(*expansion, *Use) (core.Node, error) // where a value is needed
	definition func(*block, *Use) error                  // in the first pass over a block
	globalOnly bool                                      // it can't be in a body
	belongs    string                                    // where, if it is only ever part of another form
}

var coreForms = []coreForm{
	{definition: (*block).define, Macro: Macro{
		Name: "define", Usage: "(define name value)\n(define (name parameter ...) body ...)",
		Help:    "Gives a name to a value or a procedure. A parameter may be [name default], or follow a #:keyword.",
		Example: "(let () (define (square n) (* n n)) (square 4)) => 16",
	}},
	{definition: (*block).defineValues, Macro: Macro{
		Name: "define-values", Usage: "(define-values (name ...) expression)",
		Help:    "Gives a name to each of an expression's values.",
		Example: "(let () (define-values (a b) (values 1 2)) (+ a b)) => 3",
	}},
	{expression: (*expansion).lambdaForm, Macro: Macro{
		Name: "lambda", Usage: "(lambda (parameter ...) body ...)",
		Help:    "Makes a procedure. A parameter may be [name default], or follow a #:keyword; one after a dot takes the rest.",
		Example: "((lambda (a [b 10]) (+ a b)) 1) => 11",
	}},
	{expression: (*expansion).lambdaForm, Macro: Macro{
		Name: "λ", Usage: "(λ (parameter ...) body ...)",
		Help:    "Another spelling of lambda.",
		Example: "((λ (n) (* n 2)) 4) => 8",
	}},
	{expression: (*expansion).caseLambdaForm, Macro: Macro{
		Name: "case-lambda", Usage: "(case-lambda [(parameter ...) body ...] ...)",
		Help:    "Makes a procedure that runs the first clause to fit its arguments.",
		Example: "((case-lambda [(a) 'one] [(a b) 'two]) 1 2) => two",
	}},
	{expression: (*expansion).quoteForm, Macro: Macro{
		Name: "quote", Usage: "(quote datum)",
		Help:    "The datum itself, not evaluated; also written 'datum.",
		Example: "'(+ 1 2) => (+ 1 2)",
	}},
	{expression: (*expansion).quasiquoteForm, Macro: Macro{
		Name: "quasiquote", Usage: "(quasiquote datum)",
		Help:    "Like quote, but evaluates the parts after , and ,@ marks; also written `datum.",
		Example: "`(1 ,(+ 1 1)) => (1 2)",
	}},
	{belongs: "inside a quasiquote", Macro: Macro{
		Name: "unquote", Usage: "(unquote expression)",
		Help:    "Puts a value into a quasiquote; also written ,expression.",
		Example: "`(sum ,(+ 1 2)) => (sum 3)",
	}},
	{belongs: "inside a quasiquote", Macro: Macro{
		Name: "unquote-splicing", Usage: "(unquote-splicing expression)",
		Help:    "Puts the items of a list into a quasiquote; also written ,@expression.",
		Example: "`(0 ,@(list 1 2)) => (0 1 2)",
	}},
	{expression: (*expansion).ifForm, Macro: Macro{
		Name: "if", Usage: "(if test then else)",
		Help:    "Evaluates then if the test is true, and otherwise else. Everything but #f is true.",
		Example: "(if (> 2 1) 'yes 'no) => yes",
	}},
	{expression: (*expansion).condForm, Macro: Macro{
		Name: "cond", Usage: "(cond [test result ...] ... [else result ...])",
		Help:    "Runs the first clause whose test is true.",
		Example: "(cond [(> 1 2) 'more] [else 'less]) => less",
	}},
	{expression: (*expansion).caseForm, Macro: Macro{
		Name: "case", Usage: "(case key [(datum ...) result ...] ... [else result ...])",
		Help:    "Runs the first clause that lists the key.",
		Example: "(case 3 [(1 2) 'low] [(3 4) 'high]) => high",
	}},
	{belongs: "at the start of the last clause of cond or case", Macro: Macro{
		Name: "else", Usage: "[else result ...]",
		Help:    "Starts the clause that runs when no other does.",
		Example: "(cond [#f 1] [else 2]) => 2",
	}},
	{belongs: "after the test in a clause of cond or case", Macro: Macro{
		Name: "=>", Usage: "[test => procedure]",
		Help:    "Makes a clause of cond or case pass its test's value to a procedure.",
		Example: "(cond [(memq 'b '(a b c)) => cdr]) => (c)",
	}},
	{expression: (*expansion).andForm, Macro: Macro{
		Name: "and", Usage: "(and test ...)",
		Help:    "Stops at the first test that is #f, or else gives the last one's value.",
		Example: "(and 1 2) => 2",
	}},
	{expression: (*expansion).orForm, Macro: Macro{
		Name: "or", Usage: "(or test ...)",
		Help:    "The value of the first test that is not #f.",
		Example: "(or #f 2) => 2",
	}},
	{expression: (*expansion).whenForm, Macro: Macro{
		Name: "when", Usage: "(when test body ...)",
		Help:    "Runs the body if the test is true.",
		Example: "(when (> 2 1) 'yes) => yes",
	}},
	{expression: (*expansion).whenForm, Macro: Macro{
		Name: "unless", Usage: "(unless test body ...)",
		Help:    "Runs the body if the test is #f.",
		Example: "(unless (> 1 2) 'yes) => yes",
	}},
	{expression: (*expansion).letForm, Macro: Macro{
		Name: "let", Usage: "(let ([name value] ...) body ...)\n(let loop ([name value] ...) body ...)",
		Help:    "Names values for its body. With a name of its own, the body can call itself to loop.",
		Example: "(let ([a 1] [b 2]) (+ a b)) => 3",
	}},
	{expression: (*expansion).letStarForm, Macro: Macro{
		Name: "let*", Usage: "(let* ([name value] ...) body ...)",
		Help:    "Like let, but each value can use the names before it.",
		Example: "(let* ([a 1] [b (+ a 1)]) b) => 2",
	}},
	{expression: (*expansion).letrecForm, Macro: Macro{
		Name: "letrec", Usage: "(letrec ([name value] ...) body ...)",
		Help:    "Like let, but its procedures can call themselves and each other.",
		Example: "(letrec ([down (lambda (n) (if (= n 0) 'done (down (- n 1))))]) (down 3)) => done",
	}},
	{expression: (*expansion).letrecForm, Macro: Macro{
		Name: "letrec*", Usage: "(letrec* ([name value] ...) body ...)",
		Help:    "The same as letrec, which works out its values in order.",
		Example: "(letrec* ([a 1] [b (+ a 1)]) b) => 2",
	}},
	{expression: (*expansion).letValuesForm, Macro: Macro{
		Name: "let-values", Usage: "(let-values ([(name ...) expression] ...) body ...)",
		Help:    "Like let, for expressions with several values.",
		Example: "(let-values ([(a b) (values 1 2)]) (+ a b)) => 3",
	}},
	{expression: (*expansion).letStarValuesForm, Macro: Macro{
		Name: "let*-values", Usage: "(let*-values ([(name ...) expression] ...) body ...)",
		Help:    "Like let*, for expressions with several values.",
		Example: "(let*-values ([(a b) (values 1 2)] [(c) (+ a b)]) c) => 3",
	}},
	{expression: (*expansion).letrecValuesForm, Macro: Macro{
		Name: "letrec-values", Usage: "(letrec-values ([(name ...) expression] ...) body ...)",
		Help:    "Like letrec, for expressions with several values.",
		Example: "(letrec-values ([(get n) (values (lambda () n) 5)]) (get)) => 5",
	}},
	{expression: (*expansion).localForm, Macro: Macro{
		Name: "local", Usage: "(local [definition ...] body ...)",
		Help:    "Makes definitions that only its body sees.",
		Example: "(local [(define n 2)] (* n n)) => 4",
	}},
	{expression: (*expansion).doForm, Macro: Macro{
		Name: "do", Usage: "(do ([name start step] ...) (test result ...) body ...)",
		Help:    "Runs the body and steps the variables, until the test is true.",
		Example: "(do ([i 0 (+ i 1)] [sum 0 (+ sum i)]) ((= i 4) sum)) => 6",
	}},
	{expression: (*expansion).beginForm, definition: (*block).splice, Macro: Macro{
		Name: "begin", Usage: "(begin form ...)",
		Help:    "Runs the forms in order, and gives the last one's value.",
		Example: "(begin 1 2) => 2",
	}},
	{expression: (*expansion).begin0Form, Macro: Macro{
		Name: "begin0", Usage: "(begin0 first form ...)",
		Help:    "Runs the forms in order, and gives the first one's value.",
		Example: "(begin0 1 2) => 1",
	}},
	{expression: (*expansion).setForm, Macro: Macro{
		Name: "set!", Usage: "(set! name value)",
		Help:    "Changes a variable.",
		Example: "(let ([n 1]) (set! n 2) n) => 2",
	}},
	{expression: (*expansion).setValuesForm, Macro: Macro{
		Name: "set!-values", Usage: "(set!-values (name ...) expression)",
		Help:    "Changes several variables at once.",
		Example: "(let ([a 1] [b 2]) (set!-values (a b) (values b a)) (list a b)) => (2 1)",
	}},
	{definition: (*block).defineSyntaxForm, Macro: Macro{
		Name: "define-syntax", Usage: "(define-syntax name (syntax-rules ...))\n(define-syntax (name stx) body ...)",
		Help:    "Defines a macro, by rules or by a procedure that turns the syntax of each use into other syntax.",
		Example: "(let () (define-syntax second-of (syntax-rules () [(_ a b) b])) (second-of 1 2)) => 2",
	}},
	{definition: (*block).defineSyntaxRule, Macro: Macro{
		Name: "define-syntax-rule", Usage: "(define-syntax-rule (name part ...) template)",
		Help:    "Defines a macro with one pattern.",
		Example: "(let () (define-syntax-rule (twice e) (list e e)) (twice 1)) => (1 1)",
	}},
	{expression: (*expansion).letSyntaxForm, Macro: Macro{
		Name: "let-syntax", Usage: "(let-syntax ([name (syntax-rules ...)] ...) body ...)",
		Help:    "Makes macros that only its body sees.",
		Example: "(let-syntax ([one (syntax-rules () [(_) 1])]) (one)) => 1",
	}},
	{expression: (*expansion).letSyntaxForm, Macro: Macro{
		Name: "letrec-syntax", Usage: "(letrec-syntax ([name (syntax-rules ...)] ...) body ...)",
		Help:    "Like let-syntax, but the macros can use themselves and each other.",
		Example: "(letrec-syntax ([end (syntax-rules () [(_ a) a] [(_ a b ...) (end b ...)])]) (end 1 2 3)) => 3",
	}},
	{expression: (*expansion).rulesAsProcedure, belongs: "in define-syntax, let-syntax or letrec-syntax", Macro: Macro{
		Name: "syntax-rules", Usage: "(syntax-rules (literal ...) [pattern template] ...)",
		Help:    "A macro that rewrites a form by the first pattern that fits it.",
		Example: "(let-syntax ([flip (syntax-rules () [(_ f a b) (f b a)])]) (flip - 1 3)) => 2",
	}},
	{belongs: "in a pattern or a macro's template", Macro: Macro{
		Name: "...", Usage: "(part ...)",
		Help:    "In a pattern or a template, repeats the part before it.",
		Example: "(let () (define-syntax-rule (names a ...) '(a ...)) (names x y)) => (x y)",
	}},
	{belongs: "in a pattern", Macro: Macro{
		Name: "_", Usage: "(_ part ...)",
		Help:    "In a pattern, fits anything.",
		Example: "(let () (define-syntax-rule (first-of a _) a) (first-of 1 2)) => 1",
	}},
	{expression: (*expansion).syntaxErrorForm, Macro: Macro{
		Name: "syntax-error", Usage: "(syntax-error message form ...)",
		Help:    "In a macro's template, refuses the macro's use with a message.",
		Example: "(let-syntax ([one (syntax-rules () [(_ a) a] [(_) (syntax-error \"one needs a part\")])]) (one 1)) => 1",
	}},
	{definition: (*block).requireForm, globalOnly: true, Macro: Macro{
		Name: "require", Usage: "(require module ...)",
		Help:    "Brings in the names that a library or a \"file\" provides, perhaps through only-in, except-in, prefix-in or rename-in.",
		Example: "(begin (require (prefix-in list: racket/list)) (list:first '(1 2))) => 1",
	}},
	{definition: (*block).localRequireForm, Macro: Macro{
		Name: "local-require", Usage: "(local-require module ...)",
		Help:    "Like require, inside a body: the names are seen only there.",
		Example: "(let () (local-require (only-in racket/list [first head])) (head '(1 2))) => 1",
	}},
	{definition: (*block).requireForm, globalOnly: true, Macro: Macro{
		Name: "#%require", Usage: "(#%require module ...)",
		Help:    "The require of #lang r5rs and #lang sicp, with only, all-except, prefix and rename.",
		Example: "(begin (#%require (only racket/base add1)) (add1 1)) => 2",
	}},
	{definition: (*block).importForm, globalOnly: true, Macro: Macro{
		Name: "import", Usage: "(import library ...)",
		Help:    "Brings in the names of R7RS libraries, perhaps through only, except, prefix or rename. The standard ones are there without it too.",
		Example: "(begin (import (scheme base)) (+ 1 2)) => 3",
	}},
	{definition: (*block).libraryForm, globalOnly: true, Macro: Macro{
		Name: "define-library", Usage: "(define-library (name ...) (export name ...) (import library ...) (begin form ...))",
		Help:    "Defines an R7RS library, for import.",
		Example: "(begin (define-library (constants) (export answer) (begin (define answer 42))) (import (constants)) answer) => 42",
	}},
	{definition: (*block).provideForm, globalOnly: true, Macro: Macro{
		Name: "provide", Usage: "(provide name ...)",
		Help:    "Lets other modules require names, perhaps through all-defined-out, struct-out, rename-out and their kin.",
		Example: "(begin (module sizes racket (provide side) (define side 4)) (require 'sizes) side) => 4",
	}},
	{definition: (*block).provideForm, globalOnly: true, Macro: Macro{
		Name: "#%provide", Usage: "(#%provide name ...)",
		Help:    "The provide of #lang r5rs and #lang sicp.",
		Example: "(begin (module rows r5rs (#%provide row) (define row 1)) (require 'rows) row) => 1",
	}},
	{definition: (*block).provideContractForm, globalOnly: true, Macro: Macro{
		Name: "provide/contract", Usage: "(provide/contract [name contract] ...)",
		Help:    "Provides names with contracts, as contract-out does in a provide.",
		Example: "(begin (module boxes racket (provide/contract [size number?]) (define size 2)) (require 'boxes) size) => 2",
	}},
	{definition: (*block).submoduleForm, globalOnly: true, Macro: Macro{
		Name: "module", Usage: "(module name language form ...)",
		Help:    "Declares a module, which (require 'name) runs.",
		Example: "(begin (module cells racket (provide cell-count) (define cell-count 16)) (require 'cells) cell-count) => 16",
	}},
	{definition: (*block).submoduleForm, globalOnly: true, Macro: Macro{
		Name: "module+", Usage: "(module+ name form ...)",
		Help:    "Adds forms to a submodule that sees the module's names. main runs with the file, and test with shido test.",
		Example: "(begin (module game racket (define n 3) (module+ extra (provide n))) (require (submod 'game extra)) n) => 3",
	}},
	{definition: (*block).submoduleForm, globalOnly: true, Macro: Macro{
		Name: "module*", Usage: "(module* name language form ...)",
		Help:    "Declares a submodule that can require its module or, with #f for a language, sees its names.",
		Example: "(begin (module quiz racket (define k 5) (module* extra #f (provide k))) (require (submod 'quiz extra)) k) => 5",
	}},
	{definition: (*block).defineSyntaxes, Macro: Macro{
		Title: syntaxTitle, Name: "define-syntaxes", Usage: "(define-syntaxes (name ...) expression)",
		Help:    "Defines a macro for each of an expression's values.",
		Example: "(let () (define-syntaxes (a b) (values (lambda (s) #'1) (lambda (s) #'2))) (+ a b)) => 3",
	}},
	{definition: (*block).beginForSyntax, globalOnly: true, Macro: Macro{
		Title: syntaxTitle, Name: "begin-for-syntax", Usage: "(begin-for-syntax form ...)",
		Help:    "Runs forms before the program does, and makes definitions that only the code of macros sees.",
		Example: "(begin (begin-for-syntax (define n 2)) (define-syntax (get stx) #`#,n) (get)) => 2",
	}},
	{definition: (*block).beginForSyntax, globalOnly: true, Macro: Macro{
		Title: syntaxTitle, Name: "define-for-syntax", Usage: "(define-for-syntax name value)\n(define-for-syntax (name parameter ...) body ...)",
		Help:    "A define inside begin-for-syntax.",
		Example: "(begin (define-for-syntax n 2) (define-syntax (get stx) #`#,n) (get)) => 2",
	}},
	{definition: (*block).defineMacroForm, Macro: Macro{
		Title: syntaxTitle, Name: "define-macro", Usage: "(define-macro (name parameter ...) body ...)\n(define-macro name procedure)",
		Help:    "Defines a macro that takes its parts as plain data, and gives code as plain data. It has no hygiene.",
		Example: "(let () (define-macro (twice e) `(list ,e ,e)) (twice 1)) => (1 1)",
	}},
	{definition: (*block).defineMacroForm, Macro: Macro{
		Title: syntaxTitle, Name: "defmacro", Usage: "(defmacro name (parameter ...) body ...)",
		Help:    "Another spelling of define-macro.",
		Example: "(let () (defmacro twice (e) `(list ,e ,e)) (twice 1)) => (1 1)",
	}},
	{definition: (*block).defineSyntaxForm, Macro: Macro{
		Title: syntaxTitle, Name: "define-syntax-parameter", Usage: "(define-syntax-parameter name macro)",
		Help:    "Defines a macro that syntax-parameterize can replace.",
		Example: "(let () (define-syntax-parameter it (lambda (stx) #'0)) it) => 0",
	}},
	{expression: (*expansion).syntaxParameterize, Macro: Macro{
		Title: syntaxTitle, Name: "syntax-parameterize", Usage: "(syntax-parameterize ([name macro] ...) body ...)",
		Help:    "Replaces syntax parameters while the body is expanded, also where other macros bring in their names.",
		Example: "(let ([n 1]) (define-syntax-parameter it #f) (syntax-parameterize ([it (make-rename-transformer #'n)]) it)) => 1",
	}},
	{belongs: "inside a quasisyntax", Macro: Macro{
		Title: syntaxTitle, Name: "unsyntax", Usage: "(unsyntax expression)",
		Help:    "Puts a value into a quasisyntax; also written #,expression.",
		Example: "(syntax->datum #`(sum #,(+ 1 2))) => (sum 3)",
	}},
	{belongs: "inside a quasisyntax", Macro: Macro{
		Title: syntaxTitle, Name: "unsyntax-splicing", Usage: "(unsyntax-splicing expression)",
		Help:    "Puts the items of a list into a quasisyntax; also written #,@expression.",
		Example: "(syntax->datum #`(0 #,@(list 1 2))) => (0 1 2)",
	}},
	{Macro: Macro{Name: "%pattern-variables"}, definition: (*block).definePatternVariables},
	{Macro: Macro{Name: "%attach"}, definition: (*block).attach},
}
