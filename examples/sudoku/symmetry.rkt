#lang racket
;; How many 4x4 grids are really different?
;;
;; Some moves turn every sudoku into a sudoku: exchanging two rows of a band,
;; exchanging the bands, doing either to columns, transposing, and renaming the
;; symbols. Grids that moves connect form a class. The 288 grids make just two.

(require "grid.rkt" "solve.rkt")

(provide class-sizes classes orbit)

;;; A move is a function from a grid to a grid

(define (reorder-rows order)
  (lambda (grid) (map (lambda (row) (list-ref grid row)) order)))

(define transpose columns)

;; The same move, made on columns instead of rows.
(define (on-columns move)
  (compose transpose move transpose))

(define (exchange-symbols one other)
  (define (rename symbol)
    (cond [(= symbol one) other]
          [(= symbol other) one]
          [else symbol]))
  (lambda (grid) (grid-map rename grid)))

(define row-moves (list (reorder-rows '(1 0 2 3)) (reorder-rows '(0 1 3 2))))
(define band-moves (list (reorder-rows '(2 3 0 1))))
(define column-moves (map on-columns (append row-moves band-moves)))
(define relabellings (list (exchange-symbols 1 2) (exchange-symbols 2 3) (exchange-symbols 3 4)))

(define all-moves
  (append relabellings row-moves band-moves column-moves (list transpose)))

;;; Classes

;; The set of all that can be reached from the start by any number of moves.
(define (orbit start moves)
  (define (visit item seen)
    (if (set-member? seen item)
        seen
        (foldl visit (set-add seen item) (map (lambda (move) (move item)) moves))))
  (visit start (set)))

;; The items, sorted into lists of those that moves connect.
(define (classes items moves)
  (cond [(empty? items) '()]
        [else
         (define reached (orbit (first items) moves))
         (define-values (inside outside) (partition (lambda (item) (set-member? reached item)) items))
         (cons inside (classes outside moves))]))

(define (all-grids)
  (all-solutions (empty-grid 2)))

;; The sizes of the classes of 4x4 grids, smallest first.
(define (class-sizes [moves all-moves])
  (sort (map length (classes (all-grids) moves)) <))

(module+ main
  (define (report description moves)
    (printf "~a ~a\n" (~a description #:min-width 28) (class-sizes moves)))

  (displayln "The sizes of the classes, as more moves are allowed:")
  (report "relabelling" relabellings)
  (report "and rows within a band" (append relabellings row-moves))
  (report "and bands" (append relabellings row-moves band-moves))
  (report "and the same for columns" (append relabellings row-moves band-moves column-moves))
  (report "and transposing" all-moves)

  (for ([members (in-list (classes (all-grids) all-moves))])
    (printf "\nOne of the class of ~a:\n" (length members))
    (display-grid (first members))))

(module+ test
  (require rackunit)
  (check-equal? (orbit 1 (list (lambda (n) (modulo (* 2 n) 7)))) (set 1 2 4))
  (for ([move all-moves])
    (check-true (andmap (compose sudoku? move) (take (all-grids) 12))))
  (check-equal? (class-sizes relabellings) (make-list 12 24))
  (check-equal? (class-sizes) '(96 192)))
