;;; Binary heaps

;; The items fill the start of a vector. None comes before its parent, and the children of i are 2i+1 and 2i+2.
(struct %heap (items count before?) #:mutable #:reflection-name 'heap)

;; A new heap, whose least item is the first by a comparison such as <=.
;; Example: (heap-count (make-heap <=)) => 0
(define (make-heap <=?)
  (%check-procedure 'make-heap 0 <=?)
  (%heap (vector) 0 <=?))

;; A new heap with a vector's items.
;; Example: (heap-min (vector->heap <= #(3 1 2))) => 1
(define (vector->heap <=? items)
  (%check-procedure 'vector->heap 0 <=?)
  (%check-vector 'vector->heap 1 items)
  (%arrange! (%heap (vector-copy items) (vector-length items) <=?)))

;; Whether v is a heap.
;; Example: (heap? (make-heap <=)) => #t
(define (heap? v)
  (%heap? v))

(define-syntax-rule (%check-heap who h)
  (%check who 0 %heap? "heap?" "a heap" h))

(define (%check-filled who h)
  (%check-heap who h)
  (when (zero? (%heap-count h))
    (error who "empty heap")))

;; How many items a heap has.
;; Example: (heap-count (vector->heap <= #(3 1 2))) => 3
(define (heap-count h)
  (%check-heap 'heap-count h)
  (%heap-count h))

;; The least item.
;; Example: (heap-min (vector->heap >= #(1 3 2))) => 3
(define (heap-min h)
  (%check-filled 'heap-min h)
  (vector-ref (%heap-items h) 0))

;; Adds items.
;; Example: (let ([h (make-heap <=)]) (heap-add! h 3 1 2) (heap-min h)) => 1
(define (heap-add! h . items)
  (%check-heap 'heap-add! h)
  (for ([item (in-list items)])
    (define count (%heap-count h))
    (when (= count (vector-length (%heap-items h)))
      (set-%heap-items! h (vector-append (%heap-items h) (make-vector (+ count 4) #f))))
    (vector-set! (%heap-items h) count item)
    (set-%heap-count! h (+ count 1))
    (%rise! h count)))

;; Adds the items of a list, a vector or another heap.
;; Example: (let ([h (make-heap <=)]) (heap-add-all! h '(3 1 2)) (heap-count h)) => 3
(define (heap-add-all! h items)
  (%check-heap 'heap-add-all! h)
  (apply heap-add! h (cond [(list? items) items]
                           [(vector? items) (vector->list items)]
                           [(heap? items) (vector->list (%contents items))]
                           [else (%wrong-type 'heap-add-all! 1 "(or/c list? vector? heap?)" "a list, a vector or a heap" items)])))

;; Removes the least item.
;; Example: (let ([h (vector->heap <= #(3 1 2))]) (heap-remove-min! h) (heap-min h)) => 2
(define (heap-remove-min! h)
  (%check-filled 'heap-remove-min! h)
  (%remove-at! h 0))

;; Removes one item that is the same as v, and says whether there was one.
;; Example: (heap-remove! (vector->heap <= #(3 1 2)) 2) => #t
(define (heap-remove! h v #:same? [same? equal?])
  (%check-heap 'heap-remove! h)
  (for/or ([item (in-vector (%heap-items h) 0 (%heap-count h))] [index (in-naturals)])
    (and (same? v item) (begin (%remove-at! h index) #t))))

;; Like heap-remove!, by eq?.
;; Example: (heap-remove-eq! (vector->heap <= #(3 1 2)) 4) => #f
(define (heap-remove-eq! h v)
  (%check-heap 'heap-remove-eq! h)
  (heap-remove! h v #:same? eq?))

;; A new heap with the same items and order.
;; Example: (heap-min (heap-copy (vector->heap <= #(2 1)))) => 1
(define (heap-copy h)
  (%check-heap 'heap-copy h)
  (%heap (%contents h) (%heap-count h) (%heap-before? h)))

;; A heap's items, the least first.
;; Example: (heap->vector (vector->heap <= #(3 1 2))) => #(1 2 3)
(define (heap->vector h)
  (%check-heap 'heap->vector h)
  (let ([items (%contents h)])
    (heap-sort! items (%heap-before? h))
    items))

;; Sorts a vector in place.
;; Example: (let ([v (vector 3 1 2)]) (heap-sort! v <=) v) => #(1 2 3)
(define (heap-sort! items <=?)
  (cond [(and (procedure? items) (vector? <=?)) (heap-sort! <=? items)]
        [else
         (%check-vector 'heap-sort! 0 items)
         (%check-procedure 'heap-sort! 1 <=?)
         (let ([h (%arrange! (%heap items (vector-length items) (lambda (a b) (<=? b a))))])
           (for ([last (in-range (- (vector-length items) 1) 0 -1)])
             (%swap! h 0 last)
             (set-%heap-count! h last)
             (%sink! h 0)))]))

;; The sequence of a heap's items, the least first. The heap keeps them.
;; Example: (for/list ([n (in-heap (vector->heap <= #(3 1 2)))]) n) => (1 2 3)
(define (in-heap h)
  (%check-heap 'in-heap h)
  (in-heap/consume! (heap-copy h)))

;; Like in-heap, but removes each item after its turn.
;; Example: (let ([h (vector->heap <= #(2 1))]) (for ([n (in-heap/consume! h)]) n) (heap-count h)) => 0
(define (in-heap/consume! h)
  (%check-heap 'in-heap/consume! h)
  (make-do-sequence
   (lambda () (values heap-min (lambda (h) (heap-remove-min! h) h) h (lambda (h) (positive? (%heap-count h))) #f #f))))

(define (%contents h)
  (vector-copy (%heap-items h) 0 (%heap-count h)))

(define (%in-order? h i j)
  ((%heap-before? h) (vector-ref (%heap-items h) i) (vector-ref (%heap-items h) j)))

(define (%swap! h i j)
  (let* ([items (%heap-items h)] [item (vector-ref items i)])
    (vector-set! items i (vector-ref items j))
    (vector-set! items j item)))

(define (%rise! h i)
  (let ([parent (quotient (- i 1) 2)])
    (unless (or (zero? i) (%in-order? h parent i))
      (%swap! h parent i)
      (%rise! h parent))))

(define (%sink! h i)
  (let ([left (+ i i 1)] [right (+ i i 2)])
    (when (< left (%heap-count h))
      (let ([child (if (or (= right (%heap-count h)) (%in-order? h left right)) left right)])
        (unless (%in-order? h i child)
          (%swap! h i child)
          (%sink! h child))))))

(define (%arrange! h)
  (for ([i (in-range (- (quotient (%heap-count h) 2) 1) -1 -1)])
    (%sink! h i))
  h)

(define (%remove-at! h i)
  (let ([last (- (%heap-count h) 1)])
    (%swap! h i last)
    (vector-set! (%heap-items h) last #f)
    (set-%heap-count! h last)
    (when (< i last)
      (%sink! h i)
      (%rise! h i))))
