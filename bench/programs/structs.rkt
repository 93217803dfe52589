#lang racket
;; Structs and match: a persistent search tree, and an evaluator of formulas.
(struct node (left key right))

(define (insert tree new)
  (match tree
    [#f (node #f new #f)]
    [(node left key right)
     (cond [(< new key) (node (insert left new) key right)]
           [(> new key) (node left key (insert right new))]
           [else tree])]))

(struct constant (value))
(struct variable ())
(struct sum (left right))
(struct product (left right))

(define (tree->formula tree)
  (match tree
    [#f (variable)]
    [(node #f key #f) (constant key)]
    [(node left (? even?) right) (sum (tree->formula left) (tree->formula right))]
    [(node left _ right) (product (tree->formula left) (tree->formula right))]))

(define (evaluate formula x)
  (match formula
    [(constant value) value]
    [(variable) x]
    [(sum left right) (+ (evaluate left x) (evaluate right x))]
    [(product left right) (modulo (* (evaluate left x) (evaluate right x)) 10007)]))

(define (random-tree size seed tree)
  (if (= size 0)
      tree
      (random-tree (- size 1) (modulo (* seed 16807) 2147483647) (insert tree (modulo seed 10007)))))

(for/sum ([seed (in-range 1 81)])
  (define formula (tree->formula (random-tree 1000 seed #f)))
  (for/sum ([x (in-range 30)])
    (evaluate formula x)))
