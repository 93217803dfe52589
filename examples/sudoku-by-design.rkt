#lang htdp/bsl
;; The sudoku assignment by the design recipe, in Beginning Student.
;; Each function has its signature, its purpose and its examples, and then follows its data.

;; A Group is a list of numbers: a row, a column or a quadrant.
;; A Grid is a list of four Groups of four numbers: its rows.

(define VALID (list (list 2 1 4 3) (list 4 3 2 1) (list 1 2 3 4) (list 3 4 1 2)))
(define BAD-ROWS (list (list 1 3 1 3) (list 2 4 2 4) (list 3 1 3 1) (list 4 2 4 2)))
(define BAD-COLUMNS (list (list 1 2 3 4) (list 3 4 1 2) (list 1 2 3 4) (list 3 4 1 2)))
(define BAD-QUADRANTS (list (list 1 2 3 4) (list 2 3 4 1) (list 3 4 1 2) (list 4 1 2 3)))

;; Grid -> Boolean
;; Does every row, column and quadrant hold different numbers?
(check-expect (checkSudoku VALID) #true)
(check-expect (checkSudoku BAD-ROWS) #false)
(check-expect (checkSudoku BAD-COLUMNS) #false)
(check-expect (checkSudoku BAD-QUADRANTS) #false)

(define (checkSudoku grid)
  (all-different (merge3 grid (extract4Columns grid) (extract4Quadrants grid))))

;; List-of-Groups -> Boolean
;; Does each of the groups hold different numbers?
(check-expect (all-different '()) #true)
(check-expect (all-different (list (list 1 2) (list 3 3))) #false)

(define (all-different groups)
  (cond [(empty? groups) #true]
        [else (and (different (first groups))
                   (all-different (rest groups)))]))

;; Group -> Boolean
;; Is no number there twice?
(check-expect (different (list 1 3 6 4 8 0)) #true)
(check-expect (different (list 1 3 6 4 1 8 0)) #false)

(define (different numbers)
  (cond [(empty? numbers) #true]
        [else (and (not (member? (first numbers) (rest numbers)))
                   (different (rest numbers)))]))

;; Grid -> List-of-Groups
;; The columns, from left to right.
(check-expect (extract4Columns VALID)
              (list (list 2 4 1 3) (list 1 3 2 4) (list 4 2 3 1) (list 3 1 4 2)))

(define (extract4Columns grid)
  (list (column grid 0) (column grid 1) (column grid 2) (column grid 3)))

;; List-of-Groups Natural -> Group
;; The number at an index in each row.
(check-expect (column (list (list 1 2) (list 3 4)) 1) (list 2 4))

(define (column rows index)
  (cond [(empty? rows) '()]
        [else (cons (list-ref (first rows) index)
                    (column (rest rows) index))]))

;; Grid -> List-of-Groups
;; The quadrants: top left, top right, bottom left, bottom right.
(check-expect (extract4Quadrants BAD-QUADRANTS)
              (list (list 1 2 2 3) (list 3 4 4 1) (list 3 4 4 1) (list 1 2 2 3)))

(define (extract4Quadrants grid)
  (append (band (first grid) (second grid))
          (band (third grid) (fourth grid))))

;; Group Group -> List-of-Groups
;; The left and right quadrants of two rows.
(check-expect (band (list 1 2 3 4) (list 5 6 7 8)) (list (list 1 2 5 6) (list 3 4 7 8)))

(define (band upper lower)
  (list (list (first upper) (second upper) (first lower) (second lower))
        (list (third upper) (fourth upper) (third lower) (fourth lower))))

;; List List List -> List
;; The items of all three, in order.
(check-expect (merge3 (list 1 3 6) (list 5 4) (list 1 2 3)) (list 1 3 6 5 4 1 2 3))

(define (merge3 list1 list2 list3)
  (append list1 list2 list3))

(checkSudoku VALID)
(column VALID 0)
