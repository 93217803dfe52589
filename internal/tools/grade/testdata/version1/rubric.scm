;; Every clause of version 1. Later releases must open this file unchanged, and
;; give student.rkt the same marks and the same generated inputs.
(rubric 1
  (title "Every clause")
  (reference "reference.scm")
  (limits (steps 1e5) (memory 16))
  (visibility after_published)
  (within 0)
  (given (define primes '(2 3 5 7)))
  (given (define (twice f x) (f (f x))))

  (question "values" (defines total double) (points 4)
    (check (total primes) 17)
    (check (twice double 3) (double 6) (hint "doubling twice"))
    (check (total '()) 0 hidden)
    (check (total (range 5000)) 12497500 (limits (steps 1000000) (depth 100))))

  (question "loose" (defines root has?) (points 3/2) truthy (within 0.01)
    (visibility visible)
    (check (root 2) 1.414)
    (check (list (root 2)) '(1.41421356237) (within 1e-9))
    (check (has? 3 primes) #t truthy))

  (question "effects" (defines greet root) (points 4) (limits (output 100))
    (visibility after_due_date)
    (check-output (greet "Ada") "Hello, Ada!\n")
    (check-output (greet "") (string-append "Hello, " "!") hidden)
    (check-error (root -1))
    (check-error (root -1) "negative"))

  (question "generated" (defines total greet) (points 2)
    (check-reference ([numbers (list-of (integer -50 50) 0 8)]) (total numbers) (samples 20) (seed 7))
    (check-reference ([x (real 0 10)]
                      [name (string-of "ab" 1 3)]
                      [pair (list (one-of 'left 'right) (integer 1 2))])
      (list (root x) (with-output-to-string (lambda () (greet name))) pair)
      (within 0.1)))

  (question "rules" (defines mean) (points 5) hidden
    (visibility hidden)
    (with-reference total)
    (must-use total (any-of length count))
    (must-not-use set! do (penalty 1.5))
    (must-not-use (any-of eval apply))
    (check (mean '(20 40)) 30)))
