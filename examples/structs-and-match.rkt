#lang racket
;; A struct names the parts of a value, and match takes it apart by its shape.
;; Here they differentiate formulas, which are numbers, symbols, sums or products.

(struct sum (left right) #:transparent)
(struct product (left right) #:transparent)

(define (derivative formula variable)
  (match formula
    [(? number?) 0]
    [(? symbol?) (if (eq? formula variable) 1 0)]
    [(sum u v) (add (derivative u variable) (derivative v variable))]
    [(product u v) (add (multiply (derivative u variable) v)
                        (multiply u (derivative v variable)))]))

;; These build a sum or a product, unless something simpler will do.
(define (add u v)
  (match* (u v)
    [(0 _) v]
    [(_ 0) u]
    [(_ _) (sum u v)]))

(define (multiply u v)
  (match* (u v)
    [(0 _) 0]
    [(_ 0) 0]
    [(1 _) v]
    [(_ 1) u]
    [(_ _) (product u v)]))

(define (formula->string formula)
  (match formula
    [(sum u v) (format "(~a + ~a)" (formula->string u) (formula->string v))]
    [(product u v) (format "~a*~a" (formula->string u) (formula->string v))]
    [_ (~a formula)]))

(define parabola (sum (product 'x 'x) (product 3 'x)))

(formula->string parabola)
(derivative parabola 'x)
(formula->string (derivative parabola 'x))
