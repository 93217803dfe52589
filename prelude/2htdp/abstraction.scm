;;; Loops, patterns and types with variants

(require (prefix-in plain- (only-in racket for/list for*/list for/and for*/and for/or for*/or for/sum for*/sum for/product for*/product)))

(provide match in-range in-naturals)

;; A string stands for its letters, each as a string.
(define (%items sequence)
  (if (string? sequence) (map string (string->list sequence)) sequence))

(define-syntax-rule (%loop plain-for ([name sequence] ...) body)
  (plain-for ([name (%items sequence)] ...) body))

(define (%joined who letters)
  (for ([letter (in-list letters)])
    (unless (and (string? letter) (= (string-length letter) 1))
      (error who "expected a 1-letter string from each turn, but received ~e" letter)))
  (apply string-append letters))

;; A list of the expression's values, as the names go through lists, strings or the numbers below a count, side by side.
;; Usage: (for/list ([name sequence] ...) expression)
;; Example: (for/list ([i 3]) i) => (0 1 2)
(define-syntax-rule (for/list clauses body) (%loop plain-for/list clauses body))

;; Like for/list, but each clause is a loop inside the one before.
;; Usage: (for*/list ([name sequence] ...) expression)
;; Example: (for*/list ([n 3] [i n]) i) => (0 0 1)
(define-syntax-rule (for*/list clauses body) (%loop plain-for*/list clauses body))

;; Whether the expression is always true.
;; Usage: (for/and ([name sequence] ...) expression)
;; Example: (for/and ([i 3]) (< i 3)) => #t
(define-syntax-rule (for/and clauses body) (%loop plain-for/and clauses body))

;; Like for/and, but each clause is a loop inside the one before.
;; Usage: (for*/and ([name sequence] ...) expression)
;; Example: (for*/and ([n 3] [i n]) (< i 3)) => #t
(define-syntax-rule (for*/and clauses body) (%loop plain-for*/and clauses body))

;; The expression's first value that is not #false.
;; Usage: (for/or ([name sequence] ...) expression)
;; Example: (for/or ([i 3]) (> i 0)) => #t
(define-syntax-rule (for/or clauses body) (%loop plain-for/or clauses body))

;; Like for/or, but each clause is a loop inside the one before.
;; Usage: (for*/or ([name sequence] ...) expression)
;; Example: (for*/or ([n 3] [i n]) (> i 0)) => #t
(define-syntax-rule (for*/or clauses body) (%loop plain-for*/or clauses body))

;; The sum of the expression's values.
;; Usage: (for/sum ([name sequence] ...) expression)
;; Example: (for/sum ([i 3]) i) => 3
(define-syntax-rule (for/sum clauses body) (%loop plain-for/sum clauses body))

;; Like for/sum, but each clause is a loop inside the one before.
;; Usage: (for*/sum ([name sequence] ...) expression)
;; Example: (for*/sum ([n 3] [i n]) i) => 1
(define-syntax-rule (for*/sum clauses body) (%loop plain-for*/sum clauses body))

;; The product of the expression's values.
;; Usage: (for/product ([name sequence] ...) expression)
;; Example: (for/product ([i 3]) (+ i 1)) => 6
(define-syntax-rule (for/product clauses body) (%loop plain-for/product clauses body))

;; Like for/product, but each clause is a loop inside the one before.
;; Usage: (for*/product ([name sequence] ...) expression)
;; Example: (for*/product ([n 3] [i n]) (+ i 1)) => 2
(define-syntax-rule (for*/product clauses body) (%loop plain-for*/product clauses body))

;; A string of the expression's values, which are letters.
;; Usage: (for/string ([name sequence] ...) expression)
;; Example: (for/string ([i 3]) (number->string i)) => "012"
(define-syntax-rule (for/string clauses body) (%joined 'for/string (for/list clauses body)))

;; Like for/string, but each clause is a loop inside the one before.
;; Usage: (for*/string ([name sequence] ...) expression)
;; Example: (for*/string ([n 3] [i n]) (number->string i)) => "001"
(define-syntax-rule (for*/string clauses body) (%joined 'for*/string (for*/list clauses body)))

;; The tests are looked up late, so that a variant may hold values of its own type.
(define ((%fields-guard written get-tests) . fields-and-name)
  (define fields (drop-right fields-and-name 1))
  (for ([field fields] [ok? (get-tests)] [test written] [index (in-naturals)] #:unless (ok? field))
    (%wrong-type (last fields-and-name) index (~a test) (format "a value that satisfies ~a" test) field))
  (apply values fields))

;; The answer of the clause for a value's variant, with names for its fields.
;; Usage: (type-case name expression [variant (field ...) answer] ...)
;; Example: (let () (define-type Shape [disc (radius number?)]) (type-case Shape (disc 2) [disc (r) (* r r)])) => 4
(define-syntax-rule (type-case name subject [variant (field ...) answer] ...)
  (match subject
    [(variant field ...) answer] ...
    [other (error 'type-case "expected a value from type ~a, got: ~e" 'name other)]))
