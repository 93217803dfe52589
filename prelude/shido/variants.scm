;;; What the datatypes of eopl and plai share

(provide %datatype %needs-names %check-type %hidden %parent-struct %checking-guard %by-variant)

;; What a type's name stands for in macros. A variant is a list of its name, its constructor, its struct and its fields' names.
(define (%datatype definer predicate . variants)
  (list '%datatype definer predicate variants))

(define (%needs-names stx noun names)
  (for-each (lambda (name)
              (unless (identifier? name)
                (raise-syntax-error #f (format "expected a name for ~a, but found ~s" noun (syntax->datum name)) stx name)))
            names))

(define (%needs-distinct stx noun names)
  (%needs-names stx (string-append "a " noun) names)
  (let ([again (check-duplicate-identifier names)])
    (when again
      (raise-syntax-error #f (format "two ~as are named ~a" noun (syntax-e again)) stx again))))

(define (%check-type stx type variants)
  (define (variant-name variant)
    (syntax-case variant ()
      [(name (field test) ...) (begin (%needs-distinct stx "field" (syntax->list #'(field ...))) #'name)]
      [_ (raise-syntax-error #f "a variant has a name and then its fields, as in (leaf (n number?))" stx variant)]))
  (define names (map variant-name (or (syntax->list variants) (%bad-syntax stx))))
  (%needs-names stx "the type" (list type))
  (%needs-distinct stx "variant" names)
  (for ([name (in-list names)] #:when (bound-identifier=? name type))
    (raise-syntax-error #f "a variant can't have the name of its type" stx name)))

;; An identifier that is spelt like name, and that nothing else can refer to.
(define (%hidden name)
  (format-id (generate-temporary) "~a" name #:source name))

;; The name of a struct for a type's variants to descend from, and the definitions of it and of its test.
(define (%parent-struct type type?)
  (let ([parent (%hidden type)])
    #`(#,parent (begin (struct #,parent () #:transparent)
                       (define #,type? (%struct-predicate #,(format-id parent "struct:~a" parent) '#,type?))))))

;; The guard of a #:%variant, which must change no field.
;; The tests are looked up late, so that a variant may hold values of a later type.
(define (%checking-guard get-tests passes? refuse)
  (lambda fields-and-name
    (let check ([fields fields-and-name] [tests (get-tests)] [index 0])
      (cond [(null? tests) (apply values (take fields-and-name index))]
            [(passes? (car tests) (car fields)) (check (cdr fields) (cdr tests) (+ index 1))]
            [else (refuse (last fields) index (car tests) (car fields))]))))

(define (%series names)
  (string-join (map symbol->string names) ", " #:before-last " and "))

(define (%fields-phrase names)
  (case (length names)
    [(0) "no fields"]
    [(1) (format "1 field, ~a" (car names))]
    [else (format "~a fields, ~a" (length names) (%series names))]))

;; Checks a form like (cases type subject clause ...) against its type, and gives
;; the match that it stands for. refuse is a template, called on a value of another type.
(define (%by-variant stx definer refuse #:needless-else? [needless-else? #t])
  (define (complain part form . parts)
    (raise-syntax-error #f (apply format form parts) stx part))
  (define-values (type subject clauses)
    (syntax-case stx ()
      [(_ type subject clause ...) (values #'type #'subject (syntax->list #'(clause ...)))]))
  (define-values (predicate variants)
    (match (and (identifier? type) (syntax-local-value type (lambda () #f)))
      [(list '%datatype (== definer) predicate variants) (values predicate variants)]
      [_ (complain type "~s is not the name of a type that ~a made" (syntax->datum type) definer)]))
  (define (else? clause)
    (syntax-case clause (else) [(else body more ...) #t] [_ #f]))
  (define (variant-name clause)
    (syntax-case clause ()
      [(name (field ...) body more ...) (identifier? #'name) (syntax-e #'name)]
      [_ (complain clause "a clause has a variant's name, names for its fields in brackets, and then a body")]))
  (define-values (named defaults) (splitf-at clauses (lambda (clause) (not (else? clause)))))
  (define handled (map variant-name named))
  (define missing (remq* handled (map car variants)))
  (define (translate clause index)
    (syntax-case clause ()
      [(name (field ...) body ...)
       (let ([variant (assq (syntax-e #'name) variants)] [fields (syntax->list #'(field ...))])
         (unless variant
           (complain #'name "~a is not a variant of ~a, which has ~a" (syntax-e #'name) (syntax-e type) (%series (map car variants))))
         (%syntax-mention #'name (cadr variant))
         (unless (eqv? (index-of handled (car variant) eq?) index)
           (complain #'name "~a has a clause already" (car variant)))
         (unless (= (length fields) (length (cdddr variant)))
           (complain (cadr (syntax->list clause)) "~a has ~a, but this clause names ~a"
                     (car variant) (%fields-phrase (cdddr variant)) (length fields)))
         (%needs-distinct stx "field" fields)
         (quasisyntax/loc clause [(#,(caddr variant) (var field) ...) body ...]))]))
  (define translated (map translate named (range (length named))))
  (cond [(and (null? defaults) (pair? missing))
         (complain type "no clause is for ~a, and there is no else" (%series missing))]
        [(and (pair? defaults) (pair? (cdr defaults)))
         (complain (car defaults) "else must be the last clause")]
        [(and (pair? defaults) (null? missing) (not needless-else?))
         (complain (car defaults) "this else can't be reached, since every variant of ~a has a clause" (syntax-e type))])
  (quasisyntax/loc stx
    (match #,subject
      #,@translated
      #,@(map (lambda (clause) (quasisyntax/loc clause [(? #,predicate) #,@(cdr (syntax->list clause))])) defaults)
      [other (#,refuse '#,type other)])))
