;;; Lists: searching and removing

;; The part of lst that starts with the first item for which test? is true, or #f.
;; Example: (memf even? '(1 2 3)) => (2 3)
(define (memf test? lst)
  (%check-test 'memf 0 test?)
  (%search 'memf test? lst))

;; The first item of lst for which test? is true, or #f.
;; Example: (findf even? '(1 2 3 4)) => 2
(define (findf test? lst)
  (%check-test 'findf 0 test?)
  (%find 'findf test? lst))

;; It checks the list only as far as it searches, so an early find is quick.
(define (%search who test? lst)
  (let loop ([remaining lst])
    (cond
      [(null? remaining) #f]
      [(not (pair? remaining)) (%wrong-type who 1 "list?" "a list" lst)]
      [(test? (car remaining)) remaining]
      [else (loop (cdr remaining))])))

(define (%find who test? lst)
  (let ([found (%search who test? lst)])
    (and found (car found))))

;; The first pair in a list of pairs for whose car test? is true, or #f.
;; Example: (assf even? '((1 a) (2 b))) => (2 b)
(define (assf test? pairs)
  (%check-procedure 'assf 0 test?)
  (%find-pair 'assf test? pairs))

(define (%find-pair who test? pairs)
  (define (wanted? item)
    (if (pair? item)
        (test? (car item))
        (%not-a-pair who item pairs)))
  (%find who wanted? pairs))

(define (%member-by v lst same?)
  (%search 'member (lambda (item) (same? v item)) lst))

(define (%assoc-by key pairs same?)
  (%find-pair 'assoc (lambda (other) (same? key other)) pairs))

;; The index of the first item of lst that is the same as v, or #f.
;; Example: (index-of '(a b c) 'c) => 2
(define (index-of lst v [same? equal?])
  (%check-list 'index-of 0 lst v)
  (%index (lambda (item) (same? item v)) lst))

;; The index of the first item of lst for which test? is true, or #f.
;; Example: (index-where '(1 2 3) even?) => 1
(define (index-where lst test?)
  (%check-list-and-test 'index-where lst test?)
  (%index test? lst))

(define (%check-list-and-test who lst test?)
  (%check-list who 0 lst test?)
  (%check-test who 1 test? lst))

(define (%index test? lst)
  (let loop ([lst lst] [index 0])
    (cond
      [(not (pair? lst)) #f]
      [(test? (car lst)) index]
      [else (loop (cdr lst) (+ index 1))])))

;; The indexes of all the items of lst that are the same as v.
;; Example: (indexes-of '(a b a) 'a) => (0 2)
(define (indexes-of lst v [same? equal?])
  (%check-list 'indexes-of 0 lst v)
  (indexes-where lst (lambda (item) (same? item v))))

;; The indexes of all the items of lst for which test? is true.
;; Example: (indexes-where '(1 2 3) odd?) => (0 2)
(define (indexes-where lst test?)
  (%check-list-and-test 'indexes-where lst test?)
  (filter-map (lambda (item index) (and (test? item) index))
              lst
              (range (length lst))))

;; The first item of lst for which measure gives the least number.
;; Example: (argmin string-length '("ccc" "a" "bb")) => "a"
(define (argmin measure lst)
  (%best 'argmin < measure lst))

;; The first item of lst for which measure gives the greatest number.
;; Example: (argmax string-length '("ccc" "a" "bb")) => "ccc"
(define (argmax measure lst)
  (%best 'argmax > measure lst))

(define (%best who better? measure lst)
  (define (score item)
    (let ([result (measure item)])
      (unless (real? result)
        (%violation who "contract violation\n  expected: real?"
                    "the procedure must give a number for each item, but it gave ~v"
                    "result" result))
      result))
  (%check-procedure who 0 measure)
  (unless (and (pair? lst) (list? lst))
    (%wrong-type who 1 "(and/c list? (not/c empty?))" "a list that is not empty" lst measure))
  (let loop ([best (car lst)] [best-score (score (car lst))] [lst (cdr lst)])
    (if (pair? lst)
        (let ([next-score (score (car lst))])
          (if (better? next-score best-score)
              (loop (car lst) next-score (cdr lst))
              (loop best best-score (cdr lst))))
        best)))

;; lst without the first item that is the same as v.
;; Example: (remove 1 '(3 1 4 1)) => (3 4 1)
(define (remove v lst [same? equal?])
  (%remove-first 'remove (lambda (item) (same? v item)) lst))

;; Like remove, comparing with eq?.
;; Example: (remq 'a '(a b a)) => (b a)
(define (remq v lst)
  (%remove-first 'remq (lambda (item) (eq? v item)) lst))

;; Like remove, comparing with eqv?.
;; Example: (remv 2 '(1 2 3)) => (1 3)
(define (remv v lst)
  (%remove-first 'remv (lambda (item) (eqv? v item)) lst))

;; lst without the first item for which drop? is true.
;; Example: (remf even? '(1 2 3 4)) => (1 3 4)
(define (remf drop? lst)
  (%check-test 'remf 0 drop?)
  (%remove-first 'remf drop? lst))

(define (%remove-first who drop? lst)
  (%check-list who 1 lst)
  (let loop ([remaining lst] [passed '()])
    (cond
      [(not (pair? remaining)) lst]
      [(drop? (car remaining)) (append-reverse passed (cdr remaining))]
      [else (loop (cdr remaining) (cons (car remaining) passed))])))

;; lst without any item that is in the list unwanted.
;; Example: (remove* '(1 4) '(3 1 4 1)) => (3)
(define (remove* unwanted lst [same? equal?])
  (%remove-all 'remove* unwanted lst same?))

;; Like remove*, comparing with eq?.
;; Example: (remq* '(a) '(a b a)) => (b)
(define (remq* unwanted lst)
  (%remove-all 'remq* unwanted lst eq?))

;; Like remove*, comparing with eqv?.
;; Example: (remv* '(1) '(1 2 1)) => (2)
(define (remv* unwanted lst)
  (%remove-all 'remv* unwanted lst eqv?))

;; lst without any item for which drop? is true.
;; Example: (remf* even? '(1 2 3 4)) => (1 3)
(define (remf* drop? lst)
  (%check-procedure-and-list 'remf* drop? lst)
  (filter-not drop? lst))

(define (%remove-all who unwanted lst same?)
  (%check-list who 0 unwanted)
  (%check-list who 1 lst)
  (filter-not (lambda (item) (%some (lambda (v) (same? v item)) unwanted))
              lst))

;; lst without the items that repeat an earlier one.
;; Example: (remove-duplicates '(a b a c b)) => (a b c)
(define (remove-duplicates lst [same? equal?] #:key [key #f])
  (%check-list 'remove-duplicates 0 lst)
  (filter-not (%repeat-detector same? key) lst))

;; The first item of lst that repeats an earlier one. If there is none, the default.
;; Example: (check-duplicates '(a b c b)) => b
(define (check-duplicates lst [same? equal?] #:key [key #f] #:default [default #f])
  (%check-list 'check-duplicates 0 lst)
  (let ([repeat (memf (%repeat-detector same? key) lst)])
    (if repeat
        (car repeat)
        (%fall-back default))))

(define (%fall-back default)
  (if (procedure? default) (default) default))

;; Makes a test that is true of an item whose key it has met before.
;; Pure: each caller makes one for itself, and drops it.
(define (%repeat-detector same? key)
  (define mark-of (%memory same? (lambda () (box #f))))
  (lambda (item)
    (let* ([mark (mark-of (if key (key item) item))]
           [met? (unbox mark)])
      (set-box! mark #t)
      met?)))

;; Makes a procedure that calls make-new for each new key, and remembers the result.
;; With one of the usual comparisons, a hash table spares the search.
(define (%memory same? make-new)
  (define table
    (cond
      [(eq? same? equal?) (make-hash)]
      [(eq? same? eqv?) (make-hasheqv)]
      [(eq? same? eq?) (make-hasheq)]
      [else #f]))
  (define pairs '())
  (define (search key)
    (let ([known (assoc key pairs same?)])
      (unless known
        (set! pairs (cons (cons key (make-new)) pairs)))
      (cdr (or known (car pairs)))))
  (if table
      (lambda (key) (hash-ref! table key make-new))
      search))

;; The items of lst in groups, one for each result of key.
;; Example: (group-by even? '(1 2 3 4)) => ((1 3) (2 4))
;; Pure: it changes only the groups that it makes.
(define (group-by key lst [same? equal?])
  (define groups '())
  (define (new-group)
    (set! groups (cons (box '()) groups))
    (car groups))
  (define group-of (%memory same? new-group))
  (%check-procedure-and-list 'group-by key lst)
  (for-each (lambda (item)
              (let ([group (group-of (key item))])
                (set-box! group (cons item (unbox group)))))
            lst)
  (map (lambda (group) (reverse (unbox group))) (reverse groups)))
