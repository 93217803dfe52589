#lang racket
(define (different lst) (null? lst))
(define (both a b) (different a b))
(lenght '(1))
(cond [else 1] [#t 2])
