#lang racket
; The corners of the numeric tower: printing, reading, exactness and errors.
(define-syntax-rule (message expression)
  (with-handlers ([exn:fail:contract? exn-message]) expression))

; Where a float takes an exponent, and which way a tie goes.
(list 1e13 1e14 123456789010000.0 123456789012000.0 12345678912345678000.0 1.2345678912345678e20)
(list 0.0001 0.00001 5e-324 1.7976931348623157e308 1710088260033826.25 -0.0)

(map string->number '("1/0" "1/0#" "#e1.5" "#i1/4" "1#.#" "1/2e2" "1." ".5" "." "1e" "1d2" "+INF.0"))
(map string->number '("#x1.8" "#x1e2" "#x1#ee" "#b1e10" "#e#x10" "#x#x1" "1e400" "-1e-400" "0e9999999999999"))
(map string->number '("+i" "1-i" "1+0i" "1+0.0i" "1@0" "1@1" "#i+i" "i" "1i" "1+" "1_0" "" "-"))
(list (string->number "ff" 16) (string->number "12" 2) (number->string -5/3 2))

; An exact zero stays exact, and a long integer does not overflow on its way to a float.
(list (* 0 +inf.0) (/ 0 0.0) (- 0 0.0) (remainder 5.0 1) (modulo -4.0 2) (quotient -1.0 2))
(define huge (expt 10 400))
(list (* 1e-300 huge) (/ huge 1e300) (+ -inf.0 huge) (* 0.0 huge) (log huge) (sqrt (+ huge 1)) (< huge +inf.0))
(list (= 9007199254740993 9007199254740992.0) (eqv? 0.0 -0.0) (eqv? +nan.0 +nan.0) (max 1 +nan.0))
(list (- (expt 2 62) 1) (quotient (- (expt 2 62)) -1) (abs (- (expt 2 62))) (* (expt 2 31) (expt 2 31)))

; Go's own math functions get some of these last digits wrong.
(list (expt 1.1 1000) (expt 1.05 30) (expt 10 -5.0) (exp 1) (exp 10) (log 10) (log 1000 10) (sin 1) (sin pi) (tan 1) (acos 0.5))
(list (expt 0 0.0) (expt 1 2.5) (expt -4 1/2) (expt -1 huge) (sqrt -3+4i) (sqrt -2) (log -1) (asin 2))
(list (rationalize .3 1/10) (rationalize -1/4 1/10) (order-of-magnitude 1/100) (gcd 1/2 1/3))
(list (foldl + 0 '(1 2.5 1/2)) (sort '(3 1/2 2.5) <) (apply max '(1 7 3)))

(message (/ 1.0 0))
(message (modulo 1 0))
(message (quotient 1 0.0))
(message (remainder 1.5 1))
(message (expt 0 -1))
(message (log 0))
(message (atan 0 0))
(message (inexact->exact +inf.0))
(message (exact-round +nan.0))
(message (number->string 1.5 2))
(message (< 1 +i))
(message (even? 1.5))
(message (random 0))
(message (random 1.0))
