;;; Scanners and parsers: SLLGEN
;;; The macros check a grammar and work out its table. Only the table is left for the program to run.

;; Defines a datatype for each nonterminal of a grammar, with a variant for each production.
;; Usage: (sllgen:make-define-datatypes lexical-spec grammar)
;; Example: (let () (sllgen:make-define-datatypes '((n (digit) number)) '((sum (n "+" n) plus))) (sum? (plus 1 2))) => #t
(define-syntax (sllgen:make-define-datatypes stx)
  (define (definition datatype)
    (define productions (cdr datatype))
    (define type (%production-part (car productions) 0))
    #`(define-datatype #,(%as-users stx type) #,(format-id stx "~a?" type #:source type)
        #,@(for/list ([production (in-list productions)] [variant (in-list (cdddr (car datatype)))])
             #`(#,(%as-users stx (%production-part production 2))
                #,@(for/list ([field (in-list (cdr variant))])
                     (list (car field) (%test-syntax stx (cadr field))))))))
  #`(begin #,@(map definition (%datatypes (%read-grammar stx)))))

(define (%as-users stx name)
  (datum->syntax stx (syntax-e name) name))

(define (%test-syntax stx test)
  (cond [(pair? test) #`(list-of #,(%test-syntax stx (cadr test)))]
        [(memq test '(symbol? number? string?)) (datum->syntax #'here test)]
        [else (datum->syntax stx test)]))

;; A list of the definitions that sllgen:make-define-datatypes would make.
;; Usage: (sllgen:list-define-datatypes lexical-spec grammar)
;; Example: (map cadr (sllgen:list-define-datatypes '() '((answer ("yes") yes)))) => (answer)
(define-syntax (sllgen:list-define-datatypes stx)
  #`(quote #,(map car (%datatypes (%read-grammar stx)))))

;; Prints the definitions that sllgen:make-define-datatypes would make.
;; Usage: (sllgen:show-define-datatypes lexical-spec grammar)
;; Example: (with-output-to-string (lambda () (sllgen:show-define-datatypes '() '((a ("b") b))))) => "(define-datatype a a? (b))\n"
(define-syntax (sllgen:show-define-datatypes stx)
  #`(for-each pretty-print (quote #,(map car (%datatypes (%read-grammar stx))))))

;; A procedure from a string to a list of its tokens, each a list of a class, a value and a line.
;; Usage: (sllgen:make-string-scanner lexical-spec grammar)
;; Example: ((sllgen:make-string-scanner '((n (digit) number)) '((one (n) one-digit))) "42") => ((n 4 1) (n 2 1))
(define-syntax (sllgen:make-string-scanner stx)
  #`(%string-scanner #,(%lexicon-syntax (%read-grammar stx))))

;; A procedure from an input port to a procedure that gives its next token.
;; Usage: (sllgen:make-stream-scanner lexical-spec grammar)
;; Example: (procedure? (sllgen:make-stream-scanner '() '((answer ("yes") yes)))) => #t
(define-syntax (sllgen:make-stream-scanner stx)
  #`(%stream-scanner #,(%lexicon-syntax (%read-grammar stx))))

;; A procedure from a string to its tree. The grammar must be LL(1).
;; Usage: (sllgen:make-string-parser lexical-spec grammar)
;; Example: (let ([plus +]) ((sllgen:make-string-parser '((n (digit) number)) '((sum (n "+" n) plus))) "1+2")) => 3
(define-syntax (sllgen:make-string-parser stx)
  (%parser-syntax stx #'%string-parser))

;; A parser for sllgen:make-rep-loop, which reads one phrase at a time.
;; Usage: (sllgen:make-stream-parser lexical-spec grammar)
;; Example: (procedure? (sllgen:make-stream-parser '() '((answer ("yes") list)))) => #t
(define-syntax (sllgen:make-stream-parser stx)
  (%parser-syntax stx #'%stream-parser))

(define (%lexicon-syntax grammar)
  #`(%make-lexicon '#,(%grammar-tokens grammar) '#,(%numbered-name 'literal-string) '#,(%literals grammar)))

(define (%parser-syntax stx maker)
  (let* ([grammar (%read-grammar stx)] [table (%parsing-table grammar)])
    (with-syntax ([(name ...) (map (lambda (production) (%as-users stx (%production-part production 2)))
                                   (%grammar-productions grammar))])
      #`(#,maker #,(%lexicon-syntax grammar) '#,table '(name ...) (lambda () (list name ...))))))

;; A procedure that prompts, parses a phrase of the input and writes what evaluate makes of it, until an error.
;; Example: (procedure? (sllgen:make-rep-loop "> " values (sllgen:make-stream-parser '() '((answer ("yes") list))))) => #t
(define (sllgen:make-rep-loop prompt evaluate stream-parser)
  (lambda ()
    (define next-phrase (stream-parser (current-input-port)))
    (let loop ()
      (display prompt)
      (flush-output)
      (write (evaluate (next-phrase)))
      (newline)
      (loop))))
