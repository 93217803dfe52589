;;; Contracts

;; A contract has a name, a test of what can be seen at once, and a procedure
;; that takes a value and a blame and gives the value back, guarded if need be.
(define %contract-type
  (%make-struct-type 'contract #f '(name test guard) 'opaque 0 #f #f 1))
(define %make-contract (%struct-constructor %contract-type 'contract))
(define %made-contract? (%struct-predicate %contract-type 'contract?))
(define %contract-name (%struct-accessor %contract-type 'contract-name 0))
(define %contract-test (%struct-accessor %contract-type 'contract-test 1))
(define %contract-guard (%struct-accessor %contract-type 'contract-guard 2))

;; A blame says whose contract it is, whether the owner is at fault, and where in it we are.
(define (%blame owner owner-at-fault? places)
  (list owner owner-at-fault? places))

(define (%blame-within blame place)
  (%blame (car blame) (cadr blame) (cons place (caddr blame))))

(define (%blame-other-side blame)
  (%blame (car blame) (not (cadr blame)) (caddr blame)))

;; The last place is the whole contract.
(define (%places-text places)
  (define (text place)
    (if (string? place) place (pretty-format (%contract-name place) 50 #:mode 'write)))
  (string-replace (string-join (map text places) "\n") "\n" "\n      "))

(define (%break-contract blame expected v)
  (%raise-blame
   (format (if (cadr blame)
               "~a: broke its own contract\n  promised: ~s\n  produced: ~e\n  in: ~a"
               "~a: contract violation\n  expected: ~s\n  given: ~e\n  in: ~a")
           (car blame) expected v (%places-text (caddr blame)))
   (format "~a must fit ~s, but it is ~~v\nthe contract of ~a is ~s"
           (%blamed-part blame) expected (car blame) (%contract-name (last (caddr blame))))
   v))

;; Words such as "the 1st argument of f".
(define (%blamed-part blame)
  (define (plainly place)
    (if (equal? place "the range of") "the result of" place))
  (string-join (append (map plainly (filter string? (caddr blame))) (list (~a (car blame))))))

(define (%flat name test)
  (%make-contract name test (lambda (v blame) (if (test v) v (%break-contract blame name v)))))

;; Whether v can stand for a contract: a predicate or a plain value can.
;; Example: (map contract? (list number? 'none (list 1))) => (#t #t #f)
(define (contract? v)
  (or (procedure? v) (symbol? v) (boolean? v) (null? v) (number? v) (string? v) (char? v)
      (keyword? v) (regexp? v)))

(define (%as-contract c)
  (cond [(%made-contract? c) c]
        [(procedure? c) (%flat (or (object-name c) '???) c)]
        [(number? c) (%flat c (lambda (v) (and (number? v) (= v c))))]
        [(regexp? c) (%flat c (lambda (v) (and (string? v) (regexp-match? c v))))]
        [(contract? c)
         (%flat (if (or (symbol? c) (null? c)) (list 'quote c) c) (lambda (v) (equal? v c)))]
        [else (raise-argument-error 'contract "contract?" c)]))

(define (%meets? c v)
  ((%contract-test c) v))

(define (%enforce c v blame)
  ((%contract-guard c) v blame))

(define (%combined-name combinator contracts)
  (cons combinator (map %contract-name contracts)))

(define (%attach-contract owner c v)
  (let ([c (%as-contract c)])
    (%enforce c v (%blame owner #t (list c)))))

(define (%arrow form required optional rest keywords results)
  (define positional (map %as-contract (append required optional)))
  (define rest-contract (and rest (%as-contract rest)))
  (define result-contracts (and results (map %as-contract results)))
  (define (guard f blame)
    (define (argument c v place)
      (%enforce (%as-contract c) v (%blame-within (%blame-other-side blame) place)))
    (define (check-arguments contracts arguments position)
      (cond [(and (pair? contracts) (pair? arguments))
             (let ([checked (argument (car contracts) (car arguments) (%argument-place position))])
               (cons checked (check-arguments (cdr contracts) (cdr arguments) (+ position 1))))]
            [(and rest-contract (null? contracts)) (argument rest-contract arguments "the rest argument of")]
            [else arguments]))
    (define (check-results . given)
      (unless (= (length given) (length results))
        (%break-contract blame (list (length results) 'values) given))
      (apply values (map (lambda (c v) (%enforce c v (%blame-within blame "the range of")))
                         result-contracts given)))
    (define (check-keyword name v)
      (let ([entry (assq name keywords)])
        (if entry (argument (cdr entry) v (format "the ~a argument of" name)) v)))
    (define (checked-call names keyword-values arguments)
      (define checked (check-arguments positional arguments 1))
      (define checked-values (map check-keyword names keyword-values))
      (define (run) (keyword-apply f names checked-values checked))
      (if results (call-with-values run check-results) (run)))
    (unless (procedure? f)
      (%break-contract blame 'procedure? f))
    (unless (or (pair? keywords) (procedure-arity-includes? f (length required)))
      (%break-contract blame (list 'procedure-arity-includes/c (length required)) f))
    (%intercept f checked-call))
  (%make-contract form procedure? guard))

(define (%argument-place position)
  (case position
    [(1) "the 1st argument of"]
    [(2) "the 2nd argument of"]
    [(3) "the 3rd argument of"]
    [else (format "the ~ath argument of" position)]))

;; A contract whose parts depend on each other. Only that the value is a procedure is checked.
;; Usage: (->i (argument ...) result)
;; Example: (contract? (->i ([n number?]) [result (n) (>/c n)])) => #t
(define-syntax-rule (->i part ...)
  (%flat '(->i part ...) procedure?))

;; The contract of a case-lambda. Only that the value is a procedure is checked.
;; Usage: (case-> arrow ...)
;; Example: (contract? (case-> (-> any) (-> number? any))) => #t
(define-syntax-rule (case-> part ...)
  (%flat '(case-> part ...) procedure?))

;; A contract that is computed only when it is used, so that it can mention itself.
;; Usage: (recursive-contract contract)
;; Example: (letrec ([tree/c (or/c number? (listof (recursive-contract tree/c)))]) (tree/c '(1 (2)))) => #t
(define-syntax-rule (recursive-contract c option ...)
  (%make-contract '(recursive-contract c)
                  (lambda (v) (%meets? (%as-contract c) v))
                  (lambda (v blame) (%enforce (%as-contract c) v blame))))

;; The contract that every value meets.
;; Example: (any/c 5) => #t
(define any/c (%flat 'any/c (lambda (v) #t)))

;; The contract that no value meets.
;; Example: (none/c 5) => #f
(define none/c (%flat 'none/c (lambda (v) #f)))

;; The contract that only #f meets.
;; Example: ((or/c number? false/c) #f) => #t
(define false/c #f)

;; The contract of whole numbers from 0.
;; Example: (natural-number/c -1) => #f
(define natural-number/c (%flat 'natural-number/c exact-nonnegative-integer?))

;; The contract of a procedure that gives #t or #f for any value.
;; Example: (contract? predicate/c) => #t
(define predicate/c (-> any/c boolean?))

;; A contract like c, under another name in error messages.
;; Example: ((flat-named-contract 'age natural-number/c) 7) => #t
(define (flat-named-contract name c)
  (%flat name (%contract-test (%as-contract c))))

;; The contract of the values that satisfy a predicate.
;; Example: ((flat-contract odd?) 7) => #t
(define (flat-contract predicate)
  (%as-contract predicate))

;; The contract of values that meet any of the contracts.
;; Example: ((or/c number? 'none) 'none) => #t
(define (or/c . choices)
  (let* ([choices (map %as-contract choices)]
         [name (%combined-name 'or/c choices)]
         [choose (lambda (v) (findf (lambda (c) (%meets? c v)) choices))])
    (%make-contract name
                    (lambda (v) (and (choose v) #t))
                    (lambda (v blame) (%enforce (or (choose v) (%break-contract blame name v)) v blame)))))

;; The contract of values that meet all the contracts.
;; Example: ((and/c integer? positive?) 'a) => #f
(define (and/c . parts)
  (let ([parts (map %as-contract parts)])
    (%make-contract (%combined-name 'and/c parts)
                    (lambda (v) (andmap (lambda (c) (%meets? c v)) parts))
                    (lambda (v blame)
                      (for/fold ([v v]) ([c (in-list parts)])
                        (%enforce c v (%blame-within blame "an and/c case of")))))))

;; The contract of values that do not meet c.
;; Example: ((not/c zero?) 1) => #t
(define (not/c c)
  (let ([c (%as-contract c)])
    (%flat (%combined-name 'not/c (list c)) (lambda (v) (not (%meets? c v))))))

;; The contract of exactly these values.
;; Example: ((one-of/c 'red 'green) 'red) => #t
(define (one-of/c . choices)
  (apply or/c choices))

;; The contract of exactly these symbols.
;; Example: ((symbols 'red 'green) 'blue) => #f
(define (symbols . choices)
  (apply or/c choices))

(define (%list-contract combinator shape? item)
  (let* ([item (%as-contract item)]
         [shape (%as-contract shape?)])
    (%make-contract (%combined-name combinator (list item))
                    (lambda (v) (and (%meets? shape v) (andmap (%contract-test item) v) #t))
                    (lambda (v blame)
                      (let* ([within (%blame-within blame "an element of")]
                             [guarded (map (lambda (x) (%enforce item x within)) (%enforce shape v blame))])
                        (if (andmap eq? guarded v) v guarded))))))

;; The contract of lists whose items all meet a contract.
;; Example: ((listof number?) '(1 2)) => #t
(define (listof item)
  (%list-contract 'listof list? item))

;; Like listof, for lists with at least one item.
;; Example: ((non-empty-listof number?) '()) => #f
(define (non-empty-listof item)
  (%list-contract 'non-empty-listof (and/c list? pair?) item))

;; The contract of a container with one part for each contract.
(define (%parts-contract name-start shape? parts-of contracts)
  (let ([contracts (map %as-contract contracts)])
    (%flat (append name-start (map %contract-name contracts))
           (lambda (v)
             (and (shape? v)
                  (let ([parts (parts-of v)])
                    (and (= (length parts) (length contracts)) (andmap %meets? contracts parts) #t)))))))

;; The contract of a container with one list of parts for each contract.
(define (%items-contract combinator shape? lists-of contracts)
  (%flat (%combined-name combinator (map %as-contract contracts))
         (%contract-test (%parts-contract '() shape? lists-of (map listof contracts)))))

;; The contract of lists with one item for each contract.
;; Example: ((list/c symbol? number?) '(a 1)) => #t
(define (list/c . items)
  (%parts-contract '(list/c) list? values items))

;; The contract of pairs.
;; Example: ((cons/c symbol? number?) '(a . 1)) => #t
(define (cons/c first rest)
  (%parts-contract '(cons/c) pair? (lambda (v) (list (car v) (cdr v))) (list first rest)))

;; The contract of vectors with one item for each contract.
;; Example: ((vector/c symbol? number?) #(a 1)) => #t
(define (vector/c . items)
  (%parts-contract '(vector/c) vector? vector->list items))

;; The contract of boxes.
;; Example: ((box/c number?) (box 1)) => #t
(define (box/c item)
  (%parts-contract '(box/c) box? (lambda (v) (list (unbox v))) (list item)))

;; The contract of vectors whose items all meet a contract.
;; Example: ((vectorof number?) #(1 a)) => #f
(define (vectorof item)
  (%items-contract 'vectorof vector? (lambda (v) (list (vector->list v))) (list item)))

;; The contract of hash tables.
;; Example: ((hash/c symbol? number?) (hash 'a 1)) => #t
(define (hash/c key value)
  (%items-contract 'hash/c hash? (lambda (v) (list (hash-keys v) (hash-values v))) (list key value)))

;; The contract of sets.
;; Example: ((set/c number?) (set 1)) => #t
(define (set/c item)
  (%items-contract 'set/c %any-set? (lambda (v) (list (set->list v))) (list item)))

;; The contract of streams. Their items are not checked.
;; Example: ((stream/c number?) (stream 1)) => #t
(define (stream/c item)
  (%flat (%combined-name 'stream/c (list (%as-contract item))) stream?))

(define (%bound-contract combinator compare bound)
  (%flat (list combinator bound) (lambda (v) (and (real? v) (compare v bound)))))

;; The contract of real numbers below a bound.
;; Example: ((</c 5) 4) => #t
(define (</c bound) (%bound-contract '</c < bound))

;; The contract of real numbers above a bound.
;; Example: ((>/c 5) 4) => #f
(define (>/c bound) (%bound-contract '>/c > bound))

;; The contract of real numbers up to a bound.
;; Example: ((<=/c 5) 5) => #t
(define (<=/c bound) (%bound-contract '<=/c <= bound))

;; The contract of real numbers from a bound.
;; Example: ((>=/c 5) 5) => #t
(define (>=/c bound) (%bound-contract '>=/c >= bound))

;; The contract of real numbers that are = to n.
;; Example: ((=/c 5) 5.0) => #t
(define (=/c n) (%bound-contract '=/c = n))

;; The contract of real numbers from low to high.
;; Example: ((between/c 1 4) 2.5) => #t
(define (between/c low high)
  (%flat (list 'between/c low high) (lambda (v) (and (real? v) (<= low v high)))))

;; Another name for between/c.
;; Example: ((real-in 1 4) 5) => #f
(define (real-in low high)
  (flat-named-contract (list 'real-in low high) (between/c low high)))

;; The contract of exact integers from low to high. Either may be #f, for no bound.
;; Example: ((integer-in 1 4) 4) => #t
(define (integer-in low high)
  (%flat (list 'integer-in low high)
         (lambda (v) (and (exact-integer? v) (<= (or low v) v (or high v))))))

;; The contract of strings that are shorter than a length.
;; Example: ((string-len/c 3) "abc") => #f
(define (string-len/c length)
  (%flat (list 'string-len/c length) (lambda (v) (and (string? v) (< (string-length v) length)))))
