#lang racket
;; Computing on a whole population at once.
;;
;; Three machines from biology, each of which does one thing to everything at the
;; same moment. Here they are simulated, one thing at a time, so we count their
;; steps and claim no speed.

(require "grid.rkt" "local-search.rkt")

(provide dna-solutions (struct-out membrane) tick solve-in-cells swarms)

;;; A test tube: make every candidate, then wash out the wrong ones

;; A strand is the nine entries of a 3x3 grid. A filter is a predicate on strands.
(define (full-tube)
  (apply cartesian-product (make-list 9 '(1 2 3))))

(define (filters puzzle)
  (define positions (position-grid 3))
  (append (for/list ([clue (in-list (grid->entries puzzle))]
                     [position (in-naturals)]
                     #:unless (blank? clue))
            (lambda (strand) (= (list-ref strand position) clue)))
          (for/list ([line (in-list (append positions (columns positions)))])
            (lambda (strand) (each-symbol-once? (map (lambda (at) (list-ref strand at)) line))))))

;; The tube at the start, and after each filter.
(define (washes puzzle)
  (reverse (for/fold ([tubes (list (full-tube))]) ([keep? (in-list (filters puzzle))])
             (cons (filter keep? (first tubes)) tubes))))

;; The 3x3 Latin squares that keep a puzzle's clues.
(define (dna-solutions puzzle)
  (match puzzle
    [(list (list (? number?) ..3) ..3)
     #:when (= (length (grid->entries puzzle)) 9)
     (map entries->grid (last (washes puzzle)))]
    [_ (error 'dna-solutions "a puzzle must be 3 rows of 3 numbers; given ~e" puzzle)]))

;;; Membranes: cells within cells, all rewriting together

;; A rule turns a membrane's objects into messages. A message is a pair of a name
;; and an object, and can reach the membrane itself, its parent or a child.
(struct membrane (name objects rule children))

;; One step of the whole system.
(define (tick skin)
  (define (messages m) ((membrane-rule m) (membrane-objects m)))
  (let deliver ([m skin] [sent (messages skin)] [from-parent '()])
    (define from-children (map messages (membrane-children m)))
    (struct-copy membrane m
                 [objects (for/list ([message (in-list (append* sent from-parent from-children))]
                                     #:when (eqv? (car message) (membrane-name m)))
                            (cdr message))]
                 [children (map (lambda (child own) (deliver child own sent))
                                (membrane-children m)
                                from-children)])))

(define (address name objects)
  (map (lambda (object) (cons name object)) objects))

;; A grid's cell holds its candidates. The object -n destroys n, and a candidate
;; left alone is announced to the skin.
(define (cell-membrane position candidates)
  (define (rule objects)
    (define left (filter (lambda (n) (and (positive? n) (not (memv (- n) objects)))) objects))
    (append (address position left)
            (if (= (length left) 1) (address 'skin (list (cons position (first left)))) '())))
  (membrane position candidates rule '()))

;; The skin turns each announcement into poison for the cell's peers.
(define (puzzle->membranes puzzle)
  (define peers (peers-by-position (length puzzle)))
  (define (rule announcements)
    (for*/list ([news (in-list announcements)] [peer (in-list (vector-ref peers (car news)))])
      (cons peer (- (cdr news)))))
  (membrane 'skin '() rule
            (for/list ([clue (in-list (grid->entries puzzle))] [position (in-naturals)])
              (cell-membrane position (if (blank? clue) (symbols (length puzzle)) (list clue))))))

;; The grid when the cells settle, with 0 where they can't decide, and the number
;; of rounds. A round is three ticks: announce, poison, destroy.
(define (solve-in-cells puzzle)
  (check-puzzle 'solve-in-cells puzzle)
  (define (candidates skin)
    (map (lambda (cell) (filter positive? (membrane-objects cell))) (membrane-children skin)))
  (let run ([skin (puzzle->membranes puzzle)] [rounds 0])
    (define next (tick (tick (tick skin))))
    (if (equal? (candidates next) (candidates skin))
        (values (entries->grid (map (match-lambda [(list only) only] [_ 0]) (candidates skin))) rounds)
        (run next (+ rounds 1)))))

;;; Swarms in membranes: one more method for local-search

;; A particle is an attempt, and the best that it has been.
(struct particle (now best))

;; Each particle drifts towards its own best and its swarm's. The swarm sends its
;; best out, and the skin sends the best of all to one swarm, so that they differ.
(define (swarms the-run)
  (define names '(0 1 2))
  (define (cheapest attempts) (argmin attempt-cost attempts))
  (define ((swarm-rule name) objects)
    (define-values (particles visitors) (partition particle? objects))
    (define leader (cheapest (append visitors (map particle-best particles))))
    (define (fly old)
      (define new (blend the-run (list (particle-now old) (particle-best old) leader)))
      (particle new (cheapest (list new (particle-best old)))))
    (cons (cons 'skin leader) (address name (map fly particles))))
  (define (skin-rule leaders)
    (if (empty? leaders) '() (address (first names) (list (cheapest leaders)))))
  (define (new-particle _)
    (define start (random-attempt the-run))
    (particle start start))
  (define (new-swarm name) (membrane name (build-list 4 new-particle) (swarm-rule name) '()))
  (let run ([skin (membrane 'skin '() skin-rule (map new-swarm names))])
    (unless (finished? the-run)
      (run (tick skin)))))

(module+ main
  (require "puzzles.rkt")
  (define small '((1 0 0) (0 0 0) (0 0 2)))
  (define tubes (washes small))
  (printf "The strands in the tube for ~a, filter by filter:\n~a\n" small (map length tubes))
  (printf "What is left: ~a\n" (map entries->grid (last tubes)))

  (define-values (grid rounds) (solve-in-cells gentle))
  (printf "\n81 cells in one skin settle a gentle puzzle in ~a rounds:\n" rounds)
  (display-grid grid)

  (define puzzle (string->puzzle "1... ..2. .3.. ...4"))
  (displayln "\nThree swarms of four particles, on a 4x4 puzzle of four clues:")
  (for ([seed '(1 2 3)])
    (define-values (found cost priced) (local-search swarms puzzle #:seed seed #:budget 1000))
    (printf "  seed ~a, ~a attempts. Solved? ~a\n" seed priced (solves? found puzzle))))

(module+ test
  (require rackunit "puzzles.rkt")
  (define squares (dna-solutions (build-grid 3 (const 0))))
  (check-equal? (length squares) 12)
  (check-true (andmap latin? squares))
  (check-exn #rx"3 rows of 3" (lambda () (dna-solutions tiny)))

  ;; An object crosses one wall in a tick, and can't cross two.
  (define (nested target)
    (define (holder name children) (membrane name '() (curry address name) children))
    (holder 'outer (list (holder 'middle (list (membrane 'inner '(x) (curry address target) '()))))))
  (check-equal? (membrane-objects (first (membrane-children (tick (nested 'middle))))) '(x))
  (check-equal? (membrane-objects (tick (nested 'outer))) '())

  (define (first-value thunk) (call-with-values thunk (lambda results (first results))))
  (check-true (solves? (first-value (lambda () (solve-in-cells tiny))) tiny))
  (check-equal? (first-value (lambda () (solve-in-cells (empty-grid 2)))) (empty-grid 2))
  (check-true (sudoku? (first-value (lambda () (local-search swarms (empty-grid 2)))))))
