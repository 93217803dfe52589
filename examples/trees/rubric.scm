;; Search trees: 20 marks. docs/rubrics.md describes every clause.
(rubric 1
  (title "Search trees")
  (reference "solution.rkt")
  (starter "starter.rkt")
  (files "tree.rkt" "keys.txt")
  (limits (steps 200000))

  (given
    (require "tree.rkt")
    (define (leaf key) (node key #f #f))
    ;; A search tree with a sorted list's keys.
    (define (balanced keys)
      (and (pair? keys)
           (let-values ([(less others) (split-at keys (quotient (length keys) 2))])
             (node (car others) (balanced less) (balanced (cdr others))))))
    (define (search-tree keys) (balanced (sort (remove-duplicates keys) <))))

  (question "height" (defines height) (points 3)
    (check (height #f) 0)
    (check-reference ([tree (tree-of (one-of #f) (call node (integer 0 9) subtree subtree) 4)])
      (height tree)
      (weight 2)))

  (question "insert" (defines insert) (points 4)
    (must-not-use (family set!))
    (check (insert 1 #f) (leaf 1))
    (check (insert 1 (leaf 1)) (leaf 1) hidden)
    (check-reference ([key (integer 0 9)] [tree (call search-tree (list-of (integer 0 9) 0 7))])
      (insert key tree)
      (weight 2)))

  (question "lists" (defines list->tree tree->list) (points 4)
    (with-reference insert)
    (must-use insert (in list->tree) (penalty 2))
    (must-not-use sort (family for) (in tree->list) (penalty 2))
    (check (list->tree '(2 1 3)) (node 2 (leaf 1) (leaf 3)))
    (check (tree->list (list->tree (file->list "keys.txt"))) '(5 12 17 23 30 41 52 64 71 88 97)))

  (question "tests" (points 4)
    (tests height insert list->tree tree->list)
    (check-tests "faulty/left-only.rkt" (hint "try a tree that leans the other way"))
    (check-tests "faulty/repeats.rkt" hidden))

  (question "design" (points 3)
    (check-length 10)
    (check-purpose)
    (check-coverage))

  (question "style" (points 2) by-hand))
