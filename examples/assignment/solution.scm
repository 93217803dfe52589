;; The reference solution for rubric.scm.

(define (different numbers)
  (cond [(null? numbers) #t]
        [(member (car numbers) (cdr numbers)) #f]
        [else (different (cdr numbers))]))

(define (extract4Columns grid)
  (apply map list grid))

;; The left and right quadrants of two rows.
(define (band upper lower)
  (list (append (take upper 2) (take lower 2))
        (append (drop upper 2) (drop lower 2))))

(define (extract4Quadrants grid)
  (append (band (first grid) (second grid))
          (band (third grid) (fourth grid))))

(define (merge3 list1 list2 list3)
  (append list1 list2 list3))

(define (checkSudoku grid)
  (let ([groups (merge3 grid (extract4Columns grid) (extract4Quadrants grid))])
    (not (member #f (map different groups)))))
