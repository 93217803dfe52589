#lang racket
;; Handed out with the assignment. A tree is #f or a node. In a search tree,
;; the keys on a node's left are less than its own, and those on its right are greater.
(provide (struct-out node))

(struct node (key left right) #:transparent)
