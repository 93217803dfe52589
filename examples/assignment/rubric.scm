;; The mini-sudoku assignment: five parts at 2 marks each.
;; docs/grading.md describes every clause.
(rubric 1
  (title "Mini-sudoku")
  (reference "solution.scm")
  (limits (steps 200000))   ; the reference needs a few hundred for a grid

  (given
    (define sudoku1 '((2 1 4 3) (4 3 2 1) (1 2 3 4) (3 4 1 2)))
    (define sudoku2 '((2 1 4 3) (4 3 2 1) (1 2 3 3) (3 4 1 2)))
    ;; The quadrants of sudoku1 happen to equal its rows. These grids tell them apart.
    (define sudoku3 '((1 2 3 4) (4 3 2 1) (3 4 1 2) (2 1 4 3)))
    (define bad-rows '((1 3 1 3) (2 4 2 4) (3 1 3 1) (4 2 4 2)))
    (define bad-columns '((1 2 3 4) (3 4 1 2) (1 2 3 4) (3 4 1 2)))
    (define bad-quadrants '((1 2 3 4) (2 3 4 1) (3 4 1 2) (4 1 2 3)))

    ;; The numbers 0 to 15, row by row, with the one in cell a copied to cell b.
    (define (grid-with-repeat a b)
      (for/list ([row 4])
        (for/list ([column 4])
          (let ([cell (+ (* 4 row) column)])
            (if (= cell b) a cell))))))

  (question "a" (defines different) (points 2)
    (check (different '(1 3 6 4 8 0)) #t)
    (check (different '(1 3 6 4 1 8 0)) #f)
    (check (different '()) #t)
    (check (different '(2 5 7 7)) #f hidden)
    (check-reference ([numbers (list-of (integer 0 9) 1 6)])
      (different numbers)))

  (question "b" (defines extract4Columns) (points 2)
    (check (extract4Columns sudoku1) '((2 4 1 3) (1 3 2 4) (4 2 3 1) (3 1 4 2)))
    (check-reference ([grid (list-of (list-of (integer 1 4) 4 4) 4 4)])
      (extract4Columns grid)
      (samples 10)))

  (question "c" (defines extract4Quadrants) (points 2)
    (check (extract4Quadrants sudoku1) '((2 1 4 3) (4 3 2 1) (1 2 3 4) (3 4 1 2)))
    (check (extract4Quadrants sudoku3) '((1 2 4 3) (3 4 2 1) (3 4 2 1) (1 2 4 3))
      (hint "top left, top right, bottom left, bottom right, each read row by row"))
    (check (extract4Quadrants bad-quadrants) '((1 2 2 3) (3 4 4 1) (3 4 4 1) (1 2 2 3)) hidden)
    (check-reference ([grid (list-of (list-of (integer 1 4) 4 4) 4 4)])
      (extract4Quadrants grid)
      (samples 10)))

  (question "d" (defines merge3) (points 2)
    (check (merge3 '(1 3 6) '(5 4) '(1 2 3)) '(1 3 6 5 4 1 2 3))
    (check (merge3 '() '(5 4) '(1)) '(5 4 1))
    (check (merge3 '((1 2) (3 4)) '((5 6)) '((7 8))) '((1 2) (3 4) (5 6) (7 8)))
    (check-reference ([a (list-of (integer 0 9) 0 3)]
                      [b (list-of (integer 0 9) 0 3)]
                      [c (list-of (integer 0 9) 0 3)])
      (merge3 a b c)
      (samples 30)))

  ;; The method is to apply different to the rows, and to what the two extractors
  ;; give. The joining and the mapping can be spelt in many fair ways (append,
  ;; andmap, for/and, foldl, a loop of one's own), so the rule names neither.
  (question "e" (defines checkSudoku) (points 2)
    (must-use different extract4Columns extract4Quadrants)
    (check (checkSudoku sudoku1) #t)
    (check (checkSudoku sudoku2) #f)
    (check (checkSudoku bad-rows) #f (hint "only the rows of this grid have a repeat"))
    (check (checkSudoku bad-columns) #f (hint "only the columns of this grid have a repeat"))
    (check (checkSudoku bad-quadrants) #f (hint "only the quadrants of this grid have a repeat"))
    (check (checkSudoku sudoku3) #t hidden)
    (check (checkSudoku '((4 1 3 2) (2 3 1 4) (3 2 4 1) (1 4 2 3))) #t hidden)
    ;; A repeat in just one group: each row, each column, then each quadrant.
    (check (for/or ([a '(0 4 8 12   0 1 2 3       0 2 8 10)]
                    [b '(3 7 11 15  12 13 14 15   5 7 13 15)])
             (checkSudoku (grid-with-repeat a b)))
           #f hidden)))
