#lang r5rs
; Names fold to lower case, results are not printed, and #%require borrows from Racket.
(#%require (only racket/base add1 when) (rename racket/base smaller min) (prefix base- racket/base))
(DEFINE (Show x) (write x) (newline))
'not-printed
(show 'Folded)
(if #f (show 1))
(when #t (show (base-sub1 (add1 (smaller 1 2)))))
(show (let ((p (cons 1 2))) (set-car! p 3) (car p)))
