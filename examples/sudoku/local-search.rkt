#lang racket
;; Solving by improving a wrong answer.
;;
;; Fill each box with the symbols it lacks, in any order. The cost of such an
;; attempt is how many symbols its rows and columns are missing, so a solution
;; costs 0. Five methods try to bring the cost down, each allowed to price the
;; same number of attempts. They can fail, and a failure proves nothing.

(require "board.rkt" "grid.rkt" "random.rkt")

(provide local-search annealing min-conflicts tabu-search harmony-search iterated-search
         random-attempt blend attempt-cost finished?)

;;; What the methods share

;; Entries are a vector, by position.
(struct attempt (entries cost))

;; What a box leaves open: its blank positions, and the symbols to go in them.
(struct gap (positions symbols))

;; A run keeps the score: how many attempts it has priced, and the cheapest.
;; A swap is a list of two blank positions in one box.
(struct run (size clues gaps swaps dice budget [priced #:mutable] [best #:mutable]))

;; The best grid that a method finds, its cost, and how many attempts it priced.
(define (local-search method puzzle #:seed [seed 1] #:budget [budget 3000])
  (check-puzzle 'local-search puzzle)
  (define the-run (start-run puzzle seed budget))
  (method the-run)
  (match-define (attempt entries cost) (run-best the-run))
  (values (entries->grid (vector->list entries)) cost (run-priced the-run)))

(define (start-run puzzle seed budget)
  (define size (length puzzle))
  (define gaps (map box-gap (boxes puzzle) (boxes (position-grid size))))
  (define swaps (append-map (lambda (gap) (pairs (gap-positions gap))) gaps))
  (run size (grid->entries puzzle) gaps (list->vector swaps) (make-dice seed) budget 0 #f))

(define (box-gap clues positions)
  (define repeated (check-duplicates (filter-not blank? clues)))
  (when repeated
    (error 'local-search "a box holds the clue ~a twice" repeated))
  (gap (filter-map (lambda (clue position) (and (blank? clue) position)) clues positions)
       (remv* clues (symbols (length clues)))))

(define (pairs positions)
  (for*/list ([one (in-list positions)] [other (in-list positions)] #:when (< one other))
    (list one other)))

(define (finished? the-run)
  (or (= (attempt-cost (run-best the-run)) 0)
      (>= (run-priced the-run) (run-budget the-run))
      (= (vector-length (run-swaps the-run)) 0)))

;; Every attempt is made here. One made after the run has finished doesn't count.
(define (score! the-run entries cost)
  (define new (attempt entries cost))
  (define best (run-best the-run))
  (unless (and best (finished? the-run))
    (set-run-priced! the-run (+ (run-priced the-run) 1))
    (when (or (not best) (< cost (attempt-cost best)))
      (set-run-best! the-run new)))
  new)

;;; The cost function

;; A line is missing one symbol for each repeat in it. Seen is a set of bits.
(define (line-cost entries size start stride)
  (define end (+ start (* size stride)))
  (let scan ([position start] [seen 0] [repeats 0])
    (if (= position end)
        repeats
        (let ([now-seen (bitwise-ior seen (arithmetic-shift 1 (vector-ref entries position)))])
          (scan (+ position stride) now-seen (if (= now-seen seen) (+ repeats 1) repeats))))))

;; The cost of the row and the column through a position.
(define (cross-cost entries size position)
  (define column (remainder position size))
  (+ (line-cost entries size (- position column) 1)
     (line-cost entries size column size)))

;; The crosses along the diagonal take in every row and column once.
(define (total-cost entries size)
  (for/sum ([index (in-range size)])
    (cross-cost entries size (+ (* index size) index))))

;;; Making attempts

;; The attempt that fills each gap with the symbols that (fill gap) lists.
(define (build-attempt the-run fill)
  (define entries (list->vector (run-clues the-run)))
  (for ([gap (in-list (run-gaps the-run))])
    (for ([position (in-list (gap-positions gap))]
          [symbol (in-list (fill gap))])
      (vector-set! entries position symbol)))
  (score! the-run entries (total-cost entries (run-size the-run))))

(define (random-attempt the-run)
  (build-attempt the-run (lambda (gap) (shuffled (run-dice the-run) (gap-symbols gap)))))

(define (random-swap the-run)
  (define swaps (run-swaps the-run))
  (vector-ref swaps (roll (run-dice the-run) (vector-length swaps))))

;; A swap can change the cost only of the lines through its two cells.
(define (after-swap the-run old swap)
  (match-define (list one other) swap)
  (define (nearby-cost entries)
    (+ (cross-cost entries (run-size the-run) one)
       (cross-cost entries (run-size the-run) other)))
  (define before (attempt-entries old))
  (define after (vector-copy before))
  (vector-set! after one (vector-ref before other))
  (vector-set! after other (vector-ref before one))
  (score! the-run after (+ (attempt-cost old) (- (nearby-cost after) (nearby-cost before)))))

;; The swaps of a random cell whose symbol repeats in its row or column. When
;; only clues clash there is no such cell, so the tries are limited.
(define (swaps-of-a-clashing-cell the-run current)
  (let try ([tries-left 50])
    (define position (pick (run-dice the-run) (random-swap the-run)))
    (if (or (= tries-left 0) (clashes? (attempt-entries current) (run-size the-run) position))
        (for/list ([swap (in-vector (run-swaps the-run))] #:when (memv position swap))
          swap)
        (try (- tries-left 1)))))

(define (clashes? entries size position)
  (define column (remainder position size))
  (define (same-symbol? other)
    (and (= (vector-ref entries other) (vector-ref entries position))
         (not (= other position))))
  (for/or ([index (in-range size)])
    (or (same-symbol? (+ (- position column) index))
        (same-symbol? (+ column (* index size))))))

;;; The five methods

;; Takes any swap that is no worse, and a worse one less often as it cools.
(define (annealing the-run)
  (let step ([current (random-attempt the-run)])
    (unless (finished? the-run)
      (define temperature (- 0.5 (/ (* 0.3 (run-priced the-run)) (run-budget the-run))))
      (define next (after-swap the-run current (random-swap the-run)))
      (define rise (- (attempt-cost next) (attempt-cost current)))
      (if (or (<= rise 0) (chance? (run-dice the-run) (exp (/ (- rise) temperature))))
          (step next)
          (step current)))))

;; Picks a cell that clashes and gives it the best symbol of its box, or now and
;; then a random one, to get out of a rut.
(define (min-conflicts the-run)
  (define dice (run-dice the-run))
  (let step ([current (random-attempt the-run)])
    (unless (finished? the-run)
      (define neighbours
        (map (lambda (swap) (after-swap the-run current swap))
             (swaps-of-a-clashing-cell the-run current)))
      (step (if (chance? dice 0.02)
                (pick dice neighbours)
                (argmin attempt-cost (shuffled dice (cons current neighbours))))))))

;; Takes the best swap of a few clashing cells, even uphill, but not a recent one.
(define (tabu-search the-run)
  (define tenure 5)
  (let step ([current (random-attempt the-run)] [tabu '()])
    (unless (finished? the-run)
      (define offered
        (append* (build-list 4 (lambda (_) (swaps-of-a-clashing-cell the-run current)))))
      (define allowed (remove* tabu (remove-duplicates offered)))
      (define moves
        (for/list ([swap (in-list (if (empty? allowed) offered allowed))])
          (cons swap (after-swap the-run current swap))))
      (match-define (cons swap next) (argmin (lambda (move) (attempt-cost (cdr move))) moves))
      (step next (take (cons swap tabu) (min tenure (+ (length tabu) 1)))))))

;; Remembers a few attempts and makes new ones from their boxes, with a little
;; chance mixed in. A new attempt that is no worse replaces the worst.
(define (harmony-search the-run)
  (let step ([memory (build-list 5 (lambda (_) (random-attempt the-run)))])
    (unless (finished? the-run)
      (define new (blend the-run memory))
      (define worst (argmax attempt-cost memory))
      (step (if (<= (attempt-cost new) (attempt-cost worst))
                (cons new (remq worst memory))
                memory)))))

;; An attempt that takes each box from one of its parents, now and then disturbed.
(define (blend the-run parents)
  (define dice (run-dice the-run))
  (define (inherit gap)
    (define entries (attempt-entries (pick dice parents)))
    (define recalled (map (lambda (position) (vector-ref entries position)) (gap-positions gap)))
    (cond [(chance? dice 0.02) (shuffled dice recalled)]
          [(chance? dice 0.1) (with-two-exchanged dice recalled)]
          [else recalled]))
  (build-attempt the-run inherit))

(define (with-two-exchanged dice items)
  (match (shuffled dice items)
    [(list* one other _)
     (map (lambda (item) (cond [(= item one) other] [(= item other) one] [else item])) items)]
    [_ items]))

;; Goes downhill for a while, then lets propagation shake the attempt up.
(define (iterated-search the-run)
  (define start (puzzle->board (entries->grid (run-clues the-run))))
  (define (descend current)
    (for/fold ([current current]) ([_ (in-range 300)] #:break (finished? the-run))
      (argmin attempt-cost (list (after-swap the-run current (random-swap the-run)) current))))
  (let step ([current (random-attempt the-run)])
    (define lowest (descend current))
    (unless (finished? the-run)
      (step (if start (perturb the-run start lowest) (random-attempt the-run))))))

;; Copies the cells that don't clash to the puzzle's board, with all that they
;; force, leaving out any that contradict. Chance fills the rest.
(define (perturb the-run start current)
  (define entries (attempt-entries current))
  (define kept
    (for/fold ([board start])
              ([position (in-list (shuffled (run-dice the-run) (range (vector-length entries))))]
               #:unless (clashes? entries (run-size the-run) position))
      (or (with-symbol board position (vector-ref entries position)) board)))
  (define known (grid->entries (board->grid kept)))
  (define (refill gap)
    (define held (map (lambda (position) (list-ref known position)) (gap-positions gap)))
    (fill-blanks held (shuffled (run-dice the-run) (remv* held (gap-symbols gap)))))
  (build-attempt the-run refill))

(define (fill-blanks entries spare)
  (match entries
    ['() '()]
    [(cons 0 others) (cons (first spare) (fill-blanks others (rest spare)))]
    [(cons entry others) (cons entry (fill-blanks others spare))]))

(define methods
  (list (cons "annealing" annealing)
        (cons "min-conflicts" min-conflicts)
        (cons "tabu search" tabu-search)
        (cons "harmony search" harmony-search)
        (cons "iterated" iterated-search)))

(module+ main
  (require "puzzles.rkt")
  (define seeds '(1 2 3))

  (define (outcome method puzzle seed budget)
    (define-values (grid cost priced) (local-search method puzzle #:seed seed #:budget budget))
    (if (solves? grid puzzle)
        (~a "solved in " priced)
        (~a "failed, cost " cost)))

  (define (compare title puzzle budget)
    (printf "\n~a, ~a clues, at most ~a attempts\n" title (count-clues puzzle) budget)
    (for ([named (in-list methods)])
      (display (~a "  " (car named) #:min-width 16))
      (for ([seed (in-list seeds)])
        (display (~a (outcome (cdr named) puzzle seed budget) #:min-width 18 #:align 'right)))
      (newline)))

  (printf "Each method runs with the seeds ~a.\n" seeds)
  (compare "A gentle puzzle" gentle 1700)
  (compare "Inkala 2012" inkala-2012 700)
  (displayln "\nSo few runs, with settings so little tuned, cannot rank the methods.")
  (displayln "The iterated search also propagates, and is not charged for that."))

(module+ test
  (require rackunit "puzzles.rkt")
  (define (missing-symbols grid)
    (for/sum ([line (append grid (columns grid))])
      (length (remv* line (symbols (length grid))))))

  (for ([method (map cdr methods)])
    (for ([puzzle (list tiny (empty-grid 2) '((0)))])
      (define-values (grid cost priced) (local-search method puzzle))
      (check-true (solves? grid puzzle)))
    (define-values (grid cost priced) (local-search method inkala-2012 #:budget 100))
    (check-equal? cost (missing-symbols grid))
    (check-equal? priced 100)
    (check-true (andmap each-symbol-once? (boxes grid))))
  (define-values (grid cost priced) (local-search iterated-search everyday))
  (check-true (solves? grid everyday))
  (check-exn #rx"clue 1 twice"
             (lambda () (local-search annealing (string->puzzle "1... .1.. .... ....")))))
