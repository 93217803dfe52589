#lang racket
;; Sudoku as linear algebra.
;;
;; The constraints of exact cover are linear equations. Only the demand that each
;; variable be 0 or 1 is not linear, so drop it: let a cell hold half a 1 and
;; half a 2. That easier problem is a relaxation. A real solution is a fractional
;; one with as few variables above zero as there can be, one for each cell.
;;
;; The problem of the system's rank is from Dukes and Nimegeers. The methods here
;; are our own choice.

(require "equations.rkt" (only-in "exact-cover.rkt" sudoku-constraints options->grid)
         "grid.rkt" "random.rkt")

(provide constraint-rank fractional-completion fractional-completion? solve)

(define (puzzle->equations puzzle)
  (for/list ([options (in-list (sudoku-constraints puzzle))])
    (equation options (map (const 1) options) 1)))

(define (constraint-rank k)
  (check-box-side 'constraint-rank k)
  (rank (puzzle->equations (empty-grid k))))

;;; Fractional completions: lists of a share for each option

;; The average of the cheapest completions at a few random prices, or #f.
(define (fractional-completion puzzle)
  (check-puzzle 'fractional-completion puzzle)
  (define dice (make-dice 1))
  (define (random-corner _)
    (minimise (build-list (expt (length puzzle) 3) (lambda (_) (roll dice 10)))
              (puzzle->equations puzzle)))
  (define corners (build-list 3 random-corner))
  (and (first corners)
       (apply map (lambda shares (/ (apply + shares) (length shares))) corners)))

(define (fractional-completion? shares puzzle)
  (and (not (ormap negative? shares))
       (for/and ([options (in-list (sudoku-constraints puzzle))])
         (= (for/sum ([option (in-list options)]) (list-ref shares option)) 1))))

;;; Sparse solutions

;; Makes the small shares dear, so that the cheapest completion drops them.
(define (reweight shares puzzle)
  (minimise (map (lambda (share) (/ (+ share 1/10))) shares) (puzzle->equations puzzle)))

;; A solution, or #f. Reweighting may settle on fractions, so #f proves nothing.
;; It is sized for 4x4.
(define (solve puzzle)
  (check-puzzle 'solve puzzle)
  (sharpen (fractional-completion puzzle) puzzle))

(define (sharpen shares puzzle [rounds-left 5])
  (cond [(not shares) #f]
        [(andmap integer? shares) (options->grid (indexes-of shares 1) (length puzzle))]
        [else (and (> rounds-left 0) (sharpen (reweight shares puzzle) puzzle (- rounds-left 1)))]))

(module+ main
  (require "puzzles.rkt")
  (for ([k '(2 3)])
    (printf "With k = ~a there are ~a equations in ~a variables, of rank ~a.\n"
            k (length (puzzle->equations (empty-grid k))) (expt k 6) (constraint-rank k)))

  (define puzzle (string->puzzle "1... ..2. .... ...."))
  (define shares (fractional-completion puzzle))
  (newline)
  (display-grid puzzle)
  (printf "A fractional completion? ~a. The shares of 1 to 4 in each cell:\n"
          (fractional-completion? shares puzzle))
  (for ([row (in-list (entries->grid (chunks shares 4)))])
    (displayln (string-join (map (lambda (cell) (~a cell #:min-width 17 #:align 'right)) row))))
  (printf "\nReweighting takes its ~a shares down to one for each cell:\n" (count positive? shares))
  (display-grid (sharpen shares puzzle)))

(module+ test
  (require rackunit "puzzles.rkt")
  (check-equal? (map constraint-rank '(1 2 3)) '(1 40 249))
  (check-true (fractional-completion? (make-list 64 1/4) (empty-grid 2)))
  (check-false (fractional-completion? (make-list 64 1/4) tiny))

  (define open (string->puzzle "12.. 34.. .... ...."))
  (define shares (fractional-completion open))
  (check-true (fractional-completion? shares open))
  (check-false (andmap integer? shares))
  (check-true (solves? (sharpen shares open) open))
  (check-true (solves? (solve tiny) tiny))
  (check-false (solve (string->puzzle "23.. ..1. .... ...."))))
