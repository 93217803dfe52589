#lang htdp/isl+
(define EPSILON 0.0001)
(define (slope f x) (/ (- (f (+ x EPSILON)) (f (- x EPSILON))) (* 2 EPSILON)))
(define (newton f guess)
  (if (<= (abs (f guess)) EPSILON)
      guess
      (newton f (- guess (/ (f guess) (slope f guess))))))

(check-within (newton (lambda (x) (* (- x 2) (- x 4))) 1) 2 EPSILON)
(newton (lambda (x) (- (sqr x) 2)) 1)
(newton (lambda (x) (- (sqr x) 2)) #i1)
(expt 2 100)
(expt #i2 100)
(sqrt -4)
