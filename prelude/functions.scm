;;; Combining procedures

;; Its argument.
;; Example: (identity 'x) => x
(define (identity v)
  v)

;; A procedure that ignores its arguments and gives v.
;; Example: ((const 5) 'a 'b) => 5
(define (const v)
  (define (const . ignored) v)
  const)

;; A procedure of no arguments that runs the body.
;; Usage: (thunk body ...)
;; Example: ((thunk (+ 1 2))) => 3
(define-syntax-rule (thunk body ...)
  (lambda () body ...))

;; A procedure that ignores its arguments and runs the body.
;; Usage: (thunk* body ...)
;; Example: ((thunk* 'same) 1 2) => same
(define-syntax-rule (thunk* body ...)
  (lambda ignored body ...))

;; A procedure that calls the last one, then the one before it on the results, and so on.
;; Example: ((compose add1 *) 3 4) => 13
(define (compose . procs)
  (define (compose-two outer inner)
    (define composed
      (case-lambda
        [(arg) (call-with-values (lambda () (inner arg)) outer)]
        [args (call-with-values (lambda () (apply inner args)) outer)]))
    composed)
  (%check-procedures 'compose procs)
  (reduce-right compose-two values procs))

;; Like compose, for procedures that give one result each.
;; Example: ((compose1 - sqrt) 9) => -3
(define (compose1 . procs)
  (define (compose-two outer inner)
    (define composed
      (case-lambda
        [(arg) (outer (inner arg))]
        [args (outer (apply inner args))]))
    composed)
  (%check-procedures 'compose1 procs)
  (reduce-right compose-two values procs))

;; A procedure that gives the opposite of test?.
;; Example: ((negate even?) 3) => #t
(define (negate test?)
  (%check-procedure 'negate 0 test?)
  (case-lambda
    [(arg) (not (test? arg))]
    [args (not (apply test? args))]))

;; A procedure that is true when all the tests are.
;; Example: ((conjoin integer? even?) "a") => #f
(define (conjoin . tests)
  (define (conjoined . args)
    (%every (lambda (test?) (apply test? args)) tests))
  (%check-procedures 'conjoin tests)
  conjoined)

;; A procedure that is true when any of the tests is.
;; Example: ((disjoin number? string?) "a") => #t
(define (disjoin . tests)
  (define (disjoined . args)
    (%some (lambda (test?) (apply test? args)) tests))
  (%check-procedures 'disjoin tests)
  disjoined)

;; A procedure that collects arguments, after those given here, until proc has enough.
;; Example: (map (curry + 10) '(1 2)) => (11 12)
(define (curry proc . args)
  (%curry 'curry proc args (pair? args)))

(define (%curry-begun proc . args)
  (%curry 'curry proc args #t))

;; Like curry, but later arguments go in front of earlier ones.
;; Example: ((curryr - 1) 10) => 9
(define (curryr proc . args)
  (%curry 'curryr proc args (pair? args)))

(define (%curryr-begun proc . args)
  (%curry 'curryr proc args #t))

;; The first batch of arguments leads to a call only if proc could take no more.
;; Any later batch does so as soon as proc can take what there is.
(define (%curry who proc args begun?)
  (%check-procedure who 0 proc)
  (let ([most (%most-arguments proc)]
        [name (%curried-name proc)])
    (define (join earlier later)
      (if (eq? who 'curry) (append earlier later) (append later earlier)))
    (define (full? args)
      (and most (>= (length args) most)))
    (define (enough? args)
      (or (procedure-arity-includes? proc (length args)) (full? args)))
    (define (await collected ready?)
      (procedure-rename (lambda batch (go-on (join collected batch) ready?)) name))
    (define (go-on collected ready?)
      (if (ready? collected)
          (apply proc collected)
          (await collected enough?)))
    (if begun?
        (go-on args full?)
        (await '() full?))))

;; What the expander puts in proc's place when apply, curry or curryr is given keywords.
(define (%with-keywords proc keywords keyword-values)
  (define (call more-keywords more-values args)
    (keyword-apply proc (append keywords more-keywords) (append keyword-values more-values) args))
  (cond [(not (procedure? proc)) proc]
        [(let-values ([(required allowed) (procedure-keywords proc)]) (null? required)) (%intercept proc call)]
        [else (lambda args (call '() '() args))]))

(define (%curried-name proc)
  (string->symbol (string-append "curried:" (symbol->string (or (object-name proc) 'procedure)))))

(define (%check-procedures who procs)
  (for-each (lambda (proc index) (%check-procedure who index proc))
            procs
            (range (length procs))))

;; The opposite of and.
;; Usage: (nand test ...)
;; Example: (nand #t #f) => #t
(define-syntax-rule (nand test ...)
  (not (and test ...)))

;; The opposite of or.
;; Usage: (nor test ...)
;; Example: (nor #f #f) => #t
(define-syntax-rule (nor test ...)
  (not (or test ...)))

;; The conclusion if the premise is true, and otherwise #t.
;; Usage: (implies premise conclusion)
;; Example: (implies #f 'anything) => #t
(define-syntax-rule (implies premise conclusion)
  (if premise conclusion #t))
