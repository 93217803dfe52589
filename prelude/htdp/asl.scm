;;; Advanced Student
;;; Everything of the teaching languages is defined here. Each earlier level is the next with less in it.

(require lang/posn test-engine/racket-tests
         (prefix-in plain- (only-in racket cons first rest not member memq remove append list* range error
                                    string-contains? map foldl foldr filter andmap ormap sort build-string
                                    make-hash make-hasheq make-hasheqv
                                    make-immutable-hash make-immutable-hasheq make-immutable-hasheqv)))

(provide (rename-out [%module-begin #%module-begin] [%app #%app] [%reference #%reference]
                     [%define define] [%define-struct define-struct] [%define-datatype define-datatype]
                     [%lambda lambda] [%lambda λ] [%local local] [%let let] [%let* let*] [%letrec letrec]
                     [%recur recur] [%set! set!] [%quote quote] [%cond cond] [%if if] [%and and] [%or or]
                     [%when when] [%unless unless] [%case case] [%match match] [%declare :] [%signature signature]
                     [%.. ..] [%... ...] [%.... ....] [%..... .....] [%...... ......])
         (all-from-out lang/posn)
         check-expect check-random check-within check-error check-member-of check-range check-satisfied)

;; The standard names that the levels have as they are.
(provide require else quasiquote unquote unquote-splicing begin begin0 delay time
         + - * / < <= = > >= abs acos add1 angle asin atan ceiling complex? conjugate cos cosh current-seconds
         denominator even? exact->inexact exact? exp expt floor gcd imag-part inexact->exact inexact? integer->char
         integer-sqrt integer? lcm log magnitude make-polar make-rectangular max min modulo negative?
         number->string number? numerator odd? pi positive? quotient random rational? real-part real? remainder
         round sgn sin sinh sqr sqrt sub1 tan zero?
         true false boolean? false? symbol->string symbol?
         empty null empty? null? cons? list list? length list-ref make-list reverse assoc assq memv
         car cdr caar cadr cdar cddr caaar caadr cadar caddr cdaar cdadr cddar cdddr cadddr
         char->integer char-alphabetic? char-ci<=? char-ci<? char-ci=? char-ci>=? char-ci>? char-downcase
         char-lower-case? char-numeric? char-upcase char-upper-case? char-whitespace?
         char<=? char<? char=? char>=? char>? char?
         format list->string make-string string string->list string->number string->symbol string-append
         string-ci<=? string-ci<? string-ci=? string-ci>=? string-ci>? string-copy string-downcase string-length
         string-ref string-upcase string<=? string<? string=? string>=? string>? string? substring
         eof eof-object? eq? equal? eqv? exit identity struct?
         apply argmax argmin build-list compose for-each memf procedure?
         box box? set-box! unbox force promise? gensym sleep current-milliseconds void void?
         build-vector list->vector make-vector vector vector->list vector-length vector-ref vector-set! vector?
         hash-copy hash-count hash-eq? hash-equal? hash-eqv? hash-for-each hash-has-key? hash-map hash-ref
         hash-ref! hash-remove hash-remove! hash-set hash-set! hash-update hash-update! hash?
         display newline print printf read write
         with-input-from-file with-input-from-string with-output-to-file with-output-to-string)

;; Fails unless ok?. A report says that a noun was needed, and check-error sees the rest, which is a format.
(define-syntax-rule (%need ok? who index noun given template part ...)
  (unless ok?
    (%misuse who index noun given (format template part ...))))

;; Fails with DrRacket's problem for check-error, and plainer words for a report.
(define (%fail who problem plainly)
  (%violation who problem (string-replace plainly "~v" "~ v")))

(define (%guard-question who answer)
  (if (boolean? answer)
      answer
      (%fail who (format "question result is not true or false: ~e" answer)
             (format "a question of ~a must be #true or #false, but this one is ~e" who answer))))

(define (%guard-cond)
  (%fail 'cond "all question results were false" "every question of this cond was #false, and it has no else"))

(define (%guard-case)
  (%fail 'cases "the expression matched none of the choices" "no clause of this case has the value, and it has no else"))

(define (%unfinished dots)
  (%fail dots "expected a finished expression, but found a template" (format "this ~a is still to write: it is a part of a template" dots)))

(define (%too-few who . arguments)
  (define found (if (null? arguments) "none" "only 1"))
  (%fail who (format "expects ~a2 arguments, but found ~a" (if (memq who '(+ * / = string-append)) "at least " "") found)
         (format "~a takes at least 2 arguments at this level, but this call has ~a" who found)))

;; Stops with a message made of the parts. A symbol at the start names the function that failed.
;; Example: (check-error (error 'area "negative side: " -1) "area: negative side: -1") => #<void>
(define (error . parts)
  (define (text part) (if (string? part) part (format "~e" part)))
  (define (joined parts) (apply string-append (plain-map text parts)))
  (plain-error (if (and (pair? parts) (symbol? (car parts)))
                   (format "~a: ~a" (car parts) (joined (cdr parts)))
                   (joined parts))))

;; The opposite of #true or #false.
;; Example: (not #true) => #f
(define (not answer)
  (%need (boolean? answer) 'not 0 "#true or #false" answer "expected either #true or #false; given ~e" answer)
  (plain-not answer))

;; Compares two values of one kind, which a report calls noun.
(define (%same? who kind? name noun a b)
  (%need (kind? a) who 0 noun a "expects a ~a as 1st argument, given ~e" name a)
  (%need (kind? b) who 1 noun b "expects a ~a as 2nd argument, given ~e" name b)
  (eq? a b))

;; Whether both are #true, or both #false.
;; Example: (boolean=? #false #false) => #t
(define (boolean=? a b) (%same? 'boolean=? boolean? "boolean" "#true or #false" a b))

;; Whether two symbols are the same.
;; Example: (symbol=? 'north 'south) => #f
(define (symbol=? a b) (%same? 'symbol=? symbol? "symbol" "a symbol" a b))

;; The text of #true or #false.
;; Example: (boolean->string #true) => "#true"
(define (boolean->string answer)
  (%need (boolean? answer) 'boolean->string 0 "#true or #false" answer "expected either #true or #false; given ~e" answer)
  (if answer "#true" "#false"))

;; Writes a value, on several lines if it is long.
;; Example: (with-output-to-string (lambda () (pretty-print (list 1 2)))) => "(1 2)\n"
(define (pretty-print v) (pretty-write v))

;; The base of natural logarithms.
;; Example: (< 2.71 e 2.72) => #t
(define e (exp 1))

(define (%check-tolerance who a b tolerance)
  (%need (and (real? tolerance) (>= tolerance 0)) who 2 "a number, 0 or more" tolerance
         "third argument must be of a non-negative-real, given ~e, ~e, and ~e" a b tolerance))

;; Whether two numbers differ by at most the tolerance.
;; Example: (=~ 1.01 1 0.1) => #t
(define (=~ a b tolerance)
  (%need (number? a) '=~ 0 "a number" a "first argument must be of a number, given ~e, ~e, and ~e" a b tolerance)
  (%need (number? b) '=~ 1 "a number" b "second argument must be of a number, given ~e, ~e, and ~e" a b tolerance)
  (%check-tolerance '=~ a b tolerance)
  (<= (magnitude (- a b)) tolerance))

;; Like equal?, but numbers inside may differ by the tolerance.
;; Example: (equal~? (list 1.01) (list 1) 0.1) => #t
(define (equal~? a b tolerance)
  (%check-tolerance 'equal~? a b tolerance)
  (plain-not (%judge-within a b tolerance)))

;; Whether two pictures look the same.
;; Example: (check-error (image=? 1 2)) => #<void>
(define (image=? a b)
  (%need (image? a) 'image=? 0 "a picture" a "expects a image; given: ~e; other arguments: ~e" a b)
  (%need (image? b) 'image=? 1 "a picture" b "expects a image; given: ~e; other arguments: ~e" b a)
  (equal? a b))

;; The last expression's value, with names for data that may hold each other, or themselves.
;; Usage: (shared ([name expression] ...) expression)
;; Example: (shared ([ones (cons 1 ones)]) (third ones)) => 1
(define-syntax-rule (shared ([name init] ...) body)
  (let ([name (list 'name)] ...)
    (let ([stand-ins (list name ...)])
      (set! name init) ...
      (let ([made (list name ...)])
        (for-each (lambda (stand-in v) (%replace-inside! made stand-in v)) stand-ins made)
        body))))
