#lang racket
(require "../tree.rkt")

(define (insert key tree)
  (cond [(not tree) (node key #f #f)]
        [(< key (node-key tree)) (struct-copy node tree [left (insert key (node-left tree))])]
        [else (struct-copy node tree [right (insert key (node-right tree))])]))

(define (list->tree keys)
  (foldl insert #f keys))
