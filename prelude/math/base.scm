;;; Constants and elementary functions

(require racket/math)
(provide (all-from-out racket/math))

;; The base of natural logarithms.
;; Example: euler.0 => 2.718281828459045
(define euler.0 2.718281828459045)

;; The golden ratio.
;; Example: phi.0 => 1.618033988749895
(define phi.0 1.618033988749895)

;; The Euler-Mascheroni constant.
;; Example: gamma.0 => 0.5772156649015329
(define gamma.0 0.5772156649015329)

;; Catalan's constant.
;; Example: catalan.0 => 0.915965594177219
(define catalan.0 0.915965594177219)

;; The sum of a list of real numbers, rounded only once.
;; Example: (sum '(1e100 1.0 -1e100)) => 1.0
(define (sum numbers)
  (%check 'sum 0 (lambda (v) (and (list? v) (andmap real? v))) "(listof real?)" "a list of real numbers" numbers)
  (if (and (ormap inexact? numbers) (andmap rational? numbers))
      (exact->inexact (apply + (map inexact->exact numbers)))
      (apply + numbers)))

;; Whether a number is 2 to the power of an integer.
;; Example: (map power-of-two? '(8 1/4 6)) => (#t #t #f)
(define (power-of-two? x)
  (%check 'power-of-two? 0 real? "real?" "a real number" x)
  (and (rational? x) (positive? x)
       (let* ([ratio (inexact->exact x)] [product (* (numerator ratio) (denominator ratio))])
         (zero? (bitwise-and product (- product 1))))))

;; The logarithm of 1 + x, with no digits lost when x is small.
(define (%log1p x)
  (let ([rounded (+ 1.0 x)])
    (if (and (< 0.0 rounded) (rational? rounded))
        (- (log rounded) (/ (- (- rounded 1.0) x) rounded))
        (log rounded))))

;; Above this, the square of a number is too large for adding 1 to change it.
(define %huge 1e8)

;; The inverse of sinh.
;; Example: (asinh 0) => 0
(define (asinh x)
  (%check 'asinh 0 number? "number?" "a number" x)
  (cond [(eqv? x 0) 0]
        [(not (real? x)) (log (+ x (sqrt (+ (* x x) 1))))]
        [(negative? x) (- (asinh (- x)))]
        [(> x %huge) (+ (log x) (log 2))]
        [(>= x 1) (log (+ x (sqrt (+ (* x x) 1.0))))]
        [else (%log1p (+ x (/ (* x x) (+ 1.0 (sqrt (+ (* x x) 1.0))))))]))

;; The inverse of cosh.
;; Example: (acosh 1) => 0
(define (acosh x)
  (%check 'acosh 0 number? "number?" "a number" x)
  (cond [(eqv? x 1) 0]
        [(not (real? x)) (log (+ x (* (sqrt (+ x 1)) (sqrt (- x 1)))))]
        [(< x 1) +nan.0]
        [(> x %huge) (+ (log x) (log 2))]
        [else (%log1p (+ (- x 1.0) (sqrt (* (- x 1.0) (+ x 1.0)))))]))

;; The inverse of tanh.
;; Example: (atanh 1) => +inf.0
(define (atanh x)
  (%check 'atanh 0 number? "number?" "a number" x)
  (cond [(eqv? x 0) 0]
        [(not (real? x)) (/ (- (log (+ 1 x)) (log (- 1 x))) 2)]
        [(negative? x) (- (atanh (- x)))]
        [(> x 1) +nan.0]
        [else (/ (%log1p (/ (* 2.0 x) (- 1.0 x))) 2.0)]))

;; Whether v is a complex number with two inexact parts.
;; Example: (map float-complex? '(1.0+2.0i 1.0)) => (#t #f)
(define (float-complex? v)
  (and (number? v) (flonum? (real-part v)) (flonum? (imag-part v))))

;; A number with two inexact parts.
;; Example: (number->float-complex 1) => 1.0+0.0i
(define (number->float-complex z)
  (make-rectangular (exact->inexact (real-part z)) (exact->inexact (imag-part z))))

;; How far x is from the true value.
;; Example: (absolute-error 1.5 1) => 0.5
(define (absolute-error x true-value)
  (%error-of x true-value values))

;; How far x is from the true value, as a share of it.
;; Example: (relative-error 3 2) => 1/2
(define (relative-error x true-value)
  (%error-of x true-value (lambda (gap) (if (zero? true-value) +inf.0 (/ gap (abs (inexact->exact true-value)))))))

(define (%error-of x true-value scale)
  (let ([size (cond [(or (eqv? x true-value) (= x true-value)) 0]
                    [(and (rational? x) (rational? true-value))
                     (scale (abs (- (inexact->exact x) (inexact->exact true-value))))]
                    [else +inf.0])])
    (if (and (exact? x) (exact? true-value)) size (exact->inexact size))))

;; A random whole number of so many bits.
;; Example: (< (random-bits 8) 256) => #t
(define (random-bits count)
  (%check-count 'random-bits 0 count)
  (let ([chunk 29])
    (for/fold ([bits (random (expt 2 (remainder count chunk)))]) ([_ (in-range (quotient count chunk))])
      (+ (arithmetic-shift bits chunk) (random (expt 2 chunk))))))

;; A random whole number below a limit of any size. Above 2^32, a seed gives other numbers than in Racket.
;; Example: (random-natural 1) => 0
(define (random-natural limit)
  (%check 'random-natural 0 exact-positive-integer? "Positive-Integer" "a whole number above 0" limit)
  (if (<= limit 4294967087)
      (random limit)
      (let draw ()
        (let ([n (random-bits (integer-length (- limit 1)))])
          (if (< n limit) n (draw))))))

;; A random integer from the smaller of two up to, but not including, the larger.
;; Example: (random-integer 3 4) => 3
(define (random-integer a b)
  (+ (min a b) (random-natural (abs (- b a)))))
