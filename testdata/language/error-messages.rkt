#lang racket
;; What a program sees when it prints the message of an everyday error.
(define-syntax-rule (show-errors expression ...)
  (begin (with-handlers ([exn:fail? (lambda (e) (displayln (exn-message e)))]) expression) ...))

(define v (vector 1 2 3))
(show-errors
 (+ 1 "a") (string-append "a" 1)
 (vector-ref v 9) (vector-ref v -1) (vector-ref '(1) 0) (vector-set! v 1.0 'x) (string-ref "abc" 'a)
 (vector-append v 1 v) (make-list 'a 1) (take '(1) 'a) (drop '(1) -1)
 (hash-ref (hash) 'a) (hash-ref '() 1) (hash-ref '() 1 2) (hash-set! (hash) 1 2) (hash-set (make-hash) 1 2)
 (hash-remove! 1 2) (hash-has-key? 1 2) (hash-update (hash) "k" add1) (hash-update! (make-hash) 'k add1)
 (foldl + 0 1) (foldr 1 0 '()) (argmin add1 '()) (index-of 1 2) (index-where 1 even?)
 (assq 1 2) (assoc 1 2) (member 1 2))
