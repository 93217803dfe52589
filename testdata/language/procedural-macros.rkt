#lang racket
;; syntax-case and its family.
(require (for-syntax racket/list racket/string racket/syntax syntax/stx)
         compatibility/defmacro)

;; Patterns, guards and literals
(define-syntax (swap! stx)
  (syntax-case stx ()
    [(_ a b) (and (identifier? #'a) (identifier? #'b)) #'(let ([tmp a]) (set! a b) (set! b tmp))]
    [(_ a b) #''not-names]))
(define tmp 1)
(define other 2)
(swap! tmp other)
(list tmp other (swap! 1 2))

(define-syntax my-cond
  (lambda (stx)
    (syntax-case stx (else =>)
      [(_) #'(void)]
      [(_ [else e ...]) #'(begin e ...)]
      [(_ [test => f] more ...) #'(let ([t test]) (if t (f t) (my-cond more ...)))]
      [(_ [test e ...] more ...) #'(if test (begin e ...) (my-cond more ...))])))
(my-cond [#f 1] [(assq 'b '((b 2))) => cadr] [else 3])
(let ([else #f]) (my-cond [else 'hidden] [#t 'last]))

(define-syntax (shapes stx)
  (syntax-case stx ()
    [(_ #(a ...) (b c ...) ... . rest) #''((a ...) (b ...) (c ... ...) rest)]))
(shapes #(1 2) (x 3 4) (y) (z 5) . end)

(define-syntax (table stx) (syntax-case stx () [(_ [k v] ...) #'(hash (~@ 'k v) ...)]))
(define-syntax-rule (flattened part ...) (list (~@ . part) ...))
(list (table [a 1]) (flattened (1 2) () (3)))

(define-syntax (spelt stx)
  (syntax-case* stx (to) (lambda (a b) (eq? (syntax-e a) (syntax-e b)))
    [(_ to) #''to-it-is]
    [_ #''other]))
(let ([to 1]) (list (spelt to) (spelt from)))

;; Making names
(define-syntax (define-record stx)
  (syntax-case stx ()
    [(_ name (field ...))
     (with-syntax ([make (format-id #'name "make-~a" #'name)]
                   [is? (format-id #'name "~a?" #'name)]
                   [(get ...) (stx-map (lambda (f) (format-id #'name "~a-~a" #'name f)) #'(field ...))]
                   [(index ...) (range 1 (+ 1 (length (syntax->list #'(field ...)))))])
       #'(begin
           (define (make field ...) (vector 'name field ...))
           (define (is? v) (and (vector? v) (eq? (vector-ref v 0) 'name)))
           (define (get v) (vector-ref v index)) ...))]))
(define-record point (x y))
(list (point? (make-point 1 2)) (point-y (make-point 1 2)))
(let () (define-record cell (row)) (cell-row (make-cell 7)))

(define-syntax (parallel-set! stx)
  (syntax-case stx ()
    [(_ [name value] ...)
     (with-syntax ([(t ...) (generate-temporaries #'(name ...))])
       #'(let ([t value] ...) (set! name t) ...))]))
(parallel-set! [tmp other] [other tmp])
(list tmp other)

;; Quasisyntax
(define-syntax (unrolled stx)
  (syntax-case stx ()
    [(_ n e) #`(list #,(* 10 (syntax-e #'n)) #,@(for/list ([i (syntax-e #'n)]) #`(e #,i)) . #,(list 'tmp))]))
(unrolled 3 add1)
(syntax->datum #`(1 #`(2 #,(3 #,(+ 2 2))) #(#,@'(5 6))))

(define-syntax (both stx)
  (define/with-syntax (_ a b) stx)
  (with-syntax* ([pair #'(cons a b)] [twice #'(list pair pair)])
    (syntax/loc stx twice)))
(both 1 2)

;; Code for syntax
(define-for-syntax (shout id) (string-upcase (symbol->string (syntax-e id))))
(define shout 'at-run-time)
(begin-for-syntax
  (define count 0)
  (define (next!) (set! count (+ count 1)) count)
  (define-syntax-rule (twice e) (begin e e))
  (struct colour (names))
  (displayln "printed while expanding"))
(define-syntax (loud stx)
  (datum->syntax stx (format "~a ~a" (shout (cadr (syntax->list stx))) (twice (next!)))))
(list (loud a) (loud b) shout)

(module helpers racket
  (require (for-template racket/base))
  (provide doubled)
  (define (doubled list) #`(* 2 #,list (length (cons 1 '())))))
(require (for-syntax 'helpers))
(define-syntax (double stx) (doubled (cadr (syntax-e stx))))
(let ([* +]) (double 21))

(define-syntax lights (colour '(red amber green)))
(define-syntax (names-of stx)
  (syntax-case stx ()
    [(_ id) #`'#,(let ([v (syntax-local-value #'id (lambda () #f))]) (and v (colour-names v)))]))
(list (names-of lights) (names-of tmp))

(define-syntaxes (one two) (values (lambda (stx) #'1) (lambda (stx) #'2)))
(+ one (two))

;; Names that are macros
(define-syntax head (make-rename-transformer #'car))
(map head '((1) (2)))
(define cell (box 0))
(define-syntax it
  (make-set!-transformer
   (lambda (stx)
     (syntax-case stx (set!)
       [(set! _ v) #'(set-box! cell v)]
       [id (identifier? #'id) #'(unbox cell)]))))
(set! it (+ it 5))
(list it cell)

;; Without hygiene
(define-macro (while test . body)
  (let ([loop (gensym)])
    `(let ,loop () (when ,test ,@body (,loop)))))
(defmacro with-self (value . body) `(let ([self ,value]) ,@body))
(let ([loop 0]) (while (< loop 3) (set! loop (+ loop 1))) (with-self loop (* self self)))

;; Syntax as the program's own data
(define form #'(if (< a 1) "yes" . no))
(list (syntax? form) (identifier? form) (syntax->list form) (syntax->datum form))
(list (syntax-line form) (syntax-column form) (syntax-span form))
(map syntax->datum (syntax->list #'(a (b) #(c))))
(syntax-case '(1 (2 3)) () [(a (b ...)) (syntax->datum #'(b ... a))])
(syntax-e (check-duplicate-identifier (syntax->list #'(a b c b))))
(with-handlers ([exn:fail:syntax? exn-message])
  (raise-syntax-error #f "too long" (datum->syntax #f '(f 1 2)) (datum->syntax #f 2)))
(with-handlers ([exn:fail:syntax? exn-message]) (syntax-case (datum->syntax #f '(g 1)) () [(_) 0]))
