;;; Test suites, with text in place of a window

;; Runs each suite as run-tests does.
;; Example: (with-output-to-string (lambda () (test/gui (test-suite "sums" (check = 1 1))))) => "1 success(es) 0 failure(s) 0 error(s) 1 test(s) run\n"
(define (test/gui #:wait? [wait? #f] . tests)
  ;; A test case that stood alone has run already, and left no value.
  (for-each run-tests (filter-not void? tests)))

;; A procedure that runs suites as test/gui does.
;; Example: (procedure? (make-gui-runner)) => #t
(define (make-gui-runner)
  test/gui)
