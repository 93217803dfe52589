#lang racket
;; How a puzzle freezes as clues are added.
;;
;; The backbone of a puzzle is the cells on which all its solutions agree. We
;; reveal a grid one clue at a time and measure each stage. An experiment has
;; three parts, kept apart here: the samples, the measures and the picture.
;;
;; The problem is from Prates and Lamb. The methods here are our own choice.

(require "board.rkt" "grid.rkt" "random.rkt" "search.rkt" "solve.rkt")

(provide backbone backbone-share entropy effort)

;;; The backbone

;; The cells in which two grids agree, with 0 elsewhere.
(define (agreement one other)
  (map (curry map (lambda (a b) (if (= a b) a 0))) one other))

;; The cells that all solutions share, with 0 elsewhere, or #f if there is no
;; solution. There may be too many to list, so start from one and challenge each
;; of its cells: a solution that differs there melts every cell where it differs.
(define (backbone puzzle)
  (check-puzzle 'backbone puzzle)
  (define board (puzzle->board puzzle))
  (define (challenge position frozen)
    (define symbol (list-ref (grid->entries frozen) position))
    (define rival
      (and (not (blank? symbol))
           (for/or ([other (in-list (remv symbol (candidates board position)))])
             (solve (entries->grid (list-set (grid->entries puzzle) position other))))))
    (if rival (agreement frozen rival) frozen))
  (define solution (solve puzzle))
  (and solution (foldl challenge solution (range (sqr (length puzzle))))))

;;; Measures of a puzzle that has a solution

(define (backbone-share puzzle)
  (/ (count-clues (backbone puzzle)) (sqr (length puzzle))))

;; How many bits it takes to say which solution is meant.
(define (entropy puzzle)
  (log (count-solutions puzzle) 2))

;; The nodes that backtracking visits off the straight path to its solution.
(define (effort puzzle)
  (- (nodes-to-first-goal (backtracking-tree puzzle) +inf.0)
     (count blank? (grid->entries puzzle))
     1))

;;; Samples

(define (reveal grid clue-count dice)
  (define shown (take (shuffled dice (range (sqr (length grid)))) clue-count))
  (entries->grid (for/list ([entry (in-list (grid->entries grid))] [position (in-naturals)])
                   (if (memv position shown) entry 0))))

(define (mean measure puzzles)
  (/ (apply + (map measure puzzles)) (length puzzles)))

;;; The picture

;; Each number with a bar, of which the longest is ten characters.
(define (bars numbers)
  (define longest (apply max numbers))
  (for/list ([number (in-list numbers)])
    (define width (if (zero? longest) 0 (exact-round (/ (* 10 number) longest))))
    (~a (~r number #:precision '(= 2)) " " (make-string width #\#))))

(define (display-columns . all-columns)
  (for ([row (in-list (columns all-columns))])
    (displayln (string-trim (string-append* (map (lambda (cell) (~a cell #:min-width 18)) row))))))

(module+ main
  (define puzzle '((1 0 0 0) (0 0 2 0) (0 3 0 0) (0 0 0 0)))
  (displayln "A puzzle, and its backbone:")
  (display-grid puzzle)
  (newline)
  (display-grid (backbone puzzle))

  (define dice (make-dice 1))
  (define grids (all-solutions (empty-grid 2)))
  (define clue-counts '(2 3 4 5 6 8 10 12))
  (define samples
    (for/list ([clue-count (in-list clue-counts)])
      (build-list 10 (lambda (_) (reveal (pick dice grids) clue-count dice)))))
  (define (chart title measure)
    (cons title (bars (map (curry mean measure) samples))))
  (displayln "\nMeans of ten random 4x4 puzzles, too few to draw smooth curves:")
  (display-columns (cons "clues" clue-counts)
                   (chart "backbone share" backbone-share)
                   (chart "entropy, bits" entropy)
                   (chart "wasted nodes" effort)))

(module+ test
  (require rackunit "puzzles.rkt")
  (define dice (make-dice 1))
  (for ([clue-count (in-range 8)])
    (define puzzle (reveal (solve tiny) clue-count dice))
    (check-equal? (count-clues puzzle) clue-count)
    (check-equal? (backbone puzzle) (foldl agreement (solve tiny) (all-solutions puzzle))))
  (check-equal? (backbone everyday) (solve everyday))
  (check-false (backbone (string->puzzle "1..1 .... .... ....")))

  (check-equal? (map backbone-share (list (empty-grid 2) tiny)) '(0 1))
  (check-= (expt 2 (entropy (empty-grid 2))) 288 1e-9)
  (check-equal? (effort (solve tiny)) 0)
  (check-equal? (bars '(1 5)) '("1.00 ##" "5.00 ##########")))
