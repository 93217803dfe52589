#lang htdp/isl
(define (identityM n)
  (local [(define (row i)
            (local [(define (cell j) (if (= i j) 1 0))]
              (build-list n cell)))]
    (build-list n row)))

(define (tabulate f n) (map f (range n -1 -1)))

(check-expect (identityM 2) '((1 0) (0 1)))
(check-within (tabulate sqrt 2) (list 1.414 1 0) 0.001)
(identityM 3)
(tabulate sin 2)
(let* ([a 2] [b (* a a)]) (list a b))
