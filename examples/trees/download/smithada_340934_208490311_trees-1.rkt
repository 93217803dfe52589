#lang racket
(require rackunit "tree.rkt")

;; How many levels a tree has.
(define (height t)
  (if (node? t)
      (add1 (max (height (node-left t)) (height (node-right t))))
      0))

;; Puts k in its place in a search tree.
(define (insert k t)
  (cond [(not t) (node k #f #f)]
        [(= k (node-key t)) t]
        [(< k (node-key t)) (struct-copy node t [left (insert k (node-left t))])]
        [else (struct-copy node t [right (insert k (node-right t))])]))

;; Inserts each key in turn.
(define (list->tree ks)
  (for/fold ([t #f]) ([k ks])
    (insert k t)))

;; The keys in order, and then those in later.
(define (tree->list t [later '()])
  (if t
      (tree->list (node-left t) (cons (node-key t) (tree->list (node-right t) later)))
      later))

(module+ test
  (check-equal? (height (list->tree '(4 5 6))) 3)
  (check-equal? (tree->list (list->tree '(5 4 6 5))) '(4 5 6)))
