;;; Unit tests

;; Whether a test is running. If so, a failed check ends it and the test reports.
(define %in-test? (make-parameter #f))

;; The names of the running test cases and suites, the innermost first.
(define %test-names (make-parameter '()))

;; The outermost running check, as its place and its name, or #f.
(define %running-check (make-parameter #f))

;; Further lines for a failure's report, each a list of a label and a text.
(define %check-details (make-parameter '()))

;; Inside run-tests, a vector of the numbers of successes, failures and errors.
(define %suite-counts (make-parameter #f))

(define (%shown label v)
  (list label (format "~v" v)))

(define (%test-report site headline details)
  (define names (reverse (%test-names)))
  (define lines (if (null? names) details (append details (list (list "test" (string-join names " > "))))))
  (define width (apply max 0 (map (lambda (line) (string-length (car line))) lines)))
  (apply string-append site ": error: " headline
         (for/list ([line (in-list lines)])
           (format "\n  ~a: ~a~a" (car line) (make-string (- width (string-length (car line))) #\space) (cadr line)))))

(define (%fail-check details)
  (define check (or (%running-check) (list (%call-site) 'check)))
  (raise (exn:test:check (%test-report (car check) (format "~a failed" (cadr check)) (append details (%check-details)))
                         (current-continuation-marks))))

(define (%raised-text raised)
  (if (exn? raised)
      (string-replace (exn-message raised) "\n" "\n  ")
      (format "~v" raised)))

(define (%count-outcome! index)
  (%count-test! (= index 0))
  (let ([counts (%suite-counts)])
    (when counts
      (vector-set! counts index (+ (vector-ref counts index) 1)))))

(define (%report-raised site name raised pass-on)
  (define cause (%cause-lines pass-on))
  (%count-outcome! (if (exn:test:check? raised) 1 2))
  (displayln (if (exn:test:check? raised)
                 (exn-message raised)
                 (%test-report site (format "~a raised an exception" name) (cons (list "raised" (%raised-text raised)) cause)))
             (current-error-port)))

;; Runs one test, counts it, and reports if it does not pass.
(define (%run-test site name thunk)
  (%try (lambda ()
          (begin0 (parameterize ([%in-test? #t]) (thunk))
                  (%count-outcome! 0)))
        (lambda (raised pass-on) (%report-raised site name raised pass-on))))

;; A judge takes count arguments. It gives #f if they pass, or else the lines for the report.
(define (%run-check name site judge count get-arguments)
  (define (run)
    (%note-check! site #f)
    (define-values (arguments extra) (split-at (get-arguments) count))
    (parameterize ([%running-check (or (%running-check) (list site name))]
                   [%check-details (if (and (pair? extra) (car extra))
                                       (cons (list "message" (car extra)) (%check-details))
                                       (%check-details))])
      (let ([complaint (apply judge arguments)])
        (when complaint
          (%fail-check complaint))))
    (%note-check! site #t))
  (if (%in-test?) (run) (%run-test site name run)))

(define (%callable-check name judge count)
  (lambda arguments
    (define site (%call-site))
    (unless (<= count (length arguments) (+ count 1))
      (apply raise-arity-error name count arguments))
    (%run-check name site judge count (lambda () arguments))))

(define (%complain-unless passed? actual expected)
  (and (not passed?) (list (%shown "actual" actual) (list "expected" (expected)))))

;; Describes the expected value only if the check fails.
(define-syntax-rule (%expect passed? actual template part ...)
  (%complain-unless passed? actual (lambda () (format template part ...))))

;; Adds to a complaint, if there is one, where the values first differ.
(define (%with-difference complaint actual expected tolerance)
  (define place (and complaint (%first-difference actual expected tolerance)))
  (if place (append complaint (list (list "differ" place))) complaint))

(define (%judge-equal actual expected)
  (%with-difference (%expect (equal? actual expected) actual "~v" expected) actual expected 0))

(define (%judge-eqv actual expected) (%expect (eqv? actual expected) actual "~v" expected))
(define (%judge-eq actual expected) (%expect (eq? actual expected) actual "~v" expected))
(define (%judge-not-equal actual other) (%expect (not (equal? actual other)) actual "anything but ~v" other))
(define (%judge-not-eqv actual other) (%expect (not (eqv? actual other)) actual "anything but ~v" other))
(define (%judge-not-eq actual other) (%expect (not (eq? actual other)) actual "anything but ~v" other))
(define (%judge-true actual) (%judge-eq actual #t))
(define (%judge-false actual) (%judge-eq actual #f))
(define (%judge-not-false actual) (%judge-not-eq actual #f))

(define (%judge-predicate predicate actual)
  (%expect (predicate actual) actual "a value that satisfies ~a" (or (object-name predicate) predicate)))

(define (%judge-by compare actual expected)
  (%expect (compare actual expected) actual "~v, compared by ~a" expected (or (object-name compare) compare)))

(define (%judge-regexp pattern actual)
  (%expect (regexp-match? pattern actual) actual "a match for ~v" pattern))

(define (%judge-near actual expected tolerance)
  (%expect (<= (magnitude (- actual expected)) tolerance) actual "~v, within ~v" expected tolerance))

(define (%judge-within actual expected tolerance)
  (define (near? a b)
    (cond [(equal? a b) #t]
          [(and (number? a) (number? b)) (<= (magnitude (- a b)) tolerance)]
          [(and (pair? a) (pair? b)) (and (near? (car a) (car b)) (near? (cdr a) (cdr b)))]
          [(and (vector? a) (vector? b)) (near? (vector->list a) (vector->list b))]
          [(and (box? a) (box? b)) (near? (unbox a) (unbox b))]
          [(and (struct? a) (struct? b)) (near? (struct->vector a) (struct->vector b))]
          [(and (hash? a) (hash? b))
           (and (= (hash-count a) (hash-count b))
                (for/and ([(key value) (in-hash a)])
                  (and (hash-has-key? b key) (near? value (hash-ref b key)))))]
          [else #f]))
  (%with-difference (%expect (near? actual expected) actual "~v, within ~v" expected tolerance) actual expected tolerance))

;; Gives on-return the thunk's result, or on-raise what it raised, unless that is a failed check.
(define (%outcome-of who thunk on-return on-raise)
  (unless (and (procedure? thunk) (procedure-arity-includes? thunk 0))
    (raise-argument-error who "(-> any)" thunk))
  (%try (lambda () (call-with-values thunk on-return))
        (lambda (raised pass-on) (if (exn:test:check? raised) (pass-on) (on-raise raised)))))

(define (%judge-raises wanted thunk)
  (define (fits? raised)
    (if (regexp? wanted)
        (and (exn:fail? raised) (regexp-match? wanted (exn-message raised)))
        (wanted raised)))
  (define (complaint actual)
    (list (list "actual" actual)
          (list "expected" (if (regexp? wanted)
                               (format "an error that matches ~v" wanted)
                               (format "an exception that satisfies ~a" (or (object-name wanted) wanted))))))
  (unless (or (regexp? wanted) (procedure? wanted))
    (raise-argument-error 'check-exn "(or/c (-> any/c any/c) regexp?)" wanted))
  (%outcome-of 'check-exn thunk
               (lambda results (complaint "no exception"))
               (lambda (raised) (and (not (fits? raised)) (complaint (%raised-text raised))))))

(define (%judge-raises-nothing thunk)
  (%outcome-of 'check-not-exn thunk
               (lambda results #f)
               (lambda (raised) (list (list "actual" (%raised-text raised)) (list "expected" "no exception")))))

;; Checks that a value fits a pattern of match, and that the test is then true.
;; Usage: (check-match actual pattern [test])
;; Example: (check-match '(1 2) (list a b) (< a b)) => #<void>
(define-syntax check-match
  (syntax-rules ()
    [(_ actual pattern) (check-match actual pattern #t)]
    [(_ actual pattern test)
     (%run-check 'check-match (%call-site)
                 (lambda (v) (%expect (match v [pattern test] [_ #f]) v "a match for ~s" 'pattern))
                 1 (lambda () (list actual)))]))

;; A check that always fails.
;; Example: (when (> 1 2) (fail "1 is not above 2")) => #<void>
(define (fail [message #f])
  (%run-check 'fail (%call-site) list 0 (lambda () (list message))))

;; Inside define-check, makes the check fail.
;; Example: (with-handlers ([exn:test:check? (lambda (e) 'failed)]) (fail-check)) => failed
(define (fail-check [message #f])
  (%fail-check (if message (list (list "message" message)) '())))

;; Adds labelled values to the report of any check that fails in the body.
;; Usage: (with-check-info ([label value] ...) body ...)
;; Example: (with-check-info (['row 2]) (check-true #t)) => #<void>
(define-syntax-rule (with-check-info ([label value] ...) body more ...)
  (parameterize ([%check-details (append (%check-details) (list (%shown (format "~a" label) value) ...))])
    body more ...))

;; Defines a check that fails if its body calls fail-check, or a check in it fails.
;; Usage: (define-check (name parameter ...) body ...)
;; Example: (let () (define-check (check-small n) (check < n 10)) (check-small 3)) => #<void>
(define-syntax-rule (define-check (name parameter ...) body more ...)
  (define name
    (%callable-check 'name
                      (lambda (parameter ...)
                        (with-check-info (['parameter parameter] ...) body more ...)
                        #f)
                      (length '(parameter ...)))))

;; Defines a check that fails if its body gives #f.
;; Usage: (define-simple-check (name parameter ...) body ...)
;; Example: (let () (define-simple-check (check-odd n) (odd? n)) (check-odd 3)) => #<void>
(define-syntax-rule (define-simple-check (name parameter ...) body more ...)
  (define-check (name parameter ...)
    (unless (let () body more ...)
      (fail-check))))

;; Defines a check of an actual and an expected value, by a predicate or by a body.
;; Usage: (define-binary-check (name [predicate] actual expected) body ...)
;; Example: (let () (define-binary-check (check-below < actual expected)) (check-below 1 2)) => #<void>
(define-syntax define-binary-check
  (syntax-rules ()
    [(_ (name predicate actual expected))
     (define-binary-check (name actual expected) (predicate actual expected))]
    [(_ (name actual expected) body more ...)
     (define name
       (%callable-check 'name
                         (lambda (actual expected) (%expect (let () body more ...) actual "~v" expected))
                         2))]))

;; One test with a name. It ends at its first failed check.
;; Usage: (test-case name body ...)
;; Example: (test-case "sums" (check-equal? (+ 1 1) 2) (check-equal? (+ 0 0) 0)) => #<void>
(define-syntax-rule (test-case name body ...)
  (parameterize ([%test-names (%with-test-name 'test-case name)])
    (%run-test (%call-site) 'test-case (lambda () (void) body ...))))

(define (%with-test-name who name)
  (unless (string? name)
    (raise-argument-error who "string?" name))
  (cons name (%test-names)))

;; One test with no name.
;; Usage: (test-begin body ...)
;; Example: (test-begin (check-true (odd? 1))) => #<void>
(define-syntax-rule (test-begin body ...)
  (%run-test (%call-site) 'test-begin (lambda () (void) body ...)))

;; A test case with one check.
;; Usage: (test-check name compare actual expected)
;; Example: (test-check "order" < 1 2) => #<void>
(define-syntax-rule (test-check name compare actual expected)
  (test-case name (check compare actual expected)))

(define %suite-type
  (%make-struct-type 'rackunit-test-suite #f '(name run) 'opaque 0 #f #f #f))

;; Whether v is a test suite.
;; Example: (test-suite? (test-suite "empty")) => #t
(define test-suite? (%struct-predicate %suite-type 'test-suite?))

(define %suite-runner (%struct-accessor %suite-type 'run-tests 1))

(define (%make-suite name site run-tests before after)
  (define (run)
    (parameterize ([%test-names (%with-test-name 'test-suite name)] [%in-test? #f])
      (before)
      (%try run-tests (lambda (raised pass-on) (%report-raised site 'test-suite raised pass-on)))
      (after)))
  (%struct-build %suite-type (list name run)))

(define (%run-if-suite v)
  (when (test-suite? v)
    ((%suite-runner v))))

;; Defines a suite that has its variable's name.
;; Usage: (define-test-suite name test ...)
;; Example: (let () (define-test-suite sums (check = (+ 1 1) 2)) (test-suite? sums)) => #t
(define-syntax-rule (define-test-suite name test ...)
  (define name (test-suite (symbol->string 'name) test ...)))

;; Like define-test-suite, and provides the suite.
;; Usage: (define/provide-test-suite name test ...)
;; Example: (begin (module sums racket (require rackunit) (define/provide-test-suite all)) (require 'sums) (test-suite? all)) => #t
(define-syntax-rule (define/provide-test-suite name test ...)
  (begin (define-test-suite name test ...)
         (provide name)))

;; Runs a suite, prints a summary unless verbosity is 'quiet, and gives how many tests did not pass.
;; Example: (run-tests (test-suite "sums" (check-equal? (+ 1 1) 2)) 'quiet) => 0
(define (run-tests suite [verbosity 'normal])
  (define counts (vector 0 0 0))
  (unless (test-suite? suite)
    (raise-argument-error 'run-tests "(or/c test-case? test-suite?)" suite))
  (parameterize ([%suite-counts counts])
    (%run-if-suite suite))
  (match-let ([(vector successes failures errors) counts])
    (unless (eq? verbosity 'quiet)
      (fprintf (if (= 0 failures errors) (current-output-port) (current-error-port))
               "~a success(es) ~a failure(s) ~a error(s) ~a test(s) run\n"
               successes failures errors (+ successes failures errors)))
    (+ failures errors)))
