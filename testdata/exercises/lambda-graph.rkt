#lang htdp/isl+
(define GRAPH '((A B E) (B E F) (C B D) (D) (E C F) (F D G) (G)))
(define (neighbors n g) (rest (assq n g)))

; accumulator: seen holds the nodes on the way here
(define (find-path from to g)
  (local ((define (visit n seen)
            (cond [(symbol=? n to) (reverse (cons n seen))]
                  [(member? n seen) #false]
                  [else (foldl (lambda (next found) (if (false? found) (visit next (cons n seen)) found))
                               #false
                               (neighbors n g))])))
    (visit from '())))

(check-member-of (find-path 'E 'D GRAPH) '(E F D) '(E C D) '(E C B F D))
(check-expect (find-path 'G 'A GRAPH) #false)
(find-path 'A 'G GRAPH)
