;;; Sorting

;; The items of lst in order, where (less? a b) says that a goes first. Equal items keep their order.
;; Example: (sort '("ccc" "a" "bb") < #:key string-length) => ("a" "bb" "ccc")
;; Pure: it changes only the copy that it makes.
(define (sort lst less? #:key [key #f] #:cache-keys? [cache-keys? #f])
  (cond
    [(list? lst)
     (%check-order 'sort 1 less?)
     (vector->list (%sort! (list->vector lst) less? key cache-keys?))]
    ;; Other Schemes sort vectors too, or take the procedure first.
    [(vector? lst) (vector-sort lst less? #:key key #:cache-keys? cache-keys?)]
    [(and (procedure? lst) (list? less?)) (sort less? lst #:key key #:cache-keys? cache-keys?)]
    [else (%wrong-type 'sort 0 "list?" "a list" lst)]))

;; Like sort, with the procedure first.
;; Example: (list-sort < '(3 1 2)) => (1 2 3)
(define (list-sort less? lst)
  (%check-procedure-and-list 'list-sort less? lst)
  (sort lst less?))

;; A new vector with the items of vec, or those from start up to end, in order.
;; Example: (vector-sort #(3 1 2) <) => #(1 2 3)
;; Pure: it changes only the copy that it makes.
(define (vector-sort vec less? [start 0] [end #f] #:key [key #f] #:cache-keys? [cache-keys? #f])
  (cond
    [(and (procedure? vec) (vector? less?))
     (vector-sort less? vec start end #:key key #:cache-keys? cache-keys?)]
    [else
     (%check-vector 'vector-sort 0 vec)
     (%check-order 'vector-sort 1 less?)
     (%sort! (vector-copy vec start (or end (vector-length vec))) less? key cache-keys?)]))

;; Puts the items of vec, or those from start up to end, in order.
;; Example: (let ([v (vector 3 1 2)]) (vector-sort! v <) v) => #(1 2 3)
(define (vector-sort! vec less? [start 0] [end #f] #:key [key #f] #:cache-keys? [cache-keys? #f])
  (cond
    [(and (procedure? vec) (vector? less?))
     (vector-sort! less? vec start end #:key key #:cache-keys? cache-keys?)]
    [else
     (%check-mutable-vector 'vector-sort! 0 vec)
     (%check-order 'vector-sort! 1 less?)
     (vector-copy! vec start (vector-sort vec less? start end #:key key #:cache-keys? cache-keys?))]))

(define (%check-order who index less?)
  (%check who index procedure? "(any/c any/c . -> . any/c)"
          "a procedure that compares two items, such as <" less?))

;; Gives the items of vec in order, and may use vec itself for that.
(define (%sort! vec less? key cache-keys?)
  (cond
    [(and key cache-keys?)
     (let ([keyed (vector-map (lambda (item) (cons (key item) item)) vec)])
       (vector-map cdr (%sort! keyed less? car #f)))]
    [key (%merge-sort! vec (lambda (a b) (less? (key a) (key b))))]
    [(and (eq? less? <) (%sort-fixnums! vec #f)) vec]
    [(and (eq? less? >) (%sort-fixnums! vec #t)) vec]
    [else (%merge-sort! vec less?)]))

;; Two vectors take turns: the halves are sorted in one, and merged into the other.
(define (%merge-sort! vec less?)
  (let sort-into ([to vec] [from (vector-copy vec)] [start 0] [end (vector-length vec)])
    (when (> (- end start) 1)
      (let ([middle (quotient (+ start end) 2)])
        (sort-into from to start middle)
        (sort-into from to middle end)
        (%merge! to from start middle end less?))))
  vec)

(define (%merge! to from start middle end less?)
  (let loop ([left start] [right middle] [next start])
    (cond
      [(= next end) (void)]
      [(and (< right end)
            (or (= left middle)
                (less? (vector-ref from right) (vector-ref from left))))
       (vector-set! to next (vector-ref from right))
       (loop left (+ right 1) (+ next 1))]
      [else
       (vector-set! to next (vector-ref from left))
       (loop (+ left 1) right (+ next 1))])))
