#lang racket
(require test-engine/racket-tests)

(define (average l) (/ (apply + l) (length l)))

(check-expect (average '(1 2 3)) 2)
(check-within (average '(1.0 2.0)) 1.5 0.001)
(check-error (average '()) "/: division by zero")
(average '(1 2))
(test)
