;; The assignment's examples, pasted from the handout with their curly quotes.
;; The five functions and both grids come from shido's sudoku prelude.

(different ‘(1 3 6 4 8 0))
(different ‘(1 3 6 4 1 8 0))
(extract4Columns sudoku1)
(extract4Quadrants sudoku1)
(merge3 ‘(1 3 6) ‘(5 4) ‘(1 2 3))
(checkSudoku sudoku1)
(checkSudoku sudoku2)

;; Why not?
(explain-sudoku sudoku2)
