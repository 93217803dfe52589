;;; MzScheme, as far as it differs from racket/base in textbooks' code

(require (only-in racket/base [define-struct base-define-struct]))

(provide fluid-let delay force promise?)

;; Defines a struct whose fields all have setters. With the inspector #f, it shows them when printed.
;; Usage: (define-struct name (field ...) [inspector])
;; Example: (let () (define-struct cell (v)) (define c (make-cell 1)) (set-cell-v! c 2) (cell-v c)) => 2
(define-syntax define-struct
  (syntax-rules ()
    [(_ name fields) (base-define-struct name fields #:mutable)]
    [(_ name fields inspector) (base-define-struct name fields #:mutable #:inspector inspector)]))

;; Whether a transparent struct is printed with its fields. It always is, and this can't be turned off.
;; Example: (print-struct) => #t
(define (print-struct . on)
  (cond [(null? on) #t]
        [(not (car on)) (error 'print-struct "shido always prints a transparent struct's fields")]))

;; A new table, which compares keys with eq? unless one of the flags is 'equal or 'eqv.
;; Example: (hash-equal? (make-hash-table 'equal)) => #t
(define (make-hash-table . flags)
  (cond [(memq 'equal flags) (make-hash)]
        [(memq 'eqv flags) (make-hasheqv)]
        [else (make-hasheq)]))

(provide (rename-out [hash? hash-table?] [hash-ref hash-table-get] [hash-set! hash-table-put!] [hash-remove! hash-table-remove!]
                     [hash-count hash-table-count] [hash-map hash-table-map] [hash-for-each hash-table-for-each]))
