#lang racket
;; Depth-first search, written once.
;;
;; A search tree is never built. It is described by its root, a function from a
;; node to its children, and a test for the nodes we are looking for. The
;; lessons differ in the trees that they describe, not in how they walk them.

(provide search-tree first-goal all-goals nodes-to-first-goal)

(struct search-tree (root children goal?))

;; Visits each node before its children, until (stop? node is-goal) is true.
;; Gives the node where it stopped, or #f. A goal's children are not visited.
(define (walk tree stop?)
  (match-define (search-tree root children goal?) tree)
  (let visit ([node root])
    (define is-goal (goal? node))
    (cond [(stop? node is-goal) node]
          [is-goal #f]
          [else (ormap visit (children node))])))

;; The leftmost goal, or #f.
(define (first-goal tree)
  (walk tree (lambda (node is-goal) is-goal)))

;; What keep makes of each goal, from left to right, up to a limit.
(define (all-goals tree #:keep [keep values] #:at-most [limit +inf.0])
  (define kept '())
  (define total 0)
  (walk tree
        (lambda (node is-goal)
          (when (and is-goal (< total limit))
            (set! kept (cons (keep node) kept))
            (set! total (+ total 1)))
          (>= total limit)))
  (reverse kept))

;; How many nodes first-goal visits, or #f if that is over the budget.
(define (nodes-to-first-goal tree budget)
  (define visited 0)
  (walk tree
        (lambda (node is-goal)
          (set! visited (+ visited 1))
          (or is-goal (> visited budget))))
  (and (<= visited budget) visited))

(module+ main
  ;; A node is the coins chosen so far, smallest first.
  (define (add-a-coin coins)
    (for/list ([coin '(25 10 5)]
               #:when (or (empty? coins) (<= coin (first coins)))
               #:when (<= (apply + coin coins) 30))
      (cons coin coins)))
  (define change (search-tree '() add-a-coin (lambda (coins) (= (apply + coins) 30))))
  (displayln "The ways to pay 30 with coins of 5, 10 and 25:")
  (for-each displayln (all-goals change)))

(module+ test
  (require rackunit)
  ;; Node n has children 2n and 2n+1, down to the leaves 8 to 15.
  (define (numbers goal?)
    (search-tree 1 (lambda (n) (if (< n 8) (list (* 2 n) (+ (* 2 n) 1)) '())) goal?))
  (define fives (numbers (lambda (n) (zero? (remainder n 5)))))

  (check-equal? (first-goal fives) 5)
  (check-false (first-goal (numbers negative?)))
  (check-equal? (all-goals fives) '(5 15))
  (check-equal? (all-goals fives #:keep - #:at-most 1) '(-5))
  (check-equal? (nodes-to-first-goal fives 6) 6)
  (check-false (nodes-to-first-goal fives 5)))
