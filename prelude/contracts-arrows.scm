;;; Contracts

;; The contract of a procedure that takes from least to most arguments, or any number
;; more if most is #f. (call f blame keywords keyword-values arguments) checks one call.
(define (%procedure-contract name least most keywords call)
  (%make-contract
   name procedure?
   (lambda (f blame)
     (unless (procedure? f)
       (%break-contract blame "a procedure" f))
     (%check-accepted f blame least most keywords)
     (%intercept f (lambda (names keyword-values arguments)
                     (let ([count (length arguments)])
                       (when (or (< count least) (and most (> count most)))
                         (%break-count (%blame-other-side blame) count least most)))
                     (call f blame names keyword-values arguments))))))

(define (%check-accepted f blame least most keywords)
  (define (refuse wanted)
    (%raise-contract blame
                     (format "\n  ~a: a procedure that accepts ~a\n  ~a: ~e\n  ~a accepts: ~a"
                             (%expected-word blame) wanted (%given-word blame) f (%procedure-label f) (%arity-text f))
                     (format "must be a procedure that accepts ~a, but it is ~~v" wanted)
                     f))
  (let check ([count least])
    (cond [(not (procedure-arity-includes? f count #t)) (refuse (%counted count "non-keyword argument"))]
          [(and most (< count most)) (check (+ count 1))]))
  (unless (null? keywords)
    (define-values (required allowed) (procedure-keywords f))
    (for ([keyword (in-list keywords)])
      (when (and allowed (not (memq keyword allowed)))
        (refuse (format "the ~a keyword argument" keyword))))))

(define (%arity-text f)
  (define (text arity)
    (if (number? arity) (~a arity) (format "~a or arbitrarily many more" (arity-at-least-value arity))))
  (let ([arity (procedure-arity f)])
    (if (number? arity)
        (%counted arity "argument")
        (format "~a arguments" (string-join (map text (if (list? arity) arity (list arity))) ", " #:before-last " or ")))))

(define (%break-count blame count least most)
  (define wanted
    (cond [(eqv? least most) (%counted least "non-keyword argument")]
          [most (format "~a to ~a non-keyword arguments" least most)]
          [else (format "at least ~a" (%counted least "non-keyword argument"))]))
  (%raise-contract blame
                   (format "\n  ~a: ~a\n  ~a: ~a" (if (%provider-at-fault? blame) "supplied" "received")
                           (%counted count "argument") (%expected-word blame) wanted)
                   (format "must be called with ~a, but got ~~v" wanted)
                   count))

(define (%check-result-count blame wanted results)
  (unless (= wanted (length results))
    (let ([plain (format "must give ~a, but gave ~~v" (%counted wanted "value"))])
      (if (= wanted 1)
          (%raise-contract (%blame-within blame "the range of")
                           (format ";\n expected 1 value, returned ~a" (%counted (length results) "value"))
                           plain (length results))
          (%raise-contract blame
                           (format ";\n received ~a\n  ~a: ~a" (%counted (length results) "value")
                                   (%expected-word blame) (%counted wanted "value"))
                           plain (length results))))))

(define (%enforce-argument c v blame place)
  (%enforce c v (%blame-within (%blame-other-side blame) place)))

;; The contract behind -> and ->*. Keywords are paired with their contracts, results is
;; #f for any, and the rest, pre and post may be #f too. A repeated contract is for each of the rest.
(define (%arrow name required optional rest repeated keywords results pre post)
  (define positional (append required optional))
  (define (check-arguments contracts position arguments blame)
    (cond [(and (pair? contracts) (pair? arguments))
           (let ([checked (%enforce-argument (car contracts) (car arguments) blame (cons position "argument"))])
             (cons checked (check-arguments (cdr contracts) (+ position 1) (cdr arguments) blame)))]
          [repeated (map (lambda (v) (%enforce-argument repeated v blame "the repeated argument of")) arguments)]
          [(and rest (null? contracts)) (%enforce-argument rest arguments blame "the rest argument of")]
          [else arguments]))
  (define (check-keyword name v blame)
    (let ([entry (assq name keywords)])
      (if entry (%enforce-argument (cdr entry) v blame (format "the ~a argument of" name)) v)))
  (define (check-results given blame)
    (%check-result-count blame (length results) given)
    (when (and post (not (post)))
      (%raise-contract blame "\n  #:post condition" "did not meet its #:post condition, with the results ~v" given))
    (let ([within (%blame-within blame "the range of")])
      (if (and (pair? given) (null? (cdr given)))
          (%enforce (car results) (car given) within)
          (apply values (map (lambda (c v) (%enforce c v within)) results given)))))
  (define (call f blame names keyword-values arguments)
    (define checked (check-arguments positional 1 arguments blame))
    (define checked-values (if (null? names) '() (map (lambda (name v) (check-keyword name v blame)) names keyword-values)))
    (define (run) (keyword-apply f names checked-values checked))
    (when (and pre (not (pre)))
      (%raise-contract (%blame-other-side blame) "\n  #:pre condition" "was called against its #:pre condition, with ~v" arguments))
    (if results (call-with-values run (lambda given (check-results given blame))) (run)))
  (%procedure-contract name (length required) (and (not rest) (not repeated) (length positional)) (map car keywords) call))

;; The contract of a case-lambda, with an arrow for each number of arguments.
;; Usage: (case-> arrow ...)
;; Example: (contract? (case-> (-> any) (-> number? any))) => #t
(define-syntax-rule (case-> (arrow part ... result) ...)
  (%case-arrow (list (%case (part ...) result) ...)))

;; A case is its number of arguments, whether it takes more, and its arrow.
(define-syntax %case
  (syntax-rules ()
    [(_ (c ... #:rest more) result) (list (length '(c ...)) #t (->* (c ...) () #:rest more result))]
    [(_ (c ...) result) (list (length '(c ...)) #f (-> c ... result))]))

(define (%case-arrow cases)
  (define (call f blame names keyword-values arguments)
    (define (fits? case) ((if (cadr case) >= =) (length arguments) (car case)))
    (define index (index-where cases fits?))
    (unless index
      (%break-count (%blame-other-side blame) (length arguments) (caar cases) (car (last cases))))
    (let ([within (if (null? (cdr cases)) blame (%blame-within blame (cons (+ index 1) "case")))])
      (keyword-apply (%enforce (caddr (list-ref cases index)) f within) names keyword-values arguments)))
  (%make-contract (%combined-name 'case-> (map caddr cases))
                  procedure?
                  (lambda (f blame)
                    (unless (procedure? f)
                      (%break-contract blame "a procedure" f))
                    (for ([case (in-list cases)])
                      (%check-accepted f blame (car case) (car case) '()))
                    (%intercept f (lambda parts (apply call f blame parts))))))

;; The contract of a procedure whose arguments and results have names, so that their contracts can depend on each other.
;; Usage: (->i ([name [(needed ...)] contract] ...) [(optional ...)] [#:rest part] [#:pre (needed ...) test] result [#:post (needed ...) test])
;; Example: (contract? (->i ([n number?]) [result (n) (>/c n)])) => #t
(define-syntax (->i stx)
  (define (part keyword written)
    (syntax-case written ()
      [(name c) (part keyword #'(name () c))]
      [(name (needed ...) c) #`(%part '#,keyword 'name '(needed ...) (lambda (needed ...) c))]
      [_ (raise-syntax-error #f "needs [name contract] or [name (needed ...) contract] here" stx written)]))
  (define (parts written)
    (syntax-case written ()
      [() '()]
      [(keyword one . more) (keyword? (syntax-e #'keyword)) (cons (part #'keyword #'one) (parts #'more))]
      [(one . more) (cons (part #f #'one) (parts #'more))]))
  (define (results written)
    (syntax-case written (any values)
      [any #'#f]
      [(values one ...) #`(list #,@(parts #'(one ...)))]
      [one #`(list #,(part #f #'one))]))
  (define (condition kind name needed test) #`(%part '#,kind #,name '#,needed (lambda #,needed #,test)))
  (define (finish required optional written)
    (let next ([written written] [rest #'#f] [result #f] [conditions '()])
      (syntax-case written ()
        [() result #`(%dependent-arrow '#,stx (list #,@(parts required)) (list #,@(parts optional))
                                       #,rest #,result (list #,@(reverse conditions)))]
        [(#:rest one . more) (next #'more (part #f #'one) result conditions)]
        [(kind needed test . more)
         (memq (syntax-e #'kind) '(#:pre #:post))
         (next #'more rest result (cons (condition #'kind #f #'needed #'test) conditions))]
        [(kind needed test . more)
         (memq (syntax-e #'kind) '(#:pre/desc #:post/desc))
         (next #'more rest result (cons (condition (if result '#:post '#:pre) #f #'needed #'(eq? test #t)) conditions))]
        [(kind needed name test . more)
         (memq (syntax-e #'kind) '(#:pre/name #:post/name))
         (next #'more rest result (cons (condition (if result '#:post '#:pre) #'name #'needed #'test) conditions))]
        [(one . more) (not result) (next #'more rest (results #'one) conditions)]
        [_ (raise-syntax-error #f "needs one result's contract, after its arguments" stx)])))
  (define (optional? written)
    (syntax-case written ()
      [(first . _) (not (identifier? #'first))]
      [_ (null? (syntax-e written))]))
  (syntax-case stx ()
    [(_ (required ...) optional . more) (optional? #'optional) (finish #'(required ...) #'optional #'more)]
    [(_ (required ...) . more) (finish #'(required ...) #'() #'more)]))

;; A part of an ->i is a keyword or #f, a name, the names that it needs, and a procedure of their values.
(define (%part keyword name needed procedure) (vector keyword name needed procedure))
(define (%part-keyword part) (vector-ref part 0))
(define (%part-name part) (vector-ref part 1))
(define (%part-needs part) (vector-ref part 2))

(define (%part-value part known)
  (apply (vector-ref part 3) (map (lambda (name) (hash-ref known name the-unsupplied-arg)) (%part-needs part))))

;; Checks the value of each part, those that need no others first, and adds it to what is known.
(define (%enforce-parts parts given known blame noun)
  (define (needs-fewer? a b) (< (length (%part-needs (car a))) (length (%part-needs (car b)))))
  (define checked (make-hasheq))
  (for ([entry (in-list (sort (map cons parts given) needs-fewer?))])
    (define name (%part-name (car entry)))
    (define place (if (eq? name '_) (format "the ~a of" noun) (format "the ~a ~a of" name noun)))
    (define v (%enforce (%as-contract (%part-value (car entry) known)) (cdr entry) (%blame-within blame place)))
    (hash-set! known name v)
    (hash-set! checked (car entry) v))
  (map (lambda (part) (hash-ref checked part)) parts))

(define (%enforce-conditions kind conditions known blame)
  (for ([condition (in-list conditions)] #:when (eq? (%part-keyword condition) kind))
    (unless (%part-value condition known)
      (define shown (for/list ([name (%part-needs condition)]) (list name (hash-ref known name the-unsupplied-arg))))
      (%raise-contract blame
                       (if (%part-name condition)
                           (format ";\n ~a" (%part-name condition))
                           (format "\n  ~a condition violation~a~a" kind (if (null? shown) "" "; variables are:")
                                   (string-append* (for/list ([entry shown]) (apply format "\n      ~a: ~e" entry)))))
                       (format "does not meet its ~a condition, given ~~v" kind)
                       shown))))

(define (%dependent-arrow name required optional rest results conditions)
  (define-values (by-keyword positional) (partition %part-keyword (append required optional)))
  (define (call f blame names keyword-values arguments)
    (define known (make-hasheq))
    (define count (min (length arguments) (length positional)))
    (define (part-for keyword)
      (or (findf (lambda (part) (eq? (%part-keyword part) keyword)) by-keyword) (%part keyword '_ '() (lambda () any/c))))
    (define parts (append (map part-for names) (take positional count) (if rest (list rest) '())))
    (define given (append keyword-values (take arguments count) (if rest (list (drop arguments count)) '())))
    (for-each (lambda (part v) (hash-set! known (%part-name part) v)) parts given)
    (define-values (checked-values checked)
      (split-at (%enforce-parts parts given known (%blame-other-side blame) "argument") (length names)))
    (define (run) (keyword-apply f names checked-values (if rest (apply list* checked) checked)))
    (define (check-results . given)
      (%check-result-count blame (length results) given)
      (for-each (lambda (part v) (hash-set! known (%part-name part) v)) results given)
      (let ([checked (%enforce-parts results given known blame "result")])
        (%enforce-conditions '#:post conditions known blame)
        (apply values checked)))
    (%enforce-conditions '#:pre conditions known (%blame-other-side blame))
    (if results (call-with-values run check-results) (run)))
  (%procedure-contract name (count (negate %part-keyword) required) (and (not rest) (length positional))
                       (map %part-keyword by-keyword) call))

;; What an ->i gives for an optional argument that was left out.
;; Example: (unsupplied-arg? the-unsupplied-arg) => #t
(define the-unsupplied-arg (string->uninterned-symbol "unsupplied-arg"))

;; Whether v is the-unsupplied-arg.
;; Example: (unsupplied-arg? 1) => #f
(define (unsupplied-arg? v) (eq? v the-unsupplied-arg))
