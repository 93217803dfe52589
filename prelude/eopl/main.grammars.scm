;;; Reading a grammar, while a macro is expanded

;; form is the macro's use, and tokens is the lexical specification as data.
(struct %grammar (form tokens productions nonterminals))

;; lhs, rhs and name are data, and written is the syntax that they came from.
(struct %production (lhs rhs name written))

(define (%production-part production index)
  (list-ref (syntax->list (%production-written production)) index))

(define (%complain stx part form . parts)
  (raise-syntax-error #f (apply format form parts) stx part))

;; Fields and the nonterminals of repetitions are numbered in the order of expansion, as in Racket.
(define %last-number (box 0))

(define (%numbered-name stem)
  (set-box! %last-number (+ (unbox %last-number) 1))
  (format-symbol "~a~a" stem (unbox %last-number)))

(define (%read-grammar stx)
  (syntax-case stx ()
    [(_ lexical-spec grammar)
     (let* ([tokens (map (lambda (row) (%read-token-rule stx row)) (%rows stx #'lexical-spec "lexical specification"))]
            [productions (map (lambda (row) (%read-production stx row)) (%rows stx #'grammar "grammar"))]
            [whole (%grammar stx tokens productions (remove-duplicates (map %production-lhs productions) eq?))])
       (when (null? productions)
         (%complain stx #'grammar "a grammar needs at least one production"))
       (for ([production (in-list productions)])
         (%check-items whole (%production-part production 1)))
       whole)]))

(define (%rows stx argument noun)
  (or (syntax-case argument (quote)
        [(quote rows) (syntax->list #'rows)]
        [name (identifier? #'name) (and (%syntax-quoted #'name) (syntax->list (%syntax-quoted #'name)))]
        [_ #f])
      (%complain stx argument "the ~a must be a quoted list of lists, or a name that is defined as one, earlier and outside any function" noun)))

(define (%read-token-rule stx row)
  (define (check pattern)
    (match (syntax->datum pattern)
      [(or (? string?) (? char?) 'letter 'digit 'whitespace 'any (list 'not (? char?))) (void)]
      [(or (list (or 'or 'concat) _ ...) (list 'arbno _ _ ...)) (for-each check (cdr (syntax->list pattern)))]
      [other (%complain stx pattern "~s is not a pattern: use a string, letter, digit, whitespace, any, (not CHARACTER), or, arbno or concat" other)]))
  (syntax-case row ()
    [(class (pattern ...) outcome) (identifier? #'class) (for-each check (syntax->list #'(pattern ...)))]
    [_ (%complain stx row "a token has a name, a list of patterns and an outcome, as in (number (digit (arbno digit)) number)")])
  (when (eq? (car (syntax->datum row)) 'end-marker)
    (%complain stx row "end-marker is the scanner's name for the end of the input, so a token needs another"))
  (unless (assq (third (syntax->datum row)) %outcomes)
    (%complain stx (third (syntax->list row)) "a token's outcome is skip, symbol, number or string"))
  (syntax->datum row))

(define (%read-production stx row)
  (match (syntax->datum row)
    [(list (? symbol? lhs) (? list? rhs) (? symbol? name)) (%production lhs rhs name row)]
    [_ (%complain stx row "a production has a nonterminal, a list of items and a name, as in (expression (number) const-exp)")]))

(define (%check-items grammar items)
  (for ([item (in-list (syntax->list items))])
    (match (syntax->datum item)
      [(? string?) (void)]
      [(? symbol? name)
       (unless (%item-test grammar name)
         (%complain (%grammar-form grammar) item "~a is neither a nonterminal nor a token that the scanner keeps" name))]
      [(or (list 'arbno _ _ ...) (list 'separated-list _ _ ... (or (? string?) (? symbol?))))
       (%check-items grammar (datum->syntax item (cdr (syntax->list item))))]
      [other (%complain (%grammar-form grammar) item
                        "~s is not an item: use a string, a name, (arbno ITEM ...) or (separated-list ITEM ... SEPARATOR)" other)])))

(define (%nonterminal? grammar name)
  (memq name (%grammar-nonterminals grammar)))

;; The name of the test that a nonterminal's trees or a token's values pass, or #f.
(define (%item-test grammar name)
  (if (%nonterminal? grammar name)
      (format-symbol "~a?" name)
      (for/first ([rule (in-list (%grammar-tokens grammar))] #:when (and (eq? (first rule) name) (not (eq? (third rule) 'skip))))
        (format-symbol "~a?" (%outcome rule)))))

(define (%repeated item)
  (if (eq? (car item) 'arbno) (cdr item) (drop-right (cdr item) 1)))

;; A test for each field that some items give. A repetition gives a list for each field inside it.
(define (%field-tests grammar items)
  (append-map (lambda (item)
                (cond [(string? item) '()]
                      [(symbol? item) (list (%item-test grammar item))]
                      [else (map (lambda (test) (list 'list-of test)) (%field-tests grammar (%repeated item)))]))
              items))

;; For each nonterminal, its define-datatype as data, and then its productions.
(define (%datatypes grammar)
  (define productions (%grammar-productions grammar))
  (for/list ([type (in-list (reverse (remove-duplicates (reverse (map %production-lhs productions)) eq?)))])
    (define own (filter (lambda (production) (eq? (%production-lhs production) type)) productions))
    (define (variant production)
      (cons (%production-name production)
            (map (lambda (test) (list (%numbered-name (%production-name production)) test))
                 (%field-tests grammar (%production-rhs production)))))
    (cons `(define-datatype ,type ,(%item-test grammar type) ,@(map variant own)) own)))

(define (%literals grammar)
  (remove-duplicates (filter string? (flatten (map %production-rhs (%grammar-productions grammar))))))
