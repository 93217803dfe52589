;;; Procedural macros

;; The items of a syntax object that holds a list, or else #f.
;; Example: (length (syntax->list #'(a b c))) => 3
(define (syntax->list stx)
  (%check 'syntax->list 0 syntax? "syntax?" "a syntax object" stx)
  (let ([items (syntax-e stx)])
    (and (list? items) items)))

;; Like syntax, but errors in the result point at the syntax object place.
;; Usage: (syntax/loc place template)
;; Example: (syntax->datum (syntax/loc #'here (+ 1 2))) => (+ 1 2)
(define-syntax-rule (syntax/loc place template)
  (%relocate (syntax template) place))

;; Like quasisyntax, but errors in the result point at the syntax object place.
;; Usage: (quasisyntax/loc place template)
;; Example: (syntax->datum (quasisyntax/loc #'here (+ 1 #,2))) => (+ 1 2)
(define-syntax-rule (quasisyntax/loc place template)
  (%relocate (quasisyntax template) place))

;; Like with-syntax, but each clause can use the variables before it.
;; Usage: (with-syntax* ([pattern stx] ...) body ...)
;; Example: (syntax->datum (with-syntax* ([a 1] [b #'(a a)]) #'b)) => (1 1)
(define-syntax with-syntax*
  (syntax-rules ()
    [(_ () body ...) (let () body ...)]
    [(_ (first more ...) body ...) (with-syntax (first) (with-syntax* (more ...) body ...))]))

;; Like syntax-rules, for a macro that is also used outside brackets, or in a set!.
;; Usage: (syntax-id-rules (literal ...) [pattern template] ...)
;; Example: (let-syntax ([zero (syntax-id-rules () [_ 0])]) (+ zero 1)) => 1
(define-syntax-rule (syntax-id-rules literals [pattern template] ...)
  (make-set!-transformer (lambda (stx) (syntax-case stx literals [pattern #'template] ...))))

;; A new identifier for each item of a list, or of a syntax object that holds one.
;; Example: (length (generate-temporaries #'(a b))) => 2
(define (generate-temporaries items)
  (let ([names (if (syntax? items) (syntax->list items) items)])
    (unless (list? names)
      (raise-argument-error 'generate-temporaries "(or/c list? syntax->list)" items))
    (map generate-temporary names)))

;; A new identifier, which differs from every other.
;; Example: (identifier? (generate-temporary)) => #t
(define (generate-temporary [name 'g])
  (let ([name (if (syntax? name) (syntax-e name) name)])
    (%temporary (cond [(string? name) name]
                      [(symbol? name) (symbol->string name)]
                      [else "temp"]))))

;; An identifier whose name is made as by format, as if it had been written where context was.
;; Example: (syntax-e (format-id #'point "~a?" #'point)) => point?
(define (format-id context form #:source [source #f] #:props [properties #f] #:subs? [subs? #f] . parts)
  (datum->syntax context (apply format-symbol form parts) source))

;; A symbol that is made as by format, from names, identifiers, strings and numbers.
;; Example: (format-symbol "make-~a" #'point) => make-point
(define (format-symbol form . parts)
  (define (plain part)
    (cond [(syntax? part) (plain (syntax-e part))]
          [(keyword? part) (keyword->string part)]
          [(or (symbol? part) (string? part) (char? part) (number? part)) part]
          [else (raise-argument-error 'format-id "(or/c string? symbol? identifier? keyword? char? number?)" part)]))
  (string->symbol (apply format form (map plain parts))))

;; The first identifier of a list that a later one repeats, or #f.
;; Example: (syntax-e (check-duplicate-identifier (list #'a #'b #'a))) => a
(define (check-duplicate-identifier ids)
  (let next ([ids ids] [seen (hasheq)])
    (and (pair? ids)
         (let* ([id (car ids)] [namesakes (hash-ref seen (syntax-e id) '())])
           (if (member id namesakes bound-identifier=?)
               id
               (next (cdr ids) (hash-set seen (syntax-e id) (cons id namesakes))))))))

;; In a macro's code, the value that define-syntax gave a name.
;; Example: (let () (define-syntax n 5) (define-syntax (get stx) #`#,(syntax-local-value #'n)) (get)) => 5
(define (syntax-local-value id [otherwise #f])
  (%check 'syntax-local-value 0 identifier? "identifier?" "an identifier" id)
  (cond [(%syntax-local-value id) => car]
        [otherwise (otherwise)]
        [else (raise-arguments-error 'syntax-local-value "identifier is not bound to syntax" "identifier" id)]))

;; The parameter that holds the form which wrong-syntax complains of.
;; Example: (current-syntax-context) => #f
(define current-syntax-context (make-parameter #f))

;; Raises a syntax error at a part of the form in current-syntax-context, with a message as by format.
;; Example: (with-handlers ([exn:fail:syntax? (lambda (e) 'refused)]) (wrong-syntax #'x "no ~a" 1)) => refused
(define (wrong-syntax part form . values)
  (raise-syntax-error (and (not (current-syntax-context)) '?) (apply format form values) (current-syntax-context) part))

;; The file in which a syntax object was written, or #f.
;; Example: (syntax-source (datum->syntax #f 1)) => #f
(define (syntax-source stx)
  (let ([name (vector-ref (%syntax-place stx) 0)])
    (and name (string->path name))))

;; The line on which a syntax object was written, or #f.
;; Example: (syntax-line (datum->syntax #f 1)) => #f
(define (syntax-line stx) (vector-ref (%syntax-place stx) 1))

;; The column at which a syntax object was written, from 0, or #f.
;; Example: (syntax-column (datum->syntax #f 1)) => #f
(define (syntax-column stx) (vector-ref (%syntax-place stx) 2))

;; The character of its file at which a syntax object starts, from 1, or #f.
;; Example: (syntax-position (datum->syntax #f 1)) => #f
(define (syntax-position stx) (vector-ref (%syntax-place stx) 3))

;; The number of characters that a syntax object was written with, or #f.
;; Example: (syntax-span (datum->syntax #f 1)) => #f
(define (syntax-span stx) (vector-ref (%syntax-place stx) 4))

;; The macro behind define-macro. The lists that the procedure passes on keep their
;; places in the text, and so does a name that the use has only once.
(define ((%unhygienic procedure) stx)
  (define originals (make-hasheq))
  (define (strip part)
    (let ([inside (if (syntax? part) (syntax-e part) part)])
      (remember part (cond [(pair? inside) (cons (strip (car inside)) (strip (cdr inside)))]
                           [(vector? inside) (vector-map strip inside)]
                           [else inside]))))
  (define (remember part datum)
    (when (and (syntax? part) (or (pair? datum) (symbol? datum)))
      (hash-set! originals datum (and (not (hash-has-key? originals datum)) part)))
    datum)
  (define (restore datum)
    (cond [(hash-ref originals datum #f)]
          [(pair? datum) (cons (restore (car datum)) (restore (cdr datum)))]
          [else datum]))
  (unless (and (syntax->list stx) (procedure-arity-includes? procedure (- (length (syntax-e stx)) 1)))
    (%bad-syntax stx))
  (datum->syntax stx (restore (apply procedure (map strip (cdr (syntax-e stx))))) stx))

(define-syntax-rule (%rules-procedure literals [(name . pattern) template] ...)
  (lambda (stx) (syntax-case stx literals [(_ . pattern) #'template] ...)))
