;;; R7RS, where it differs from Racket

(require (only-in racket/base [map map-alike] [for-each for-each-alike]))

;; A list of the results of proc on an item from each list, until the shortest ends.
;; Usage: (map proc lst more ...)
;; Example: (map + '(1 2 3) '(10 20)) => (11 22)
(define map
  (case-lambda
    [(proc lst) (map-alike proc lst)]
    [(proc . lists) (%map (%on-row 'map proc lists) (%rows lists))]))

;; Calls proc on an item from each list in turn, until the shortest ends.
;; Usage: (for-each proc lst more ...)
;; Example: (with-output-to-string (lambda () (for-each (lambda (a b) (display (+ a b))) '(1 2 3) '(1 2)))) => "24"
(define for-each
  (case-lambda
    [(proc lst)
     (%check-ends 'for-each proc (list lst))
     (%for-each proc lst)]
    [(proc . lists)
     (let ([visit (%on-row 'for-each proc lists)])
       (let loop ([lists lists])
         (when (%every pair? lists)
           (visit (%map car lists))
           (loop (%map cdr lists)))))]))

;; Gives proc as a procedure of a list with an item from each of the lists.
(define (%on-row who proc lists)
  (when (null? lists)
    (raise-arity-error who (arity-at-least 2) proc))
  (%check-ends who proc lists)
  (lambda (row) (apply proc row)))

;; A list may be circular, so only its start is checked.
(define (%check-ends who proc lists)
  (%check-procedure who 0 proc)
  (let check ([rest lists] [position 1])
    (when (pair? rest)
      (unless (pair? (car rest))
        (%check-list who position (car rest)))
      (check (cdr rest) (+ position 1)))))

;; A vector of the results of proc on an item from each vector, until the shortest ends.
;; Example: (vector-map + #(1 2 3) #(10 20)) => #(11 22)
(define (vector-map proc vec . more)
  (%check-vectors 'vector-map proc (cons vec more))
  (let ([size (apply min (%map vector-length (cons vec more)))])
    (list->vector (build-list size (%at-index proc vec more)))))
