#lang racket
;; Making grids and puzzles.
;;
;; The cells that hold one symbol form a placement: one cell in every row,
;; column and box. A grid is k² placements that don't overlap, so we can make
;; grids by making placements. A puzzle is a grid with clues taken away for as
;; long as its solution stays the only one.
;;
;; The problems are from Yordzhev, "On an algorithm for receiving Sudoku
;; matrices", and Fontana, "Random Latin squares and Sudoku designs generation".
;; The methods here are our own choice.

(require (only-in "exact-cover.rkt" exact-cover) "grid.rkt" "random.rkt" "search.rkt" "solve.rkt")

(provide random-grid uniform-4x4-grid random-puzzle smallest-4x4-puzzle)

;;; Placements: lists of cells

(struct cell (row column) #:transparent)

;; The functions from a cell to the number of its row, its column and its box.
(define (group-finders k)
  (define (cell-box cell)
    (+ (* k (quotient (cell-row cell) k)) (quotient (cell-column cell) k)))
  (list cell-row cell-column cell-box))

(define (share-a-group? k one other)
  (ormap (lambda (group-of) (= (group-of one) (group-of other))) (group-finders k)))

(define (disjoint? placement other)
  (not (ormap (lambda (cell) (member cell other)) placement)))

;; The grid that has 1 on the first placement, 2 on the second, and so on.
(define (placements->grid placements)
  (define symbol-at
    (for*/hash ([symbol (in-list (symbols (length placements)))]
                [cell (in-list (list-ref placements (- symbol 1)))])
      (values cell symbol)))
  (build-grid (length placements) (lambda (row column) (hash-ref symbol-at (cell row column)))))

;;; A random grid of any order

;; Drawing placements one after another soon leaves no room for the last ones.
;; So start with a full set and keep redrawing a few: that can always be done.
;; Some grids are likelier than others.
(define (random-grid k seed)
  (check-box-side 'random-grid k)
  (define dice (make-dice seed))
  (define mixed
    (for/fold ([placements (all-shifts k (random-placement k dice))])
              ([_ (in-range (* 3 k k))])
      (redraw-first-few k dice (shuffled dice placements))))
  (placements->grid mixed))

;; Each band deals its rows out to its boxes, and each stack its columns.
(define (random-placement k dice)
  (define (deal) (build-list k (lambda (_) (shuffled dice (range k)))))
  (define inner-rows (deal))
  (define inner-columns (deal))
  (for*/list ([band (in-range k)] [stack (in-range k)])
    (cell (+ (* band k) (grid-ref inner-rows band stack))
          (+ (* stack k) (grid-ref inner-columns stack band)))))

;; Sliding every cell round its box, all by the same step, gives a placement
;; again. The k² steps give k² disjoint ones.
(define (all-shifts k placement)
  (define (slide index step)
    (+ (* k (quotient index k)) (modulo (+ index step) k)))
  (for*/list ([down (in-range k)] [across (in-range k)])
    (for/list ([old (in-list placement)])
      (cell (slide (cell-row old) down) (slide (cell-column old) across)))))

;; Lifts the first few placements and lays new ones on the cells they leave.
(define (redraw-first-few k dice placements)
  (define few (if (<= k 3) 4 3)) ; more mix better, but take long in a large grid
  (define-values (lifted others) (split-at placements (min few (length placements))))
  (append (split-into-placements k dice (shuffled dice (append* lifted))) others))

;; An exact cover: each cell goes to one placement, and each placement takes one
;; cell of each group.
(define (split-into-placements k dice cells)
  (define parts (range (quotient (length cells) (* k k))))
  (define (cell-at index) (list-ref cells index))
  (define indices (range (length cells)))
  (define (option index part) (+ (* index (length parts)) part))
  (define (option-part option) (remainder option (length parts)))
  (define (option-cell option) (cell-at (quotient option (length parts))))
  (define each-cell-is-taken-once
    (for/list ([index (in-list indices)])
      (map (lambda (part) (option index part)) (shuffled dice parts))))
  (define each-part-meets-each-group-once
    (for*/list ([group-of (in-list (group-finders k))]
                [group (in-list (group-by (compose group-of cell-at) indices))]
                [part (in-list parts)])
      (map (lambda (index) (option index part)) group)))
  (define chosen
    (exact-cover (* (length cells) (length parts))
                 (append each-cell-is-taken-once each-part-meets-each-group-once)))
  (for/list ([part (in-list parts)])
    (map option-cell (filter (lambda (option) (= (option-part option) part)) chosen))))

;;; A uniformly random 4x4 grid

;; A node is the cells chosen so far, one for each of the first rows.
(define (all-placements k)
  (define size (* k k))
  (define (extensions chosen)
    (for*/list ([column (in-range size)]
                [next (in-list (list (cell (length chosen) column)))]
                #:unless (ormap (lambda (old) (share-a-group? k old next)) chosen))
      (cons next chosen)))
  (all-goals (search-tree '() extensions (lambda (chosen) (= (length chosen) size)))))

;; The largest sets of vertices in which every two are joined.
(define (maximum-cliques vertices joined?)
  (define cliques (all-cliques vertices joined?))
  (define largest (apply max (map length cliques)))
  (filter (lambda (clique) (= (length clique) largest)) cliques))

;; A clique either has the first vertex, and then only its neighbours, or not.
(define (all-cliques vertices joined?)
  (match vertices
    ['() '(())]
    [(cons vertex others)
     (define neighbours (filter (lambda (other) (joined? vertex other)) others))
     (append (map (lambda (clique) (cons vertex clique)) (all-cliques neighbours joined?))
             (all-cliques others joined?))]))

(define (cliques-4x4)
  (maximum-cliques (all-placements 2) disjoint?))

;; Each grid is one clique in one order, so each is as likely as any other.
(define (uniform-4x4-grid seed)
  (define dice (make-dice seed))
  (placements->grid (shuffled dice (pick dice (cliques-4x4)))))

(define (all-4x4-grids)
  (map placements->grid (append-map permutations (cliques-4x4))))

;;; Puzzles

(define (one-solution? puzzle)
  (= (count-solutions puzzle #:at-most 2) 1))

;; A puzzle with one solution and no clue to spare.
(define (random-puzzle k seed)
  (check-box-side 'random-puzzle k)
  (entries->grid
   (for/fold ([entries (grid->entries (random-grid k seed))])
             ([position (in-list (shuffled (make-dice seed) (range (expt k 4))))])
     (define fewer (list-set entries position 0))
     (if (one-solution? (entries->grid fewer)) fewer entries))))

;; A 4x4 puzzle with one solution and as few clues as there can be. It tries
;; every set of no cells, then of one cell, and so on.
(define (smallest-4x4-puzzle)
  (define grids (map (lambda (grid) (list->vector (grid->entries grid))) (all-4x4-grids)))
  (for*/or ([clue-count (in-range 17)]
            [positions (in-list (choices-of clue-count (range 16)))])
    (define entries (grid-fixed-by positions grids))
    (and entries
         (grid-map (lambda (position) (if (memv position positions) (vector-ref entries position) 0))
                   (position-grid 4)))))

(define (choices-of how-many items)
  (cond [(= how-many 0) '(())]
        [(empty? items) '()]
        [else (append (map (lambda (others) (cons (first items) others))
                           (choices-of (- how-many 1) (rest items)))
                      (choices-of how-many (rest items)))]))

;; A grid that differs from all the others somewhere in these positions, or #f.
(define (grid-fixed-by positions grids)
  (cond [(= (length grids) 1) (first grids)]
        [(empty? positions) #f]
        [else
         (for/or ([symbol (in-range 1 5)])
           (define (agrees? entries) (= (vector-ref entries (first positions)) symbol))
           (grid-fixed-by (rest positions) (filter agrees? grids)))]))

(module+ main
  (displayln "A random 9x9 grid:")
  (display-grid (random-grid 3 2120))
  (define puzzle (random-puzzle 3 2120))
  (printf "\nA puzzle of ~a clues whose one solution it is:\n" (count-clues puzzle))
  (display-grid puzzle)

  (printf "\nA 4x4 grid has ~a placements. Joining the disjoint ones makes a graph\n"
          (length (all-placements 2)))
  (printf "with ~a maximum cliques, whose orderings are the ~a grids. One at random:\n"
          (length (cliques-4x4))
          (length (all-4x4-grids)))
  (display-grid (uniform-4x4-grid 2120))

  (define smallest (smallest-4x4-puzzle))
  (printf "\nThe fewest clues that fix a 4x4 grid are ~a:\n" (count-clues smallest))
  (display-grid smallest))

(module+ test
  (require rackunit)
  (for ([k '(1 2 3 4)])
    (check-true (sudoku? (random-grid k 1))))
  (check-equal? (random-grid 3 5) (random-grid 3 5))
  (check-not-equal? (random-grid 3 5) (random-grid 3 6))
  (check-exn #rx"^random-grid: " (lambda () (random-grid 0 1)))

  (check-equal? (maximum-cliques '(2 3 4 5) (lambda (a b) (= (gcd a b) 1))) '((2 3 5) (3 4 5)))
  (check-equal? (list->set (all-4x4-grids)) (list->set (all-solutions (empty-grid 2))))
  (check-true (sudoku? (uniform-4x4-grid 1)))

  (define puzzle (random-puzzle 2 1))
  (check-equal? (all-solutions puzzle) (list (random-grid 2 1)))
  (for ([clue (grid->entries puzzle)] [position (in-naturals)] #:unless (blank? clue))
    (check-false (one-solution? (entries->grid (list-set (grid->entries puzzle) position 0)))))

  (define smallest (smallest-4x4-puzzle))
  (check-equal? (count-clues smallest) 4)
  (check-true (one-solution? smallest)))
