;;; Lists

(define-syntax-rule (%need-list-second who v lst)
  (%need (list? lst) who 1 "a list" lst "second argument must be a list, but received ~e and ~e" v lst))

;; A list with one more item at its front.
;; Example: (cons 1 '()) => (1)
(define (cons item lst)
  (%need (or (pair? lst) (null? lst)) 'cons 1 "a list" lst "second argument must be a list, but received ~e and ~e" item lst)
  (plain-cons item lst))

;; The first item of a list.
;; Example: (first (list 1 2)) => 1
(define (first lst)
  (%need (pair? lst) 'first 0 "a non-empty list" lst "expects a non-empty list; given: ~e" lst)
  (car lst))

;; A list without its first item.
;; Example: (rest (list 1 2)) => (2)
(define (rest lst)
  (%need (pair? lst) 'rest 0 "a non-empty list" lst "expects a non-empty list; given: ~e" lst)
  (cdr lst))

(define (%item who position lst)
  (let walk ([left lst] [at 1])
    (%need (pair? left) who 0 (format "a list with ~a or more items" position) lst
           "expects a list with ~a or more items; given: ~e" position lst)
    (if (= at position) (car left) (walk (cdr left) (+ at 1)))))

;; The second item of a list.
;; Example: (second (range 1 9 1)) => 2
(define (second lst) (%item 'second 2 lst))

;; The third item of a list.
;; Example: (third (range 1 9 1)) => 3
(define (third lst) (%item 'third 3 lst))

;; The fourth item of a list.
;; Example: (fourth (range 1 9 1)) => 4
(define (fourth lst) (%item 'fourth 4 lst))

;; The fifth item of a list.
;; Example: (fifth (range 1 9 1)) => 5
(define (fifth lst) (%item 'fifth 5 lst))

;; The sixth item of a list.
;; Example: (sixth (range 1 9 1)) => 6
(define (sixth lst) (%item 'sixth 6 lst))

;; The seventh item of a list.
;; Example: (seventh (range 1 9 1)) => 7
(define (seventh lst) (%item 'seventh 7 lst))

;; The eighth item of a list.
;; Example: (eighth (range 1 9 1)) => 8
(define (eighth lst) (%item 'eighth 8 lst))

;; Whether a list has an item that is equal? to v.
;; Example: (member 2 (list 1 2)) => #t
(define (member v lst)
  (%need-list-second 'member v lst)
  (pair? (plain-member v lst)))

;; Another name for member.
;; Example: (member? 3 (list 1 2)) => #f
(define (member? v lst)
  (%need-list-second 'member? v lst)
  (pair? (plain-member v lst)))

;; Whether a list has an item that is eq? to v.
;; Example: (memq 'b '(a b)) => #t
(define (memq v lst)
  (%need-list-second 'memq v lst)
  (pair? (plain-memq v lst)))

;; Another name for memq.
;; Example: (memq? 'c '(a b)) => #f
(define (memq? v lst)
  (%need-list-second 'memq? v lst)
  (pair? (plain-memq v lst)))

;; A list without the first item that is equal? to v.
;; Example: (remove 1 (list 1 2 1)) => (2 1)
(define (remove v lst)
  (%need-list-second 'remove v lst)
  (plain-remove v lst))

;; A list without any item that is equal? to v.
;; Example: (remove-all 1 (list 1 2 1)) => (2)
(define (remove-all v lst)
  (%need-list-second 'remove-all v lst)
  (remove* (list v) lst))

(define (%check-last-list who arguments)
  (let ([lst (last arguments)])
    (%need (or (pair? lst) (null? lst)) who (- (length arguments) 1) "a list" lst "last argument must be a list, but received ~e" lst)))

;; One list with the items of them all.
;; Example: (append (list 1) (list 2 3)) => (1 2 3)
(define (append . lists)
  (when (pair? lists)
    (%check-last-list 'append lists))
  (apply plain-append lists))

;; The last argument, which is a list, with the others at its front.
;; Example: (list* 1 2 (list 3)) => (1 2 3)
(define (list* item . more)
  (%check-last-list 'list* (plain-cons item more))
  (apply plain-list* item more))

;; The numbers from start up to, but without, end.
;; Example: (range 0 6 2) => (0 2 4)
(define (range start end step)
  (for ([n (list start end step)] [index (in-naturals)])
    (%need (real? n) 'range index "a number" n "expected a real, but received ~e" n))
  (plain-range start end step))

;; A table's pairs, from lists of a key and a value.
(define (%entries lists)
  (plain-map (lambda (entry) (plain-cons (car entry) (cadr entry))) lists))

;; A table, from lists of a key and a value. It compares keys by equal?.
;; Example: (hash-ref (make-hash '((a 1))) 'a) => 1
(define (make-hash [entries '()]) (plain-make-hash (%entries entries)))

;; A table that never changes, from lists of a key and a value. It compares keys by equal?.
;; Example: (hash-ref (make-immutable-hash '((a 1))) 'a) => 1
(define (make-immutable-hash [entries '()]) (plain-make-immutable-hash (%entries entries)))

;; A table, from lists of a key and a value. It compares keys by eq?.
;; Example: (hash-ref (make-hasheq '((a 1))) 'a) => 1
(define (make-hasheq [entries '()]) (plain-make-hasheq (%entries entries)))

;; A table that never changes, from lists of a key and a value. It compares keys by eq?.
;; Example: (hash-ref (make-immutable-hasheq '((a 1))) 'a) => 1
(define (make-immutable-hasheq [entries '()]) (plain-make-immutable-hasheq (%entries entries)))

;; A table, from lists of a key and a value. It compares keys by eqv?.
;; Example: (hash-ref (make-hasheqv '((a 1))) 'a) => 1
(define (make-hasheqv [entries '()]) (plain-make-hasheqv (%entries entries)))

;; A table that never changes, from lists of a key and a value. It compares keys by eqv?.
;; Example: (hash-ref (make-immutable-hasheqv '((a 1))) 'a) => 1
(define (make-immutable-hasheqv [entries '()]) (plain-make-immutable-hasheqv (%entries entries)))
