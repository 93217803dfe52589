;;; Vectors: map and filter

;; A vector of the results of proc on 0, 1 and so on, up to n.
;; Example: (build-vector 4 (lambda (i) (* i i))) => #(0 1 4 9)
;; Pure: it changes only the vector that it makes.
(define (build-vector n proc)
  (%check-count 'build-vector 0 n)
  (%check-procedure 'build-vector 1 proc)
  (%fill! (make-vector n) proc))

(define (%fill! vec item-at)
  (let loop ([i 0])
    (when (< i (vector-length vec))
      (vector-set! vec i (item-at i))
      (loop (+ i 1))))
  vec)

;; A vector of the results of proc on each item. With several vectors, proc gets an item from each.
;; Example: (vector-map + #(1 2) #(10 20)) => #(11 22)
;; Pure: it changes only the vector that it makes.
(define (vector-map proc vec . more)
  (%check-same-size 'vector-map proc vec more)
  (%fill! (make-vector (vector-length vec)) (%at-index proc vec more)))

;; Like vector-map, but it puts the results in vec, and gives vec.
;; Example: (vector-map! add1 (vector 1 2)) => #(2 3)
(define (vector-map! proc vec . more)
  (%check-same-size 'vector-map! proc vec more)
  (%check-mutable-vector 'vector-map! 1 vec)
  (%fill! vec (%at-index proc vec more)))

;; Calls proc on each item in turn, for its effect, up to the end of the shortest vector.
;; Example: (with-output-to-string (lambda () (vector-for-each display #(1 2)))) => "12"
(define (vector-for-each proc vec . more)
  (%check-vectors 'vector-for-each proc (cons vec more))
  (let ([visit (%at-index proc vec more)]
        [size (apply min (map vector-length (cons vec more)))])
    (let loop ([i 0])
      (when (< i size)
        (visit i)
        (loop (+ i 1))))))

;; The number of items for which test? is true.
;; Example: (vector-count odd? #(1 2 3)) => 2
(define (vector-count test? vec . more)
  (%check-same-size 'vector-count test? vec more)
  (count (%at-index test? vec more) (range (vector-length vec))))

;; Makes a procedure that takes an index, and calls proc on the vectors' items there.
(define (%at-index proc vec more)
  (if (null? more)
      (lambda (i) (proc (vector-ref vec i)))
      (lambda (i)
        (apply proc (vector-ref vec i) (%map (lambda (other) (vector-ref other i)) more)))))

;; A vector of the items of vec for which keep? is true.
;; Example: (vector-filter even? #(1 2 3 4)) => #(2 4)
(define (vector-filter keep? vec)
  (list->vector (filter keep? (%vector-items 'vector-filter keep? vec))))

;; A vector of the items of vec for which drop? is false.
;; Example: (vector-filter-not even? #(1 2 3 4)) => #(1 3)
(define (vector-filter-not drop? vec)
  (list->vector (filter-not drop? (%vector-items 'vector-filter-not drop? vec))))

;; The first item of vec for which measure gives the least number.
;; Example: (vector-argmin abs #(-3 1 2)) => 1
(define (vector-argmin measure vec)
  (%vector-best 'vector-argmin < measure vec))

;; The first item of vec for which measure gives the greatest number.
;; Example: (vector-argmax abs #(-3 1 2)) => -3
(define (vector-argmax measure vec)
  (%vector-best 'vector-argmax > measure vec))

(define (%vector-best who better? measure vec)
  (let ([items (%vector-items who measure vec)])
    (when (null? items)
      (%wrong-type who 1 "(and/c vector? (not/c vector-empty?))" "a vector that is not empty" vec))
    (%best who better? measure items)))

(define (%vector-items who proc vec)
  (%check-vectors who proc (list vec))
  (vector->list vec))

(define (%check-vectors who proc vectors)
  (%check-procedure who 0 proc)
  (let loop ([index 1] [vectors vectors])
    (when (pair? vectors)
      (%check-vector who index (car vectors))
      (loop (+ index 1) (cdr vectors)))))

(define (%check-same-size who proc vec more)
  (%check-vectors who proc (cons vec more))
  (%for-each (lambda (other)
               (unless (= (vector-length vec) (vector-length other))
                 (%violation who "all vectors must have same size"
                             "the vectors must have the same length, but the first has ~v items and another has ~v"
                             "first vector length" (vector-length vec)
                             "other vector length" (vector-length other))))
             more))

(define (%check-mutable-vector who index vec)
  (unless (and (vector? vec) (not (immutable? vec)))
    (%wrong-type who index "(and/c vector? (not/c immutable?))" "a vector that can be changed" vec)))
