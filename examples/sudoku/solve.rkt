#lang racket
;; Solving by search: three trees for one puzzle.
;;
;; Brute force fills every blank and only then looks at the rules. Backtracking
;; never writes a symbol that clashes. Propagation works out what each guess
;; forces, and guesses where there are fewest candidates. The walk is the same
;; each time; all the gain comes from describing a smaller tree.

(require "board.rkt" "grid.rkt" "search.rkt")

(provide solve count-solutions all-solutions backtracking-tree propagation-tree)

;; A solution of the puzzle, or #f.
(define (solve puzzle)
  (check-puzzle 'solve puzzle)
  (define solved (first-goal (propagation-tree puzzle)))
  (and solved (board->grid solved)))

;; How many solutions the puzzle has. Counting stops at the limit.
(define (count-solutions puzzle #:at-most [limit +inf.0])
  (check-puzzle 'count-solutions puzzle)
  (length (all-goals (propagation-tree puzzle) #:keep void #:at-most limit)))

(define (all-solutions puzzle)
  (check-puzzle 'all-solutions puzzle)
  (all-goals (propagation-tree puzzle) #:keep board->grid))

;; A node is a board, or #f where a guess led to a contradiction.
(define (propagation-tree puzzle)
  (define (guesses board)
    (if board
        (map (lambda (choice) (choose board choice)) (fewest-choices board))
        '()))
  (search-tree (puzzle->board puzzle)
               guesses
               (lambda (board) (and board (board-full? board)))))

;; Tries every symbol in every blank.
(define (brute-force-tree puzzle)
  (filling-tree puzzle (lambda (entries position) (symbols (length puzzle)))))

;; Tries only the symbols that the blank's row, column and box lack.
(define (backtracking-tree puzzle)
  (define peers (peers-by-position (length puzzle)))
  (define every-symbol (symbols (length puzzle)))
  (define (unused-symbols entries position)
    (define used (map (lambda (peer) (vector-ref entries peer)) (vector-ref peers position)))
    (filter-not (lambda (symbol) (memv symbol used)) every-symbol))
  (filling-tree puzzle unused-symbols))

;; A node is a vector of entries. Its children fill the first blank.
(define (filling-tree puzzle symbols-to-try)
  (define (fillings entries)
    (define position (vector-memv 0 entries))
    (if position
        (map (lambda (symbol) (with-entry entries position symbol))
             (symbols-to-try entries position))
        '()))
  (define (solution? entries)
    (and (not (vector-memv 0 entries))
         (sudoku? (entries->grid (vector->list entries)))))
  (search-tree (list->vector (grid->entries puzzle)) fillings solution?))

(define (with-entry entries position symbol)
  (define copy (vector-copy entries))
  (vector-set! copy position symbol)
  copy)

(module+ main
  (require "puzzles.rkt")
  (define budget 5000)

  (define (display-row label cells)
    (display (~a label #:min-width 16))
    (for ([cell (in-list cells)])
      (display (~a cell #:min-width 14 #:align 'right)))
    (newline))

  (define (compare name puzzle)
    (display-row name
                 (for/list ([make-tree (list brute-force-tree backtracking-tree propagation-tree)])
                   (or (nodes-to-first-goal (make-tree puzzle) budget)
                       (~a "over " budget)))))

  (displayln "Inkala 2012:")
  (display-grid inkala-2012)
  (displayln "\nIts solution:")
  (display-grid (solve inkala-2012))
  (newline)
  (display-row "Nodes visited" '("brute force" "backtracking" "propagation"))
  (compare "4x4" tiny)
  (compare "everyday 9x9" everyday)
  (for ([named (in-list famous-puzzles)])
    (compare (car named) (cdr named)))
  (printf "\nThe empty 4x4 grid has ~a solutions.\n" (count-solutions (empty-grid 2))))

(module+ test
  (require rackunit "puzzles.rkt")
  (for ([puzzle (list tiny gentle everyday inkala-2012 (empty-grid 1) (empty-grid 3))])
    (check-true (solves? (solve puzzle) puzzle)))
  (for ([puzzle (list tiny gentle everyday tricky)])
    (check-equal? (count-solutions puzzle) 1))
  (check-equal? (count-solutions (empty-grid 2)) 288)
  (check-equal? (count-solutions (empty-grid 3) #:at-most 5) 5)

  (for ([make-tree (list brute-force-tree backtracking-tree)])
    (check-equal? (vector->list (first-goal (make-tree tiny))) (grid->entries (solve tiny))))

  (define clashing (string->puzzle "1... .1.. .... ...."))
  (check-false (solve clashing))
  (check-equal? (count-solutions clashing) 0)
  (check-exn #rx"^solve: row 1" (lambda () (solve '(1 2 3 4)))))
