#lang racket
(require "../tree.rkt")

(define (height tree)
  (if tree (+ 1 (height (node-left tree))) 0))
