#lang racket
;; How many 4x4 grids are really different?
;;
;; Some moves turn every sudoku into a sudoku: exchanging two rows of a band,
;; exchanging the bands, doing either to columns, transposing, and renaming the
;; symbols. Grids that moves connect form a class. The 288 grids make just two.
;;
;; Far fewer moves connect the same grids. The problems of nests and of a
;; smallest complete group are from Arnold, Field, Lorch, Lucas and Taalman. The
;; methods here are our own choice.

(require "grid.rkt" "solve.rkt")

(provide class-sizes classes orbit nests group-size complete? smallest-complete-group)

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

(define cell-moves (append row-moves band-moves column-moves (list transpose)))
(define all-moves (append relabellings cell-moves))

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

;;; Doing with fewer moves

;; A nest is the grids that differ only in their labels. Relabelling stays
;; inside a nest, so it is for the other moves to join the nests up.
(define (nests)
  (classes (all-grids) relabellings))

;; How many different moves can be made by combining these. A relabelling is
;; known by what it does to 1 2 3 4, and any other move by where it puts each cell.
(define (group-size moves)
  (define-values (of-symbols of-cells) (partition (lambda (move) (memq move relabellings)) moves))
  (* (set-count (orbit (list (symbols 4)) of-symbols))
     (set-count (orbit (position-grid 4) of-cells))))

;; Whether these moves connect all the grids that the full group connects.
(define (complete? moves)
  (equal? (class-sizes moves) (class-sizes)))

;; Moves that make a complete group. None is smaller: it takes 192 different
;; moves to carry one grid to each of the 192 in its class.
(define (smallest-complete-group)
  (list* transpose (second row-moves) relabellings))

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
    (display-grid (first members)))

  (define few (smallest-complete-group))
  (printf "\nThe grids lie in ~a nests. The full group has ~a moves.\n"
          (length (nests)) (group-size all-moves))
  (printf "Relabelling, transposing and exchanging the last two rows make ~a. Complete? ~a\n"
          (group-size few) (complete? few)))

(module+ test
  (require rackunit)
  (check-equal? (orbit 1 (list (lambda (n) (modulo (* 2 n) 7)))) (set 1 2 4))
  (for ([move all-moves])
    (check-true (andmap (compose sudoku? move) (take (all-grids) 12))))
  (check-equal? (map length (nests)) (make-list 12 24))
  (check-equal? (class-sizes) '(96 192))
  (check-equal? (group-size all-moves) 3072)
  (check-equal? (group-size (smallest-complete-group)) 192)
  (check-true (complete? (smallest-complete-group)))
  (check-false (complete? (rest (smallest-complete-group)))))
