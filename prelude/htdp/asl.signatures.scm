;;; Signatures and properties

;; A signature has its form as it was written; a test; a way to hold a value that passes
;; the test to the rest, such as a function's results; and a way to make examples, up to a size.
(define %signature-type (%make-struct-type 'signature #f '(form accepts? hold example) 'opaque 0 #f #f #f))
(define %signature? (%struct-predicate %signature-type 'signature?))
(define %form-of (%struct-accessor %signature-type 'signature 0))
(define %test-of (%struct-accessor %signature-type 'signature 1))
(define %holder-of (%struct-accessor %signature-type 'signature 2))
(define %examples-of (%struct-accessor %signature-type 'signature 3))

(define (%make-signature form accepts? example [hold (lambda (v complain) v)])
  (define (none size) (error 'for-all (format "the signature ~s can't make examples" form)))
  (%struct-build %signature-type (list form accepts? hold (or example none))))

(define (%accepts? signature v) ((%test-of signature) v))
(define (%example signature size) ((%examples-of signature) size))

(define (%hold signature v complain)
  (cond [(%accepts? signature v) ((%holder-of signature) v complain)]
        [else (complain signature v) v]))

;; Pure: a violation is only noted for the summary.
(define (%enforce signature v name site)
  (define (complain part v)
    (%note-violation! site (format "the signature of ~a does not hold" name)
                      (list (%shown "actual" v) (list "expected" (format "~s" (%form-of part))))))
  (define held (%hold signature v complain))
  (if (eq? held v) v (procedure-rename held name)))

;; Gives a function that checks a call's arguments, and gives what checks its result.
(define ((%watching inputs output name site) . arguments)
  (for-each (lambda (input v) (%enforce input v name site)) inputs arguments)
  (lambda (result) (%enforce output result name site)))

(define (%guard-signature check-result result) (check-result result))

;; A name is looked up only when it is needed, so that a signature may mention itself.
(define (%named-signature form get)
  (define (meaning)
    (let ([v (get)])
      (%need (%signature? v) form 0 "a signature" v "expected a signature, but found ~e" v)
      v))
  (%make-signature form
                   (lambda (v) (%accepts? (meaning) v))
                   (lambda (size) (%example (meaning) size))
                   (lambda (v complain) ((%holder-of (meaning)) v complain))))

(define (%test-signature form accepts?) (%make-signature form accepts? #f))

(define (%function-signature form inputs output)
  (%make-signature form
                   (lambda (f) (%takes? f (length inputs)))
                   #f
                   (lambda (f complain)
                     (lambda arguments
                       (if (= (length arguments) (length inputs))
                           (%hold output (apply f (plain-map (lambda (input v) (%hold input v complain)) inputs arguments)) complain)
                           (apply f arguments))))))

(define (%any-of choices) (list-ref choices (random (length choices))))

(define (%mixed-signature form . choices)
  (%make-signature form
                   (lambda (v) (plain-ormap (lambda (choice) (%accepts? choice v)) choices))
                   (lambda (size) (%example (%any-of choices) size))))

(define (%combined-signature form . parts)
  (define (accepts? v) (plain-andmap (lambda (part) (%accepts? part v)) parts))
  (%make-signature form accepts?
                   (lambda (size)
                     (let try ([size size])
                       (let ([v (%example (car parts) size)])
                         (if (accepts? v) v (try (+ size 1))))))))

(define (%enum-signature form get-choices)
  (%make-signature form (lambda (v) (member v (get-choices))) (lambda (size) (%any-of (get-choices)))))

(define (%parts-signature form kind? accessors parts)
  (%make-signature form
                   (lambda (v) (and (kind? v) (plain-andmap (lambda (get part) (%accepts? part (get v))) accessors parts)))
                   #f))

;; It remembers the last list that passed, or a recursion would look at each item again in every call.
(define (%list-signature form item)
  (define passed (box '()))
  (define (accepts? v)
    (define known (unbox passed))
    (and (or (and (pair? known) (eq? v (cdr known)))
             (let walk ([left v])
               (or (null? left) (eq? left known) (and (pair? left) (%accepts? item (car left)) (walk (cdr left))))))
         (begin (set-box! passed v) #t)))
  (%make-signature form accepts? (lambda (size) (build-list (random (+ size 1)) (lambda (i) (%example item size))))))

(define (%some-natural size) (random (+ size 1)))
(define (%some-integer size) (- (random (+ size size 1)) size))
(define (%some-fraction size) (/ (%some-integer size) (+ 1 (%some-natural size))))
(define (%some-char size) (integer->char (+ 97 (random 26))))
(define (%some-string size) (plain-build-string (%some-natural size) %some-char))

;; The signature of any value.
;; Example: (local [(: v Any) (define v 1)] 'fits) => fits
(define Any (%make-signature 'Any (lambda (v) #t) #f))

;; The signature of #true and #false.
;; Example: (local [(: v Boolean) (define v #true)] 'fits) => fits
(define Boolean (%make-signature 'Boolean boolean? (lambda (size) (= 0 (random 2)))))

;; The signature of #true.
;; Example: (local [(: v True) (define v #true)] 'fits) => fits
(define True (%make-signature 'True (lambda (v) (eq? v #t)) (lambda (size) #t)))

;; The signature of #false.
;; Example: (local [(: v False) (define v #false)] 'fits) => fits
(define False (%make-signature 'False false? (lambda (size) #f)))

;; The signature of numbers.
;; Example: (local [(: v Number) (define v 1)] 'fits) => fits
(define Number (%make-signature 'Number number? %some-fraction))

;; The signature of real numbers.
;; Example: (local [(: v Real) (define v 1/2)] 'fits) => fits
(define Real (%make-signature 'Real real? %some-fraction))

;; The signature of rational numbers.
;; Example: (local [(: v Rational) (define v 1/2)] 'fits) => fits
(define Rational (%make-signature 'Rational rational? %some-fraction))

;; The signature of whole numbers.
;; Example: (local [(: v Integer) (define v -1)] 'fits) => fits
(define Integer (%make-signature 'Integer integer? %some-integer))

;; The signature of 0, 1, 2 and so on.
;; Example: (local [(: v Natural) (define v 1)] 'fits) => fits
(define Natural (%make-signature 'Natural exact-nonnegative-integer? %some-natural))

;; The signature of characters.
;; Example: (local [(: v Char) (define v #\a)] 'fits) => fits
(define Char (%make-signature 'Char char? %some-char))

;; The signature of strings.
;; Example: (local [(: v String) (define v "a")] 'fits) => fits
(define String (%make-signature 'String string? %some-string))

;; The signature of symbols.
;; Example: (local [(: v Symbol) (define v 'a)] 'fits) => fits
(define Symbol (%make-signature 'Symbol symbol? (lambda (size) (string->symbol (%some-string size)))))

;; The signature of the empty list.
;; Example: (local [(: v EmptyList) (define v '())] 'fits) => fits
(define EmptyList (%make-signature 'EmptyList null? (lambda (size) '())))

;; The signature of properties.
;; Example: (local [(: v Property) (define v #true)] 'fits) => fits
(define Property (%make-signature 'Property (lambda (v) (or (boolean? v) (procedure? v))) #f))

;; A property is true, false, or a function that tries one example of a size. That gives #f, or else the lines for a report.
(define (%refute property size)
  (%need (%accepts? Property property) 'check-property 0 "a property" property "expected a property, but found ~e" property)
  (if (boolean? property) (and (plain-not property) '()) (property size)))

(define (%judge-check-property get-property)
  (let ([property (get-property)])
    (for/or ([size (in-range 100)])
      (%refute property (+ 3 (quotient size 2))))))

;; The property that the expression holds for all values with those signatures.
;; Usage: (for-all ([name signature] ...) expression)
;; Example: (check-property (for-all ([s String]) (string? s))) => #<void>
(define-syntax-rule (for-all ([name form] ...) body)
  (lambda (size)
    (let* ([name (%example (%signature form) size)] ... [complaint (%refute body size)])
      (and complaint (plain-list* (%shown (symbol->string 'name) name) ... complaint)))))

;; The property that the conclusion holds wherever the condition does.
;; Usage: (==> condition conclusion)
;; Example: (==> #false #false) => #t
(define-syntax-rule (==> condition conclusion)
  (if (%guard-question '==> condition) conclusion #t))

(define (%property judge parts)
  (lambda (size) (apply judge (plain-map const parts))))

;; The property that check-expect tests.
;; Example: (check-property (expect 1 1)) => #<void>
(define (expect actual expected) (%property %judge-check-expect (list actual expected)))

;; The property that check-within tests.
;; Example: (check-property (expect-within 1 1.01 0.1)) => #<void>
(define (expect-within actual expected tolerance) (%property %judge-check-within (list actual expected tolerance)))

;; The property that check-range tests.
;; Example: (check-property (expect-range 1 0 2)) => #<void>
(define (expect-range actual low high) (%property %judge-check-range (list actual low high)))

;; The property that check-member-of tests.
;; Example: (check-property (expect-member-of 1 1 2)) => #<void>
(define (expect-member-of actual choice . more) (%property %judge-check-member-of (plain-list* actual choice more)))
