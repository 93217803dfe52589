;;; Tests

(provide (rename-out [%exn:plai? exn:plai?]))

(struct %exn:plai exn:fail () #:transparent #:reflection-name 'exn:plai)
(struct %exn:test exn () #:transparent #:reflection-name 'exn:test)

;; Like error, but test/exn accepts what it raises. In #lang plai its name is error.
;; Example: (with-handlers ([exn:plai? exn-message]) (plai-error 'interp "free: ~a" 'x)) => "interp: free: x"
(define (plai-error . parts)
  (raise (%exn:plai (with-handlers ([exn:fail? exn-message]) (apply error parts)) (current-continuation-marks))))

;; The parameter that leaves the expression and the line out of each test's report.
;; Example: (abridged-test-output) => #f
(define abridged-test-output (make-parameter #f))

;; The parameter that says how far an inexact number may be from the one that a test expects.
;; Example: (test-inexact-epsilon) => 0.01
(define test-inexact-epsilon (make-parameter 0.01))

;; A parameter that changes nothing. In Racket it lets tests look inside opaque structs.
;; Example: (parameter? test-inspector) => #t
(define test-inspector (make-parameter #f))

(define %only-errors? (box #f))
(define %halt? (box #f))
(define %catch? (box #t))
(define %ignore-strings? (box #f))

(define (%switch! who switch on?)
  (%check who 0 boolean? "boolean?" "#t or #f" on?)
  (set-box! switch on?))

;; Keeps later tests that pass from printing.
;; Example: (with-output-to-string (lambda () (print-only-errors) (test 1 1))) => ""
(define (print-only-errors [on? #t]) (%switch! 'print-only-errors %only-errors? on?))

;; Makes the next test that fails end the program.
;; Example: (void? (halt-on-errors #f)) => #t
(define (halt-on-errors [on? #t]) (%switch! 'halt-on-errors %halt? on?))

;; With #f, lets an error in a test end the program.
;; Example: (void? (plai-catch-test-exn #t)) => #t
(define (plai-catch-test-exn [on? #t]) (%switch! 'plai-catch-test-exn %catch? on?))

;; Makes test/exn and test/regexp accept any message.
;; Example: (void? (plai-ignore-exn-strings #f)) => #t
(define (plai-ignore-exn-strings [on? #t]) (%switch! 'plai-ignore-exn-strings %ignore-strings? on?))

;; A list for each test that has run, the newest first.
;; Example: (list? plai-all-test-results) => #t
(define plai-all-test-results '())

;; Like equal?, but two numbers of which one is inexact need only be within test-inexact-epsilon.
;; Example: (equal~? 1 1.001) => #t
(define (equal~? a b)
  (or (equal? a b)
      (and (real? a) (real? b) (or (inexact? a) (inexact? b))
           (< (abs (- a b)) (test-inexact-epsilon)))))

;; Prints whether an expression has the expected value.
;; Usage: (test expression expected)
;; Example: (parameterize ([abridged-test-output #t]) (with-output-to-string (lambda () (test (+ 1 2) 3)))) => "(good 3 3)\n"
(define-syntax-rule (test expression expected)
  (%test (%call-site) 'expression (lambda () expression) (%judge-value (lambda () expected))))

;; Prints whether an expression's value passes a test.
;; Usage: (test/pred expression test?)
;; Example: (parameterize ([abridged-test-output #t] [print-as-expression #t]) (with-output-to-string (lambda () (test/pred 1 odd?)))) => "(good 1 'odd?)\n"
(define-syntax-rule (test/pred expression test?)
  (%test (%call-site) 'expression (lambda () expression) (%judge-by (lambda () test?) 'test?)))

;; Prints whether an expression calls error, with a message that has a text in it.
;; Usage: (test/exn expression text)
;; Example: (parameterize ([abridged-test-output #t]) (with-output-to-string (lambda () (test/exn (plai-error "no") "n")))) => "(good \"no\" \"n\")\n"
(define-syntax-rule (test/exn expression text)
  (%test (%call-site) 'expression (lambda () expression) (%judge-message string-contains? (lambda () text))))

;; Like test/exn, with a regular expression for the message.
;; Usage: (test/regexp expression pattern)
;; Example: (parameterize ([abridged-test-output #t]) (with-output-to-string (lambda () (test/regexp (plai-error "no") ".o")))) => "(good \"no\" \".o\")\n"
(define-syntax-rule (test/regexp expression pattern)
  (%test (%call-site) 'expression (lambda () expression) (%judge-message %matches? (lambda () pattern))))

(define (%matches? message pattern) (regexp-match? pattern message))

;; A judge takes a value, or what error raised. It gives a verdict, and what it expected.
(define ((%judge-value get-expected) result)
  (let ([expected (get-expected)])
    (values (if (%exn:plai? result) 'exception (equal~? result expected)) expected)))

(define ((%judge-by get-test written) result)
  (values (if (%exn:plai? result) 'exception ((get-test) result)) written))

(define ((%judge-message fits? get-expected) result)
  (let ([expected (get-expected)])
    (values (and (%exn:plai? result) (or (unbox %ignore-strings?) (fits? (exn-message result) expected))) expected)))

(define (%test site written get-result judge)
  (%note-check! site #f)
  (%run site written (format "at line ~a" (cadr (or (regexp-match #rx":([0-9]+):[0-9]+$" site) '(#f #f)))) get-result judge))

;; Runs a test of a new kind. The judge takes the result, and gives whether it passes and what was expected.
;; Example: (with-output-to-string (lambda () (generic-test (lambda () 1) (lambda (v) (values #t 1)) 'one "here"))) => "good one here\n  expected: 1\n  given: 1\n\n"
(define (generic-test get-result judge written place)
  (%run #f written place get-result judge))

(define (%run site written place get-result judge)
  (define (catching thunk on-error)
    (if (unbox %catch?) (with-handlers ([exn? on-error]) (thunk)) (thunk)))
  (define (unjudged verdict raised)
    (list verdict (exn-message raised) '<no-expected-value>))
  (define (judged result)
    (catching (lambda ()
                (define-values (verdict expected) (judge result))
                (list (case verdict [(exception) verdict] [(#f) 'bad] [else 'good])
                      (if (exn? result) (exn-message result) result)
                      expected))
              (lambda (raised) (unjudged 'pred-exception raised))))
  (define result (catching get-result values))
  (apply %record site written place
         (if (and (exn? result) (not (%exn:plai? result))) (unjudged 'exception result) (judged result))))

(define (%record site written place verdict given expected)
  (define good? (eq? verdict 'good))
  (define entry (if (abridged-test-output) (list verdict given expected) (list verdict written given expected place)))
  (set! plai-all-test-results (cons entry plai-all-test-results))
  (%count-test! good?)
  (when (and site good?)
    (%note-check! site #t))
  (unless (and good? (unbox %only-errors?))
    (display (cond [(abridged-test-output) (format "(~a ~v ~v)\n" verdict given expected)]
                   [(eq? verdict 'exception) (format "~a ~s ~a\n  expected: ~s\n~a\n\n" verdict written place expected given)]
                   [else (format "~a ~s ~a\n  expected: ~v\n  given: ~v\n\n" verdict written place expected given)])
             (if good? (current-output-port) (current-error-port))))
  (when (and (not good?) (unbox %halt?))
    (raise (%exn:test (format "test failed: ~s" entry) (current-continuation-marks)))))
