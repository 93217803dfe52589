#lang racket
;; A procedure with no name prints with the end of its file's path, and its place.
(define (adder n) (lambda (x) (+ x n)))
(adder 1)
(displayln (list (thunk 1) adder))
(define ((curried a) b) a)
(curried 1)
	(case-lambda [(after-a-tab) 1])
