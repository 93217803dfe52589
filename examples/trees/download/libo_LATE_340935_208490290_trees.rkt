#lang racket
(require rackunit "tree.rkt")

;; The number of nodes on the longest path down from the root.
(define (height tree)
  (cond [(false? tree) 0]
        [else (+ 1 (height (node-left tree)))]))

;; A search tree with one more key.
(define (insert key tree)
  (cond [(false? tree) (node key #f #f)]
        [(< key (node-key tree)) (node (node-key tree) (insert key (node-left tree)) (node-right tree))]
        [else (insert key tree)]))

;; A search tree of the keys.
(define (list->tree keys)
  (foldr insert #f (reverse keys)))

;; The keys of a search tree, the least first.
(define (tree->list tree)
  (cond [(false? tree) empty]
        [else (sort (cons (node-key tree) (append (tree->list (node-left tree)) (tree->list (node-right tree)))) <)]))

(check-equal? (height (node 2 (node 1 #f #f) #f)) 2)
(check-equal? (insert 1 (node 1 #f #f)) (node 1 #f #f))
