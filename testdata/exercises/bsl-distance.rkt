#lang htdp/bsl
(define (distance-to-0 p)
  (sqrt (+ (sqr (posn-x p)) (sqr (posn-y p)))))
(define (closer p q)
  (if (<= (distance-to-0 p) (distance-to-0 q)) p q))
(define (jump p) (make-posn (random 100) (posn-y p)))

(check-expect (distance-to-0 (make-posn 3 4)) 5)
(check-within (make-posn (distance-to-0 (make-posn 1 1)) 0) (make-posn 1.414 0) 0.001)
(check-random (jump (make-posn 1 2)) (make-posn (random 100) 2))
(closer (make-posn 1/3 2) (make-posn 5 0.5))
(distance-to-0 (make-posn 1 2))
