;;; Types with variants

(require shido/variants)

;; Defines type? and, for each variant, a struct whose fields must meet their contracts.
;; Usage: (define-type type [#:immutable] [variant (field contract) ...] ...)
;; Example: (let () (define-type Shape [disc (radius number?)]) (disc-radius (disc 2))) => 2
(define-syntax (define-type stx)
  (syntax-case stx ()
    [(_ type #:immutable variant more ...) (%type-definitions stx #'type #'(variant more ...) #f)]
    [(_ type variant more ...) (%type-definitions stx #'type #'(variant more ...) #t)]))

(define (%type-definitions stx type variants mutable?)
  (%check-type stx type variants)
  (with-syntax ([((name (field contract) ...) ...) variants] [type type] [type? (format-id type "~a?" type #:source type)])
    (with-syntax ([(parent define-parent) (%parent-struct #'type #'type?)])
      #`(begin
          define-parent
          (define-struct (name parent) (field ...) #:%variant
            #:guard (%fields-guard '(field ...) (lambda () (list contract ...))))
          ...
          #,@(if mutable? (append-map %mutators (syntax->list variants)) '())
          (define-syntax type (%datatype 'define-type #'type? (list 'name #'name #'name 'field ...) ...))))))

(define (%mutators variant)
  (define name (car (syntax->list variant)))
  (for/list ([part (in-list (cdr (syntax->list variant)))] [index (in-naturals)])
    (with-syntax* ([(field contract) part] [setter (format-id name "set-~a-~a!" name #'field #:source #'field)])
      #`(define setter
          (%checked-mutator (%struct-mutator #,(format-id name "struct:~a" name) 'setter #,index)
                            'setter '#,name 'field (lambda () contract))))))

(define (%fields-guard names get-contracts)
  (%checking-guard get-contracts %fits?
                   (lambda (variant index contract v) (%refuse-field variant variant (list-ref names index) contract v))))

(define (%checked-mutator mutate! who variant field get-contract)
  (procedure-rename (lambda (instance v)
                      (unless (%fits? (get-contract) v)
                        (%refuse-field who variant field (get-contract) v))
                      (mutate! instance v))
                    who))

(define (%fits? contract v)
  (if (procedure? contract) (contract v) (%meets? (%as-contract contract) v)))

(define (%refuse-field who variant field contract v)
  (define expected (%contract-name (%as-contract contract)))
  (%raise-blame (format "~a: contract violation\n  expected: (or/c undefined? ~s)\n  given: ~e" who expected v)
                (format "the field ~a of ~a must fit ~s, but it is ~~v" field variant expected)
                v))

;; Runs the clause for a value's variant, with names for its fields.
;; Usage: (type-case type expression [variant (field ...) body ...] ... [[else body ...]])
;; Example: (let () (define-type Shape [disc (radius number?)]) (type-case Shape (disc 2) [disc (r) (* r r)])) => 4
(define-syntax (type-case stx)
  (%by-variant stx 'define-type #'%refuse #:needless-else? #f))

(define (%refuse type v)
  (%error-plainly (format "type-case: expected a value from type ~a, got: ~a" type v)
                  (format "this type-case needs a value of the type ~a, but it got ~~v" type)
                  v))
