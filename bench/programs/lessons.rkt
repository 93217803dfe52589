#lang racket
;; Lessons that lean on the library: sets, immutable tables, fractions and for loops.
;; Not for: wasm
(require "../../examples/sudoku/puzzles.rkt"
         (prefix-in by-hand: "../../examples/sudoku/by-hand.rkt")
         (prefix-in colouring: "../../examples/sudoku/colouring.rkt")
         (prefix-in polynomial: "../../examples/sudoku/polynomial.rkt")
         (only-in "../../examples/sudoku/linear.rkt" constraint-rank))

(let-values ([(steps grid verdict) (by-hand:deduce tricky)])
  (list (length steps) verdict))
(colouring:solve gentle)
(polynomial:count-solutions (string->puzzle "12.. .... .... ...."))
(constraint-rank 3)
