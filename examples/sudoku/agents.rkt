#lang racket
;; Simple agents that share a blackboard.
;;
;; The blackboard lists what each cell could hold. An agent watches a few cells,
;; knows one rule, and rubs out what breaks it. Agents never speak to each other,
;; so a new kind of puzzle needs only a new kind of agent. They don't guess, and
;; a hard puzzle is beyond them.
;;
;; Then a dispatcher learns which solver is cheap for which job, and shares out
;; the jobs among simulated workers.

(require "grid.rkt" "search.rkt")

(provide solve solve-kakuro kakuro-solution? (struct-out job) dispatch)

;;; The blackboard: a table from a cell to its candidates

;; A rule takes the candidates of the agent's cells, and gives back those that stay.
(struct agent (cells rule))

(define (consult the-agent blackboard)
  (define cells (agent-cells the-agent))
  (for/fold ([blackboard blackboard])
            ([cell (in-list cells)]
             [left (in-list ((agent-rule the-agent) (map (curry hash-ref blackboard) cells)))])
    (hash-set blackboard cell left)))

;; The agents take turns until none has more to say. Gives a table of the cells'
;; symbols, or #f unless every cell has just one.
(define (confer agents blackboard)
  (define next (foldl consult blackboard agents))
  (if (equal? next blackboard)
      (and (andmap settled? (hash-values next))
           (for/hash ([(cell candidates) (in-hash next)])
             (values cell (first candidates))))
      (confer agents next)))

(define (settled? candidates)
  (and (pair? candidates) (empty? (rest candidates))))

;;; Three rules

(define (no-repeats cells)
  (define taken (append* (filter settled? cells)))
  (for/list ([candidates (in-list cells)])
    (remv* (if (settled? candidates) (remv (first candidates) taken) taken) candidates)))

(define (every-symbol-somewhere cells)
  (define lonely (append* (filter settled? (group-by values (append* cells)))))
  (for/list ([candidates (in-list cells)])
    (define own (filter (lambda (symbol) (memv symbol lonely)) candidates))
    (if (empty? own) candidates own)))

;; Keeps the digits that play a part in some way of making the total.
(define ((adds-up-to total) cells)
  (define (ways cells total)
    (if (empty? cells)
        (if (= total 0) '(()) '())
        (for*/list ([digit (in-list (first cells))]
                    #:when (<= digit total)
                    [others (in-list (ways (map (curry remv digit) (rest cells)) (- total digit)))])
          (cons digit others))))
  (match (ways cells total)
    ['() (map (const '()) cells)]
    [found (map (lambda (digits) (sort (remove-duplicates digits) <)) (columns found))]))

;;; Two puzzles. Each solver gives #f if the agents can't finish.

