#lang racket/base
(define (join-evens numbers)
  (local-require racket/list (only-in racket/string [string-join join]) racket/match)
  (match (filter-map (lambda (n) (and (even? n) (number->string n))) numbers)
    ['() "none"]
    [texts (join (cons (first texts) texts))]))
(join-evens '(1 2 4))
(join-evens '(1))

;; Outside that body, the names are the module's own.
(define first 'mine)
(define (join) 'also-mine)
(list first (join))

(module shapes racket/base
  (provide sides)
  (define sides 4))
(let ()
  (local-require 'shapes)
  sides)
