;;; Generators

;; A procedure that runs the body up to the next yield each time that it is called.
;; Usage: (generator parameters body ...)
;; Example: (let ([next (generator () (yield 1) (yield 2))]) (next) (next)) => 2
(define-syntax-rule (generator parameters body more ...)
  (%make-generator (lambda parameters body more ...)))

;; A generator that starts its body again whenever it ends.
;; Usage: (infinite-generator body ...)
;; Example: (let ([next (infinite-generator (yield 'a))]) (next) (next)) => a
(define-syntax-rule (infinite-generator body more ...)
  (generator () (let again () body more ... (again))))

;; The sequence of what the body yields.
;; Usage: (in-generator body ...)
;; Example: (for/list ([x (in-generator (yield 1) (yield 2))]) x) => (1 2)
(define-syntax in-generator
  (syntax-rules ()
    [(_ #:arity count body more ...) (in-generator body more ...)]
    [(_ body more ...) (%in-generator (lambda () body more ...))]))

(define (%in-generator run)
  (%sequence-of
   (let ([next (%make-generator run)])
     (sequence->stream (in-producer next (lambda item (eq? (generator-state next) 'done)))))))

;; Inside a generator's body, the procedure that suspends it.
(define %current-yield (make-parameter #f))

;; Makes the running generator's call give the values, and waits for its next call.
;; Example: ((generator (n) (yield (* n 2))) 21) => 42
(define (yield . results)
  (unless (%current-yield)
    (error 'yield "must be called in the context of a generator"))
  ((%current-yield) results))

(define %generator-type
  (%make-struct-type 'generator #f '(resume get-state) 'opaque 0 #f #f 0))

(define (%make-generator run)
  (define state 'fresh)
  (define final-results '())
  ;; Each side holds the other's continuation. The caller's takes a thunk, so
  ;; that what the body raises goes to the handlers of the current call.
  (define caller #f)
  (define body #f)
  (define (leave new-state thunk)
    (set! state new-state)
    (%resume caller thunk))
  (define (suspend results)
    (let/cc k
      (set! body k)
      (leave 'suspended (lambda () (apply values results)))))
  (define (start . arguments)
    (%try (lambda ()
            (receive results (parameterize ([%current-yield suspend]) (apply run arguments))
              (set! final-results results)))
          (lambda (raised pass-on) (leave 'done pass-on)))
    (leave 'done (lambda () (apply values final-results))))
  (define (resume . arguments)
    (case state
      [(done) (apply values final-results)]
      [(running) (error 'generator "cannot call a running generator")]
      [else ((let/cc k
               (set! caller k)
               (set! state 'running)
               (if body (apply %resume body arguments) (apply start arguments))))]))
  (%struct-build %generator-type (list resume (lambda () state))))

;; Whether v is a generator.
;; Example: (generator? (generator () 1)) => #t
(define generator? (%struct-predicate %generator-type 'generator?))

;; One of fresh, suspended, running and done.
;; Example: (generator-state (generator () 1)) => fresh
(define (generator-state g)
  (((%struct-accessor %generator-type 'generator-state 1) g)))

;; A generator of a sequence's items.
;; Example: ((sequence->generator '(a b))) => a
(define (sequence->generator s)
  (generator () (for ([item s]) (yield item))))

;; A generator of a sequence's items, over and over.
;; Example: (let ([next (sequence->repeated-generator '(a))]) (next) (next)) => a
(define (sequence->repeated-generator s)
  (sequence->generator (in-cycle s)))
