#lang racket
;; Solving as a person would, with a reason for every step.
;;
;; A rule is a function from a sheet to a step, or to #f if it has nothing to
;; say. The solver takes the step of the easiest rule that has one. It never
;; guesses, so it can get stuck, and then it says so.
;;
;; Developing two hypotheses side by side is from Daganzo, "Minuet". The program
;; is our own, and need not follow that paper's method.

(require "board.rkt" "grid.rkt")

(provide solve deduce (struct-out step))

;;; Sheets

;; Cells is a vector, by position, of a symbol in ink or a list of pencil marks.
(struct sheet (cells groups peers))
(struct group (name positions))

;; A change is a pair of a position and what its cell becomes.
(struct step (rule reason changes))

(define (puzzle->sheet puzzle)
  (define size (length puzzle))
  (define names
    (for*/list ([kind '("row" "column" "box")] [number (in-list (symbols size))])
      (~a kind " " number)))
  (after (sheet (make-vector (sqr size) (symbols size))
                (map group names (groups (position-grid size)))
                (peers-by-position size))
         (for/list ([clue (in-list (grid->entries puzzle))]
                    [position (in-naturals)]
                    #:unless (blank? clue))
           (cons position clue))))

(define (sheet->grid the-sheet)
  (entries->grid (for/list ([cell (in-vector (sheet-cells the-sheet))])
                   (if (list? cell) 0 cell))))

;; Writing a symbol in ink rubs it out of the marks of the cell's peers.
(define (after old changes)
  (define cells (vector-copy (sheet-cells old)))
  (for ([change (in-list changes)])
    (match-define (cons position cell) change)
    (vector-set! cells position cell)
    (for ([peer (in-list (vector-ref (sheet-peers old) position))]
          #:when (and (number? cell) (list? (vector-ref cells peer))))
      (vector-set! cells peer (remv cell (vector-ref cells peer)))))
  (struct-copy sheet old [cells cells]))

(define (size-of the-sheet) (integer-sqrt (vector-length (sheet-cells the-sheet))))
(define (all-positions the-sheet) (range (vector-length (sheet-cells the-sheet))))

(define (marks the-sheet position)
  (define cell (vector-ref (sheet-cells the-sheet) position))
  (if (number? cell) '() cell))

(define (places the-sheet the-group symbol)
  (filter (lambda (position) (memv symbol (marks the-sheet position))) (group-positions the-group)))

(define (cell-name the-sheet position)
  (define-values (row column) (quotient/remainder position (size-of the-sheet)))
  (~a "r" (+ row 1) "c" (+ column 1)))

;; The step that leaves these cells only the marks in (allowed position), or #f
;; if it would change nothing.
(define (rubbing-out the-sheet positions allowed rule reason)
  (define changes
    (for*/list ([position (in-list positions)]
                [unwanted (in-value (remv* (allowed position) (marks the-sheet position)))]
                #:when (pair? unwanted))
      (cons position (remv* unwanted (marks the-sheet position)))))
  (and (pair? changes) (step rule reason changes)))

;;; The rules, easiest first

(define (naked-single the-sheet)
  (for/or ([cell (in-vector (sheet-cells the-sheet))] [position (in-naturals)])
    (match cell
      [(list symbol)
       (step 'single
             (~a (cell-name the-sheet position) " can only be " symbol)
             (list (cons position symbol)))]
      [_ #f])))

(define (hidden-single the-sheet)
  (for*/or ([the-group (in-list (sheet-groups the-sheet))]
            [symbol (in-list (symbols (size-of the-sheet)))])
    (match (places the-sheet the-group symbol)
      [(list position)
       (step 'single
             (~a (cell-name the-sheet position) " is the only place for " symbol
                 " in " (group-name the-group))
             (list (cons position symbol)))]
      [_ #f])))

;; Every two items whose keys are the same list of two.
(define (twins items key)
  (filter (lambda (alike) (= (length alike) 2 (length (key (first alike)))))
          (group-by key items)))

(define (naked-pair the-sheet)
  (for*/or ([the-group (in-list (sheet-groups the-sheet))]
            [cells (in-list (twins (group-positions the-group) (curry marks the-sheet)))])
    (define pair (marks the-sheet (first cells)))
    (rubbing-out the-sheet
                 (remv* cells (group-positions the-group))
                 (const (remv* pair (symbols (size-of the-sheet))))
                 'pair
                 (~a (map (curry cell-name the-sheet) cells) " take " pair
                     " from the rest of " (group-name the-group)))))

(define (hidden-pair the-sheet)
  (for*/or ([the-group (in-list (sheet-groups the-sheet))]
            [pair (in-list (twins (symbols (size-of the-sheet)) (curry places the-sheet the-group)))])
    (define cells (places the-sheet the-group (first pair)))
    (rubbing-out the-sheet cells (const pair)
                 'pair
                 (~a (map (curry cell-name the-sheet) cells) " are the only places for " pair
                     " in " (group-name the-group)))))

;; A cell with two marks holds one or the other. Follow each as far as singles
;; go. A mark that survives in neither story can be rubbed out.
(define (two-hypotheses the-sheet)
  (define board (puzzle->board (sheet->grid the-sheet)))
  (for/or ([position (in-list (all-positions the-sheet))]
           #:when (= (length (marks the-sheet position)) 2))
    (define pair (marks the-sheet position))
    (define stories (if board (filter-map (curry with-symbol board position) pair) '()))
    (rubbing-out the-sheet
                 (all-positions the-sheet)
                 (lambda (other) (append-map (lambda (story) (candidates story other)) stories))
                 'hypotheses
                 (~a (cell-name the-sheet position) " is " (first pair) " or " (second pair) ": "
                     (if (= (length stories) 2)
                         "keep what both agree on"
                         "drop what leads to a contradiction")))))

(define rules (list naked-single hidden-single naked-pair hidden-pair two-hypotheses))

;;; Solving

;; The steps, the grid that they lead to, and 'solved, 'stuck or 'impossible.
(define (deduce puzzle)
  (check-puzzle 'deduce puzzle)
  (let think ([the-sheet (puzzle->sheet puzzle)] [steps '()])
    (define cells (vector->list (sheet-cells the-sheet)))
    (define (finish verdict) (values (reverse steps) (sheet->grid the-sheet) verdict))
    (cond [(memq '() cells) (finish 'impossible)]
          [(andmap number? cells) (finish (if (sudoku? (entries->grid cells)) 'solved 'impossible))]
          [(ormap (lambda (rule) (rule the-sheet)) rules)
           => (lambda (next) (think (after the-sheet (step-changes next)) (cons next steps)))]
          [else (finish (if (puzzle->board (sheet->grid the-sheet)) 'stuck 'impossible))])))

;; Prints each step's reason. Gives the solution, or says why not and gives #f.
(define (solve puzzle)
  (check-puzzle 'solve puzzle)
  (define-values (steps grid verdict) (deduce puzzle))
  (for-each (compose displayln step-reason) steps)
  (case verdict
    [(stuck) (printf "Stuck, with ~a cells to go.\n" (count blank? (grid->entries grid)))]
    [(impossible) (displayln "The clues contradict each other.")])
  (and (eq? verdict 'solved) grid))

(module+ main
  (require "puzzles.rkt")
  (display-grid (solve tiny))

  (displayln "\nA puzzle that needs more than singles:")
  (display-grid tricky)
  (define-values (steps grid verdict) (deduce tricky))
  (for ([one (in-list steps)] [number (in-naturals 1)] #:unless (eq? (step-rule one) 'single))
    (printf "Step ~a: ~a\n" number (step-reason one)))
  (printf "It is ~a after ~a steps.\n" verdict (length steps))

  (displayln "\nInkala 2012:")
  (void (solve inkala-2012)))

(module+ test
  (require rackunit "puzzles.rkt")
  (define (verdict-on puzzle)
    (define-values (steps grid verdict) (deduce puzzle))
    verdict)

  (define-values (steps grid verdict) (deduce tricky))
  (check-true (solves? grid tricky))
  (check-equal? (list->set (map step-rule steps)) (set 'single 'pair 'hypotheses))
  (check-equal? (step-changes (hidden-pair (puzzle->sheet (string->puzzle ".... ..12 .... ...."))))
                '((0 1 2) (1 1 2)))
  (check-equal? (verdict-on inkala-2012) 'stuck)
  (check-equal? (verdict-on (empty-grid 2)) 'stuck)
  (check-equal? (verdict-on (string->puzzle "1..1 .... .... ....")) 'impossible)
  (check-equal? (verdict-on (string->puzzle "23.. ..1. .... ....")) 'impossible)
  (check-regexp-match #rx"^r1c2 can only be 1\n" (with-output-to-string (lambda () (solve tiny)))))
