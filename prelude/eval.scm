;;; Evaluation

;; Evaluates data as if it were a top-level form of the program.
;; Example: (eval (list '+ 1 2)) => 3
(define (eval expression [namespace (current-namespace)])
  (%check 'eval 1 namespace? "namespace?" "a namespace" namespace)
  (%eval expression namespace))

;; Evaluates the forms of a file in order, and gives the last one's value.
;; Example: (with-handlers ([exn:fail:filesystem? (lambda (e) 'missing)]) (load "nowhere.scm")) => missing
(define (load path)
  (%check 'load 0 path-string? "path-string?" "a path" path)
  (let next ([forms (%file-forms path (current-namespace))] [result (void)])
    (if (null? forms)
        result
        (next (cdr forms) (%together ((car forms)))))))

;; Defines name as a handle on the namespace of the module around it.
;; Usage: (define-namespace-anchor name)
;; Example: (begin (define-namespace-anchor here) (eval 1 (namespace-anchor->namespace here))) => 1
(define-syntax-rule (define-namespace-anchor name)
  (define name (%program-namespace)))

;; The namespace of the module that an anchor was defined in.
;; Example: (begin (define-namespace-anchor here) (namespace? (namespace-anchor->namespace here))) => #t
(define (namespace-anchor->namespace anchor)
  (%check 'namespace-anchor->namespace 0 namespace? "namespace-anchor?" "a namespace anchor" anchor)
  anchor)

;; The namespace of the program, under its R5RS name.
;; Example: (eval '(+ 1 2) (interaction-environment)) => 3
(define (interaction-environment)
  (current-namespace))

;; A namespace with the library and none of the program's definitions.
;; Example: (eval '(* 7 3) (scheme-report-environment 5)) => 21
(define (scheme-report-environment [version 5])
  (make-base-namespace))

;; A namespace with at least the forms of R5RS.
;; Example: (eval '(if #t 1 2) (null-environment 5)) => 1
(define (null-environment [version 5])
  (make-base-namespace))

;; A namespace with at least the names of the R7RS libraries given.
;; Example: (eval '(expt 2 3) (environment '(scheme base))) => 8
(define (environment . libraries)
  (make-base-namespace))

;; The namespace of the program, under the name that textbooks use.
;; Example: (eval '(+ 1 2) user-initial-environment) => 3
(define user-initial-environment (%program-namespace))

;; The same as user-initial-environment.
;; Example: (eval '(+ 1 2) system-global-environment) => 3
(define system-global-environment user-initial-environment)
