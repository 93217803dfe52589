;; Racket's hash tables, in BiwaScheme's terms.
(define (make-hash) (make-hashtable equal-hash equal?))
(define hash-ref hashtable-ref)
(define hash-set! hashtable-set!)
(define hash-remove! hashtable-delete!)
(define hash-count hashtable-size)
