#lang racket
;; Sudoku as graph colouring.
;;
;; Join every two cells that share a group. A solution colours that graph so that
;; no edge has one colour at both ends. Once the grid is forgotten, its questions
;; can be asked of any graph: how few clues force all the rest?
;;
;; The problem of the sudoku numbers of coronas is from Nair, Lakshmanan and
;; Arumugam. The methods here are our own choice.

(require "grid.rkt" "search.rkt")

(provide solve sudoku-graph proper-colouring? chromatic-number sudoku-number
         path cycle complete-graph corona)

;;; Graphs: lists of edges, each a list of two vertices

(define (vertices edges)
  (remove-duplicates (append* edges)))

(define (path n) (map list (range (- n 1)) (range 1 n)))
(define (cycle n) (cons (list (- n 1) 0) (path n)))
(define (complete-graph n) (combinations (range n) 2))

;; Each vertex of the centre is joined to the whole of its own copy of the crown.
(define (corona centre crown)
  (define (crown-of hub)
    (define (copy vertex) (list hub vertex))
    (append (grid-map copy crown)
            (map (lambda (vertex) (list hub (copy vertex))) (vertices crown))))
  (append centre (append-map crown-of (vertices centre))))

(define (sudoku-graph size)
  (for*/list ([peers (in-value (peers-by-position size))]
              [cell (in-range (sqr size))]
              [peer (in-list (vector-ref peers cell))]
              #:when (< cell peer))
    (list cell peer)))

(define (check-graph who edges)
  (unless (list? edges)
    (error who "a graph must be a list of edges; given ~e" edges))
  (for ([edge (in-list edges)])
    (unless (and (list? edge) (= (length edge) 2) (not (check-duplicates edge)))
      (error who "an edge must be a list of two different vertices; given ~e" edge))))

;;; Colouring. A colouring is a table from vertices to colours, counted from 1.

(define (proper-colouring? colouring edges)
  (for/and ([edge (in-list edges)])
    (not (= (hash-ref colouring (first edge)) (hash-ref colouring (second edge))))))

;; Open lists each uncoloured vertex, followed by the colours that it may take.
(struct partial (colouring open))

;; The tree of the colourings that give each vertex one of (colours-for vertex).
;; The strategy makes a node's children, with the help of paint.
(define (colouring-tree strategy edges colours-for)
  (define neighbours (make-hash))
  (for ([edge (in-list (append edges (map reverse edges)))])
    (hash-update! neighbours (first edge) (curry cons (second edge)) '()))
  (define (paint node entry colour)
    (define adjacent (hash-ref neighbours (first entry)))
    (partial (hash-set (partial-colouring node) (first entry) colour)
             (for/list ([other (in-list (remq entry (partial-open node)))])
               (if (member (first other) adjacent) (without colour other) other))))
  (define open (map (lambda (vertex) (cons vertex (colours-for vertex))) (vertices edges)))
  (search-tree (partial (hash) (sort open < #:key length))
               (lambda (node) (strategy node paint))
               (compose empty? partial-open)))

(define (without colour entry)
  (cons (first entry) (remv colour (rest entry))))

;; Takes the vertices in turn, and tries every colour that is left.
(define (plain node paint)
  (define entry (first (partial-open node)))
  (map (lambda (colour) (paint node entry colour)) (rest entry)))

;; Takes the vertex with the fewest colours left, and asks one question of it: is
;; it the first of them, or not? A vertex with none left prunes the branch.
(define (greedy node paint)
  (match-define (partial colouring open) node)
  (define entry (argmin length open))
  (match (rest entry)
    ['() '()]
    [(list only) (list (paint node entry only))]
    [(cons colour _)
     (list (paint node entry colour)
           (partial colouring (cons (without colour entry) (remq entry open))))]))

(define (puzzle-tree strategy puzzle)
  (define (colours-for cell)
    (define clue (list-ref (grid->entries puzzle) cell))
    (if (blank? clue) (symbols (length puzzle)) (list clue)))
  (colouring-tree strategy (sudoku-graph (length puzzle)) colours-for))

;; A solution of the puzzle, or #f. The lone cell of a 1x1 grid is on no edge.
(define (solve puzzle [strategy greedy])
  (check-puzzle 'solve puzzle)
  (define found (first-goal (puzzle-tree strategy puzzle)))
  (and found
       (grid-map (lambda (cell) (hash-ref (partial-colouring found) cell 1))
                 (position-grid (length puzzle)))))

;;; Questions about any graph. These try everything, so keep the graph small.

(define (chromatic-number edges)
  (check-graph 'chromatic-number edges)
  (for/first ([colours (in-naturals)]
              #:when (first-goal (colouring-tree greedy edges (const (symbols colours)))))
    colours))

;; The fewest coloured vertices that leave just one way to colour the rest, when
;; there are as few colours as the graph allows.
(define (sudoku-number edges)
  (check-graph 'sudoku-number edges)
  (define tree (colouring-tree greedy edges (const (symbols (chromatic-number edges)))))
  (define colourings (all-goals tree #:keep partial-colouring))
  (for*/first ([how-many (in-naturals)]
               [clues (in-list (combinations (vertices edges) how-many))]
               #:when (singles-one-out? clues colourings))
    how-many))

;; Whether some colouring differs from all the others on these vertices.
(define (singles-one-out? clues colourings)
  (cond [(empty? (rest colourings)) #t]
        [(empty? clues) #f]
        [else (ormap (lambda (alike) (singles-one-out? (rest clues) alike))
                     (group-by (lambda (colouring) (hash-ref colouring (first clues))) colourings))]))

(module+ main
  (require "puzzles.rkt")
  (printf "The graph of a 9x9 grid has ~a edges. To colour it for a gentle puzzle,\n"
          (length (sudoku-graph 9)))
  (for ([name '("plain" "greedy")] [strategy (list plain greedy)])
    (printf "  the ~a tree takes ~a nodes\n"
            name (nodes-to-first-goal (puzzle-tree strategy gentle) 5000)))
  (display-grid (solve gentle))

  (displayln "\ngraph                       colours  sudoku number")
  (define (report name edges)
    (printf "~a ~a ~a\n"
            (~a name #:min-width 27) (~a (chromatic-number edges) #:min-width 8) (sudoku-number edges)))
  (report "path of 6" (path 6))
  (report "cycle of 7" (cycle 7))
  (report "complete graph of 4" (complete-graph 4))
  (report "path of 3, edge crowns" (corona (path 3) (path 2)))
  (report "triangle, edge crowns" (corona (cycle 3) (path 2)))
  (report "edge, path of 3 crowns" (corona (path 2) (path 3))))

(module+ test
  (require rackunit "puzzles.rkt")
  (for* ([strategy (list plain greedy)] [puzzle (list tiny (empty-grid 1) (empty-grid 2))])
    (check-true (solves? (solve puzzle strategy) puzzle)))
  (check-true (solves? (solve everyday) everyday))
  (check-false (solve (string->puzzle "1..1 .... .... ....")))

  (define pentagons
    (all-goals (colouring-tree greedy (cycle 5) (const '(1 2 3))) #:keep partial-colouring))
  (check-equal? (length (remove-duplicates pentagons)) 30)
  (check-true (andmap (lambda (colouring) (proper-colouring? colouring (cycle 5))) pentagons))
  (check-false (proper-colouring? (hash 0 1 1 2 2 1) (cycle 3)))

  (check-equal? (length (corona (cycle 4) (path 2))) 16)
  (check-equal? (map sudoku-number (list '() (cycle 6) (cycle 5) (complete-graph 4))) '(0 1 3 3))
  (check-equal? (sudoku-number '((a b) (c d))) 2)
  (check-exn #rx"two different vertices" (lambda () (sudoku-number '((a a))))))
