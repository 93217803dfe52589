;;; Lists: names from SRFI 1 and the textbooks

;; Like foldl, but it stops at the end of the shortest list.
;; Example: (fold cons* '() '(a b) '(1 2 3)) => (b 2 a 1)
(define (fold proc init lst . more)
  (%check-procedure 'fold 0 proc)
  (%check-lists 'fold 2 (cons lst more))
  (if (null? more)
      (%fold proc init lst)
      (%fold-rows proc init (%rows (cons lst more)))))

;; Combines the items from left to right: (proc so-far item), starting from init.
;; Example: (fold-left list '() '(1 2)) => ((() 1) 2)
(define (fold-left proc init lst . more)
  (%check-procedure 'fold-left 0 proc)
  (%check-lists 'fold-left 2 (cons lst more))
  (if (null? more)
      (%fold (lambda (item so-far) (proc so-far item)) init lst)
      (%fold (lambda (row so-far) (apply proc so-far row)) init (%rows (cons lst more)))))

;; Like foldr, but it stops at the end of the shortest list.
;; Example: (fold-right list '() '(1 2)) => (1 (2 ()))
(define (fold-right proc init lst . more)
  (%check-procedure 'fold-right 0 proc)
  (%check-lists 'fold-right 2 (cons lst more))
  (if (null? more)
      (%fold proc init (reverse lst))
      (%fold-rows proc init (reverse (%rows (cons lst more))))))

;; Like fold, starting from the first item. For an empty list it gives if-empty.
;; Example: (reduce + 0 '(1 2 3)) => 6
(define (reduce proc if-empty lst)
  (%reduce 'reduce proc if-empty lst (lambda () (fold proc (car lst) (cdr lst)))))

;; Like fold-left, starting from the first item. For an empty list it gives if-empty.
;; Example: (reduce-left - 0 '(10 2 3)) => 5
(define (reduce-left proc if-empty lst)
  (%reduce 'reduce-left proc if-empty lst (lambda () (fold-left proc (car lst) (cdr lst)))))

;; Like fold-right, starting from the last item. For an empty list it gives if-empty.
;; Example: (reduce-right - 0 '(10 2 3)) => 11
(define (reduce-right proc if-empty lst)
  (%reduce 'reduce-right proc if-empty lst
           (lambda () (fold-right proc (last lst) (drop-right lst 1)))))

(define (%reduce who proc if-empty lst combine-items)
  (%check-procedure who 0 proc)
  (%check-list who 2 lst)
  (if (null? lst) if-empty (combine-items)))

;; Like %walk-lists, for lists that may differ in length.
(define (%walk-shortest who walk proc lst more)
  (%check-procedure who 0 proc)
  (%check-lists who 1 (cons lst more))
  (if (null? more)
      (walk proc lst)
      (walk (lambda (row) (apply proc row)) (%rows (cons lst more)))))

;; Like ormap, but it stops at the end of the shortest list.
;; Example: (any even? '(1 2 3)) => #t
(define (any test? lst . more)
  (%walk-shortest 'any %some test? lst more))

;; Like andmap, but it stops at the end of the shortest list.
;; Example: (every < '(1 2) '(3 4 0)) => #t
(define (every test? lst . more)
  (%walk-shortest 'every %every test? lst more))

;; The index of the first item for which test? is true, or #f.
;; Example: (list-index even? '(1 3 4)) => 2
(define (list-index test? lst . more)
  (%walk-shortest 'list-index %index test? lst more))

;; Another name for findf.
;; Example: (find even? '(1 2 3)) => 2
(define (find test? lst)
  (%check-test 'find 0 test?)
  (%find 'find test? lst))

;; Another name for memf.
;; Example: (find-tail even? '(1 2 3)) => (2 3)
(define (find-tail test? lst)
  (%check-test 'find-tail 0 test?)
  (%search 'find-tail test? lst))

;; Like takef, with the procedure first.
;; Example: (take-while odd? '(1 3 4 5)) => (1 3)
(define (take-while test? lst)
  (%check-procedure-and-list 'take-while test? lst)
  (takef lst test?))

;; Like dropf, with the procedure first.
;; Example: (drop-while odd? '(1 3 4 5)) => (4 5)
(define (drop-while test? lst)
  (%check-procedure-and-list 'drop-while test? lst)
  (dropf lst test?))

;; Two values: what take-while gives, and what drop-while gives.
;; Example: (call-with-values (lambda () (span odd? '(1 2 3))) list) => ((1) (2 3))
(define (span test? lst)
  (%check-procedure-and-list 'span test? lst)
  (splitf-at lst test?))

;; lst without any item that is the same as v.
;; Example: (delete 1 '(3 1 4 1)) => (3 4)
(define (delete v lst [same? equal?])
  (%remove-all 'delete (list v) lst same?))

;; Another name for remove-duplicates.
;; Example: (delete-duplicates '(a b a)) => (a b)
(define (delete-duplicates lst [same? equal?])
  (%check-list 'delete-duplicates 0 lst)
  (remove-duplicates lst same?))

;; The items of a list of lists, in one list.
;; Example: (concatenate '((1) (2 3))) => (1 2 3)
(define (concatenate lists)
  (%check-list 'concatenate 0 lists)
  (append* lists))

;; A list of the lists' first items, of their second items, and so on.
;; Example: (zip '(1 2) '(a b)) => ((1 a) (2 b))
(define (zip lst . more)
  (%check-lists 'zip 0 (cons lst more))
  (%rows (cons lst more)))

;; Another name for build-list.
;; Example: (list-tabulate 3 -) => (0 -1 -2)
(define (list-tabulate n proc)
  (%check-count 'list-tabulate 0 n)
  (%check-procedure 'list-tabulate 1 proc)
  (build-list n proc))

;; A list of (item seed) for seed, (next seed) and so on, until (stop? seed).
;; Example: (unfold zero? - sub1 3) => (-3 -2 -1)
(define (unfold stop? item next seed [tail (const '())])
  (let loop ([seed seed] [items '()])
    (if (stop? seed)
        (append-reverse items (tail seed))
        (let ([items (cons (item seed) items)])
          (loop (next seed) items)))))

;; The items of lst from index start up to end.
;; Example: (sublist '(a b c d) 1 3) => (b c)
(define (sublist lst start end)
  (%check-count 'sublist 1 start)
  (%check-count 'sublist 2 end)
  (drop (take lst end) start))

;; All of lst but its last item.
;; Example: (except-last-pair '(1 2 3)) => (1 2)
(define (except-last-pair lst)
  (%check 'except-last-pair 0 pair? "pair?" "a list that is not empty" lst)
  (drop-right lst 1))

;; A list of pairs with a new first pair.
;; Example: (alist-cons 'a 1 '((b . 2))) => ((a . 1) (b . 2))
(define (alist-cons key v pairs)
  (cons (cons key v) pairs))

;; A list of pairs like this one, in which each pair is new.
;; Example: (alist-copy '((a . 1))) => ((a . 1))
(define (alist-copy pairs)
  (%check-pairs 'alist-copy 0 pairs)
  (map (lambda (pair) (cons (car pair) (cdr pair))) pairs))

;; A list of pairs without those whose car is key.
;; Example: (alist-delete 'a '((a . 1) (b . 2))) => ((b . 2))
(define (alist-delete key pairs [same? equal?])
  (%check-pairs 'alist-delete 1 pairs)
  (filter-not (lambda (pair) (same? key (car pair))) pairs))

(define (%pairs? v)
  (and (list? v) (%every pair? v)))

(define (%check-pairs who index pairs)
  (%check who index %pairs? "(listof pair?)" "a list of pairs" pairs))

;; lst with each of the items in front, unless it is there already.
;; Example: (lset-adjoin eq? '(a b) 'c 'a) => (c a b)
(define (lset-adjoin same? lst . items)
  (%check-procedure-and-list 'lset-adjoin same? lst)
  (foldl (lambda (item so-far) (if (member item so-far same?) so-far (cons item so-far)))
         lst
         items))

;; The items that are in any of the lists.
;; Example: (lset-union eq? '(a b) '(b c)) => (c a b)
(define (lset-union same? . lists)
  (%check-lists 'lset-union 1 lists)
  (reduce (lambda (lst so-far) (if (null? so-far) lst (apply lset-adjoin same? so-far lst)))
          '()
          lists))

;; The items of lst that are in all the other lists.
;; Example: (lset-intersection eq? '(a b c) '(c a)) => (a c)
(define (lset-intersection same? lst . others)
  (%check-lists 'lset-intersection 1 (cons lst others))
  (filter (lambda (item) (andmap (lambda (other) (member item other same?)) others))
          lst))

;; The items of lst that are in none of the other lists.
;; Example: (lset-difference eq? '(a b c) '(b)) => (a c)
(define (lset-difference same? lst . others)
  (%check-lists 'lset-difference 1 (cons lst others))
  (filter-not (lambda (item) (ormap (lambda (other) (member item other same?)) others))
              lst))

;; Whether the lists have the same items, in any order.
;; Example: (lset= eqv? '(1 2 2) '(2 1)) => #t
(define (lset= same? . lists)
  (and (apply lset<= same? lists)
       (apply lset<= (lambda (a b) (same? b a)) (reverse lists))))

;; Whether each list's items are all in the next.
;; Example: (lset<= eqv? '(1) '(2 1)) => #t
(define (lset<= same? . lists)
  (every (lambda (smaller larger) (null? (lset-difference same? smaller larger)))
         lists
         (if (null? lists) '() (cdr lists))))

;; The same as reverse. Use its result: lst itself may or may not change.
;; Example: (reverse! (list 1 2)) => (2 1)
(define (reverse! lst)
  (%check-list 'reverse! 0 lst)
  (reverse lst))

;; The same as list?.
;; Example: (proper-list? '(1 . 2)) => #f
(define (proper-list? v)
  (list? v))

;; A list whose last pair leads back to its first.
;; Example: (take (circular-list 1 2) 3) => (1 2 1)
;; Pure: it changes only the list that it makes.
(define (circular-list first . more)
  (let ([items (cons first (list-copy more))])
    (set-cdr! (last-pair items) items)
    items))
