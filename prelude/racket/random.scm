;;; Random choices
;; Each goes once through its sequence, and makes Racket's choice after the same random-seed.

;; One item of a sequence, at random.
;; Example: (random-ref '(only)) => only
(define (random-ref items [generator (current-pseudo-random-generator)])
  (%check-sequence 'random-ref items)
  (match (%sample-replacing items 1 generator)
    [(list item) item]
    [#f (%wrong-type 'random-ref 0 "non-empty sequence" "at least one item" items)]))

;; A list of count items of a sequence, at random. With #:replacement? #f none is taken twice.
;; Example: (random-sample '(x) 2) => (x x)
(define (random-sample items count [generator (current-pseudo-random-generator)] #:replacement? [replacing? #t])
  (%check-sequence 'random-sample items)
  (%check-count 'random-sample 1 count)
  (cond [(zero? count) '()]
        [replacing? (or (%sample-replacing items count generator)
                        (%wrong-type 'random-sample 0 "non-empty sequence for n>0" "at least one item" items))]
        [else (or (%sample-distinct items count generator)
                  (%wrong-type 'random-sample 1 "integer less than or equal to sequence length" "no more than there are items" count))]))

(define (%sample-replacing items count generator)
  (define chosen (make-vector count))
  (and (for/last ([item items] [seen (in-naturals 1)])
         (for ([place (in-range count)] #:when (or (= seen 1) (zero? (random seen generator))))
           (vector-set! chosen place item)))
       (vector->list chosen)))

(define (%sample-distinct items count generator)
  (define chosen (make-vector count))
  (and (for/last ([item items] [index (in-naturals)])
         (cond [(< index count) (vector-set! chosen index item)]
               [(< (random (+ index 1) generator) count) (vector-set! chosen (random count generator) item)])
         (>= (+ index 1) count))
       (vector->list chosen)))
