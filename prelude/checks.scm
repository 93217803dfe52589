;;; Argument checks

;; Raises a primitive's error unless the argument at index, counted from 0, passes the test.
;; The other arguments are given only where Racket's message lists them.
(define-syntax-rule (%check who index ok? contract noun argument other ...)
  (unless (ok? argument)
    (%wrong-type who index contract noun argument other ...)))

(define-syntax-rule (%check-list who index argument other ...)
  (%check who index list? "list?" "a list" argument other ...))

(define-syntax-rule (%check-procedure who index argument other ...)
  (%check who index procedure? "procedure?" "a procedure" argument other ...))

(define-syntax-rule (%check-test who index argument other ...)
  (%check who index procedure? "(any/c . -> . any/c)" "a procedure" argument other ...))

(define-syntax-rule (%check-count who index argument other ...)
  (%check who index exact-nonnegative-integer?
          "exact-nonnegative-integer?" "a whole number, 0 or more" argument other ...))

(define-syntax-rule (%check-vector who index argument other ...)
  (%check who index vector? "vector?" "a vector" argument other ...))

(define-syntax-rule (%check-hash who index argument other ...)
  (%check who index hash? "hash?" "a hash table" argument other ...))

;; Checks that the arguments from index onwards are lists of one length.
(define (%check-same-length who proc index lists)
  (let loop ([index index] [others lists])
    (when (pair? others)
      (%check-list who index (car others))
      (unless (= (length (car lists)) (length (car others)))
        (%violation who "all lists must have same size"
                    "the lists must have the same length, but the first has ~v items and another has ~v"
                    "first list length" (length (car lists))
                    "other list length" (length (car others))
                    "procedure" proc))
      (loop (+ index 1) (cdr others)))))

;; The usual check for a call of the form (who procedure lst ...).
(define (%check-procedure-and-lists who proc lists)
  (%check-procedure who 0 proc)
  (%check-same-length who proc 1 lists))
