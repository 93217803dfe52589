; The numeric names of R7RS and the textbooks, which #lang racket lacks.
(define-syntax both
  (syntax-rules ()
    ((_ expression) (call-with-values (lambda () expression) list))))
(list (both (floor/ 7 -2)) (both (truncate/ 7 -2)) (both (floor/ -7.0 2)) (both (exact-integer-sqrt 99)))
(list (1+ 1) (-1+ 1) (1- 1/2) (inc 1.5) (dec 0) (square -3) (exact 2.5) (inexact 1/8))
(let ((x (random 2.0))) (list (inexact? x) (< 0 x 2)))
(let ((n (random (expt 10 30)))) (list (exact? n) (< (expt 10 20) n (expt 10 30))))
(let ((start (runtime))) (>= (runtime) start))
