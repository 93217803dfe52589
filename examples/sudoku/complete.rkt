#lang racket
;; Completing a grid from its first rows, with no backtracking.
;;
;; A band is finished by matching, twice. First each box matches its empty cells
;; to the symbols it lacks, minding only the columns. Then the new symbols of
;; the columns are matched into rows, which Hall's theorem says can always be
;; done. Only the first step can fail, and only in a band that was given in
;; part: then no completion exists.
;;
;; The problem is from Mahdian and Mahmoodian, "Sudoku Rectangle Completion".
;; The program is our own.

(require "grid.rkt")

(provide complete perfect-matching)

;;; Matching

;; Takes a list of wishes, each a list of acceptable items. Gives a different
;; item for each, in order, or #f if that cannot be done.
(define (perfect-matching wishes)
  (define wishes-of (list->vector wishes))
  (define owners (make-hash))

  ;; Takes a free item, or one whose owner can be moved on to another.
  (define (find-item! person tried)
    (for/or ([item (in-list (vector-ref wishes-of person))]
             #:unless (set-member? tried item))
      (set-add! tried item)
      (define owner (hash-ref owners item #f))
      (define available? (or (not owner) (find-item! owner tried)))
      (when available?
        (hash-set! owners item person))
      available?))

  (and (for/and ([person (in-range (length wishes))])
         (find-item! person (mutable-set)))
       (map car (sort (hash->list owners) < #:key cdr))))

;;; Completion

;; A sudoku that begins with the given rows, or #f if there is none.
(define (complete rows)
  (check-first-rows rows)
  (let add-bands ([rows rows])
    (cond [(= (length rows) (length (first rows))) rows]
          [else
           (define new-rows (rest-of-band rows))
           (and new-rows (add-bands (append rows new-rows)))])))

;; The rows that finish the last band, or make the next if that is full; or #f.
(define (rest-of-band rows)
  (define k (integer-sqrt (length (first rows))))
  (define by-stack (map (lambda (stack) (finish-box k stack)) (chunks (columns rows) k)))
  (and (andmap values by-stack)
       (match-into-rows (append* by-stack))))

;; For each column of a stack, the symbols that it gains in this band; or #f.
(define (finish-box k stack)
  (define height (length (first stack)))
  (define band-top (* k (quotient height k)))
  (define rows-to-add (- (+ band-top k) height))
  (define in-box (append-map (lambda (column) (drop column band-top)) stack))
  (define (cell-wishes column)
    (make-list rows-to-add (remv* (append column in-box) (symbols (* k k)))))
  (define matched (perfect-matching (append-map cell-wishes stack)))
  (and matched (chunks matched rows-to-add)))

;; Rows that use up the symbols of each column, with no symbol twice in a row.
(define (match-into-rows column-symbols)
  (cond [(empty? (first column-symbols)) '()]
        [else
         (define row (perfect-matching column-symbols))
         (cons row (match-into-rows (map remv row column-symbols)))]))

;; The rows, followed by blank ones.
(define (rows->puzzle rows)
  (define size (length (first rows)))
  (append rows (make-list (- size (length rows)) (make-list size 0))))

(define (check-first-rows rows)
  (unless (and (list? rows) (pair? rows) (list? (first rows))
               (<= (length rows) (length (first rows))))
    (error 'complete "expected the first rows of a grid, at least one; given ~e" rows))
  (define size (length (first rows)))
  (unless (integer? (sqrt size))
    (error 'complete "a row must have 1, 4, 9, 16, ... entries; the first has ~a" size))
  (define puzzle (rows->puzzle rows))
  (check-puzzle 'complete puzzle)
  (when (ormap blank? (grid->entries rows))
    (error 'complete "the rows that are given must have no blanks"))
  (when (ormap (lambda (group) (check-duplicates (filter-not blank? group))) (groups puzzle))
    (error 'complete "the given rows repeat a symbol in a row, column or box")))

;; These break no rule. But the box under the first needs 1, 4 and 7 in its last
;; row, and the first column has all three already.
(define dead-end
  '((1 2 3 4 5 6 7 8 9)
    (4 5 6 7 8 9 1 2 3)
    (7 8 9 1 2 3 4 5 6)
    (2 3 5 6 1 4 8 9 7)
    (6 9 8 2 3 7 5 1 4)))

(module+ main
  (displayln "Five rows that break no rule:")
  (display-grid (rows->puzzle dead-end))
  (newline)
  (for ([height (in-range 1 6)])
    (printf "The first ~a ~a be completed.\n"
            height
            (if (complete (take dead-end height)) "can" "cannot")))
  (displayln "\nThe first 4, completed:")
  (display-grid (complete (take dead-end 4))))

(module+ test
  (require rackunit "generate.rkt" "solve.rkt")
  (check-equal? (perfect-matching '((a b) (b c) (a))) '(b c a))
  (check-false (perfect-matching '((a b) (a) (b))))

  (for* ([grid (list (random-grid 2 1) (random-grid 3 1))]
         [height (in-range 1 (+ (length grid) 1))])
    (define rows (take grid height))
    (check-true (solves? (complete rows) (rows->puzzle rows))))
  (check-true (sudoku? (complete (list (symbols 16)))))

  (check-false (complete dead-end))
  (check-false (solve (rows->puzzle dead-end)))

  (check-exn #rx"at least one" (lambda () (complete '())))
  (check-exn #rx"the first has 3" (lambda () (complete '((1 2 3)))))
  (check-exn #rx"no blanks" (lambda () (complete '((1 2 3 0)))))
  (check-exn #rx"repeat a symbol" (lambda () (complete '((1 2 3 4) (2 1 4 3))))))
