#lang racket
; Where a SRFI's name means something other than Racket's, requiring it gives the SRFI's meaning.
(require srfi/1 srfi/13 (prefix-in racket: racket/base))
(list (remove even? '(1 2 3)) (racket:remove 2 '(1 2 3)))
(list (fold cons '() '(1 2)) (fold-right cons '() '(1 2)) (reduce - 0 '(1 2 3)) (iota 3 1))
(list (any even? '(1 2)) (every even? '(1 2)) (delete 1 '(1 2 1)) (delete-duplicates '(1 2 1)))
(list (string-prefix? "su" "sudoku") (string-suffix? "ku" "sudoku"))
(list (string-trim "  a ") (string-trim "--a-" #\-) (string-replace "sudoku" "X" 1 3))
(list (string-index "sudoku" #\d) (string-contains "sudoku" "ok"))
