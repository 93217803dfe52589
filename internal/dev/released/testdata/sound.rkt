#lang racket
(require rackunit)

;; Adds up a list.
(define (total numbers)
  (if (null? numbers) 0 (+ (first numbers) (total (rest numbers)))))

;; Twice the total.
(define (doubled numbers) (* 2 (total numbers)))

(check-equal? (doubled '(1 2)) 6)
