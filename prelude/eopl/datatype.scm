;;; Datatypes

(require shido/variants)

;; Defines a type, its test, and a constructor for each variant, whose fields must pass their tests.
;; Usage: (define-datatype type type? (variant (field test) ...) ...)
;; Example: (let () (define-datatype shape shape? (disc (radius number?))) (shape? (disc 2))) => #t
(define-syntax (define-datatype stx)
  (syntax-case stx ()
    [(_ type type? . variants)
     (begin
       (%needs-names stx "the type's test" (list #'type?))
       (%check-type stx #'type #'variants)
       (with-syntax* ([((name (field test) ...) ...) #'variants]
                      [(parent define-parent) (%parent-struct #'type #'type?)]
                      [(hidden ...) (map %hidden (syntax->list #'(name ...)))] ; so leaf? and leaf-n are free for the program
                      [(make-name ...) (map %maker-name (syntax->list #'(name ...)))])
         #'(begin
             define-parent
             (struct hidden parent (field ...) #:%variant #:constructor-name name
               #:guard (%fields-guard '(field ...) '(test ...) (lambda () (list test ...))))
             ...
             (define make-name name) ...
             (define-syntax type (%datatype 'define-datatype #'type? (list 'name #'name #'hidden 'field ...) ...)))))]))

(define (%maker-name name)
  (format-id name "make-~a" name #:source name))

(define (%fields-guard names written get-tests)
  (%checking-guard get-tests
                   (lambda (test v) (test v))
                   (lambda (variant index test v)
                     (define field (list-ref names index))
                     (%error-plainly (format "~a: bad value for ~a field: ~e" variant field v)
                                     (format "the field ~a of ~a must pass ~s, but it is ~~v" field variant (list-ref written index))
                                     v))))

;; Runs the clause for a value's variant, with names for its fields.
;; Usage: (cases type expression (variant (field ...) body ...) ... [(else body ...)])
;; Example: (let () (define-datatype shape shape? (disc (radius number?))) (cases shape (disc 2) (disc (r) (* r r)))) => 4
(define-syntax (cases stx)
  (%by-variant stx 'define-datatype #'%refuse))

(define (%refuse type v)
  (%error-plainly (format "cases: not a ~a: ~s" type v) (format "this cases needs a value of the type ~a, but it got ~~v" type) v))

;; Provides a type, its test and its constructors.
;; Usage: (provide-datatype type)
;; Example: (eval '(begin (module shapes racket (require eopl/datatype) (define-datatype shape shape? (dot)) (provide-datatype shape)) (require 'shapes) (shape? (dot)))) => #t
(define-syntax (provide-datatype stx)
  (syntax-case stx ()
    [(_ type)
     (match (and (identifier? #'type) (syntax-local-value #'type (lambda () #f)))
       [(list '%datatype _ predicate variants)
        #`(provide type #,@(map (lambda (name) (datum->syntax #'type name)) (cons (syntax-e predicate) (map car variants))))]
       [_ (raise-syntax-error #f "expected the name of a type that define-datatype made" stx #'type)])]))
