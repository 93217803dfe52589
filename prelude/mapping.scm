;;; Lists: map, filter and fold

;; A list of the results of proc on each item. With several lists, proc gets an item from each.
;; Usage: (map proc lst more ...)
;; Example: (map + '(1 2) '(10 20)) => (11 22)
(define map
  (case-lambda
    [(proc lst)
     (%check-procedure-and-list 'map proc lst)
     (%map proc lst)]
    [(proc as bs) (%map-two proc as bs)]
    [(proc lst . more) (%walk-lists 'map %map proc lst more)]))

;; The results grow at their end. If the end has moved on, a continuation has
;; come back into proc: the earlier list must stay as it is.
;; Pure: it changes only the list that it makes.
(define (%map proc lst)
  (if (pair? lst)
      (let ([start (cons (proc (car lst)) '())])
        (let loop ([lst (cdr lst)] [end start] [done 1])
          (if (pair? lst)
              (let ([next (cons (proc (car lst)) '())])
                (cond
                  [(null? (cdr end))
                   (set-cdr! end next)
                   (loop (cdr lst) next (+ done 1))]
                  [else (append (take start done) (cons (car next) (%map proc (cdr lst))))]))
              start)))
      '()))

(define (%map-two proc as bs)
  (%check-procedure 'map 0 proc)
  (%check-two-lists 'map proc as bs)
  (let loop ([as as] [bs bs] [results '()])
    (if (pair? as)
        (loop (cdr as) (cdr bs) (cons (proc (car as) (car bs)) results))
        (reverse results))))

(define (%check-two-lists who proc as bs)
  (unless (and (list? as) (list? bs) (= (length as) (length bs)))
    (%check-same-length who proc 1 (list as bs))))

;; Turns lists that stand side by side into rows, as many as the shortest has items.
(define (%rows lists)
  (let loop ([lists lists] [rows '()])
    (if (%every pair? lists)
        (loop (%map cdr lists) (cons (%map car lists) rows))
        (reverse rows))))

;; Lets a walk along one list serve several: it gets their rows, and a proc that takes a row.
(define (%walk-lists who walk proc lst more)
  (cond
    [(null? more)
     (%check-procedure-and-list who proc lst)
     (walk proc lst)]
    [else
     (%check-procedure-and-lists who proc (cons lst more))
     (walk (lambda (row) (apply proc row)) (%rows (cons lst more)))]))

;; Calls proc on each item in turn, for its effect.
;; Usage: (for-each proc lst more ...)
;; Example: (with-output-to-string (lambda () (for-each display '(1 2 3)))) => "123"
(define for-each
  (case-lambda
    [(proc lst)
     (%check-procedure-and-list 'for-each proc lst)
     (%for-each proc lst)]
    [(proc as bs)
     (%check-procedure 'for-each 0 proc)
     (%check-two-lists 'for-each proc as bs)
     (let loop ([as as] [bs bs])
       (when (pair? as)
         (proc (car as) (car bs))
         (loop (cdr as) (cdr bs))))]
    [(proc lst . more)
     (%walk-lists 'for-each %for-each proc lst more)]))

(define (%for-each proc lst)
  (let loop ([lst lst])
    (when (pair? lst)
      (proc (car lst))
      (loop (cdr lst)))))

;; The items of lst for which keep? is true.
;; Example: (filter even? '(1 2 3 4)) => (2 4)
(define (filter keep? lst)
  (%check-test 'filter 0 keep?)
  (%check-list 'filter 1 lst)
  (let loop ([lst lst] [kept '()])
    (cond
      [(not (pair? lst)) (reverse kept)]
      [(keep? (car lst)) (loop (cdr lst) (cons (car lst) kept))]
      [else (loop (cdr lst) kept)])))

;; The items of lst for which drop? is false.
;; Example: (filter-not even? '(1 2 3 4)) => (1 3)
(define (filter-not drop? lst)
  (%check-procedure-and-list 'filter-not drop? lst)
  (filter (lambda (item) (not (drop? item))) lst))

;; Two values: the items for which test? is true, and the others.
;; Example: (call-with-values (lambda () (partition even? '(1 2 3 4))) list) => ((2 4) (1 3))
(define (partition test? lst)
  (%check-procedure-and-list 'partition test? lst)
  (let loop ([lst lst] [passed '()] [failed '()])
    (cond
      [(not (pair? lst)) (values (reverse passed) (reverse failed))]
      [(test? (car lst)) (loop (cdr lst) (cons (car lst) passed) failed)]
      [else (loop (cdr lst) passed (cons (car lst) failed))])))

;; Combines the items from left to right: (proc item so-far), starting from init.
;; Usage: (foldl proc init lst more ...)
;; Example: (foldl cons '() '(1 2 3)) => (3 2 1)
(define foldl
  (case-lambda
    [(proc init lst)
     (%check-procedure 'foldl 0 proc init lst)
     (%check-list 'foldl 2 lst proc init)
     (%fold proc init lst)]
    [(proc init as bs)
     (%check-procedure 'foldl 0 proc)
     (%check-same-length 'foldl proc 2 (list as bs))
     (let loop ([as as] [bs bs] [so-far init])
       (if (pair? as)
           (loop (cdr as) (cdr bs) (proc (car as) (car bs) so-far))
           so-far))]
    [(proc init lst . more)
     (%check-procedure 'foldl 0 proc)
     (%check-same-length 'foldl proc 2 (cons lst more))
     (%fold-rows proc init (%rows (cons lst more)))]))

;; Combines the items from right to left: (proc item so-far), starting from init.
;; Example: (foldr cons '() '(1 2 3)) => (1 2 3)
(define (foldr proc init lst . more)
  (%check-procedure 'foldr 0 proc init lst)
  (cond
    [(null? more)
     (%check-list 'foldr 2 lst proc init)
     (%fold proc init (reverse lst))]
    [else
     (%check-same-length 'foldr proc 2 (cons lst more))
     (%fold-rows proc init (reverse (%rows (cons lst more))))]))

(define (%fold proc init lst)
  (let loop ([lst lst] [so-far init])
    (if (pair? lst)
        (loop (cdr lst) (proc (car lst) so-far))
        so-far)))

(define (%fold-rows proc init rows)
  (%fold (lambda (row so-far) (apply proc (append row (list so-far)))) init rows))

;; #f if test? is false for some item, and otherwise its result for the last one.
;; Example: (andmap positive? '(1 2 3)) => #t
(define (andmap test? lst . more)
  (%walk-lists 'andmap %every test? lst more))

;; The first true result of test? on the items, or #f.
;; Example: (ormap even? '(1 2 3)) => #t
(define (ormap test? lst . more)
  (%walk-lists 'ormap %some test? lst more))

(define (%every test? lst)
  (let loop ([lst lst])
    (cond
      [(not (pair? lst)) #t]
      [(null? (cdr lst)) (test? (car lst))]
      [else (and (test? (car lst)) (loop (cdr lst)))])))

(define (%some test? lst)
  (let loop ([lst lst])
    (cond
      [(not (pair? lst)) #f]
      [(null? (cdr lst)) (test? (car lst))]
      [else (or (test? (car lst)) (loop (cdr lst)))])))

;; Like map, leaving out the results that are #f.
;; Example: (filter-map (lambda (x) (and (odd? x) (* x x))) '(1 2 3)) => (1 9)
(define (filter-map proc lst . more)
  (filter identity (%walk-lists 'filter-map %map proc lst more)))

;; Like map, for a proc that gives lists, which are appended.
;; Example: (append-map (lambda (x) (list x x)) '(a b)) => (a a b b)
(define (append-map proc lst . more)
  (append* (%walk-lists 'append-map %map proc lst more)))

;; The number of items for which test? is true.
;; Example: (count odd? '(1 2 3)) => 2
(define (count test? lst . more)
  (%walk-lists 'count %count test? lst more))

(define (%count test? lst)
  (let loop ([lst lst] [n 0])
    (if (pair? lst)
        (loop (cdr lst) (if (test? (car lst)) (+ n 1) n))
        n)))

;; A list of the results of proc on 0, 1 and so on, up to n.
;; Example: (build-list 4 (lambda (i) (* i i))) => (0 1 4 9)
(define (build-list n proc)
  (%check-count 'build-list 0 n)
  (%check-procedure 'build-list 1 proc)
  (let loop ([i 0] [results '()])
    (if (< i n)
        (loop (+ i 1) (cons (proc i) results))
        (reverse results))))
