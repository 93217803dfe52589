#lang racket
; Hygiene in definitions, macros that define macros, and the rarer patterns.
(define-syntax-rule (define-counter name)
  (begin (define count 0)
         (define (name) (set! count (+ count 1)) count)))
(define-counter tick)
(define-counter tock)
(list (tick) (tick) (tock) (count even? '(1 2 4)))

(define (inner-counters)
  (define-counter a)
  (define count 10)
  (define-counter b)
  (list (a) (a) (b) count))
(inner-counters)

(define-syntax-rule (define-alias new old)
  (define-syntax-rule (new part (... ...)) (old part (... ...))))
(define-alias both and)
(let ([and list]) (both 1 2))

(let ([x 1])
  (let-syntax ([outer (syntax-rules ()
                        [(_ y) (let-syntax ([inner (syntax-rules () [(_) (let ([x 2]) y)])])
                                 (inner))])])
    (outer x)))

(define-syntax with-temporaries
  (syntax-rules ()
    [(_ () (name value) ...) (let ([name value] ...) (list name ...))]
    [(_ (first more ...) done ...) (with-temporaries (more ...) done ... (temporary first))]))
(with-temporaries (1 2 3))

(letrec-syntax ([even (syntax-rules () [(_) #t] [(_ a b ...) (odd b ...)])]
                [odd (syntax-rules () [(_) #f] [(_ a b ...) (even b ...)])])
  (list (even 1 2) (even 1 2 3)))

(define-syntax shape
  (syntax-rules (=>)
    [(_ a => b) 'arrow]
    [(_ #(a ... z)) '(vector-ending z)]
    [(_ (a ... . rest)) '((a ...) rest)]
    [(_ #:key a) 'keyword]
    [(_ 1 "two" #\3) 'constants]
    [(_ . other) 'other]))
(list (shape 1 => 2) (let ([=> 0]) (shape 1 => 2)) (shape #(1 2 3)) (shape (1 2 . 3)) (shape 4))
(list (shape #:key 1) (shape 1 "two" #\3) (shape))

(define-syntax-rule (table (column ...) (cell ...) ...) '(((column cell) ...) ...))
(table (x y) (1 2) (3 4))

(define-syntax-rule (define-point name) (begin (struct point (x)) (define name (point 1))))
(define-point here)
(define point 'not-the-struct)
(list here point)

(define (uses-later-macro) (later 1))
(define-syntax-rule (later n) (+ n 1))
(uses-later-macro)
