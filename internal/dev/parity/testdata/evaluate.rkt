#lang racket
;; The start of a module that evaluates expressions one at a time, so that one
;; which fails does not stop the rest.
(require racket/exn racket/fixnum racket/flonum racket/generator racket/hash racket/random
         racket/struct racket/symbol racket/trace compatibility/mlist rackunit rackunit/text-ui
         racket/syntax racket/stxparam compatibility/defmacro)

(define-namespace-anchor anchor)
(define namespace (namespace-anchor->namespace anchor))

(define (describe-failure raised)
  (cond [(exn:fail:contract:variable? raised) (format "unbound: ~a" (exn-message raised))]
        [(exn? raised) (format "error: ~a" (exn-message raised))]
        [else (format "raised: ~s" raised)]))

(define (evaluate-text text)
  (with-handlers ([(lambda (raised) #t) (lambda (raised) (display (describe-failure raised)))])
    (define expression (read (open-input-string text)))
    (for ([result (call-with-values (lambda () (eval expression namespace)) list)])
      (printf "~s ~v " result result))))
