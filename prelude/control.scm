;;; Control, promises and parameters

;; Runs the body with k bound to its own continuation.
;; Usage: (let/cc k body ...)
;; Example: (+ 1 (let/cc return (* 10 (return 2)))) => 3
(define-syntax-rule (let/cc k body more ...)
  (call/cc (lambda (k) body more ...)))

;; Like let/cc, where k can only leave the body.
;; Usage: (let/ec k body ...)
;; Example: (let/ec return (for ([i 10]) (when (> i 2) (return i)))) => 3
(define-syntax-rule (let/ec k body more ...)
  (call/ec (lambda (k) body more ...)))

;; Raises an error that shows the test, if it is false.
;; Usage: (assert test detail ...)
;; Example: (with-handlers ([exn? exn-message]) (assert (< 2 1))) => "assertion failed: (< 2 1)"
(define-syntax-rule (assert test detail ...)
  (unless test
    (error (format "assertion failed: ~s" 'test) detail ...)))

;; Binds the values of an expression as lambda binds arguments.
;; Usage: (receive parameters expression body ...)
;; Example: (receive (first . rest) (values 1 2 3) rest) => (2 3)
(define-syntax-rule (receive parameters expression body more ...)
  (call-with-values (lambda () expression)
                    (lambda parameters body more ...)))

;; A lambda whose procedure has a name.
;; Usage: (named-lambda (name parameter ...) body ...)
;; Example: (named-lambda (twice n) (* 2 n)) => #<procedure:twice>
(define-syntax-rule (named-lambda (name . parameters) body more ...)
  (let ([name (lambda parameters body more ...)])
    name))

;; Like let*, but gives #f as soon as a value is #f. A clause may be a bare [test].
;; Usage: (and-let* ([name value] ...) body ...)
;; Example: (and-let* ([entry (assq 'b '((b . 2)))] [(even? (cdr entry))]) (cdr entry)) => 2
(define-syntax and-let*
  (syntax-rules ()
    [(_ ()) #t]
    [(_ () body ...) (let () body ...)]
    [(_ ([name value])) value]
    [(_ ([test])) test]
    [(_ (name)) name]
    [(_ ([name value] clause ...) body ...)
     (let ([name value]) (and name (and-let* (clause ...) body ...)))]
    [(_ ([test] clause ...) body ...) (and test (and-let* (clause ...) body ...))]
    [(_ (name clause ...) body ...) (and name (and-let* (clause ...) body ...))]))

;; Like parameterize, where each value sees the parameters set before it.
;; Usage: (parameterize* ([parameter value] ...) body ...)
;; Example: (let ([n (make-parameter 1)]) (parameterize* ([n 2] [n (* (n) 10)]) (n))) => 20
(define-syntax parameterize*
  (syntax-rules ()
    [(_ () body more ...) (let () body more ...)]
    [(_ ([parameter value] binding ...) body more ...)
     (parameterize ([parameter value])
       (parameterize* (binding ...) body more ...))]))

(define (%start-parameter parameter value)
  (parameter value)
  parameter)

;; A promise to run the body when it is first forced.
;; Usage: (delay body ...)
;; Example: (force (delay (* 6 7))) => 42
(define-syntax-rule (delay body more ...)
  (%delay (lambda () body more ...)))

;; Like delay, but if the body gives a promise, forces that too, using no stack.
;; Usage: (lazy body ...)
;; Example: (force (lazy (delay 1))) => 1
(define-syntax-rule (lazy body more ...)
  (%lazy (lambda () body more ...)))

;; R7RS's name for lazy.
;; Usage: (delay-force expression)
;; Example: (force (delay-force (delay 1))) => 1
(define-syntax-rule (delay-force expression)
  (lazy expression))

(define (%run-promise promise thunk)
  (%promise-settle! promise (%together (thunk))))

;; Each guard gets the fields of its own type, and the name of the one being made.
(define (%construct-guarded type name fields)
  (let check ([guards (%struct-guards type)] [fields fields])
    (if (null? guards)
        (%struct-build type fields)
        (let*-values ([(own later) (split-at fields (cdar guards))]
                      [(checked) (call-with-values
                                  (lambda () (apply (caar guards) (append own (list name))))
                                  list)])
          (unless (= (length checked) (length own))
            (raise-arguments-error name "the guard must give one value for each field"
                                   "expected" (length own)
                                   "received" (length checked)))
          (check (cdr guards) (append checked later))))))

;; Gives its first choice, and comes back to give the next whenever a later (amb) has none.
;; Usage: (amb choice ...)
;; Example: (let ([n (amb 1 2 3)]) (if (even? n) n (amb))) => 2
(define-syntax-rule (amb choice ...)
  (%choose (list (lambda () choice) ...)))

;; The ways to go on that amb has not tried yet, the latest first.
(define %untried (box '()))

(define (%choose choices)
  ((let/cc resume
     (set-box! %untried (append (map (lambda (choice) (lambda () (resume choice))) choices) (unbox %untried)))
     (match (unbox %untried)
       ['() (error "amb tree exhausted")]
       [(cons next later) (set-box! %untried later) (next)]))))
