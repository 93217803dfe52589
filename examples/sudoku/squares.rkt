#lang racket
;; Sudokus with good diagonals, by formula.
;;
;; Write a cell's row and column in base k, as i₁i₀ and j₁j₀. Sums of those four
;; digits, modulo k, make the two digits of its entry. No search is needed. The
;; predicates that judge the squares know nothing of the formulas.
;;
;; The problems are from Nordgren, "Pandiagonal and Knut Vik Sudoku Squares".
;; The formulas here are our own choice.

(require "grid.rkt")

(provide pandiagonal knut-vik pandiagonal-magic
         pandiagonal? knut-vik? pandiagonal-magic?
         digit-square broken-diagonals)

;;; Constructions, each of order k²

;; The square whose entries, less 1, have the two digits that a formula gives.
(define (digit-square k formula)
  (build-grid (* k k)
              (lambda (i j)
                (define-values (high low)
                  (formula (quotient i k) (remainder i k) (quotient j k) (remainder j k)))
                (+ (* k (modulo high k)) (modulo low k) 1))))

;; A sudoku whose broken diagonals all have the same sum as its rows.
(define (pandiagonal k)
  (check-box-side 'pandiagonal k)
  (digit-square k (lambda (i1 i0 j1 j0) (values (+ i0 j1) (+ j0 i1)))))

;; A sudoku with each symbol once on every broken diagonal.
(define (knut-vik k)
  (check-prime-to-6 'knut-vik k)
  (sloped-square k 2))

;; A square of 1 to k⁴ whose rows, columns and broken diagonals have one sum.
;; Two Knut Vik squares supply the digits of its entries, in base k².
(define (pandiagonal-magic k)
  (check-prime-to-6 'pandiagonal-magic k)
  (for/list ([high-row (in-list (sloped-square k 2))]
             [low-row (in-list (sloped-square k 3))])
    (map (lambda (high low) (+ (* k k (- high 1)) low)) high-row low-row)))

;; Knut Vik when m - 1, m and m + 1 are all prime to k.
(define (sloped-square k m)
  (digit-square k (lambda (i1 i0 j1 j0) (values (+ i1 (* m j1) j0) (+ i0 (* m j0))))))

(define (check-prime-to-6 who k)
  (check-box-side who k)
  (unless (= (gcd k 6) 1)
    (error who "k must not be divisible by 2 or 3 (try 5, 7 or 11); given ~a" k)))

;;; Predicates

;; The diagonals in both directions, wrapping round the edge. Rotating each row
;; one step further than the last stands them upright, as columns.
(define (broken-diagonals grid)
  (define (rotate row steps) (append (drop row steps) (take row steps)))
  (define (falling rows) (columns (map rotate rows (range (length rows)))))
  (append (falling grid) (falling (reverse grid))))

;; The different sums that the rows, columns and broken diagonals have.
(define (line-sums grid)
  (define lines (append grid (columns grid) (broken-diagonals grid)))
  (remove-duplicates (map (lambda (line) (apply + line)) lines)))

(define (one-sum? grid)
  (= (length (line-sums grid)) 1))

(define (pandiagonal? grid)
  (and (sudoku? grid) (one-sum? grid)))

(define (knut-vik? grid)
  (and (sudoku? grid) (andmap each-symbol-once? (broken-diagonals grid))))

(define (pandiagonal-magic? grid)
  (and (equal? (sort (grid->entries grid) <) (symbols (sqr (length grid))))
       (one-sum? grid)))

(module+ main
  (define nine (pandiagonal 3))
  (displayln "A pandiagonal sudoku:")
  (display-grid nine)
  (printf "The sums of its lines: ~a. Knut Vik? ~a\n" (line-sums nine) (knut-vik? nine))

  (define twenty-five (knut-vik 5))
  (displayln "\nA Knut Vik sudoku:")
  (display-grid twenty-five)
  (printf "Knut Vik? ~a\n\n" (knut-vik? twenty-five))

  (for ([k '(5 7)])
    (define magic (pandiagonal-magic k))
    (printf "The square on 1 to ~a has line sums ~a. Pandiagonal magic? ~a\n"
            (expt k 4) (line-sums magic) (pandiagonal-magic? magic)))

  (with-handlers ([exn:fail? (lambda (failure) (printf "\n~a\n" (exn-message failure)))])
    (knut-vik 3)))

(module+ test
  (require rackunit)
  (check-equal? (broken-diagonals '((a b c) (d e f) (g h i)))
                '((a e i) (b f g) (c d h) (g e c) (h f a) (i d b)))
  (for ([k '(1 2 3 4 5 6)])
    (check-true (pandiagonal? (pandiagonal k))))
  (for ([k '(1 5 7)])
    (check-true (knut-vik? (knut-vik k)))
    (check-true (pandiagonal-magic? (pandiagonal-magic k))))

  (check-false (pandiagonal? '((2 1 4 3) (4 3 2 1) (3 2 1 4) (1 4 3 2))))
  (check-false (knut-vik? (pandiagonal 5)))
  (check-false (pandiagonal-magic? '((2 7 6) (9 5 1) (4 3 8))))
  (check-false (pandiagonal-magic? (knut-vik 5)))

  (check-exn #rx"^knut-vik: .*2 or 3" (lambda () (knut-vik 4)))
  (check-exn #rx"^pandiagonal-magic: .*2 or 3" (lambda () (pandiagonal-magic 3)))
  (check-exn #rx"^pandiagonal: .*whole number" (lambda () (pandiagonal 2.5))))
