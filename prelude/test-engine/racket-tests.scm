;;; Tests

(provide %add-test! %run-tests %note-violation! %judge-check-expect %judge-check-within %judge-check-member-of %judge-check-range)

;; The tests that wait to be run, and the reports of signatures that did not hold, the newest first.
(define %waiting (box '()))
(define %violations (box '()))

(define (%push! pile item) (set-box! pile (cons item (unbox pile))))
(define (%take-all! pile) (begin0 (reverse (unbox pile)) (set-box! pile '())))

(define (%add-test! name site judge . parts)
  (%push! %waiting (lambda ()
                     (%note-check! site #f)
                     (and (%passes? name site judge parts) (%note-check! site #t) #t))))

;; A signature is reported once, however often it is violated.
(define (%note-violation! site headline details)
  (unless (assoc site (unbox %violations))
    (%push! %violations (cons site (%test-report site headline details)))))

;; A judge gives #f if its test passes, or else the lines for the report.
(define (%passes? name site judge parts)
  (define outside (%call-site))
  (define where #f)
  (define (note-where raised) ; it runs where the error is, and passes it on
    (set! where (%call-site))
    raised)
  (define report
    (%try (lambda ()
            (let ([complaint (with-exception-handler note-where (lambda () (apply judge parts)))])
              (and complaint (%test-report site (format "~a failed" name) complaint))))
          (lambda (raised pass-on)
            (%test-report site (format "~a met an error" name)
                          `(("error" ,(%error-text raised))
                            ,@(if (equal? where outside) '() `(("at" ,where))) ; the comparison itself may fail
                            ,@(%cause-lines pass-on))))))
  (%count-test! (not report))
  (when report
    (displayln report (current-error-port)))
  (not report))

;; Runs the tests that are waiting, and prints how they went. A teaching language does so by itself.
;; Example: (with-output-to-string (lambda () (check-expect 1 1) (test))) => "The test passed!\n"
(define (test) (%run-tests))

(define (%run-tests)
  (define results (map (lambda (run) (run)) (%take-all! %waiting)))
  (define violations (%take-all! %violations))
  (for ([violation (in-list violations)])
    (%count-test! #f)
    (displayln (cdr violation) (current-error-port)))
  (display (%summary (length results) (count not results) (length violations))))

(define (%summary tests failures violations)
  (define (some n noun) (format "~a ~a~a" n noun (if (= n 1) "" "s")))
  (string-append
   (cond [(= tests 0) ""]
         [(= failures violations 0) ""]
         [else (format "Ran ~a.\n" (some tests "test"))])
   (cond [(= tests 0) (if (= violations 0) "" "This program must be tested!\n")]
         [(= failures tests) "0 tests passed.\n"]
         [(> failures 0) (format "~a of the ~a tests failed.\n" failures tests)]
         [(> violations 0) (if (= tests 1) "The check passed!\n" "All tests passed!\n")]
         [(= tests 1) "The test passed!\n"]
         [(= tests 2) "Both tests passed!\n"]
         [else (format "All ~a tests passed!\n" tests)])
   (if (= violations 0) "" (format "~a.\n" (some violations "signature violation")))))

(define (%judge-check-expect get-actual get-expected)
  (let* ([expected (get-expected)] [actual (get-actual)])
    (or (%comparable actual expected) (%judge-equal actual expected))))

(define (%comparable actual expected)
  (define part (%incomparable (cons actual expected)))
  (and part
       (list (%shown "actual" actual)
             (%shown "expected" expected)
             (list "problem" (if (number? part)
                                 (format "~v is inexact, so it can only be close: use check-within" part)
                                 "functions can't be compared: test what they give")))))

(define (%judge-check-random get-actual get-expected)
  (define seed (random 1000000))
  (define ((seeded get))
    (parameterize ([current-pseudo-random-generator (make-pseudo-random-generator)])
      (random-seed seed)
      (get)))
  (%judge-check-expect (seeded get-actual) (seeded get-expected)))

(define (%judge-check-within get-actual get-expected get-tolerance)
  (let* ([expected (get-expected)] [tolerance (get-tolerance)])
    (%check 'check-within 2 real? "real?" "a number" tolerance)
    (%judge-within (get-actual) expected tolerance)))

(define (%judge-check-member-of get-actual . get-choices)
  (let* ([choices (map (lambda (get) (get)) get-choices)] [actual (get-actual)])
    (or (%comparable actual (car choices))
        (%expect (member actual choices) actual "one of ~a" (string-join (map ~v choices) ", ")))))

(define (%judge-check-range get-actual get-low get-high)
  (let* ([low (get-low)] [high (get-high)] [actual (get-actual)])
    (%expect (and (real? actual) (<= low actual high)) actual "a number from ~v to ~v" low high)))

(define (%judge-check-satisfied get-actual get-predicate)
  (let* ([predicate (get-predicate)] [actual (get-actual)] [verdict (predicate actual)])
    (if (boolean? verdict)
        (%judge-predicate (procedure-rename (lambda (v) verdict) (or (object-name predicate) 'it)) actual)
        (list (%shown "actual" actual) (list "problem" (format "the function gave ~v, which is not true or false" verdict))))))

(define (%judge-check-error get-result [get-message #f])
  (define expected (and get-message (get-message)))
  (define wanted (list "expected" (if get-message (format "the error ~v" expected) "an error")))
  (%try (lambda () (list (%shown "actual" (get-result)) wanted))
        (lambda (raised pass-on)
          (and get-message
               (not (equal? (%error-text raised) expected))
               (list (list "actual" (format "the error ~v" (%error-text raised))) wanted)))))