(define (solve puzzle)
  (check-puzzle 'solve puzzle)
  (define positions (position-grid (length puzzle)))
  (define found
    (confer (for*/list ([rule (list no-repeats every-symbol-somewhere)]
                        [group (in-list (groups positions))])
              (agent group rule))
            (for/hash ([clue (in-list (grid->entries puzzle))] [position (in-naturals)])
              (values position (if (blank? clue) (symbols (length puzzle)) (list clue))))))
  (and found (grid-map (curry hash-ref found) positions)))

;; A kakuro is a list of runs. A run is a total, then the cells whose different
;; digits make it. Its solution is a table from cells to digits.
(define (solve-kakuro runs)
  (confer (map (lambda (run) (agent (rest run) (adds-up-to (first run)))) runs)
          (for/hash ([cell (in-list (append-map rest runs))])
            (values cell (symbols 9)))))

(define (kakuro-solution? solution runs)
  (for/and ([run (in-list runs)])
    (define digits (map (curry hash-ref solution) (rest run)))
    (and (= (apply + digits) (first run))
         (andmap (lambda (digit) (<= 1 digit 9)) digits)
         (not (check-duplicates digits)))))

;;; The dispatcher

;; Jobs of one kind are expected to cost about the same.
(struct job (kind puzzle))

;; Gives each job to the least busy worker, with the solver that has been
;; cheapest for its kind. An untried solver looks free, so each gets its turn. A
;; solver is a function from a puzzle to what it cost. Gives the workers' loads.
(define (dispatch jobs solvers worker-count)
  (for/fold ([loads (make-list worker-count 0)] [history (hash)] #:result loads)
            ([next (in-list jobs)])
    (define (key solver) (cons (job-kind next) solver))
    (define (expected-cost solver)
      (define costs (hash-ref history (key solver) '(0)))
      (/ (apply + costs) (length costs)))
    (define solver (argmin expected-cost solvers))
    (define cost (solver (job-puzzle next)))
    (values (list-update loads (index-of loads (apply min loads)) (curry + cost))
            (hash-update history (key solver) (curry cons cost) '()))))

(module+ main
  (require "puzzles.rkt" "random.rkt" (only-in "solve.rkt" backtracking-tree propagation-tree))
  (displayln "54 agents solve a sudoku:")
  (display-grid (solve everyday))

  (define kakuro '((4 a b) (7 c d e) (11 f g) (3 a c) (6 b d f) (13 e g)))
  (define digits (solve-kakuro kakuro))
  (displayln "\nSix agents solve a kakuro:")
  (for ([run (in-list kakuro)])
    (printf "  ~a make ~a: ~a\n" (rest run) (first run) (map (curry hash-ref digits) (rest run))))
  (printf "Correct? ~a\n" (kakuro-solution? digits kakuro))

  ;; The prices are made up: a node that propagates costs one unit for each cell.
  (define (solver make-tree node-price)
    (define known (make-hasheq))
    (lambda (puzzle)
      (* (node-price puzzle)
         (hash-ref! known puzzle (lambda () (nodes-to-first-goal (make-tree puzzle) +inf.0))))))
  (define backtracking (solver backtracking-tree (const 1)))
  (define propagation (solver propagation-tree (compose sqr length)))
  (define dice (make-dice 1))
  (define kinds (list (job 'tiny tiny) (job 'gentle gentle) (job 'everyday everyday)))
  (define jobs (build-list 600 (lambda (_) (pick dice kinds))))
  (displayln "\nThe loads of three workers after 600 jobs of three kinds:")
  (printf "  backtracking only   ~a\n" (dispatch jobs (list backtracking) 3))
  (printf "  propagation only    ~a\n" (dispatch jobs (list propagation) 3))
  (printf "  learning to choose  ~a\n" (dispatch jobs (list backtracking propagation) 3)))

(module+ test
  (require rackunit "puzzles.rkt")
  (check-equal? (no-repeats '((1) (1 2) (2 3))) '((1) (2) (2 3)))
  (check-equal? (every-symbol-somewhere '((1 2) (1 2) (1 2 3))) '((1 2) (1 2) (3)))
  (check-equal? ((adds-up-to 4) '((1 2 3) (1 2 3))) '((1 3) (1 3)))

  (for ([puzzle (list tiny everyday)])
    (check-true (solves? (solve puzzle) puzzle)))
  (check-false (solve (empty-grid 2)))
  (check-false (solve (build-grid 4 (const 1))))

  (define kakuro '((3 a b) (8 c d) (4 a c) (7 b d)))
  (check-true (kakuro-solution? (solve-kakuro kakuro) kakuro))
  (check-false (kakuro-solution? (hash 'a 2 'b 1 'c 2 'd 6) kakuro))
  (check-false (solve-kakuro '((2 a b))))

  ;; Each solver is tried once on each kind, and after that only the cheaper.
  (define jobs (append (make-list 4 (job 'small 1)) (make-list 4 (job 'large 100))))
  (check-equal? (dispatch jobs (list values (const 10)) 1) (list (+ 1 10 1 1 100 10 10 10)))
  (check-equal? (dispatch (map (curry job 'any) '(4 1 1 2)) (list values) 2) '(4 4)))
