;;; Streams, as the textbook has them

;; A pair of the first item and a promise of the rest.
;; Usage: (cons-stream first rest)
;; Example: (stream-car (cons-stream 1 (error "never needed"))) => 1
(define-syntax-rule (cons-stream first rest)
  (cons first (%delay (lambda () rest))))

;; The stream with no items, which is the empty list.
;; Example: the-empty-stream => ()
(define the-empty-stream '())

;; Another name for the-empty-stream.
;; Example: stream-nil => ()
(define stream-nil '())

(define (%textbook-stream? s)
  (and (pair? s) (promise? (cdr s))))

;; The first item of a stream.
;; Example: (stream-car (cons-stream 1 the-empty-stream)) => 1
(define (stream-car s)
  (if (pair? s)
      (car s)
      (%node-first (%full-node 'stream-car s))))

;; A stream without its first item.
;; Example: (stream-cdr (cons-stream 1 the-empty-stream)) => ()
(define (stream-cdr s)
  (if (pair? s)
      (force (cdr s))
      (%node-rest (%full-node 'stream-cdr s))))

;; Whether v is a stream with no items.
;; Example: (stream-null? the-empty-stream) => #t
(define (stream-null? v)
  (and (not (pair? v)) (stream? v) (stream-empty? v)))

;; Another name for stream-null?.
;; Example: (empty-stream? the-empty-stream) => #t
(define (empty-stream? v)
  (stream-null? v))

;; Whether v is a stream with at least one item.
;; Example: (stream-pair? (cons-stream 1 the-empty-stream)) => #t
(define (stream-pair? v)
  (if (pair? v)
      (promise? (cdr v))
      (and (stream? v) (not (stream-empty? v)))))

;; The stream of the first count items.
;; Example: (stream->list (stream-head (in-naturals) 3)) => (0 1 2)
(define (stream-head s count)
  (%check-count 'stream-head 1 count)
  (let take ([s s] [left count])
    (if (= left 0)
        the-empty-stream
        (let* ([node (%node-before 'stream-head s count)]
               [first (%node-first node)]
               [rest (if (= left 1) the-empty-stream (take (%node-rest node) (- left 1)))])
          (cons first (%ready rest))))))

;; The stream of a list's items.
;; Example: (stream-car (list->stream '(1 2))) => 1
(define (list->stream lst)
  (%check-list 'list->stream 0 lst)
  (let convert ([lst lst])
    (if (null? lst)
        the-empty-stream
        (cons-stream (car lst) (convert (cdr lst))))))

(define (%textbook-map f streams)
  (if (ormap stream-null? streams)
      the-empty-stream
      (cons-stream (apply f (map stream-car streams))
                   (%textbook-map f (map stream-cdr streams)))))

(define (%textbook-filter keep? s)
  (cond [(stream-null? s) the-empty-stream]
        [(keep? (stream-car s))
         (cons-stream (stream-car s) (%textbook-filter keep? (stream-cdr s)))]
        [else (%textbook-filter keep? (stream-cdr s))]))

(define (%textbook-append streams)
  (cond [(null? streams) the-empty-stream]
        [(stream-null? (car streams)) (%textbook-append (cdr streams))]
        [else (cons-stream (stream-car (car streams))
                           (%textbook-append (cons (stream-cdr (car streams)) (cdr streams))))]))
