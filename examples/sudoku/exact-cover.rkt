#lang racket
;; Sudoku as exact cover.
;;
;; Give each option "this symbol goes in this cell" a variable that is 0 or 1.
;; Every rule then says that some variables add up to exactly 1: a cell holds
;; one symbol, and a group holds a symbol once. The solver (Knuth's Algorithm X)
;; knows nothing of sudoku, so a new rule needs only more constraints.

(require "grid.rkt" "search.rkt")

(provide solve solve-x exact-cover
         diagonals fill-regions sudoku-constraints options->grid)

;;; Exact cover. Options are numbered from 0; a constraint is a list of options.

;; An acceptable list of options that has exactly one from each constraint, or #f.
(define (exact-cover option-count constraints #:such-that [acceptable? (const #t)])
  (define found (first-goal (cover-tree option-count constraints acceptable?)))
  (and found (sort (partial-chosen found) <)))

;; A partial cover. For each option, open says whether it can still be chosen.
;; For each constraint, counts has its number of open options, or #f once met.
(struct partial (chosen open counts))

(define (cover-tree option-count constraints acceptable?)
  (define options-of (list->vector constraints))
  (define constraints-of (invert constraints option-count))

  ;; Choosing an option meets its constraints, which closes their other options.
  (define (choose old option)
    (define open (vector-copy (partial-open old)))
    (define counts (vector-copy (partial-counts old)))
    (for ([met (in-list (vector-ref constraints-of option))])
      (for ([rival (in-list (vector-ref options-of met))]
            #:when (vector-ref open rival))
        (vector-set! open rival #f)
        (for ([constraint (in-list (vector-ref constraints-of rival))])
          (vector-set! counts constraint (- (vector-ref counts constraint) 1))))
      (vector-set! counts met #f))
    (partial (cons option (partial-chosen old)) open counts))

  (define (extensions cover)
    (define tightest (tightest-constraint cover))
    (for/list ([option (in-list (if tightest (vector-ref options-of tightest) '()))]
               #:when (vector-ref (partial-open cover) option))
      (choose cover option)))

  (search-tree (partial '() (make-vector option-count #t) (vector-map length options-of))
               extensions
               (lambda (cover)
                 (and (not (tightest-constraint cover)) (acceptable? (partial-chosen cover))))))

;; For each option, the numbers of the constraints that it appears in.
(define (invert constraints option-count)
  (define appearances (make-vector option-count '()))
  (for ([options (in-list constraints)]
        [constraint (in-naturals)])
    (for ([option (in-list options)])
      (vector-set! appearances option (cons constraint (vector-ref appearances option)))))
  appearances)

;; The unmet constraint with the fewest open options, or #f if all are met.
(define (tightest-constraint cover)
  (define counts (partial-counts cover))
  (for/or ([fewest (in-range (+ (vector-length (partial-open cover)) 1))])
    (vector-memv fewest counts)))

;;; Sudoku in those terms

;; A solution of the puzzle, or #f.
(define (solve puzzle)
  (check-puzzle 'solve puzzle)
  (fill-regions puzzle (groups (position-grid (length puzzle)))))

;; Likewise for Sudoku X, whose two long diagonals also hold each symbol once.
(define (solve-x puzzle)
  (check-puzzle 'solve-x puzzle)
  (define positions (position-grid (length puzzle)))
  (fill-regions puzzle (append (groups positions) (diagonals positions))))

(define (diagonals grid)
  (define indices (range (length grid)))
  (list (map list-ref grid indices)
        (map list-ref grid (reverse indices))))

;; The puzzle, filled so that each region holds each symbol once, or #f. A region
;; is a list of positions, as many as there are symbols.
(define (fill-regions puzzle regions)
  (define size (length (first regions)))
  (define chosen (exact-cover (* size (sqr (length puzzle))) (sudoku-constraints puzzle regions)))
  (and chosen (options->grid chosen size)))

;; The grid that has one option for each cell, given in order.
(define (options->grid options size)
  (entries->grid (map (lambda (option) (+ (remainder option size) 1)) options)))

(define (sudoku-constraints puzzle [regions (groups (position-grid (length puzzle)))])
  (define size (length (first regions)))
  (define (option position symbol) (+ (* position size) (- symbol 1)))
  (define each-clue-is-kept
    (for/list ([clue (in-list (grid->entries puzzle))]
               [position (in-naturals)]
               #:unless (blank? clue))
      (list (option position clue))))
  (define each-cell-holds-one-symbol
    (for/list ([position (in-range (sqr (length puzzle)))])
      (map (lambda (symbol) (option position symbol)) (symbols size))))
  (define each-group-holds-each-symbol-once
    (for*/list ([group (in-list regions)]
                [symbol (in-list (symbols size))])
      (map (lambda (position) (option position symbol)) group)))
  (append each-clue-is-kept each-cell-holds-one-symbol each-group-holds-each-symbol-once))

(module+ main
  (require "puzzles.rkt")
  (printf "A 9x9 grid has ~a variables and ~a constraints, and one more for each clue.\n"
          (expt 9 3)
          (length (sudoku-constraints (empty-grid 3))))
  (displayln "\nInkala 2012, solved:")
  (display-grid (solve inkala-2012))
  (printf "\nIt has ~a solution as a Sudoku X.\n" (if (solve-x inkala-2012) "a" "no"))
  (displayln "\nA Sudoku X, from an empty grid:")
  (define crossed (solve-x (empty-grid 3)))
  (display-grid crossed)
  (printf "Its diagonals: ~a\n" (diagonals crossed)))

(module+ test
  (require rackunit "puzzles.rkt")
  (check-equal? (exact-cover 4 '((0 1) (1 2) (2 3) (0 1 3))) '(0 2))
  (check-false (exact-cover 3 '((0 1) (1 2) (0 2))))
  (check-equal? (exact-cover 2 '((0 1)) #:such-that (lambda (chosen) (memv 1 chosen))) '(1))

  (for ([puzzle (list tiny everyday (empty-grid 1) (empty-grid 3))])
    (check-true (solves? (solve puzzle) puzzle)))
  (check-false (solve (string->puzzle "1..1 .... .... ....")))

  (define crossed (solve-x (empty-grid 3)))
  (check-true (sudoku? crossed))
  (check-true (each-symbol-once? (build-list 9 (lambda (i) (grid-ref crossed i i)))))
  (check-true (each-symbol-once? (build-list 9 (lambda (i) (grid-ref crossed i (- 8 i))))))
  (check-false (solve-x (string->puzzle "1... .... .... ...1")))
  (check-exn #rx"^solve-x: " (lambda () (solve-x '((1 2) (2 1))))))
