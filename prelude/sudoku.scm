;;; The mini-sudoku assignment
;; A grid is a list of four rows. It is valid when every row, column and 2x2
;; quadrant holds different numbers.

;; A valid grid.
;; Example: sudoku1 => ((2 1 4 3) (4 3 2 1) (1 2 3 4) (3 4 1 2))
(define sudoku1 '((2 1 4 3) (4 3 2 1) (1 2 3 4) (3 4 1 2)))

;; An invalid grid: its third row holds 3 twice.
;; Example: sudoku2 => ((2 1 4 3) (4 3 2 1) (1 2 3 3) (3 4 1 2))
(define sudoku2 '((2 1 4 3) (4 3 2 1) (1 2 3 3) (3 4 1 2)))

;; Whether no number appears twice in a list.
;; Example: (different '(1 3 6 4 8 0)) => #t
(define (different numbers)
  (cond [(null? numbers) #t]
        [(member (car numbers) (cdr numbers)) #f]
        [else (different (cdr numbers))]))

;; The four columns of a grid, from left to right.
;; Example: (extract4Columns sudoku1) => ((2 4 1 3) (1 3 2 4) (4 2 3 1) (3 1 4 2))
(define (extract4Columns grid)
  (list (map first grid)
        (map second grid)
        (map third grid)
        (map fourth grid)))

;; The four quadrants of a grid: top left, top right, bottom left, bottom right.
;; Example: (extract4Quadrants sudoku2) => ((2 1 4 3) (4 3 2 1) (1 2 3 4) (3 3 1 2))
(define (extract4Quadrants grid)
  (let ([row1 (first grid)]
        [row2 (second grid)]
        [row3 (third grid)]
        [row4 (fourth grid)])
    (list (append (take row1 2) (take row2 2))
          (append (drop row1 2) (drop row2 2))
          (append (take row3 2) (take row4 2))
          (append (drop row3 2) (drop row4 2)))))

;; Three lists joined into one.
;; Example: (merge3 '(1 3 6) '(5 4) '(1 2 3)) => (1 3 6 5 4 1 2 3)
(define (merge3 list1 list2 list3)
  (append list1 list2 list3))

;; Whether every row, column and quadrant of a grid holds different numbers.
;; Example: (checkSudoku sudoku1) => #t
(define (checkSudoku grid)
  (let* ([groups (merge3 grid (extract4Columns grid) (extract4Quadrants grid))]
         [results (map different groups)])
    (not (member #f results))))
