#lang htdp/isl+
(require 2htdp/abstraction)

(define-type Shape
  [disc (radius number?)]
  [both (left Shape?) (right Shape?)])

(define (area s)
  (type-case Shape s
    [disc (r) (* 3 r r)]
    [both (a b) (+ (area a) (area b))]))

(define (last-item l)
  (match l
    [(cons x '()) x]
    [(cons _ more) (last-item more)]))

(check-expect (area (both (disc 1) (disc 2))) 15)
(check-error (disc "wide"))
(check-error (last-item '()) "match: no matching clause for '()")
(both (disc 1) (disc 0.5))
(match (make-posn 1 2) [(posn x y) (+ x y)])
