;;; Setting up for a test
;; These are such common words that only (require rackunit) binds them.

;; Runs tests between a set-up and a clean-up, which runs even if they fail.
;; Example: (with-output-to-string (lambda () (around (display 1) (display 2) (display 3)))) => "123"
(define-syntax-rule (around set-up test ... clean-up)
  (dynamic-wind (lambda () set-up) (lambda () (void) test ...) (lambda () clean-up)))

;; Runs a set-up, and then tests.
;; Example: (with-output-to-string (lambda () (before (display 1) (display 2)))) => "12"
(define-syntax-rule (before set-up test ...)
  (around set-up test ... (void)))

;; Runs tests, and then a clean-up even if they fail.
;; Example: (with-output-to-string (lambda () (after (display 1) (display 2)))) => "12"
(define-syntax-rule (after test ... clean-up)
  (around (void) test ... clean-up))
