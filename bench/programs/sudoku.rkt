#lang racket
;; The lessons' solvers on the famously hard puzzles: modules, bit sets, vectors and structs.
;; Not for: wasm
(require "../../examples/sudoku/puzzles.rkt"
         "../../examples/sudoku/solve.rkt"
         (prefix-in cover: "../../examples/sudoku/exact-cover.rkt"))

(for/list ([puzzle (map cdr famous-puzzles)])
  (list (count-solutions puzzle) (equal? (solve puzzle) (cover:solve puzzle))))
