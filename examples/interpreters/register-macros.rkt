#lang racket
;; Macros that turn a program in continuation-passing style into a register machine.
;;
;; In such a program every serious call is a tail call, so no caller needs its
;; parameters again. They can all live in global registers, and a call becomes a
;; few assignments and a jump. What is left could be written in C, or in assembly.

(require (for-syntax racket/list racket/syntax))
(provide define-union union-case define-machine)

;; (define-union name (variant field ...) ...) defines a constructor name-variant
;; for each variant. A value is a vector with a tag: there is no closure in it.
(define-syntax (define-union stx)
  (syntax-case stx ()
    [(_ name (variant field ...) ...)
     (with-syntax ([(make ...) (for/list ([one (syntax->list #'(variant ...))])
                                 (format-id #'name "~a-~a" #'name one))])
       #'(begin
           (define-syntax name '((variant field ...) ...))
           (define (make field ...) (vector 'variant field ...))
           ...))]))

;; (union-case value name [(variant field ...) body ...] ...) takes such a value apart.
;; A variant that is forgotten or misspelt is an error before the program runs.
(define-syntax (union-case stx)
  (syntax-case stx ()
    [(_ value name [(variant field ...) body ...] ...)
     (with-syntax ([((index ...) ...) (for/list ([fields (syntax->list #'((field ...) ...))])
                                        (range 1 (+ 1 (length (syntax->list fields)))))])
       (check-variants stx (syntax-local-value #'name) (syntax->list #'((variant field ...) ...)))
       #'(let ([tagged value])
           (case (vector-ref tagged 0)
             [(variant) (let ([field (vector-ref tagged index)] ...) body ...)]
             ...)))]))

(define-for-syntax (check-variants stx variants heads)
  (for ([head heads])
    (define written (syntax->datum head))
    (unless (= (length written) (length (or (assq (car written) variants) '())))
      (raise-syntax-error #f "the union has no variant like this" stx head)))
  (for ([variant variants])
    (unless (assq (car variant) (map syntax->datum heads))
      (raise-syntax-error #f (format "there is no clause for ~a" (car variant)) stx))))

;; (define-machine (run input ...) start (define (label parameter ...) body ...) ...)
;; defines run, which evaluates start and then follows the jumps until a label makes none.
;; Labels must call each other only in tail position. run-registers lists the registers.
(define-syntax (define-machine stx)
  (syntax-case stx (define)
    [(_ (run input ...) start (define (label parameter ...) body ...) ...)
     (with-syntax ([(register ...) (remove-duplicates (syntax->list #'(parameter ... ...)) bound-identifier=?)]
                   [(code ...) (generate-temporaries #'(label ...))]
                   [run-registers (format-id #'run "~a-registers" #'run)])
       #'(begin
           (define run-registers '(register ...))
           (define (run input ...)
             (define program-counter #f)
             (define register #f)
             ...
             (define-jump label program-counter code (parameter ...))
             ...
             (define (code) body ...)
             ...
             (let trampoline ([result start])
               (define next program-counter)
               (set! program-counter #f)
               (if next (trampoline (next)) result)))))]))

;; A local variable may hide a register where the jump is written. Hygiene sees
;; to it that the jump still assigns the register.
(define-syntax (define-jump stx)
  (syntax-case stx ()
    [(_ label program-counter code (register ...))
     (with-syntax ([(argument ...) (generate-temporaries #'(register ...))])
       #'(define-syntax-rule (label argument ...)
           (set!-values (program-counter register ...) (values code argument ...))))]))
