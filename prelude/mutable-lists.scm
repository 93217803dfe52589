;;; Mutable lists

;; A list of mutable pairs.
;; Example: (mlist 1 2) => {1 2}
(define (mlist . items)
  (list->mlist items))

;; Whether v is a list of mutable pairs.
;; Example: (mlist? (mcons 1 2)) => #f
(define (mlist? v)
  (let race ([slow v] [fast v])
    (cond [(not (mpair? fast)) (null? fast)]
          [(not (mpair? (mcdr fast))) (null? (mcdr fast))]
          [(eq? slow (mcdr fast)) #f]
          [else (race (mcdr slow) (mcdr (mcdr fast)))])))

;; A mutable list with the items of a list.
;; Example: (list->mlist '(1 2)) => {1 2}
(define (list->mlist lst)
  (%check-list 'list->mlist 0 lst)
  (foldr mcons '() lst))

;; A list with the items of a mutable list.
;; Example: (mlist->list (mlist 1 2)) => (1 2)
(define (mlist->list mlst)
  (%mutable-items 'mlist->list mlst))

(define (%mutable-items who mlst)
  (unless (mlist? mlst)
    (raise-argument-error who "mlist?" mlst))
  (let copy ([rest mlst])
    (if (null? rest) '() (cons (mcar rest) (copy (mcdr rest))))))

;; The number of items in a mutable list.
;; Example: (mlength (mlist 'a 'b)) => 2
(define (mlength mlst)
  (length (%mutable-items 'mlength mlst)))

;; A mutable list without its first n items.
;; Example: (mlist-tail (mlist 'a 'b) 1) => {b}
(define (mlist-tail mlst n)
  (%check-count 'mlist-tail 1 n)
  (if (zero? n) mlst (mlist-tail (mcdr mlst) (- n 1))))

;; The item of a mutable list at an index, counted from 0.
;; Example: (mlist-ref (mlist 'a 'b) 1) => b
(define (mlist-ref mlst index)
  (mcar (mlist-tail mlst index)))

;; Joins mutable lists, copying all but the last.
;; Example: (mappend (mlist 1) (mlist 2 3)) => {1 2 3}
(define (mappend . mlists)
  (reduce-right (lambda (front back) (foldr mcons back (%mutable-items 'mappend front))) '() mlists))

;; Joins mutable lists by changing their last pairs.
;; Example: (let ([a (mlist 1)]) (mappend! a (mlist 2)) a) => {1 2}
(define (mappend! . mlists)
  (define (join! front back)
    (cond [(null? front) back]
          [else (set-mcdr! (mlist-tail front (- (mlength front) 1)) back)
                front]))
  (reduce-right join! '() mlists))

;; A new mutable list with the items in the opposite order.
;; Example: (mreverse (mlist 1 2)) => {2 1}
(define (mreverse mlst)
  (foldl mcons '() (%mutable-items 'mreverse mlst)))

;; Reverses a mutable list by turning its pairs round, and gives the new first one.
;; Example: (mreverse! (mlist 1 2)) => {2 1}
(define (mreverse! mlst)
  (let turn ([rest mlst] [reversed '()])
    (if (null? rest)
        reversed
        (let ([next (mcdr rest)])
          (set-mcdr! rest reversed)
          (turn next rest)))))

;; Like map, for mutable lists.
;; Example: (mmap + (mlist 1 2) (mlist 10 20)) => {11 22}
(define (mmap proc mlst . more)
  (list->mlist (apply map proc (%mutable-columns 'mmap (cons mlst more)))))

;; Like for-each, for mutable lists.
;; Example: (with-output-to-string (lambda () (mfor-each display (mlist 1 2)))) => "12"
(define (mfor-each proc mlst . more)
  (apply for-each proc (%mutable-columns 'mfor-each (cons mlst more))))

(define (%mutable-columns who mlists)
  (map (lambda (mlst) (%mutable-items who mlst)) mlists))

(define (%mutable-search found? mlst)
  (cond [(null? mlst) #f]
        [(found? (mcar mlst)) mlst]
        [else (%mutable-search found? (mcdr mlst))]))

(define (%mutable-assoc same? key pairs)
  (let ([rest (%mutable-search (lambda (pair) (same? key (mcar pair))) pairs)])
    (and rest (mcar rest))))

;; Like member, for a mutable list.
;; Example: (mmember "b" (mlist "a" "b")) => {"b"}
(define (mmember v mlst)
  (%mutable-search (lambda (item) (equal? v item)) mlst))

;; Like memv, for a mutable list.
;; Example: (mmemv 2 (mlist 1 2)) => {2}
(define (mmemv v mlst)
  (%mutable-search (lambda (item) (eqv? v item)) mlst))

;; Like memq, for a mutable list.
;; Example: (mmemq 'c (mlist 'a 'b)) => #f
(define (mmemq v mlst)
  (%mutable-search (lambda (item) (eq? v item)) mlst))

;; Like assoc, for a mutable list of mutable pairs.
;; Example: (massoc "a" (mlist (mcons "a" 1))) => {"a" . 1}
(define (massoc key pairs)
  (%mutable-assoc equal? key pairs))

;; Like assv, for a mutable list of mutable pairs.
;; Example: (massv 1 (mlist (mcons 1 'one))) => {1 . one}
(define (massv key pairs)
  (%mutable-assoc eqv? key pairs))

;; Like assq, for a mutable list of mutable pairs.
;; Example: (massq 'b (mlist (mcons 'a 1))) => #f
(define (massq key pairs)
  (%mutable-assoc eq? key pairs))
