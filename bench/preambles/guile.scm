;; Racket's hash tables, in Guile's terms. hash-ref, hash-set! and hash-remove! agree already.
(define (make-hash) (make-hash-table))
(define (hash-count table) (hash-fold (lambda (key item total) (+ total 1)) 0 table))
