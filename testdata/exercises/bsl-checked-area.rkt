#lang htdp/bsl
(define (area-of-disk r)
  (cond [(not (number? r)) (error "area-of-disk: number expected")]
        [(negative? r) (error 'area-of-disk "negative radius: " r)]
        [else (* 3.14 r r)]))

; the template that I started from
(define (fn-for-shape s)
  (... (posn-x s) ... (posn-y s) ...))

(check-error (area-of-disk "one") "area-of-disk: number expected")
(check-error (area-of-disk -1/2) "area-of-disk: negative radius: -0.5")
(check-error (fn-for-shape (make-posn 1 2)) "...: expected a finished expression, but found a template")
(check-error (first '()) "first: expects a non-empty list; given: '()")
(check-error (/ 1 0) "/: division by zero")
(check-error (+ 1 "2") "+: expects a number, given \"2\"")
(area-of-disk 5)
