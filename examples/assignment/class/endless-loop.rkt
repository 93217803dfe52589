#lang racket
;; merge3 never gets nearer to its end.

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
  (if (null? a)
      (append b c)
      (merge3 a b c)))

(define (checkSudoku grid)
  (andmap different (merge3 grid (extract4Columns grid) (extract4Quadrants grid))))
