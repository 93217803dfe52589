;;; The annotations of Systematic Program Design

;; Names the assignment. Nothing in it is evaluated.
;; Usage: (@assignment name)
;; Example: (@assignment name) => #<void>
(define-syntax-rule (@assignment . parts) (void))

;; Names the students. Nothing in it is evaluated.
;; Usage: (@cwl login ...)
;; Example: (@cwl login) => #<void>
(define-syntax-rule (@cwl . parts) (void))

;; Starts a problem. Nothing in it is evaluated.
;; Usage: (@problem number)
;; Example: (@problem 1) => #<void>
(define-syntax-rule (@problem . parts) (void))

;; Starts the design of a function. Nothing in it is evaluated.
;; Usage: (@htdf function ...)
;; Example: (@htdf function) => #<void>
(define-syntax-rule (@htdf . parts) (void))

;; Starts a data definition. Nothing in it is evaluated.
;; Usage: (@htdd type ...)
;; Example: (@htdd type) => #<void>
(define-syntax-rule (@htdd . parts) (void))

;; Starts the design of a world. Nothing in it is evaluated.
;; Usage: (@htdw type)
;; Example: (@htdw type) => #<void>
(define-syntax-rule (@htdw . parts) (void))

;; Gives a function's signature. Nothing in it is evaluated.
;; Usage: (@signature input ... -> output)
;; Example: (@signature Number -> Number) => #<void>
(define-syntax-rule (@signature . parts) (void))

;; Keeps a function's template. Nothing in it is evaluated.
;; Usage: (@template definition)
;; Example: (@template (define (f n) (... n))) => #<void>
(define-syntax-rule (@template . parts) (void))

;; Says where a template comes from. Nothing in it is evaluated.
;; Usage: (@template-origin origin ...)
;; Example: (@template-origin origin) => #<void>
(define-syntax-rule (@template-origin . parts) (void))

;; Lists the rules behind a data definition's template. Nothing in it is evaluated.
;; Usage: (@dd-template-rules rule ...)
;; Example: (@dd-template-rules rule) => #<void>
(define-syntax-rule (@dd-template-rules . parts) (void))
