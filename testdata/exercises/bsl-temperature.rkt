#lang htdp/bsl
; Number -> Number
; converts Fahrenheit to Celsius
(check-expect (f2c 32) 0)
(check-expect (f2c 212) 100)
(check-within (f2c 100) 37.78 0.01)
(define (f2c f)
  (* 5/9 (- f 32)))

(f2c 100)
(f2c 98.6)
(exact->inexact (f2c 0))
(sqrt 2)
(* 2 pi)
