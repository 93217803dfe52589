;; Takeuchi's function in continuation-passing style: closures and tail calls.
(define (tak x y z return)
  (if (< y x)
      (tak (- x 1) y z
           (lambda (a)
             (tak (- y 1) z x
                  (lambda (b)
                    (tak (- z 1) x y
                         (lambda (c) (tak a b c return)))))))
      (return z)))

(display (tak 24 16 8 (lambda (result) result)))
(newline)
