;; Takeuchi's function, returning every result through a captured continuation.
;; Guile takes dozens of times as long as the others, which would skew its mean.
;; Not for: guile
(define (tak return x y z)
  (if (< y x)
      (tak return
           (call/cc (lambda (k) (tak k (- x 1) y z)))
           (call/cc (lambda (k) (tak k (- y 1) z x)))
           (call/cc (lambda (k) (tak k (- z 1) x y))))
      (return z)))

(display (call/cc (lambda (k) (tak k 22 16 8))))
(newline)
