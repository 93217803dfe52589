; Circular lists, long lists, and the argument orders of other Schemes.
(define (attempt thunk)
  (with-handlers ([exn:fail? (lambda (e) 'refused)]) (thunk)))

(define ring (list 1 2 3))
(set-cdr! (cddr ring) ring)
ring
(cons 0 ring)
(list (list? ring) (list-ref ring 100) (take ring 5) (car (memq 3 ring)))
(map attempt
     (list (lambda () (length ring)) (lambda () (reverse ring)) (lambda () (append ring '()))
           (lambda () (member 9 ring)) (lambda () (last-pair ring)) (lambda () (list-copy ring))
           (lambda () (map - ring)) (lambda () (sort ring <)) (lambda () (list->vector ring))))
(equal? ring (cons 1 (cons 2 (cons 3 ring))))

(define long (iota 200000))
(foldr + 0 (map + long (filter number? long)))
(equal? long (sort (reverse long) (lambda (a b) (< a b))))
(length (remove-duplicates (append long long)))

(sort < '(3 1 2))
(sort (vector 3 1 2) >)
(vector-sort < (vector 2 1))
(list (fold-left - 0 '(1 2 3)) (fold-right - 0 '(1 2 3)) (reduce - 0 '(1 2 3 4)) (reduce max 0 '()))
(iota 3 1/2 1/2)
