#lang racket
;; An interpreter in continuation-passing style, which macros turn into a register machine.
;;
;; It is written with ordinary calls. Continuations, closures and environments are
;; data, so once define-machine has made each call a jump, it uses no stack at all.

(require "register-macros.rkt")
(provide interpret)

(define-union expression
  (constant value)
  (variable name)
  (procedure parameter body)
  (call operator operand)
  (arithmetic operation left right)
  (choice test yes no)
  (recursion name parameter body rest)
  (capture name body))

(define operations (hash '+ + '- - '* * '= = '< <))

(define (parse datum)
  (match datum
    [(or (? number?) (? boolean?)) (expression-constant datum)]
    [(? symbol?) (expression-variable datum)]
    [`(lambda (,x) ,body) (expression-procedure x (parse body))]
    [`(let ([,x ,value]) ,body) (parse `((lambda (,x) ,body) ,value))]
    [`(letrec ([,f (lambda (,x) ,body)]) ,rest) (expression-recursion f x (parse body) (parse rest))]
    [`(if ,test ,yes ,no) (expression-choice (parse test) (parse yes) (parse no))]
    [`(let/cc ,k ,body) (expression-capture k (parse body))]
    [(list (? (curry hash-has-key? operations) name) left right)
     (expression-arithmetic (hash-ref operations name) (parse left) (parse right))]
    [(list operator operand) (expression-call (parse operator) (parse operand))]
    [_ (error 'parse "not an expression: ~s" datum)]))

(define-union environment
  (empty)
  (binding name value outer)
  (recursive name parameter body outer))

(define-union callable
  (closure parameter body env)
  (escape k))

;; What is still to be done with a value.
(define-union continuation
  (done)
  (operand-next operand env k)
  (call-next operator k)
  (right-next operation right env k)
  (operation-next operation left k)
  (branch-next yes no env k))

(define-machine (run program)
  (evaluate program (environment-empty) (continuation-done))

  (define (evaluate code env k)
    (union-case code expression
      [(constant value) (continue k value)]
      [(variable name) (look-up name env k)]
      [(procedure parameter body) (continue k (callable-closure parameter body env))]
      [(call operator operand) (evaluate operator env (continuation-operand-next operand env k))]
      [(arithmetic operation left right) (evaluate left env (continuation-right-next operation right env k))]
      [(choice test yes no) (evaluate test env (continuation-branch-next yes no env k))]
      [(recursion name parameter body rest) (evaluate rest (environment-recursive name parameter body env) k)]
      [(capture name body) (evaluate body (environment-binding name (callable-escape k) env) k)]))

  (define (look-up wanted env k)
    (union-case env environment
      [(empty) (error 'interpret "~a is not defined" wanted)]
      [(binding name value outer) (if (eq? name wanted) (continue k value) (look-up wanted outer k))]
      [(recursive name parameter body outer)
       (if (eq? name wanted) (continue k (callable-closure parameter body env)) (look-up wanted outer k))]))

  (define (invoke callee value k)
    (unless (vector? callee)
      (error 'interpret "~a is not a procedure" callee))
    (union-case callee callable
      [(closure parameter body env) (evaluate body (environment-binding parameter value env) k)]
      [(escape k) (continue k value)]))

  (define (continue k value)
    (union-case k continuation
      [(done) value]
      [(operand-next operand env k) (evaluate operand env (continuation-call-next value k))]
      [(call-next operator k) (invoke operator value k)]
      [(right-next operation right env k) (evaluate right env (continuation-operation-next operation value k))]
      [(operation-next operation left k) (continue k (operation left value))]
      [(branch-next yes no env k) (evaluate (if value yes no) env k)])))

(define (interpret datum)
  (run (parse datum)))

(module+ main
  (printf "registers: ~a\n" run-registers)
  (for ([program '((let ([twice (lambda (f) (lambda (x) (f (f x))))]) ((twice (lambda (n) (* n n))) 3))
                   (letrec ([factorial (lambda (n) (if (= n 0) 1 (* n (factorial (- n 1)))))]) (factorial 20))
                   (+ 1 (let/cc leave (* 1000 (leave 41)))))])
    (printf "~s\n  => ~a\n" program (interpret program))))

(module+ test
  (require rackunit)
  (check-equal? (interpret '(- 10 (* 2 3))) 4)
  (check-equal? (interpret '(let ([x 1]) (let ([f (lambda (y) x)]) (let ([x 2]) (f 0))))) 1 "scope is lexical")
  (check-equal? (interpret '(if (< 2 1) undefined 0)) 0 "only one branch is evaluated")
  (check-equal? (interpret '(letrec ([sum (lambda (n) (if (= n 0) 0 (+ n (sum (- n 1)))))]) (sum 10000))) 50005000)
  (check-equal? (interpret '((let/cc again (lambda (x) (again (lambda (y) (+ x y))))) 4)) 8 "a continuation can be entered again")
  (check-exn #rx"x is not defined" (lambda () (interpret 'x)))
  (check-exn #rx"1 is not a procedure" (lambda () (interpret '(1 2))))
  (check-exn #rx"not an expression" (lambda () (interpret '(lambda (a b) a)))))
