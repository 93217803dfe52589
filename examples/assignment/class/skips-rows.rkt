#lang racket
;; checkSudoku never looks at the rows.

(define (different numbers)
  (cond [(null? numbers) #t]
        [(member (car numbers) (cdr numbers)) #f]
        [else (different (cdr numbers))]))

(define (extract4Columns grid)
  (apply map list grid))

(define (extract4Quadrants grid)
  (for*/list ([top '(0 2)] [left '(0 2)])
    (for*/list ([row 2] [column 2])
      (list-ref (list-ref grid (+ top row)) (+ left column)))))

(define (merge3 a b c)
  (append a b c))

(define (checkSudoku grid)
  (andmap different (merge3 '() (extract4Columns grid) (extract4Quadrants grid))))
