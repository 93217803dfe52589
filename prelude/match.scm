;;; Pattern matching

;; Defines a new kind of pattern for match, by syntax-rules.
;; Usage: (define-match-expander name rules)
;; Example: (let () (define-match-expander twice (syntax-rules () [(_ p) (list p p)])) (match '(1 1) [(twice n) n])) => 1
(define-syntax-rule (define-match-expander name rules)
  (define-syntax name rules))
