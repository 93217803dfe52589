#lang racket
;; From two sudokus to a plan for an experiment.
;;
;; Two grids are orthogonal if, laid one on the other, they show every pair of
;; symbols once. Read each pair as a point, and the points spread evenly over a
;; square. So do the points of each box alone: a slice, to be run as one batch.
;; "Evenly" has many senses, and one predicate with a parameter checks them all.
;;
;; The problem is from Donovan, Haaland and Nott. The formulas here are our own
;; choice.

(require "grid.rkt" (only-in "squares.rkt" digit-square))

(provide orthogonal-sudokus orthogonal? sliced-design evenly-spread? sliced-design?)

;; A list of two orthogonal sudokus of order k².
(define (orthogonal-sudokus k)
  (check-box-side 'orthogonal-sudokus k)
  (list (digit-square k (lambda (i1 i0 j1 j0) (values (+ i0 j1) (+ j0 i1))))
        (digit-square k (lambda (i1 i0 j1 j0) (values (+ i0 j0) (+ i0 i1 j1))))))

(define (orthogonal? one other)
  (not (check-duplicates (map cons (grid->entries one) (grid->entries other)))))

;; k² slices of k² points (x y) in the unit square. A symbol picks one of k²
;; strips, and the slice's number picks a place within the strip.
(define (sliced-design k)
  (check-box-side 'sliced-design k)
  (match-define (list across down) (map boxes (orthogonal-sudokus k)))
  (for/list ([xs (in-list across)] [ys (in-list down)] [slice (in-naturals)])
    (define (coordinate symbol) (/ (+ (* k k (- symbol 1)) slice 1/2) (expt k 4)))
    (map list (map coordinate xs) (map coordinate ys))))

;; Which tile holds a point, when each axis is cut into so many parts.
(define (tile point cuts)
  (map (lambda (coordinate parts) (floor (* coordinate parts))) point cuts))

;; Whether every tile holds one point. An axis left in one part is ignored, so
;; that tests the projection on the other.
(define (evenly-spread? points cuts)
  (and (= (length points) (apply * cuts))
       (andmap (lambda (coordinate) (and (<= 0 coordinate) (< coordinate 1))) (append* points))
       (not (check-duplicates (map (lambda (point) (tile point cuts)) points)))))

;; Even along x, along y, and over the square.
(define (space-filling? points)
  (define n (length points))
  (for/and ([cuts (list (list n 1) (list 1 n) (list (integer-sqrt n) (integer-sqrt n)))])
    (evenly-spread? points cuts)))

(define (sliced-design? slices)
  (andmap space-filling? (cons (append* slices) slices)))

(module+ main
  (match-define (list one other) (orthogonal-sudokus 2))
  (display-grid one)
  (newline)
  (display-grid other)
  (printf "Orthogonal? ~a\n" (orthogonal? one other))

  (displayln "\nTheir design, with a letter for each slice:")
  (define letters
    (for/hash ([slice (in-list (sliced-design 2))]
               [letter '("a" "b" "c" "d")]
               #:when #t
               [point (in-list slice)])
      (values (tile point '(16 16)) letter)))
  (for ([row (in-list (build-grid 16 (lambda (y x) (hash-ref letters (list x y) "."))))])
    (displayln (string-join row)))

  (newline)
  (for ([k '(2 3 4)])
    (printf "~a slices of ~a points: even, apart and together? ~a\n"
            (sqr k) (sqr k) (sliced-design? (sliced-design k)))))

(module+ test
  (require rackunit)
  (for ([k '(1 2 3 4 5 6)])
    (match-define (list one other) (orthogonal-sudokus k))
    (check-true (and (sudoku? one) (sudoku? other) (orthogonal? one other))))
  (for ([k '(1 2 3 4)])
    (check-true (sliced-design? (sliced-design k))))

  (define grid (first (orthogonal-sudokus 2)))
  (check-false (orthogonal? grid grid))
  (define diagonal '((1/8 1/8) (3/8 3/8) (5/8 5/8) (7/8 7/8)))
  (check-true (evenly-spread? diagonal '(4 1)))
  (check-false (space-filling? diagonal))
  (check-false (sliced-design? (make-list 4 (first (sliced-design 2)))))
  (check-exn #rx"^orthogonal-sudokus: " (lambda () (orthogonal-sudokus 0))))
