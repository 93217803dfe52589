#lang htdp/bsl+
(define-struct no-parent [])
(define-struct child [father mother name eyes])
(define NP (make-no-parent))
(define ROOT (make-child NP NP "root" 'green))
(define LEAF (make-child ROOT (make-child NP NP "other" 'blue) "leaf" 'brown))

(define (eye-colors t)
  (cond [(no-parent? t) '()]
        [else (append (list (child-eyes t)) (eye-colors (child-father t)) (eye-colors (child-mother t)))]))

(check-expect (eye-colors LEAF) '(brown green blue))
(check-expect (member 'blue (eye-colors ROOT)) false)
ROOT
(eye-colors NP)
