;;; Sets: combining and comparing

;; Whether v can be used as a set: a set, mutable or not, or a list.
;; Example: (generic-set? '(1 2)) => #t
(define (generic-set? v)
  (or (set? v) (set-mutable? v) (list? v)))

;; s without the member that set-first gives.
;; Example: (set-rest (set 5)) => #<set:>
(define (set-rest s)
  (if (pair? s)
      (cdr s)
      (set-remove s (set-first s))))

;; A set of the values that are in any of the sets.
;; Example: (set-union (set 1) (set 2)) => #<set: 1 2>
(define (set-union s . others)
  (define (unite other result)
    ;; Adding the smaller to the larger keeps a long run of unions quick.
    (if (and (set? other) (> (set-count other) (* 8 (+ (set-count result) 1))))
        (%add-all result other)
        (%add-all other result)))
  (%check-immutable-sets 'set-union s others)
  (foldl unite s others))

(define (%add-all members s)
  (foldl (lambda (v s) (set-add s v)) s (%set-members members)))

;; A set of the members of s that are in all the others.
;; Example: (set-intersect (set 1 2) (set 2 3)) => #<set: 2>
(define (set-intersect s . others)
  (%check-immutable-sets 'set-intersect s others)
  (%keep (%in-all others) s))

;; A set of the members of s that are in none of the others.
;; Example: (set-subtract (set 1 2) (set 2 3)) => #<set: 1>
(define (set-subtract s . others)
  (define (subtract other result)
    (if (and (set? result) (< (set-count other) (set-count result)))
        (foldl (lambda (v result) (set-remove result v)) result (%set-members other))
        (%keep (negate (%in-all (list other))) result)))
  (%check-immutable-sets 'set-subtract s others)
  (if (and (list? s) (pair? others))
      (subtract (append* others) s)
      (foldl subtract s others)))

;; A set of the values that are in an odd number of the sets.
;; Example: (set-symmetric-difference (set 1 2) (set 2 3)) => #<set: 1 3>
(define (set-symmetric-difference s . others)
  (define (toggle v result)
    (if (set-member? result v) (set-remove result v) (set-add result v)))
  (%check-immutable-sets 'set-symmetric-difference s others)
  (foldl toggle s (append-map %set-members others)))

(define (%keep keep? s)
  (%add-all (filter keep? (%set-members s)) (set-clear s)))

(define ((%in-all sets) v)
  (andmap (lambda (s) (set-member? s v)) sets))

;; Adds to s the members of the others.
;; Example: (let ([s (mutable-set 1)]) (set-union! s (set 2)) s) => #<mutable-set: 1 2>
(define (set-union! s . others)
  (%check-mutable-sets 'set-union! s others)
  (for-each (lambda (v) (set-add! s v)) (append-map %set-members others)))

;; Removes from s the members that are not in all the others.
;; Example: (let ([s (mutable-set 1 2)]) (set-intersect! s (set 2)) s) => #<mutable-set: 2>
(define (set-intersect! s . others)
  (%check-mutable-sets 'set-intersect! s others)
  (for-each (lambda (v) (set-remove! s v)) (filter-not (%in-all others) (%set-members s))))

;; Removes from s the members of the others.
;; Example: (let ([s (mutable-set 1 2)]) (set-subtract! s (set 2)) s) => #<mutable-set: 1>
(define (set-subtract! s . others)
  (%check-mutable-sets 'set-subtract! s others)
  (for-each (lambda (v) (set-remove! s v)) (append-map %set-members others)))

;; Leaves in s the values that are in an odd number of the sets.
;; Example: (let ([s (mutable-set 1 2)]) (set-symmetric-difference! s (set 2 3)) s) => #<mutable-set: 1 3>
(define (set-symmetric-difference! s . others)
  (%check-mutable-sets 'set-symmetric-difference! s others)
  (for-each (lambda (v) (if (set-member? s v) (set-remove! s v) (set-add! s v)))
            (append-map %set-members others)))

;; Whether every member of s is in other.
;; Example: (subset? (set 1) (set 1 2)) => #t
(define (subset? s other)
  (%check-sets 'subset? s (list other))
  (andmap (lambda (v) (set-member? other v)) (%set-members s)))

;; Whether every member of s is in other, and other has more.
;; Example: (proper-subset? (set 1) (set 1)) => #f
(define (proper-subset? s other)
  (%check-sets 'proper-subset? s (list other))
  (and (subset? s other) (not (subset? other s))))

;; Whether the sets have the same members.
;; Example: (set=? (set 1 2) (set 2 1)) => #t
(define (set=? s other)
  (%check-sets 'set=? s (list other))
  (and (subset? s other) (subset? other s)))

;; A list of the results of proc on each member of s.
;; Example: (set-map (set 1) add1) => (2)
(define (set-map s proc)
  (%check-sets 'set-map s '())
  (%check-procedure 'set-map 1 proc)
  (let ([results (map proc (%set-members s))])
    (if (list? s) results (reverse results))))

;; Calls proc on each member of s, for its effect.
;; Example: (with-output-to-string (lambda () (set-for-each (set 1 2) display))) => "12"
(define (set-for-each s proc)
  (%check-sets 'set-for-each s '())
  (%check-procedure 'set-for-each 1 proc)
  (for-each proc (%set-members s)))

;; The next three are set-member?, set-add and set-remove for a list.
(define (%list-has? lst v)
  (and (member v lst) #t))

(define (%list-adjoin lst v)
  (if (member v lst) lst (cons v lst)))

(define (%list-without lst v)
  (delete v lst))

;; Checks that all are sets, and that they compare their members in the same way.
(define (%check-sets who s others)
  (define (comparison s)
    (cond [(list? s) 'list] [(set-equal? s) 'equal] [(set-eqv? s) 'eqv] [else 'eq]))
  (let loop ([index 0] [sets (cons s others)])
    (when (pair? sets)
      (%check who index generic-set? "generic-set?" "a set" (car sets))
      (unless (eq? (comparison s) (comparison (car sets)))
        (%violation who "set arguments have incompatible equivalence predicates"
                    "the sets must be of the same kind, but ~v and ~v are not"
                    "first set" s "incompatible set" (car sets)))
      (loop (+ index 1) (cdr sets)))))

(define (%check-immutable-sets who s others)
  (when (set-mutable? s)
    (%wrong-type who 0 "set?" "an immutable set, as set makes" s))
  (%check-sets who s others))

(define (%check-mutable-sets who s others)
  (%check who 0 set-mutable? "set-mutable?" "a mutable set, as mutable-set makes" s)
  (%check-sets who s others))
