#lang racket
;; Two solvers that learn, and a fair test of them.
;;
;; Monte Carlo tree search learns, during one puzzle, which moves lead furthest.
;; A network learns beforehand, from solved grids, what belongs in a cell. Both
;; are tested on grids that the network never saw, beside plain backtracking.

(require "grid.rkt" "network.rkt" "random.rkt" "search.rkt" "solve.rkt")

(provide tree-search train fill-by-network)

;;; Monte Carlo tree search, of any search tree

;; What is known of a node. Its branches are #f until its second visit.
(struct record (node [visits #:mutable] [reward #:mutable] [branches #:mutable]))

(define (new-record node) (record node 0 0 #f))

;; A branch is promising if it has done well, or has been little tried.
(define (promise branch parent)
  (match-define (record _ visits reward _) branch)
  (if (= visits 0)
      +inf.0
      (+ (/ reward visits) (* 0.5 (sqrt (/ (log (record-visits parent)) visits))))))

;; A goal, or #f after so many rounds. A round follows the most promising branches
;; to a new node, plays on at random, and credits the score of where it ends.
(define (monte-carlo tree score dice rounds)
  (match-define (search-tree root children goal?) tree)
  (define (play-out node)
    (define next (if (goal? node) '() (children node)))
    (if (empty? next) node (play-out (pick dice next))))
  (define (explore! here)
    (match-define (record node visits reward branches) here)
    (when (and (> visits 0) (not branches))
      (set-record-branches! here (map new-record (children node))))
    (define end
      (if (pair? (record-branches here))
          (explore! (argmax (lambda (branch) (promise branch here)) (record-branches here)))
          (play-out node)))
    (set-record-visits! here (+ visits 1))
    (set-record-reward! here (+ reward (score end)))
    end)
  (define top (new-record root))
  (for/or ([_ (in-range rounds)])
    (define end (explore! top))
    (and (goal? end) end)))

(define (share-filled entries)
  (/ (vector-count positive? entries) (vector-length entries)))

;; What a search finds in a puzzle's backtracking tree, and how many times it
;; asked for a node's children.
(define (metered search puzzle)
  (match-define (search-tree root children goal?) (backtracking-tree puzzle))
  (define asked 0)
  (define (counted-children node)
    (set! asked (+ asked 1))
    (children node))
  (define found (search (search-tree root counted-children goal?)))
  (values (and found (entries->grid (vector->list found))) asked))

;; A solution or #f, and the work that it took.
(define (tree-search puzzle #:seed [seed 1] #:rounds [rounds 200])
  (check-puzzle 'tree-search puzzle)
  (metered (lambda (tree) (monte-carlo tree share-filled (make-dice seed) rounds)) puzzle))

;;; A network for 4x4 grids

;; The clues as seen from one cell. Exclusive or moves that cell to the corner
;; and keeps groups whole, so one network serves for every cell. Feature 0 is
;; always present.
(define (features entries position)
  (cons 0 (for/list ([entry (in-list entries)]
                     [other (in-naturals)]
                     #:unless (or (blank? entry) (= other position)))
            (+ (* 4 (bitwise-xor other position)) entry -1))))

(define (hide-some dice grid)
  (grid-map (lambda (entry) (if (chance? dice 1/2) 0 entry)) grid))

;; A network that has been shown so many cells of these grids, half hidden.
(define (train grids examples dice)
  (for/fold ([net (make-network 64 8 4 dice)]) ([_ (in-range examples)])
    (define grid (pick dice grids))
    (define position (roll dice 16))
    (define answer (list-ref (grid->entries grid) position))
    (learn net
           (features (grid->entries (hide-some dice grid)) position)
           (map (lambda (symbol) (if (= symbol answer) 1.0 0.0)) (symbols 4))
           0.05)))

(struct guess (position symbol confidence))

;; Writes in the surest guess until the grid is full, and never looks at the rules
;; or goes back. Gives the grid, right or wrong, and how often it asked the network.
(define (fill-by-network net puzzle)
  (let fill ([entries (grid->entries puzzle)] [asked 0])
    (define blanks (indexes-of entries 0))
    (define (guesses position)
      (map (curry guess position) (symbols 4) (predict net (features entries position))))
    (cond [(empty? blanks) (values (entries->grid entries) asked)]
          [else
           (match-define (guess position symbol _)
             (argmax guess-confidence (append-map guesses blanks)))
           (fill (list-set entries position symbol) (+ asked (length blanks)))])))

;;; The test

;; How many of the puzzles a solver gets right, and its work on them all.
(define (assess solver puzzles)
  (for/fold ([solved 0] [work 0]) ([puzzle (in-list puzzles)])
    (define-values (grid spent) (solver puzzle))
    (values (if (solves? grid puzzle) (+ solved 1) solved) (+ work spent))))

(module+ main
  (define dice (make-dice 1))
  (define-values (unseen seen) (split-at (shuffled dice (all-solutions (empty-grid 2))) 20))
  (define puzzles (map (curry hide-some dice) unseen))
  (define examples 2000)
  (define (report name solver unit)
    (define-values (solved work) (assess solver puzzles))
    (printf "  ~a solves ~a, with ~a ~a\n" (~a name #:min-width 18) solved work unit))

  (printf "On ~a puzzles from unseen grids:\n" (length puzzles))
  (report "backtracking" (curry metered first-goal) "nodes opened")
  (report "tree search" tree-search "nodes opened")
  (report "untrained network" (curry fill-by-network (train seen 0 dice)) "predictions")
  (report "trained network" (curry fill-by-network (train seen examples dice)) "predictions")
  (printf "The training took ~a examples from the other ~a grids.\n" examples (length seen))
  (displayln "Only backtracking is sure to find a solution, or to show that there is none."))

(module+ test
  (require rackunit "puzzles.rkt")
  (define (solved-by solver puzzles)
    (define-values (solved work) (assess solver puzzles))
    solved)
  (check-equal? (solved-by tree-search (list tiny gentle (empty-grid 2))) 3)
  (check-equal? (solved-by tree-search (list (string->puzzle "23.. ..1. .... ...."))) 0)

  ;; Of 4,096 leaves one is the goal, and scores lead there in far fewer rounds.
  (define (ones bits) (/ (apply + bits) 12))
  (define binary
    (search-tree '()
                 (lambda (bits) (if (= (length bits) 12) '() (list (cons 0 bits) (cons 1 bits))))
                 (lambda (bits) (= (ones bits) 1))))
  (check-equal? (monte-carlo binary ones (make-dice 1) 400) (make-list 12 1))
  (check-false (monte-carlo binary (const 0) (make-dice 1) 400))

  (define dice (make-dice 2))
  (define-values (unseen seen) (split-at (shuffled dice (all-solutions (empty-grid 2))) 10))
  (define puzzles (map (curry hide-some dice) unseen))
  (define (solved-after examples)
    (solved-by (curry fill-by-network (train seen examples dice)) puzzles))
  (check-true (< (solved-after 0) 2 5 (solved-after 2000))))
