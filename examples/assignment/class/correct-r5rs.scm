#lang r5rs
;; Nothing is wrong. This dialect ignores case, and has few list functions.

(define (different numbers)
  (or (null? numbers)
      (and (not (memv (car numbers) (cdr numbers)))
           (different (cdr numbers)))))

(define (extract4columns grid)
  (if (null? (car grid))
      '()
      (cons (map car grid) (extract4columns (map cdr grid)))))

(define (corner upper lower)
  (list (car upper) (cadr upper) (car lower) (cadr lower)))

(define (extract4quadrants grid)
  (if (null? grid)
      '()
      (cons (corner (car grid) (cadr grid))
            (cons (corner (cddr (car grid)) (cddr (cadr grid)))
                  (extract4quadrants (cddr grid))))))

(define (merge3 a b c)
  (append a b c))

(define (all-true? results)
  (or (null? results)
      (and (car results) (all-true? (cdr results)))))

(define (checksudoku grid)
  (all-true? (map different (merge3 grid (extract4columns grid) (extract4quadrants grid)))))
