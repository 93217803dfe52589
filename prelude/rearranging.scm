;;; Lists: cutting and rearranging

;; Two values: the items at the front of lst for which test? is true, and the rest.
;; Example: (call-with-values (lambda () (splitf-at '(1 3 4 5) odd?)) list) => ((1 3) (4 5))
(define (splitf-at lst test?)
  (%check-procedure 'splitf-at 1 test?)
  (split-at lst (%leading test? lst)))

;; The items at the front of lst for which test? is true.
;; Example: (takef '(1 3 4 5) odd?) => (1 3)
(define (takef lst test?)
  (%check-procedure 'takef 1 test?)
  (take lst (%leading test? lst)))

;; What is left of lst after the items that takef gives.
;; Example: (dropf '(1 3 4 5) odd?) => (4 5)
(define (dropf lst test?)
  (%check-procedure 'dropf 1 test?)
  (drop lst (%leading test? lst)))

;; How many items at the front of lst pass the test.
(define (%leading test? lst)
  (let loop ([lst lst] [n 0])
    (if (and (pair? lst) (test? (car lst)))
        (loop (cdr lst) (+ n 1))
        n)))

;; Two values: what dropf-right gives, and what takef-right gives.
;; Example: (call-with-values (lambda () (splitf-at-right '(1 2 3) odd?)) list) => ((1 2) (3))
(define (splitf-at-right lst test?)
  (split-at-right lst (%trailing 'splitf-at-right lst test?)))

;; The items at the end of lst for which test? is true.
;; Example: (takef-right '(1 2 3 5) odd?) => (3 5)
(define (takef-right lst test?)
  (take-right lst (%trailing 'takef-right lst test?)))

;; What is left of lst before the items that takef-right gives.
;; Example: (dropf-right '(1 2 3 5) odd?) => (1 2)
(define (dropf-right lst test?)
  (drop-right lst (%trailing 'dropf-right lst test?)))

(define (%trailing who lst test?)
  (%check-list-and-test who lst test?)
  (%leading test? (reverse lst)))

;; Whether lst starts with the items of prefix.
;; Example: (list-prefix? '(1 2) '(1 2 3)) => #t
(define (list-prefix? prefix lst [same? equal?])
  (= (%common-length 'list-prefix? prefix lst same?) (length prefix)))

;; The items with which both lists start.
;; Example: (take-common-prefix '(a b c) '(a b x)) => (a b)
(define (take-common-prefix as bs [same? equal?])
  (take as (%common-length 'take-common-prefix as bs same?)))

;; Two values: the lists without the items with which both start.
;; Example: (call-with-values (lambda () (drop-common-prefix '(a b) '(a x))) list) => ((b) (x))
(define (drop-common-prefix as bs [same? equal?])
  (let ([n (%common-length 'drop-common-prefix as bs same?)])
    (values (drop as n) (drop bs n))))

;; Three values: the items with which both lists start, and the rest of each.
;; Example: (call-with-values (lambda () (split-common-prefix '(a b) '(a x))) list) => ((a) (b) (x))
(define (split-common-prefix as bs [same? equal?])
  (let ([n (%common-length 'split-common-prefix as bs same?)])
    (values (take as n) (drop as n) (drop bs n))))

(define (%common-length who as bs same?)
  (%check-list who 0 as)
  (%check-list who 1 bs)
  (let loop ([as as] [bs bs] [n 0])
    (if (and (pair? as) (pair? bs) (same? (car as) (car bs)))
        (loop (cdr as) (cdr bs) (+ n 1))
        n)))

;; A list like lst, with the item at index replaced by the result of update on it.
;; Example: (list-update '(1 2 3) 1 -) => (1 -2 3)
(define (list-update lst index update)
  (%check-list 'list-update 0 lst)
  (%check-count 'list-update 1 index)
  (%check-procedure 'list-update 2 update)
  (unless (< index (length lst))
    (%violation 'list-update "index too large for list" "there is no index ~v in ~v"
                "index" index "in" lst))
  (list-set lst index (update (list-ref lst index))))

;; The items of lst with v between each two. With #:splice?, the items of the list v go between.
;; Example: (add-between '(a b c) '+) => (a + b + c)
(define (add-between lst v
                     #:before-last [before-last v]
                     #:splice? [splice? #f]
                     #:before-first [before-first '()]
                     #:after-last [after-last '()])
  (define (put separator items)
    (if splice? (append separator items) (cons separator items)))
  (%check-list 'add-between 0 lst)
  (let loop ([backwards (reverse lst)] [separator before-last] [result after-last])
    (cond
      [(null? backwards) (append before-first result)]
      [(null? (cdr backwards)) (append before-first (cons (car backwards) result))]
      [else (loop (cdr backwards) v (put separator (cons (car backwards) result)))])))

;; The items of lst in a random order.
;; Example: (sort (shuffle '(1 2 3)) <) => (1 2 3)
(define (shuffle lst)
  (%check-list 'shuffle 0 lst)
  (let ([deck (make-vector (length lst))])
    (let deal ([lst lst] [i 0])
      (when (pair? lst)
        (let ([j (random (+ i 1))])
          (vector-set! deck i (vector-ref deck j))
          (vector-set! deck j (car lst))
          (deal (cdr lst) (+ i 1)))))
    (vector->list deck)))

;; Every ordering of the items of lst.
;; Example: (permutations '(1 2 3)) => ((1 2 3) (2 1 3) (1 3 2) (3 1 2) (2 3 1) (3 2 1))
(define (permutations lst)
  ;; Adds to found each ordering of the unused items that ends in the chosen ones.
  (define (arrange unused chosen found)
    (if (null? unused)
        (cons chosen found)
        (let pick ([skipped '()] [remaining unused] [found found])
          (if (null? remaining)
              found
              (pick (cons (car remaining) skipped)
                    (cdr remaining)
                    (arrange (append-reverse skipped (cdr remaining))
                             (cons (car remaining) chosen)
                             found))))))
  (%check-list 'permutations 0 lst)
  (arrange lst '() '()))

;; Every choice of size items from lst, or of any number of them.
;; Example: (combinations '(1 2 3) 2) => ((1 2) (1 3) (2 3))
(define (combinations lst [size #f])
  (define (with item choices)
    (map (lambda (choice) (cons item choice)) choices))
  (define (choose size lst available)
    (cond
      [(= size 0) (list '())]
      [(> size available) '()]
      [else (append (with (car lst) (choose (- size 1) (cdr lst) (- available 1)))
                    (choose size (cdr lst) (- available 1)))]))
  (define (without-and-with item choices)
    (append-map (lambda (choice) (list choice (cons item choice))) choices))
  (%check-list 'combinations 0 lst)
  (cond
    [size
     (%check-count 'combinations 1 size)
     (choose size lst (length lst))]
    [else (foldr without-and-with (list '()) lst)]))

;; Every way to take one item from each list.
;; Example: (cartesian-product '(1 2) '(a b)) => ((1 a) (1 b) (2 a) (2 b))
(define (cartesian-product . lists)
  (define (extend lst tails)
    (append-map (lambda (item) (map (lambda (tail) (cons item tail)) tails))
                lst))
  (%check-lists 'cartesian-product 0 lists)
  (foldr extend (list '()) lists))

;; Checks that the arguments from index onwards are lists.
(define (%check-lists who index lists)
  (when (pair? lists)
    (%check-list who index (car lists))
    (%check-lists who (+ index 1) (cdr lists))))
