#lang racket
(require rackunit "tree.rkt")

;; The number of nodes on the longest path down from the root.
(define (height tree)
  (error "height is still to write"))

;; A search tree with one more key, unless it has that key already.
(define (insert key tree)
  (error "insert is still to write"))

;; A search tree of the keys, inserted from left to right. Use insert.
(define (list->tree keys)
  (error "list->tree is still to write"))

;; The keys of a search tree, the least first. Do not sort them.
(define (tree->list tree)
  (error "tree->list is still to write"))

(module+ test
  (check-equal? (height #f) 0))
