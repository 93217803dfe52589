package expand_test

import (
	"testing"

	"github.com/shido-scheme/shido/internal/lang/core"
)

func TestCoreForms(t *testing.T) {
	checkTrees(t, nil, []example{
		{"(define ((f a) [b a] . c) b)", "(define f (lambda f[a.1] (lambda [b.2 . c.3] a.1 b.2)))"},
		{"(let ([a 1] [b a]) a)", "(let [a.1] [b.2] 1 a a.1)"},
		{"(let* ([a a] [a a]) a)", "(let [a.1] [a.2] a a.1 a.2)"},
		{"(letrec ([a (λ () b)] [b 1]) a)", "(let [a.1] [b.2] (lambda a[] b.2) 1 a.1)"},
		{"(let-values ([(a . b) (f)]) b)", "(let [a.1 . b.2] (f) b.2)"},
		{"(let f ([f f]) f)", "(namedlet f.1 f (lambda f[f.2] f.2))"},
		{"(do ([i 0 (+ i 1)] [k 5]) (i) k)", "(namedlet do.1 0 5 (lambda do[i.2 k.3] (if i.2 (begin) (begin k.3 (do.1 (+ i.2 1) k.3)))))"},
		{"(λ (a) (define a 1) (f) (define b a) b)", "(lambda [a.1] (let [a.2] [] [b.3] 1 (f) a.2 b.3))"},
		{"(cond [1 (define a 2) a] [3 => f] [4] [else 5])", "(cond 1 (let [a.1] 2 a.1) 3 f 4 5)"},
		{"(case 1 [(1) => f] [else 2])", "(let [key.1] 1 (case key.1 (f key.1) 2))"},
		{"(local [(define a 1)] (define a 2) a)", "(let [a.1] 1 (let [a.2] 2 a.2))"},
		{"(set!-values (a) 1)", "(let [a.1] 1 (begin (setglobal a a.1)))"},
		{"(define-values (a . b) 1)", "(define a b (let [value.1 . value.2] 1 (library:values value.1 value.2)))"},
		{"(define f (let () (if 1 (λ () 2) 3)))", "(define f (let (if 1 (lambda f[] 2) 3)))"},
		{"(let ([if 1] [else #f]) (cond [else (if 2)]))", "(let [if.1] [else.2] 1 #f (cond else.2 (if.1 2)))"},
		{"`(1 ,a ,@b 2 . ,c)", "(library:append (library:list 1 a) b (library:list 2) c)"},
		{"`#(1 ,a)", "(library:list->vector (library:list 1 a))"},
		{"`(1 `,(b ,c))", "(library:list 1 (library:list 'quasiquote (library:list 'unquote (library:list 'b c))))"},
		{"`#hasheq((a . ,b))", "(library:make-immutable-hasheq (library:list (library:cons 'a b)))"},
		{"`#&,a", "(library:box-immutable a)"},
		{"`(1 (2 . 3))", "'(1 (2 . 3))"},
	})
}

func TestMacros(t *testing.T) {
	const or = "(define-syntax-rule (either a b) (let ([t a]) (if t t b)))"
	checkTrees(t, nil, []example{
		{or + "(λ (t if) (either t if))", "(lambda [t.1 if.2] (let [t.3] t.1 (if t.3 t.3 if.2)))"},
		{"(λ (x) (let-syntax ([m (syntax-rules () [(_) x])]) (λ (x) (m))))", "(lambda [x.1] (lambda [x.2] x.1))"},
		{"(λ () (define-syntax-rule (m) later) (define (f) (m)) (define later 1) f)", "(lambda [] (let [f.1] [later.2] (lambda f[] later.2) 1 f.1))"},
		{"(define-syntax-rule (m a) (begin (define (a) hidden) (define hidden 1))) (m f)", "(begin (define f (lambda f[] hidden')) (define hidden' 1))"},
		{"(define-syntax-rule (m (a b ...) ...) '((a ...) (b ... ...))) (m (1 2 3) (4))", "'((1 4) (2 3))"},
		{"(define-syntax-rule (m (a ...) (b ...)) '((a b ...) ...)) (m (1 2) (3))", "'((1 3) (2 3))"},
		{"(define-syntax-rule (m a ... y z . rest) '(z y rest a ...)) (m 1 2 3 4 . 5)", "'(4 3 5 1 2)"},
		{"(define-syntax-rule (m #(a b ...) . c) '(#(b ...) a . c)) (m #(1 2) 3)", "'(#(2) 1 3)"},
		{"(define-syntax-rule (m name) (define-syntax-rule (name a (... ...)) '(a (... ...)))) (m n) (n 1 2)", "'(1 2)"},
		{"(define-syntax m (syntax-rules ::: () [(_ ... a :::) '(a ::: ...)])) (m 1 2 3)", "'(2 3 1)"},
		{"(define-syntax m (syntax-rules (in) [(_ in) 1] [(_ \"s\") 2] [(_ _) 3])) (f (m in) (m \"s\") (λ (in) (m in)))", "(f 1 2 (lambda [in.1] 3))"},
		{"(λ (%secret lambda) (stream lambda))", "(lambda [%secret.1 lambda.2] (library:%secret (lambda [] lambda.2)))"},
		{"(define (f) (stream 1)) (define (stream a) a) (stream 1)", "(stream 1)"},
		{"(define-syntax-rule (m) 1) (define m 2) (m)", "(m)"},
		{"(λ () (record a) (λ (a?) (predicate-of a)))", "(lambda [] (let [a.1] [a?.2] 1 1 (lambda [a?.3] a?.2)))"},
	})
}

func TestOwnProcedureHidesMacroFromTheFirstLine(t *testing.T) {
	s := newSession(t, nil).run("(define (f) (stream 1 2)) (define (stream a b) a)")
	if len(s.errors) > 0 {
		t.Error(report(s.errors))
	}
}

func TestLibraryMacroTakesThePlaceOfItsUse(t *testing.T) {
	call := newSession(t, nil).run("(stream (+ 1 2))").nodes[0].(*core.Call)
	made, written := call.Args[0].Place(), call.Args[0].(*core.Lambda).Body.Place()
	if !made.Generated || made.Span.Text() != "(stream (+ 1 2))" || written.Generated || written.Span.Text() != "(+ 1 2)" {
		t.Errorf("the lambda is at %+v, and its body at %+v", made, written)
	}
}

func TestPreludeDefinition(t *testing.T) {
	for name, want := range map[string]string{
		"different": "(define borrower:different (lambda different[lst.1] (borrower:merge3 lst.1)))",
		"merge3":    "(define borrower:merge3 (lambda merge3[a.1] (library:car a.1)))",
	} {
		definition, err := newLibrary(t).Definition(name)
		if err != nil {
			t.Fatal(err)
		}
		if got := new(treeWriter).node(definition); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAdoptedMacroSeesItsNewTopLevel(t *testing.T) {
	compiled := newSession(t, nil).run("(define-syntax-rule (m) (helper))")
	s := newSession(t, nil)
	s.TopLevel().Adopt(compiled.TopLevel())
	if got := s.run("(define-syntax-rule (helper) 1) (m)").last(); got != "1" {
		t.Errorf("got %s", got)
	}
}
