#lang racket
;; Sudoku as polynomial equations.
;;
;; A cell of a 4x4 grid is two bits, and each rule is a polynomial in those bits
;; that must be 0, modulo 2. Elimination turns the equations into triangular
;; systems, which give each variable in terms of lower ones. A solution is then
;; read off from the bottom up.
;;
;; The elimination is after Wu's method, cut down to arithmetic modulo 2.

(require "grid.rkt" "search.rkt")

(provide solve count-solutions)

;;; Polynomials modulo 2, where x + x = 0 and x·x = x

;; A term is a set of variables, as the bits of an integer, so the term 0 is the
;; constant 1. A polynomial is a list of different terms, highest first.
(define zero '())
(define one '(0))
(define (variable number) (list (arithmetic-shift 1 number)))

(define (terms->polynomial terms)
  (let cancel ([terms (sort terms >)])
    (match terms
      [(list* term term others) (cancel others)]
      [(cons term others) (cons term (cancel others))]
      ['() '()])))

(define (add . polynomials)
  (terms->polynomial (append* polynomials)))

(define (multiply p q)
  (terms->polynomial (for*/list ([s (in-list p)] [t (in-list q)]) (bitwise-ior s t))))

;; The value, 0 or 1, when the variables in the set ones are 1 and the rest 0.
(define (evaluate p ones)
  (modulo (count (lambda (term) (= (bitwise-and term ones) term)) p) 2))

(define (highest-variable p)
  (- (integer-length (first p)) 1))

;; Writes p as initial·x + tail, where neither part has x.
(define (split p x)
  (define-values (with without) (partition (lambda (term) (bitwise-bit-set? term x)) p))
  (values (map (lambda (term) (- term (arithmetic-shift 1 x))) with) without))

(define (substitute p x value)
  (define-values (initial tail) (split p x))
  (if (empty? initial) p (add (multiply initial value) tail)))

;;; Triangular elimination

;; The equations still to do, and a list of pairs of a variable and its formula.
(struct system (equations solved))

(define (make-system equations solved)
  (system (filter pair? equations) solved))

;; For initial·x + tail to be 0, either the initial is 1 and x is the tail, or
;; both are 0. Each way, that equation gives way to some in lower variables.
(define (cases the-system)
  (match-define (system equations solved) the-system)
  (cond [(member one equations) '()]
        [else
         (define p (argmin length equations))
         (define others (remq p equations))
         (define x (highest-variable p))
         (define-values (initial tail) (split p x))
         (list (make-system (cons (add initial one) (map (lambda (q) (substitute q x tail)) others))
                            (cons (cons x tail) solved))
               (make-system (list* initial tail others) solved))]))

(define (elimination-tree equations)
  (search-tree (make-system equations '()) cases (compose empty? system-equations)))

;; The set of the variables that are 1. Those without a formula are left at 0.
(define (back-substitute triangle)
  (for/fold ([ones 0]) ([formula (in-list (sort (system-solved triangle) < #:key car))])
    (+ ones (arithmetic-shift (evaluate (cdr formula) ones) (car formula)))))

;;; Sudoku in those terms. A cell's symbol is 1 + low + 2·high.

(define (low position) (variable (* 2 position)))
(define (high position) (variable (+ (* 2 position) 1)))

(define (puzzle->equations who puzzle)
  (check-puzzle who puzzle)
  (unless (= (length puzzle) 4)
    (error who "the puzzle must have 4 rows; this one has ~a" (length puzzle)))
  (define peers (peers-by-position 4))
  (define (clue-is-kept clue position)
    (if (blank? clue)
        '()
        (list (add (low position) (if (even? clue) one zero))
              (add (high position) (if (> clue 2) one zero)))))
  ;; Each factor is 1 when two bits agree.
  (define peers-differ
    (for*/list ([a (in-range 16)] [b (in-list (vector-ref peers a))] #:when (< a b))
      (multiply (add (low a) (low b) one) (add (high a) (high b) one))))
  ;; These follow from the others, but being linear they are quicker to use.
  (define groups-add-up
    (for*/list ([group (in-list (groups (position-grid 4)))] [bit (list low high)])
      (apply add (map bit group))))
  (append (append-map clue-is-kept (grid->entries puzzle) (range 16)) groups-add-up peers-differ))

;; A solution of a 4x4 puzzle, or #f.
(define (solve puzzle)
  (define triangle (first-goal (elimination-tree (puzzle->equations 'solve puzzle))))
  (and triangle
       (let ([ones (back-substitute triangle)])
         (grid-map (lambda (cell) (+ 1 (evaluate (low cell) ones) (* 2 (evaluate (high cell) ones))))
                   (position-grid 4)))))

;; The cases don't overlap, and each variable without a formula doubles its case.
(define (count-solutions puzzle)
  (for/sum ([triangle (all-goals (elimination-tree (puzzle->equations 'count-solutions puzzle)))])
    (expt 2 (- 32 (length (system-solved triangle))))))

(module+ main
  (require "puzzles.rkt")
  (define (term->string term)
    (define factors (for/list ([x (in-range 32)] #:when (bitwise-bit-set? term x)) (~a "x" x)))
    (if (empty? factors) "1" (string-join factors "*")))
  (define (polynomial->string p)
    (if (empty? p) "0" (string-join (map term->string p) " + ")))

  (define puzzle (string->puzzle "12.. 34.. .... ...."))
  (define equations (puzzle->equations 'main puzzle))
  (display-grid puzzle)
  (printf "It has ~a equations. The last is\n  ~a = 0\n"
          (length equations) (polynomial->string (last equations)))
  (displayln "\nThe first triangular system, for the last row:")
  (for ([formula (sort (system-solved (first-goal (elimination-tree equations))) < #:key car)]
        #:when (>= (car formula) 24))
    (printf "  x~a = ~a\n" (car formula) (polynomial->string (cdr formula))))
  (printf "\nThe systems hold ~a solutions. The first:\n" (count-solutions puzzle))
  (display-grid (solve puzzle)))

(module+ test
  (require rackunit "puzzles.rkt" (prefix-in search: "solve.rkt"))
  (define x (variable 0))
  (define y (variable 1))
  (check-equal? (multiply (add x y) (add x y)) (add x y))
  (check-equal? (substitute (multiply x y) 1 (add x one)) zero)

  (for ([puzzle (list tiny (string->puzzle "1... ..2. .3.. ....") (empty-grid 2))])
    (check-true (solves? (solve puzzle) puzzle))
    (check-equal? (count-solutions puzzle) (search:count-solutions puzzle)))
  (check-false (solve (string->puzzle "23.. ..1. .... ....")))
  (check-exn #rx"^solve: .*4 rows" (lambda () (solve everyday))))
