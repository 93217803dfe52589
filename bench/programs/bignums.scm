;; Big integers and fractions: a factorial, a Fibonacci number, a harmonic sum
;; and digits of pi by Machin's formula.
(define (factorial n)
  (do ((i 1 (+ i 1)) (product 1 (* product i)))
      ((> i n) product)))

(define (fibonacci n)
  (do ((i 0 (+ i 1)) (a 0 b) (b 1 (+ a b)))
      ((= i n) a)))

(define (harmonic n)
  (do ((i 1 (+ i 1)) (total 0 (+ total (/ 1 i))))
      ((> i n) total)))

(define (arctan-of-inverse x unit)
  (do ((power (quotient unit x) (quotient power (- (* x x))))
       (n 1 (+ n 2))
       (total 0 (+ total (quotient power n))))
      ((= power 0) total)))

(define (pi-times unit)
  (- (* 16 (arctan-of-inverse 5 unit)) (* 4 (arctan-of-inverse 239 unit))))

(for-each (lambda (number)
            (display (list (string-length (number->string number)) (modulo number 1000000007)))
            (newline))
          (list (factorial 15000)
                (fibonacci 100000)
                (numerator (harmonic 2000))
                (pi-times (expt 10 15000))))
