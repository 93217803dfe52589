;;; Functions that take functions

(define (%takes? f count)
  (and (procedure? f) (procedure-arity-includes? f count)))

(define (%named v)
  (or (and (procedure? v) (object-name v)) (format "~e" v)))

(define (%arguments count)
  (case count
    [(1) "one argument"]
    [(2) "two arguments"]
    [(3) "three arguments"]
    [else (format "~a arguments" count)]))

(define (%need-function who verb f count)
  (%need (%takes? f count) who 0 (string-append "a function of " (%arguments count)) f
         "first argument must be a function that ~a ~a, given ~a" verb (%arguments count) (%named f)))

;; Checks the arguments from index onwards, for map and the folds.
(define (%need-lists who index lists)
  (for ([lst (in-list lists)] [at (in-naturals index)])
    (%need (list? lst) who at "a list" lst "~a~a argument must be a list, given ~a"
           (+ at 1) (case at [(1) "nd"] [(2) "rd"] [else "th"]) (%named lst))))

;; Gives a function like f, which fails unless its result is true or false.
(define (%asking who f)
  (define (checked answer)
    (unless (boolean? answer)
      (%fail who (format "expected a boolean from ~a (the function given to ~a), but received ~e" (%named f) who answer)
             (format "~a needs #true or #false from ~a, but got ~e" who (%named f) answer)))
    answer)
  (case-lambda
    [(a) (checked (f a))]
    [(a b) (checked (f a b))]
    [arguments (checked (apply f arguments))]))

(define (%test-for who f lists)
  (%need-function who "accepts" f (length lists))
  (for ([lst (in-list lists)] [at (in-naturals 1)])
    (%need (list? lst) who at "a list" lst "expected a list for the ~ath argument, given ~a" (+ at 1) (%named lst)))
  (%asking who f))

;; A list of what f gives for each item.
;; Example: (map add1 (list 1 2)) => (2 3)
(define (map f lst . more)
  (%need-function 'map "expects" f (+ 1 (length more)))
  (%need-lists 'map 1 (plain-cons lst more))
  (apply plain-map f lst more))

;; Combines the items with base, from the first to the last.
;; Example: (foldl cons '() (list 1 2)) => (2 1)
(define (foldl f base lst . more)
  (%need-function 'foldl "expects" f (+ 2 (length more)))
  (%need-lists 'foldl 2 (plain-cons lst more))
  (apply plain-foldl f base lst more))

;; Combines the items with base, from the last to the first.
;; Example: (foldr cons '() (list 1 2)) => (1 2)
(define (foldr f base lst . more)
  (%need-function 'foldr "expects" f (+ 2 (length more)))
  (%need-lists 'foldr 2 (plain-cons lst more))
  (apply plain-foldr f base lst more))

;; The items for which keep? gives true.
;; Example: (filter odd? (list 1 2 3)) => (1 3)
(define (filter keep? lst)
  (plain-filter (%test-for 'filter keep? (list lst)) lst))

;; Whether ok? gives true for every item.
;; Example: (andmap odd? (list 1 3)) => #t
(define (andmap ok? lst . more)
  (apply plain-andmap (%test-for 'andmap ok? (plain-cons lst more)) lst more))

;; Whether ok? gives true for some item.
;; Example: (ormap even? (list 1 3)) => #f
(define (ormap ok? lst . more)
  (apply plain-ormap (%test-for 'ormap ok? (plain-cons lst more)) lst more))

(define (%sorted who lst before?)
  (%need (list? lst) who 0 "a list" lst "expected a list for the first argument, given ~a" (%named lst))
  (%need (%takes? before? 2) who 1 "a function of two arguments" before?
         "second argument must be a function that accepts 2 arguments, given ~a" (%named before?))
  (plain-sort lst (%asking who before?)))

;; The items, in the order that before? gives.
;; Example: (sort (list 2 1 3) <) => (1 2 3)
(define (sort lst before?) (%sorted 'sort lst before?))

;; Another name for sort.
;; Example: (quicksort (list 2 1 3) >) => (3 2 1)
(define (quicksort lst before?) (%sorted 'quicksort lst before?))

;; A string of the characters that f gives for 0, 1 and so on.
;; Example: (build-string 2 (lambda (i) (integer->char (+ 97 i)))) => "ab"
(define (build-string count f)
  (%need (exact-nonnegative-integer? count) 'build-string 0 "a natural number" count
         "first argument must be a natural number, given ~a" (%named count))
  (%need (%takes? f 1) 'build-string 1 "a function of one argument" f
         "second argument must be a function that accepts one argument, given ~a" (%named f))
  (plain-build-string count (lambda (i)
                              (let ([letter (f i)])
                                (%need (char? letter) 'build-string 1 "a function that gives characters" f
                                       "the second argument must be a function that produces a character, given ~a, which produced ~e when given ~e"
                                       (%named f) letter i)
                                letter))))
