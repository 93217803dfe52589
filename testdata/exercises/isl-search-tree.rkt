#lang htdp/isl
(define-struct node [key left right])

(define (insert k t)
  (cond [(false? t) (make-node k #false #false)]
        [(< k (node-key t)) (make-node (node-key t) (insert k (node-left t)) (node-right t))]
        [else (make-node (node-key t) (node-left t) (insert k (node-right t)))]))

(define (inorder t)
  (if (false? t) '() (append (inorder (node-left t)) (list (node-key t)) (inorder (node-right t)))))

(check-expect (inorder (foldl insert #f '(5 2 8 1))) (quicksort '(5 2 8 1) <))
(foldr insert #f '(1 3 2))
