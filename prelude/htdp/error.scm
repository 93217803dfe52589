;;; Checks for teachpacks

;; Fails unless ok?, saying what the argument at a position, such as "first", should have been.
;; Example: (check-arg 'area (number? 1) "number" "first" 1) => #<void>
(define (check-arg who ok? expected position given)
  (unless ok?
    (error who "expects ~a ~a as ~a argument, given ~e"
           (if (regexp-match? #px"^[aeiou]" (~a expected)) "an" "a") expected position given)))
