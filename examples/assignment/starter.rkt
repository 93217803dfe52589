#lang racket
;; Mini-sudoku. A grid is a list of four rows. It is valid when every row, column
;; and 2x2 quadrant holds different numbers.
;;
;; Replace each (error ...) with your answer. To see how you are doing, run
;;   shido grade rubric.scm starter.rkt

(define sudoku1 '((2 1 4 3) (4 3 2 1) (1 2 3 4) (3 4 1 2)))
(define sudoku2 '((2 1 4 3) (4 3 2 1) (1 2 3 3) (3 4 1 2)))

;; a. Whether no number appears twice in a list.
;; (different '(1 3 6 4 8 0)) is #t, and (different '(1 3 6 4 1 8 0)) is #f.
(define (different numbers)
  (error "different is not written yet"))

;; b. The four columns of a grid, from left to right.
;; (extract4Columns sudoku1) is '((2 4 1 3) (1 3 2 4) (4 2 3 1) (3 1 4 2)).
(define (extract4Columns grid)
  (error "extract4Columns is not written yet"))

;; c. The four quadrants: top left, top right, bottom left, bottom right, each read row by row.
;; (extract4Quadrants sudoku2) is '((2 1 4 3) (4 3 2 1) (1 2 3 4) (3 3 1 2)).
(define (extract4Quadrants grid)
  (error "extract4Quadrants is not written yet"))

;; d. Three lists joined into one.
;; (merge3 '(1 3 6) '(5 4) '(1 2 3)) is '(1 3 6 5 4 1 2 3).
(define (merge3 list1 list2 list3)
  (error "merge3 is not written yet"))

;; e. Whether a grid is valid. Join its rows, columns and quadrants into one list,
;; map different over that, and reduce the results to #t or #f.
;; (checkSudoku sudoku1) is #t, and (checkSudoku sudoku2) is #f.
(define (checkSudoku grid)
  (error "checkSudoku is not written yet"))
