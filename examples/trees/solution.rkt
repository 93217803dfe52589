#lang racket
(require rackunit "tree.rkt")

;; The number of nodes on the longest path down from the root.
(define (height tree)
  (match tree
    [#f 0]
    [(node _ left right) (+ 1 (max (height left) (height right)))]))

;; A search tree with one more key, unless it has that key already.
(define (insert key tree)
  (match tree
    [#f (node key #f #f)]
    [(node here left right)
     (cond [(< key here) (node here (insert key left) right)]
           [(> key here) (node here left (insert key right))]
           [else tree])]))

;; A search tree of the keys, inserted from left to right.
(define (list->tree keys)
  (foldl insert #f keys))

;; The keys of a search tree, the least first.
(define (tree->list tree)
  (match tree
    [#f '()]
    [(node key left right) (append (tree->list left) (list key) (tree->list right))]))

(module+ test
  (check-equal? (height #f) 0)
  (check-equal? (height (list->tree '(1 2 3))) 3)
  (check-equal? (tree->list (list->tree '(2 3 1 2))) '(1 2 3)))
