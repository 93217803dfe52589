#lang racket
;; Hygiene where macros of rules and macros that run code use and define each other.

(define-syntax-rule (rules-or a b) (let ([t a]) (if t t b)))
(define-syntax (case-or stx) (syntax-case stx () [(_ a b) #'(let ([t a]) (if t t b))]))
(define-syntax-rule (rules-over-case e) (let ([t 'rules]) (case-or #f (list t e))))
(define-syntax (case-over-rules stx) (syntax-case stx () [(_ e) #'(let ([t 'case]) (rules-or #f (list t e)))]))
(let ([t 'user] [if list] [let 0]) (rules-over-case (case-over-rules t)))

;; A capture reaches only as far as the macro that wrote the use.
(define it 'global)
(define-syntax (aif stx)
  (syntax-case stx ()
    [(k test yes no) (with-syntax ([it (datum->syntax #'k 'it)]) #'(let ([it test]) (if it yes no)))]))
(define-syntax-rule (awhen test e) (aif test (list it e) #f))
(list (aif 1 it 0) (awhen 2 it) (aif 3 (awhen 4 it) 0))

;; Each kind defines the other.
(define-for-syntax (quoted stx) #`'#,stx)
(define-syntax-rule (define-tagger name tag)
  (define-syntax (name stx)
    (syntax-case stx () [(_ e (... ...)) #`(let ([x tag]) (list x #,(quoted #'name) e (... ...)))])))
(define x 'outer)
(define-tagger tagged x)
(let ([x 'inner]) (tagged x x))
(define-syntax (define-constant stx)
  (syntax-case stx ()
    [(_ name e) #'(begin (define hidden e) (define-syntax-rule (name) hidden))]))
(define-constant first-one 1)
(define-constant second-one 2)
(define hidden 3)
(list (first-one) (second-one) hidden)

;; A template means what it meant where it was written.
(let ([x 'near])
  (define-syntax (get stx) (let ([x 'in-the-macro]) #'(list x (later))))
  (define (later) 'later)
  (let ([x 'far] [later 0]) (get)))
(let ([f (lambda () 'outside)])
  (let-syntax ([f (lambda (stx) #'(list (f)))]) (f)))
(letrec-syntax ([count (lambda (stx) (syntax-case stx () [(_) #'0] [(_ a . b) #'(+ 1 (again . b))]))]
                [again (syntax-rules () [(_ . b) (count . b)])])
  (count a b c))

;; The templates of one use share their names, and those of two uses do not.
(define-for-syntax (use-of-v) #'v)
(define-for-syntax kept-v #'v)
(define-syntax (bind-v stx) #`(let ([v 'bound]) (list #,(use-of-v) #,kept-v #,(cadr (syntax-e stx)))))
(let ([v 'user]) (bind-v v))
(define-syntax (gather stx)
  (syntax-case stx ()
    [(_ () (t e) ...) #'(let ([t e] ...) (list t ...))]
    [(_ (a . more) done ...) #'(gather more done ... (t a))]))
(gather (1 2 3))

;; Comparing identifiers
(define-syntax (compare stx)
  (syntax-case stx () [(_ a b) #`'(#,(free-identifier=? #'a #'b) #,(bound-identifier=? #'a #'b))]))
(define-syntax-rule (compare-with-x e) (compare x e))
(require (only-in racket/base [car kar]))
(list (compare x x) (compare-with-x x) (let ([x 1]) (compare-with-x x)) (compare car kar) (compare x it))

;; Syntax that is kept from one use to another.
(define-for-syntax kept #f)
(define-syntax (keep! stx) (set! kept (cadr (syntax-e stx))) #'(void))
(define-syntax (kept-one stx) kept)
(let ([y 'first]) (keep! y) (let ([y 'second]) (kept-one)))
(let ([z 1]) (keep! x) (let ([x 'another]) (kept-one)))
(define-syntax (keep-name! stx) (set! kept (syntax-local-introduce (cadr (syntax-e stx)))) #'(begin))
(define-syntax (define-kept stx) #`(define #,(syntax-local-introduce kept) 'defined))
(let () (keep-name! fresh) (define-kept) fresh)

;; Across modules, a macro reaches private names at both phases.
(module library racket
  (provide secret-of define-teller (for-syntax prefix))
  (define secret 'private)
  (define-for-syntax prefix 'told)
  (define-for-syntax (wrap stx) #`(list secret #,stx))
  (define-syntax (secret-of stx) (wrap (cadr (syntax-e stx))))
  (define-syntax-rule (define-teller name) (define-syntax (name stx) (wrap #`'#,prefix))))
(require 'library)
(define secret 'mine)
(define-for-syntax (wrap stx) #''wrong)
(define-teller tell)
(define-syntax (the-prefix stx) #`'#,prefix)
(list (secret-of secret) (tell) (the-prefix))

;; Rules are a procedure too.
(define-syntax flip (let ([rules (syntax-rules () [(_ f a b) (let ([t a]) (f b t))])]) (lambda (stx) (rules stx))))
(let ([t 1]) (flip list 2 t))

(require racket/stxparam)
(define-syntax-parameter return (lambda (stx) #''nowhere))
(define-syntax-rule (escaping body ...)
  (let/ec k (syntax-parameterize ([return (make-rename-transformer #'k)]) body ...)))
(define-syntax-rule (leave v) (return v))
(list (escaping (+ 1 (escaping (return 2))) (leave 'left) 0) (leave 1))

;; eval takes syntax too.
(define-namespace-anchor here)
(eval (list 'case-or #f #'x) (namespace-anchor->namespace here))
