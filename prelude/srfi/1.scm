;;; Lists, where SRFI 1 differs from Racket

(require (only-in r7rs map for-each))
(provide map for-each)

;; A list without the items that pass a test.
;; Example: (remove odd? '(1 2 3 4)) => (2 4)
(define (remove drop? lst)
  (filter-not drop? lst))

;; Two lists: the items before the first that passes a test, and the rest.
;; Example: (call-with-values (lambda () (break even? '(1 2 3))) list) => ((1) (2 3))
(define (break test? lst)
  (span (negate test?) lst))
