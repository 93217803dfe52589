;; Racket's hash tables, in Chez's terms.
(define-syntax make-hash (syntax-rules () ((_) (make-hashtable equal-hash equal?))))
(define-syntax hash-ref (syntax-rules () ((_ table key default) (hashtable-ref table key default))))
(define-syntax hash-set! (syntax-rules () ((_ table key item) (hashtable-set! table key item))))
(define-syntax hash-remove! (syntax-rules () ((_ table key) (hashtable-delete! table key))))
(define-syntax hash-count (syntax-rules () ((_ table) (hashtable-size table))))
