#lang racket
;; Sudoku as a round trip.
;;
;; A Hamiltonian cycle visits every vertex of a graph once. We build a graph
;; whose cycles are a puzzle's solutions, out of one small part used many times.
;;
;; Wherever an option appears in a constraint there is a corridor of three
;; vertices, which a cycle must walk from end to end, one way or the other. The
;; trip first calls at each constraint, and leaves by one corridor, forwards.
;; Then it calls at each option, and walks all of its corridors backwards, or
;; none. So the options that it passes by meet each constraint exactly once.
;; An order of N has N³ options, each in four constraints: O(N³) vertices.

(require (only-in "exact-cover.rkt" exact-cover sudoku-constraints options->grid) "grid.rkt")

(provide solve puzzle->graph undirected vertices hamiltonian-cycle hamiltonian-cycle?)

;;; Graphs: lists of edges, each a list of two vertices

(define (vertices graph)
  (remove-duplicates (append* graph)))

(define (path->edges path)
  (map list (drop-right path 1) (rest path)))

(define (both-ways graph)
  (append graph (map reverse graph)))

(define (hamiltonian-cycle? cycle graph)
  (and (equal? (list->set cycle) (list->set (append* graph)))
       (not (check-duplicates cycle))
       (subset? (list->set (path->edges (cons (last cycle) cycle))) (list->set graph))))

;; An undirected graph with the same cycles. Each vertex becomes a corridor,
;; with the edges that arrive at one end and those that leave at the other.
(define (undirected graph)
  (append (append-map (compose path->edges corridor) (vertices graph))
          (for/list ([edge (in-list graph)])
            (list (last (corridor (first edge))) (first (corridor (second edge)))))))

(define (corridor name)
  (list (cons 'in name) (cons 'middle name) (cons 'out name)))

;;; Finding a cycle in any directed graph of three vertices or more

;; Choose one edge out of each vertex and one edge in, such that they make a
;; single loop. Gives its vertices in order, or #f.
(define (hamiltonian-cycle graph)
  (define edges (list->vector graph))
  (define numbers (range (length graph)))
  (define (sharing part) (group-by (lambda (number) (part (vector-ref edges number))) numbers))
  (define everywhere (vertices graph))
  (define (loop-of chosen)
    (follow (for/list ([number (in-list chosen)] #:when (< number (vector-length edges)))
              (vector-ref edges number))))
  (define (one-loop? chosen) (= (length (loop-of chosen)) (length everywhere)))
  ;; No edge is walked there and back. A spare option stands for neither way.
  (define no-turning-back
    (for/list ([opposites (in-list (filter (compose pair? rest) (sharing list->set)))]
               [spare (in-naturals (length graph))])
      (cons spare opposites)))
  (define chosen
    (and (= (length everywhere) (length (sharing first)) (length (sharing second)))
         (exact-cover (+ (length graph) (length no-turning-back))
                      (append (sharing first) (sharing second) no-turning-back)
                      #:such-that one-loop?)))
  (and chosen (loop-of chosen)))

;; The vertices on the loop through the first edge.
(define (follow edges)
  (define next (make-hash (map (lambda (edge) (apply cons edge)) edges)))
  (define start (first (first edges)))
  (let walk ([vertex start])
    (define onward (hash-ref next vertex))
    (cons vertex (if (equal? onward start) '() (walk onward)))))

;;; The graph of a puzzle

(define (puzzle->graph puzzle)
  (check-puzzle 'puzzle->graph puzzle)
  (define constraints (sudoku-constraints puzzle))
  (define option-count (expt (length puzzle) 3))
  (define appearances
    (for/list ([options (in-list constraints)]
               [number (in-naturals)]
               #:when #t
               [option (in-list options)])
      (list option number)))
  (define (through-a-constraint appearance)
    (define number (second appearance))
    (path->edges `((constraint ,number) ,@(corridor appearance) (constraint ,(+ number 1)))))
  (define (past-an-option own-appearances)
    (define option (first (first own-appearances)))
    (define backwards (append-map (compose reverse corridor) own-appearances))
    (cons (choosing option)
          (path->edges `((option ,option) ,@backwards (option ,(+ option 1))))))
  `(,@(append-map through-a-constraint appearances)
    ((constraint ,(length constraints)) (option 0))
    ,@(append-map past-an-option (group-by first appearances))
    ((option ,option-count) (constraint 0))))

;; The edge that passes by an option's corridors.
(define (choosing option)
  `((option ,option) (option ,(+ option 1))))

(define (cycle->grid cycle size)
  (define walked (list->set (path->edges (cons (last cycle) cycle))))
  (define (chosen? option) (set-member? walked (choosing option)))
  (options->grid (filter chosen? (range (expt size 3))) size))

;; A solution, or #f. Beyond 4x4 this is far too slow to be of use.
(define (solve puzzle)
  (check-puzzle 'solve puzzle)
  (define cycle (hamiltonian-cycle (puzzle->graph puzzle)))
  (and cycle (cycle->grid cycle (length puzzle))))

(module+ main
  (require "puzzles.rkt")
  (define (report name graph)
    (printf "~a ~a vertices and ~a edges.\n" name (length (vertices graph)) (length graph)))

  (display-grid tiny)
  (define graph (puzzle->graph tiny))
  (report "Its directed graph has" graph)
  (report "The undirected form has" (undirected graph))

  (define cycle (hamiltonian-cycle graph))
  (printf "\nFound a Hamiltonian cycle? ~a. It spells out:\n" (hamiltonian-cycle? cycle graph))
  (display-grid (cycle->grid cycle 4)))

(module+ test
  (require rackunit "puzzles.rkt")
  (define two-triangles '((a b) (b c) (c a) (d e) (e f) (f d) (c d)))
  (define joined (cons '(f a) two-triangles))
  (check-false (hamiltonian-cycle two-triangles))
  (check-true (hamiltonian-cycle? (hamiltonian-cycle joined) joined))
  (check-false (hamiltonian-cycle? '(a b c) joined))
  (check-false (hamiltonian-cycle? '(a c b d e f) joined))
  (check-false (hamiltonian-cycle (both-ways (undirected two-triangles))))
  (check-true (hamiltonian-cycle? (append-map corridor (hamiltonian-cycle joined))
                                  (both-ways (undirected joined))))

  (define sparse (string->puzzle "1... ..2. .3.. ...."))
  (check-true (solves? (solve sparse) sparse))
  (check-false (solve (string->puzzle "23.. ..1. .... ...."))))
