#lang racket
;; New rules as data.
;;
;; Most variants of sudoku only add regions: more sets of cells that must hold
;; each symbol once. So a variant is a list, and needs no solver of its own.
;; Grids that overlap are just the regions of both, on one larger sheet.

(require (only-in "exact-cover.rkt" fill-regions) "grid.rkt" "solve.rkt")

(provide solve-four-square solve-pyramids solve-overlapping
         four-squares four-pyramids respects?
         (struct-out wish) best-solution satisfaction)

;;; Regions: lists of positions

;; The square part of a grid whose top left cell is at (row column), from 0.
(define (window grid corner side)
  (match-define (list top left) corner)
  (build-grid side (lambda (row column) (grid-ref grid (+ top row) (+ left column)))))

(define four-squares
  (for/list ([corner '((1 1) (1 5) (5 1) (5 5))])
    (grid->entries (window (position-grid 9) corner 3))))

;; One pyramid hangs from the top edge. Turning the grid gives the others.
(define four-pyramids
  (let turn ([grid (position-grid 9)] [turns 4])
    (if (= turns 0)
        '()
        (cons (for*/list ([row (in-range 3)] [column (in-range (+ 3 row) (- 8 row))])
                (grid-ref grid row column))
              (turn (columns (reverse grid)) (- turns 1))))))

(define (respects? grid regions)
  (define entries (grid->entries grid))
  (for/and ([region (in-list regions)])
    (each-symbol-once? (map (lambda (position) (list-ref entries position)) region))))

;;; Solvers. Each gives a solution, or #f.

(define ((solver-with who extra-regions) puzzle)
  (check-puzzle who puzzle)
  (unless (= (length puzzle) 9)
    (error who "the puzzle must have 9 rows; this one has ~a" (length puzzle)))
  (fill-regions puzzle (append (groups (position-grid 9)) extra-regions)))

(define solve-four-square (solver-with 'solve-four-square four-squares))
(define solve-pyramids (solver-with 'solve-pyramids four-pyramids))

;; A square sheet holds a puzzle of the given side at each of the corners. Gives
;; the list of their solutions, which agree where they overlap.
(define (solve-overlapping sheet corners side)
  (define (windows grid) (map (lambda (corner) (window grid corner side)) corners))
  (define (fits? corner) (andmap (lambda (at) (<= 0 at (- (length sheet) side))) corner))
  (unless (and (pair? corners) (andmap fits? corners))
    (error 'solve-overlapping "puzzles of side ~a don't fit on the sheet at ~e" side corners))
  (for ([puzzle (in-list (windows sheet))])
    (check-puzzle 'solve-overlapping puzzle))
  (define filled (fill-regions sheet (append-map groups (windows (position-grid (length sheet))))))
  (and filled (windows filled)))

;;; Preferences

;; A symbol that we would like in a position, and how much.
(struct wish (position symbol weight))

(define (satisfaction grid wishes)
  (for/sum ([one (in-list wishes)]
            #:when (= (list-ref (grid->entries grid) (wish-position one)) (wish-symbol one)))
    (wish-weight one)))

;; The solution that satisfies most, or #f. The first wish is either granted,
;; and becomes a clue, or ignored. Weights must not be negative.
(define (best-solution puzzle wishes)
  (define (search clues undecided)
    (match undecided
      ['() (list (solve (entries->grid clues)))]
      [(cons (wish position symbol _) others)
       (define granted (list-set clues position symbol))
       (append (if (and (blank? (list-ref clues position)) (solve (entries->grid granted)))
                   (search granted others)
                   '())
               (search clues others))]))
  (and (solve puzzle)
       (argmax (lambda (grid) (satisfaction grid wishes)) (search (grid->entries puzzle) wishes))))

(module+ main
  (define (show title regions solver)
    (define grid (solver (empty-grid 3)))
    (printf "~a, the first at positions ~a:\n" title (first regions))
    (display-grid grid)
    (printf "All rules kept? ~a\n\n" (and (sudoku? grid) (respects? grid regions))))
  (show "Four more boxes" four-squares solve-four-square)
  (show "Four pyramids" four-pyramids solve-pyramids)

  (displayln "Two grids, where the last box of one is the first box of the other:")
  (for ([grid (solve-overlapping (build-grid 6 (const 0)) '((0 0) (2 2)) 4)])
    (display-grid grid)
    (newline))

  (define wishes (list (wish 0 4 5) (wish 1 4 3) (wish 8 4 3) (wish 15 1 1)))
  (define best (best-solution (empty-grid 2) wishes))
  (printf "Granting the dearest wish is not best. This grid scores ~a:\n" (satisfaction best wishes))
  (display-grid best))

(module+ test
  (require rackunit "puzzles.rkt")
  (check-equal? (first four-squares) '(10 11 12 19 20 21 28 29 30))
  (check-equal? (length (remove-duplicates (append* four-pyramids))) 36)
  (define one-clue (entries->grid (cons 7 (make-list 80 0))))
  (for ([solver (list solve-four-square solve-pyramids)]
        [regions (list four-squares four-pyramids)])
    (define grid (solver one-clue))
    (check-true (solves? grid one-clue))
    (check-true (respects? grid regions))
    (check-false (respects? (solve everyday) regions))
    (check-false (solver everyday)))
  (check-exn #rx"^solve-pyramids: .*9 rows" (lambda () (solve-pyramids tiny)))

  (define twins (solve-overlapping (build-grid 15 (const 0)) '((0 0) (6 6)) 9))
  (check-true (andmap sudoku? twins))
  (check-equal? (last (boxes (first twins))) (first (boxes (second twins))))
  (check-exn #rx"don't fit" (lambda () (solve-overlapping tiny '((1 0)) 4)))

  (define wishes (list (wish 0 1 4) (wish 5 1 3) (wish 3 1 2) (wish 0 2 2) (wish 10 3 1)))
  (check-equal? (satisfaction (best-solution (empty-grid 2) wishes) wishes)
                (apply max (for/list ([grid (all-solutions (empty-grid 2))])
                             (satisfaction grid wishes))))
  (check-false (best-solution (string->puzzle "11.. .... .... ....") wishes)))
