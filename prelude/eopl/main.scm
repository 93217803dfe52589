;;; Essentials of Programming Languages

(require eopl/datatype)

(provide define-datatype cases)

;; The standard names that the language has as they are.
(provide define define-syntax let-syntax letrec-syntax syntax-rules lambda let let* letrec set! begin do delay force
         if cond case else => and or when unless quote quasiquote unquote unquote-splicing parameterize make-parameter
         module require provide only-in prefix-in time trace untrace collect-garbage
         * + - / < <= = > >= abs acos angle asin atan ceiling complex? cos denominator even? exact->inexact exact? exp expt
         floor gcd imag-part inexact->exact inexact? integer? lcm log magnitude make-polar make-rectangular max min modulo
         negative? number->string number? numerator odd? positive? quotient rational? rationalize real-part real? remainder
         round sin sqrt tan truncate zero?
         boolean? not eq? equal? eqv? symbol? symbol->string procedure? apply map for-each eval load
         call-with-current-continuation call-with-values values dynamic-wind
         append assoc assq assv cons empty length list list-ref list-tail list? member memq memv null? pair? reverse
         car cdr caar cadr cdar cddr caaar caadr cadar caddr cdaar cdadr cddar cdddr
         caaaar caaadr caadar caaddr cadaar cadadr caddar cadddr cdaaar cdaadr cdadar cdaddr cddaar cddadr cdddar cddddr
         char->integer integer->char char-alphabetic? char-ci<=? char-ci<? char-ci=? char-ci>=? char-ci>? char-downcase
         char-lower-case? char-numeric? char-upcase char-upper-case? char-whitespace?
         char<=? char<? char=? char>=? char>? char?
         list->string make-string string string->list string->number string->symbol string-append
         string-ci<=? string-ci<? string-ci=? string-ci>=? string-ci>? string-copy string-fill! string-length string-ref
         string-set! string<=? string<? string=? string>=? string>? string? substring
         list->vector make-vector vector vector->list vector-fill! vector-length vector-ref vector-set! vector?
         call-with-input-file call-with-output-file char-ready? close-input-port close-output-port current-error-port
         current-input-port current-output-port display eof-object? flush-output input-port? newline open-input-file
         open-output-file output-port? peek-char read read-char with-input-from-file with-output-to-file write write-char)

;; Raises an error, as error does.
;; Usage: (eopl:error who form v ...)
;; Example: (with-handlers ([exn:fail? exn-message]) (eopl:error 'lookup "no binding for ~s" 'x)) => "lookup: no binding for x"
(define eopl:error error)

;; Prints a text with values in it, as printf does.
;; Usage: (eopl:printf form v ...)
;; Example: (with-output-to-string (lambda () (eopl:printf "~s!" 'x))) => "x!"
(define eopl:printf printf)

;; Prints a value over several lines, as pretty-print does.
;; Usage: (eopl:pretty-print v [port])
;; Example: (with-output-to-string (lambda () (eopl:pretty-print 1))) => "1\n"
(define eopl:pretty-print pretty-print)

;; A test of lists whose items pass a test. With several tests, the items pass them in turn, round after round.
;; Example: ((list-of number?) '(1 2)) => #t
(define (list-of test . more)
  (define tests (cons test more))
  (lambda (v)
    (let check ([v v] [left tests])
      (cond [(null? left) (check v tests)]
            [(pair? v) (and ((car left) (car v)) (check (cdr v) (cdr left)))]
            [else (and (null? v) (eq? left tests))]))))

;; A test that is passed by #f, and by what passes another test.
;; Example: ((maybe number?) #f) => #t
(define ((maybe test) v)
  (or (not v) (test v)))

;; The test that every value passes.
;; Example: (always? #f) => #t
(define (always? v) #t)

;; Does nothing. In Racket it lets the variable eopl:error-stop catch errors, outside modules.
;; Example: (void? (install-eopl-exception-handler)) => #t
(define (install-eopl-exception-handler) (void))
