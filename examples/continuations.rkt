#lang racket
;; A continuation is the rest of the computation, held as a function.

;; Calling one leaves at once, however deep the recursion is.
(define (product numbers)
  (call/cc
   (lambda (return)
     (let multiply ([numbers numbers])
       (cond [(empty? numbers) 1]
             [(zero? (first numbers)) (return 0)]
             [else (* (first numbers) (multiply (rest numbers)))])))))

(product '(1 2 3 4))
(product '(1 2 0 not-even-a-number))

;; Calling one again goes back in time. choose returns its first option, and
;; leaves a way to come back and return the next instead.
(define ways-back '())

(define (choose options)
  (cond [(empty? options) (go-back)]
        [(call/cc (lambda (here) (set! ways-back (cons here ways-back)) #t))
         (first options)]
        [else (choose (rest options))]))

(define (go-back)
  (when (empty? ways-back)
    (error "no choice is left"))
  (define latest (first ways-back))
  (set! ways-back (rest ways-back))
  (latest #f))

(define (right-triangle perimeter)
  (define a (choose (range 1 perimeter)))
  (define b (choose (range a perimeter)))
  (define c (- perimeter a b))
  (if (= (+ (sqr a) (sqr b)) (sqr c))
      (list a b c)
      (go-back)))

(right-triangle 30)
