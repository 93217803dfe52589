#lang racket
;; Mini-sudoku: a grid is valid when every row, column and
;; 2x2 quadrant holds different numbers.
(define sudoku1 '((2 1 4 3) (4 3 2 1) (1 2 3 4) (3 4 1 2)))
(define sudoku2 '((2 1 4 3) (4 3 2 1) (1 2 3 3) (3 4 1 2)))

;; Write the five parts here. Until you do, shido's stand in.
;; a. (different numbers)       whether none appears twice
;; b. (extract4Columns grid)    from left to right
;; c. (extract4Quadrants grid)  each read row by row
;; d. (merge3 a b c)            three lists joined into one
;; e. (checkSudoku grid)        whether the grid is valid

;; Press Run for the answer, or Trace to see how it is made.
(checkSudoku sudoku1)

;; Press Test to check your parts.
(module+ test
  (require rackunit)
  (check-true (different '(1 3 6 4 8 0)))
  (check-false (different '(1 3 6 4 1 8 0)))
  (check-equal? (extract4Columns sudoku1)
                '((2 4 1 3) (1 3 2 4) (4 2 3 1) (3 1 4 2)))
  (check-equal? (extract4Quadrants sudoku2)
                '((2 1 4 3) (4 3 2 1) (1 2 3 4) (3 3 1 2)))
  (check-equal? (merge3 '(1 3 6) '(5 4) '(1 2 3))
                '(1 3 6 5 4 1 2 3))
  (check-true (checkSudoku sudoku1))
  (check-false (checkSudoku sudoku2)))
