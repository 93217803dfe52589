#lang racket
;; A macro rewrites code before it runs, so it can do what no function can.

;; It can decide when its arguments are evaluated, and how often.
(define-syntax while
  (syntax-rules ()
    [(while test body ...)
     (let loop ()
       (when test
         body ...
         (loop)))]))

(define countdown 3)
(while (> countdown 0)
  (printf "~a... " countdown)
  (set! countdown (- countdown 1)))
(displayln "lift-off")

;; It can see an expression as well as its value.
(define-syntax-rule (show expression)
  (printf "~s is ~s\n" 'expression expression))

(show (* 6 7))

;; It can assign to the caller's variables. Its own temporary never collides
;; with theirs, even under the same name: macros are hygienic.
(define-syntax-rule (swap! a b)
  (let ([temporary a])
    (set! a b)
    (set! b temporary)))

(let ([temporary 'tea] [other 'coffee])
  (swap! temporary other)
  (show (list temporary other)))
