#lang eopl
;; A small language with closures and recursion, from its text to its value.
;; SLLGEN makes the scanner, the parser and the datatypes from two tables.

(require (only-in racket/base exn-message exn:fail? with-handlers)
         rackunit)

(define lexical-spec
  '((space (whitespace) skip)
    (comment ("#" (arbno (not #\newline))) skip)
    (name (letter (arbno (or letter digit "_" "?"))) symbol)
    (number (digit (arbno digit)) number)))

(define grammar
  '((expression (number) literal)
    (expression (name) variable)
    (expression (operator "(" expression "," expression ")") operation)
    (expression ("if" expression "then" expression "else" expression) choice)
    (expression ("let" (arbno name "=" expression) "in" expression) bindings)
    (expression ("letrec" name "(" (separated-list name ",") ")" "=" expression "in" expression) recursion)
    (expression ("fun" "(" (separated-list name ",") ")" expression) function)
    (expression ("[" expression (arbno expression) "]") call)
    (operator ("+") plus)
    (operator ("-") minus)
    (operator ("*") times)
    (operator ("<") less)))

(sllgen:make-define-datatypes lexical-spec grammar)

(define parse (sllgen:make-string-parser lexical-spec grammar))

(define-datatype value value?
  (number-value (n number?))
  (truth-value (truth boolean?))
  (closure (parameters (list-of symbol?)) (body expression?) (env environment?)))

(define-datatype environment environment?
  (no-names)
  (frame (names (list-of symbol?)) (contents (list-of value?)) (outer environment?))
  (recursive-frame (name symbol?) (parameters (list-of symbol?)) (body expression?) (outer environment?)))

(define (look-up wanted env)
  (cases environment env
    (no-names () (eopl:error 'look-up "~s has no value" wanted))
    (frame (names contents outer)
      (let ([found (assq wanted (map cons names contents))])
        (if found (cdr found) (look-up wanted outer))))
    (recursive-frame (name parameters body outer)
      (if (eq? wanted name) (closure parameters body env) (look-up wanted outer)))))

(define (evaluate e env)
  (define (part e) (evaluate e env))
  (cases expression e
    (literal (n) (number-value n))
    (variable (name) (look-up name env))
    (operation (op left right) (operate op (as-number (part left)) (as-number (part right))))
    (choice (question yes no) (part (if (as-truth (part question)) yes no)))
    (bindings (names inits body) (evaluate body (frame names (map part inits) env)))
    (recursion (name parameters body rest) (evaluate rest (recursive-frame name parameters body env)))
    (function (parameters body) (closure parameters body env))
    (call (callee arguments) (apply-value (part callee) (map part arguments)))))

(define (operate op a b)
  (cases operator op
    (plus () (number-value (+ a b)))
    (minus () (number-value (- a b)))
    (times () (number-value (* a b)))
    (less () (truth-value (< a b)))))

(define (apply-value callee arguments)
  (cases value callee
    (closure (parameters body env)
      (if (= (length parameters) (length arguments))
          (evaluate body (frame parameters arguments env))
          (eopl:error 'call "expected a value for each of ~s" parameters)))
    (else (eopl:error 'call "~s is not a function" (shown callee)))))

(define (as-number v)
  (cases value v
    (number-value (n) n)
    (else (eopl:error 'operate "~s is not a number" (shown v)))))

(define (as-truth v)
  (cases value v
    (truth-value (truth) truth)
    (else (eopl:error 'if "~s is not true or false" (shown v)))))

(define (shown v)
  (cases value v
    (number-value (n) n)
    (truth-value (truth) truth)
    (closure (parameters body env) (list 'fun parameters))))

;; The value of a program, or the message of its error.
(define (run text)
  (with-handlers ([exn:fail? exn-message])
    (shown (evaluate (parse text) (no-names)))))

(check-equal? (parse "+(x, 1)") (operation (plus) (variable 'x) (literal 1)))
(check-equal? (run "let x = 1 in let x = 2 y = x in -(x, y)") 1)
(check-equal? (run "let add = fun (a) fun (b) +(a, b) in [[add 3] 4]") 7)
(check-equal? (run "[fun () 1 2]") "call: expected a value for each of ()")
(check-equal? (run "if 0 then 1 else 2") "if: 0 is not true or false")

(eopl:pretty-print (parse "let double = fun (n) *(2, n) in [double 21]"))
(for-each (lambda (text) (eopl:printf "~a\n  => ~a\n" text (run text)))
          '("letrec fact(n) = if <(n, 1) then 1 else *(n, [fact -(n, 1)]) in [fact 20]"
            "let twice = fun (f) fun (x) [f [f x]] in [twice twice] # still a function"
            "+(1, missing)"
            "+(1, 2) 3"))
