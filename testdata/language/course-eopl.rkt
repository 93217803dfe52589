#lang eopl
(require (only-in racket/base exn-message exn:fail? with-handlers open-input-string))

(define-syntax show
  (syntax-rules ()
    [(_ e ...) (begin (eopl:printf "~s~%" (with-handlers ([exn:fail? exn-message]) e)) ...)]))

(define-datatype tree tree?
  (leaf (n number?))
  (none)
  (node (left tree?) (others (list-of tree?)) (label (maybe later?))))
(define-datatype later later? (list (quote always?)))

(define (leaf? t) (cases tree t (leaf (n) #t) (else #f)))
(define (total t)
  (cases tree t
    (none () 0)
    (leaf (_) (define twice (* 2 _)) (/ twice 2))
    (node (left others label) (apply + (map total (cons left others))))))

'(a value at the top prints nothing)
(show (node (leaf 1) (cons (none) empty) (list 2)) (total (node (make-leaf 1) (cons (leaf 2) '()) #f))
      (leaf? (none)) (tree? (list 1)) (equal? (leaf 1) (leaf 1)) leaf tree?
      (leaf 'a) (node (none) '(1) #f) (total "x") (leaf? 5)
      (map (list-of number? symbol?) '(() (1) (1 a) (1 a 2 b) (a 1) (1 . a) 5))
      (eopl:error 'who "~s and ~a" "x" "y") (eopl:error "text" 'x))
(eopl:pretty-print (leaf 1))
(install-eopl-exception-handler)

(module in-the-books-form (lib "eopl.ss" "eopl")
  (provide (all-defined-out))
  (define tokens
    '((space (whitespace) skip)
      (remark ("%" (arbno (not #\newline))) skip)
      (id (letter (arbno (or letter digit))) symbol)
      (num ((or digit (concat "-" digit)) (arbno digit)) make-number)
      (text ("'" (arbno (not #\')) "'") string)))
  (define grammar
    '((exp (num) number-exp)
      (exp (id) name-exp)
      (exp (text) text-exp)
      (exp ("-" "(" exp "," exp ")") minus-exp)
      (exp ("let" (arbno id "=" exp) "in" exp) let-exp)
      (exp ("{" (arbno "<" id (separated-list num ";") ">") "}") table-exp))))
(require 'in-the-books-form)

(sllgen:make-define-datatypes tokens grammar)
(sllgen:show-define-datatypes tokens grammar)
(define scan (sllgen:make-string-scanner tokens grammar))
(define parse (sllgen:make-string-parser tokens grammar))

(show (map cadr (sllgen:list-define-datatypes tokens grammar))
      (procedure? (sllgen:make-stream-scanner tokens grammar))
      (scan "let lets -1 - 'a\nb' % remark\n (")
      (parse "let a = 1 b = -(a, -2) in {<x 1;2> <y>}")
      (parse "") (parse "1\n2") (parse "let 1") (parse "-(1 2)") (parse "{<x 1;>}") (parse "'open") (parse "1 $ ignored")
      (parameterize ([current-input-port (open-input-string "1 x\n-(1,\n2) )")])
        ((sllgen:make-rep-loop "--> " values (sllgen:make-stream-parser tokens grammar)))))
