#lang racket
(require rackunit "tree.rkt")

(define (tree->list bst [acc '()])
  (if bst (tree->list (node-left bst)
                      (cons (node-key bst) (tree->list (node-right bst) acc))) acc))

(define (list->tree items)
  (for/fold ([bst #f]) ([x items]) (insert x bst)))

(define (insert x bst)
  (cond
    [(not bst) (node x #f #f)]
    [(equal? (node-key bst) x) bst]
    [(< x (node-key bst))
     (struct-copy node bst [left (insert x (node-left bst))])]
    [else
     (struct-copy node bst [right (insert x (node-right bst))])]))

(define (height bst)
  (if (node? bst) (add1 (max (height (node-right bst)) (height (node-left bst)))) 0))
