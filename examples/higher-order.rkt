#lang racket
;; Functions are values: pass them in, and hand them back.

(define marks '(72 45 88 91 38 64))

;; map changes each item, filter keeps some, and foldl combines them all.
(map (lambda (mark) (+ mark 5)) marks)
(filter (lambda (mark) (>= mark 50)) marks)
(foldl + 0 marks)

;; Exact division gives a fraction.
(define (mean numbers)
  (/ (apply + numbers) (length numbers)))
(mean marks)

;; A function that makes functions. Each remembers its own threshold.
(define (at-least threshold)
  (lambda (mark) (>= mark threshold)))
(count (at-least 80) marks)

;; A function that changes functions.
(define (twice f)
  (compose f f))
((twice (twice add1)) 0)

;; The method, improving a guess until it settles, is apart from the problem.
(define (fixed-point improve guess)
  (define better (improve guess))
  (if (< (abs (- better guess)) 1e-9)
      better
      (fixed-point improve better)))

(define (square-root x)
  (fixed-point (lambda (guess) (mean (list guess (/ x guess)))) 1.0))
(square-root 2)
