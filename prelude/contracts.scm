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

;; A blame has the terms of a contract, whether its provider is at fault, and where in it we are.
;; The terms are the value's name, its provider, its user, where it is written, and the contract.
;; A place is some words, or a number and a noun that are worded only for an error.
(define (%provider-at-fault? blame) (cadr blame))

(define (%blame-within blame place)
  (list (car blame) (cadr blame) (cons place (caddr blame))))

(define (%blame-other-side blame)
  (list (car blame) (not (cadr blame)) (caddr blame)))

(define (%expected-word blame) (if (%provider-at-fault? blame) "promised" "expected"))
(define (%given-word blame) (if (%provider-at-fault? blame) "produced" "given"))

;; Raises the error, given the middle of Racket's message, and the end of shido's own with ~v for v.
(define (%raise-contract blame details plain v)
  (define-values (name provider user location c) (apply values (car blame)))
  (define culprit (if (%provider-at-fault? blame) provider user))
  (define within (map (lambda (place) (if (pair? place) (%numbered (car place) (cdr place)) place)) (caddr blame)))
  (define places (append within (list (pretty-format (%contract-name c) 44 #:mode 'write))))
  (define (plainly place) (if (equal? place "the range of") "the result of" place))
  (define (short party) (regexp-replace #rx"^([(]?).*[/\\]" (~a party) "\\1"))
  (%raise-blame
   (format "~a: ~a~a\n  in: ~a\n  contract from: ~a\n  blaming: ~a\n   (assuming the contract is correct)~a"
           name (if (%provider-at-fault? blame) "broke its own contract" "contract violation") details
           (string-replace (string-join places "\n") "\n" "\n      ")
           provider culprit (if location (format "\n  at: ~a" location) ""))
   (format "~a ~a\nthe contract of ~a is ~s~a"
           (string-join (append (map plainly within) (list (~a name)))) plain name (%contract-name c)
           (if (pair? provider) "" (format "\nit comes from ~a, and ~a is to blame" (short provider) (short culprit))))
   v))

;; What was expected is a text, or else the name of a contract in a box.
(define (%break-contract blame expected v)
  (let ([text (if (box? expected) (~s (unbox expected)) expected)])
    (%raise-contract blame
                     (format "\n  ~a: ~a\n  ~a: ~e" (%expected-word blame) text (%given-word blame) v)
                     (format "must ~a ~a, but it is ~~v" (if (box? expected) "fit" "be") text)
                     v)))

(define (%counted count noun)
  (format "~a ~a~a" count noun (if (= count 1) "" "s")))

;; Words such as "the 2nd argument of".
(define (%numbered n noun)
  (let ([last-digit (if (<= 11 (modulo n 100) 13) 0 (modulo n 10))])
    (format "the ~a~a ~a of" n (case last-digit [(1) "st"] [(2) "nd"] [(3) "rd"] [else "th"]) noun)))

(define (%flat name test [expected #f])
  (%make-contract name test (lambda (v blame) (if (test v) v (%break-contract blame (or expected (box name)) v)))))

;; Whether v can stand for a contract: a predicate or a plain value can.
;; Example: (map contract? (list number? 'none (list 1))) => (#t #t #f)
(define (contract? v)
  (or (procedure? v) (symbol? v) (boolean? v) (null? v) (number? v) (string? v) (char? v)
      (keyword? v) (regexp? v)))

;; A lambda with no name goes by its place, as it does when it is printed.
(define (%procedure-label f)
  (cond [(object-name f)]
        [(regexp-match #rx"^#<procedure:(.*)>$" (~s f)) => (lambda (found) (string->symbol (cadr found)))]
        [else '???]))

(define (%as-contract c)
  (cond [(%made-contract? c) c]
        [(procedure? c) (%flat (or (object-name c) (%procedure-label c)) c)]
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

(define (%attach-contract name provider user location c v)
  (let ([c (%as-contract c)])
    (%enforce c v (list (list name provider user location c) #t '()))))

;; The guard of a name in contract-out. Its provider answers for what can be seen at once.
;; Pure: it only remembers what it gave each user.
(define (%guard name provider location c v)
  (%attach-contract name provider provider location c v)
  (let ([guarded (make-hasheq)])
    (lambda (user)
      (or (hash-ref guarded user #f)
          (hash-ref! guarded user (lambda () (%attach-contract name provider user location c v)))))))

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
(define none/c
  (%make-contract 'none/c
                  (lambda (v) #f)
                  (lambda (v blame)
                    (%raise-contract blame (format ";\n none/c allows no values\n  ~a: ~e" (%given-word blame) v)
                                     "must fit none/c, but it is ~v" v))))

;; The contract that only #f meets.
;; Example: ((or/c number? false/c) #f) => #t
(define false/c #f)

;; The contract of whole numbers from 0.
;; Example: (natural-number/c -1) => #f
(define natural-number/c (%flat 'natural-number/c exact-nonnegative-integer?))

;; The contract of a procedure that gives #t or #f for any value.
;; Example: (contract? predicate/c) => #t
(define predicate/c
  (%make-contract 'predicate/c procedure? (%contract-guard (-> any/c boolean?))))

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
                    (lambda (v blame) (%enforce (or (choose v) (%break-contract blame (box name) v)) v blame)))))

;; The contract of values that meet all the contracts.
;; Example: ((and/c integer? positive?) 'a) => #f
(define (and/c . parts)
  (define contracts (map %as-contract parts))
  (define name (%combined-name 'and/c contracts))
  (define (meets-all? v) (andmap (lambda (c) (%meets? c v)) contracts))
  (case (and (pair? parts) (eq? (car parts) real?) (cdr name)) ; Racket takes these for ranges of numbers
    [((real? positive?)) (%flat name meets-all? "a number strictly greater than 0")]
    [((real? negative?)) (%flat name meets-all? "a number strictly less than 0")]
    [((real? (not/c positive?)) (real? (not/c negative?))) (%flat name meets-all?)]
    [else (%make-contract name
                          meets-all?
                          (lambda (v blame)
                            (for/fold ([v v]) ([c (in-list contracts)])
                              (%enforce c v (%blame-within blame "an and/c case of")))))]))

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
  (%list-contract 'non-empty-listof (%flat '(and/c list? pair?) (lambda (v) (and (list? v) (pair? v)))) item))

;; The contract of a container. (parts-of v) lists a contract, a value and a place for each part.
;; (misfit v) is #f, or a procedure that raises the error for a blame. Only what rebuild can make anew is guarded.
(define (%container-contract name misfit parts-of [rebuild #f])
  (%make-contract
   name
   (lambda (v) (and (not (misfit v)) (andmap (lambda (part) (%meets? (car part) (cadr part))) (parts-of v)) #t))
   (lambda (v blame)
     (cond [(misfit v) => (lambda (complain) (complain blame))])
     (let check ([parts (parts-of v)] [guarded '()] [changed? #f])
       (if (pair? parts)
           (let* ([part (car parts)]
                  [item (%enforce (car part) (cadr part) (%blame-within blame (caddr part)))])
             (check (cdr parts) (cons item guarded) (or changed? (not (eq? item (cadr part))))))
           (if (and rebuild changed?) (apply rebuild (reverse guarded)) v))))))

(define ((%unless-fits shape? name) v)
  (and (not (shape? v)) (lambda (blame) (%break-contract blame (box name) v))))

(define ((%unless-is shape? noun) v)
  (and (not (shape? v))
       (lambda (blame)
         (%raise-contract blame (format ";\n ~a ~a\n  ~a: ~e" (%expected-word blame) noun (%given-word blame) v)
                          (format "must be ~a, but it is ~~v" noun) v))))

;; The parts-of a container that has one part for each contract.
(define ((%one-each contracts places items-of) v)
  (let pair-up ([contracts contracts] [items (items-of v)] [places places])
    (if (null? contracts)
        '()
        (cons (list (car contracts) (car items) (car places)) (pair-up (cdr contracts) (cdr items) (cdr places))))))

(define (%element-places contracts first)
  (for/list ([c (in-list contracts)] [n (in-naturals first)]) (cons n "element")))

(define (%all-alike c items place)
  (map (lambda (item) (list c item place)) items))

(define (%struct-contract name predicate accessors . fields)
  (let ([fields (map %as-contract fields)]
        [places (map (lambda (get) (format "the (#:selector ~a) field of" (object-name get))) accessors)])
    (%container-contract (list* 'struct/c name (map %contract-name fields))
                         (%unless-fits predicate (object-name predicate))
                         (%one-each fields places (lambda (v) (map (lambda (get) (get v)) accessors))))))

;; The contract of lists with one item for each contract.
;; Example: ((list/c symbol? number?) '(a 1)) => #t
(define (list/c . items)
  (define contracts (map %as-contract items))
  (define ((wrong-length v) blame)
    (define wanted (format "a list of ~a" (%counted (length items) "element")))
    (%raise-contract blame
                     (format "\n  ~a: ~a\n  ~a: ~a\n  complete list: ~e"
                             (%expected-word blame) wanted (%given-word blame) (%counted (length v) "element") v)
                     (format "must be ~a, but it is ~~v" wanted) v))
  (%container-contract (%combined-name 'list/c contracts)
                       (lambda (v) (or ((%unless-is list? "a list") v) (and (not (= (length v) (length items))) (wrong-length v))))
                       (%one-each contracts (%element-places contracts 1) values)
                       list))

;; The contract of pairs.
;; Example: ((cons/c symbol? number?) '(a . 1)) => #t
(define (cons/c first rest)
  (let ([contracts (map %as-contract (list first rest))])
    (%container-contract (%combined-name 'cons/c contracts) (%unless-fits pair? 'pair?)
                         (%one-each contracts '("the car of" "the cdr of") (lambda (v) (list (car v) (cdr v))))
                         cons)))

;; The contract of vectors with one item for each contract.
;; Example: ((vector/c symbol? number?) #(a 1)) => #t
(define (vector/c . items)
  (define contracts (map %as-contract items))
  (define ((wrong-length v) blame)
    (%break-contract blame (format "a vector of ~a" (%counted (length items) "element")) v))
  (%container-contract (%combined-name 'vector/c contracts)
                       (lambda (v) (or ((%unless-is vector? "a vector") v) (and (not (= (vector-length v) (length items))) (wrong-length v))))
                       (%one-each contracts (%element-places contracts 0) vector->list)))

;; The contract of boxes.
;; Example: ((box/c number?) (box 1)) => #t
(define (box/c item)
  (let ([item (%as-contract item)])
    (%container-contract (%combined-name 'box/c (list item)) (%unless-is box? "a box")
                         (lambda (v) (%all-alike item (list (unbox v)) "the content of")))))

;; The contract of vectors whose items all meet a contract.
;; Example: ((vectorof number?) #(1 a)) => #f
(define (vectorof item)
  (let ([item (%as-contract item)])
    (%container-contract (%combined-name 'vectorof (list item)) (%unless-is vector? "a vector")
                         (lambda (v) (%all-alike item (vector->list v) "an element of")))))

;; The contract of hash tables.
;; Example: ((hash/c symbol? number?) (hash 'a 1)) => #t
(define (hash/c key value)
  (let ([key (%as-contract key)] [value (%as-contract value)])
    (%container-contract (%combined-name 'hash/c (list key value)) (%unless-is hash? "a hash")
                         (lambda (v) (append (%all-alike key (hash-keys v) "the keys of")
                                             (%all-alike value (hash-values v) "the values of"))))))

;; The contract of sets.
;; Example: ((set/c number?) (set 1)) => #t
(define (set/c item)
  (let ([item (%as-contract item)])
    (%container-contract (%combined-name 'set/c (list item)) (%unless-is %any-set? "a set")
                         (lambda (v) (%all-alike item (set->list v) "an element of")))))

;; The contract of streams. Their items are not checked.
;; Example: ((stream/c number?) (stream 1)) => #t
(define (stream/c item)
  (%flat (%combined-name 'stream/c (list (%as-contract item))) stream?))

(define (%bound-contract combinator compare bound [relation #f])
  (define name (list combinator bound))
  (define (test v) (and (real? v) (compare v bound)))
  (define (expected) (if relation (format "a number strictly ~a than ~a" relation bound) (box name)))
  (%make-contract name test (lambda (v blame) (if (test v) v (%break-contract blame (expected) v)))))

;; The contract of real numbers below a bound.
;; Example: ((</c 5) 4) => #t
(define (</c bound) (%bound-contract '</c < bound "less"))

;; The contract of real numbers above a bound.
;; Example: ((>/c 5) 4) => #f
(define (>/c bound) (%bound-contract '>/c > bound "greater"))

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
