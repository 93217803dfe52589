#lang racket
;; for loops over ranges, lists and vectors, with and without in-range and its kin.
(define (count-triples limit)
  (for*/sum ([c (in-range 1 limit)]
             [b (in-range 1 c)]
             [a (in-range 1 b)]
             #:when (= (+ (* a a) (* b b)) (* c c)))
    1))

(define (matrix size)
  (for/vector ([row size])
    (for/vector ([column size])
      (modulo (+ (* 3 row) column) 11))))

(define (sum-of-row-products rows)
  (for*/fold ([total 0]) ([one rows] [other rows])
    (+ total (for/sum ([x (in-vector one)] [y (in-vector other)]) (* x y)))))

(define (weighted-evens limit)
  (define evens (for/list ([n limit] #:when (even? n)) n))
  (for/sum ([n evens] [place (in-naturals)])
    (* n place)))

(+ (count-triples 400)
   (sum-of-row-products (matrix 200))
   (for/sum ([limit (in-range 3000)]) (weighted-evens limit)))
