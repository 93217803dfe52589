;;; Streams

;; A stream that computes its first item and its rest only when they are needed.
;; Usage: (stream-cons first rest)
;; Example: (stream-first (stream-cons 1 (error "never needed"))) => 1
(define-syntax stream-cons
  (syntax-rules ()
    [(_ first rest) (%stream-cell (%delay (lambda () first)) (%stream-lazy (lambda () rest)))]
    [(_ #:eager first rest) (%stream-cell (%ready first) (%stream-lazy (lambda () rest)))]
    [(_ first #:eager rest) (let ([later rest]) (stream-cons first later))]
    [(_ #:eager first #:eager rest) (let ([item first] [later rest]) (stream-cons item later))]))

;; A stream that is computed when it is first looked at.
;; Usage: (stream-lazy expression)
;; Example: (stream->list (stream-lazy (list 1 2))) => (1 2)
(define-syntax-rule (stream-lazy expression)
  (%stream-lazy (lambda () expression)))

;; The stream of the items, each computed when it is needed.
;; Usage: (stream item ...)
;; Example: (stream->list (stream 1 (+ 1 1))) => (1 2)
(define-syntax-rule (stream item ...)
  (%promises->stream (list (delay item) ...)))

;; Like stream, with a stream as the rest.
;; Usage: (stream* item ... rest)
;; Example: (stream->list (stream* 1 (stream 2 3))) => (1 2 3)
(define-syntax-rule (stream* item ... rest)
  (%promises->stream (list (delay item) ...) (stream-lazy rest)))

(define (%promises->stream promises [rest empty-stream])
  (if (null? promises)
      rest
      (%stream-cell (car promises) (%promises->stream (cdr promises) rest))))

;; A node is a pair, of a list or from cons-stream, or a vector from stream-cons.
(define (%node-first node)
  (if (pair? node) (car node) (force (vector-ref node 0))))

(define (%node-rest node)
  (if (pair? node) (force (cdr node)) (vector-ref node 1)))

(define (%full-node who s)
  (let ([node (%stream-node who s)])
    (if (null? node)
        (%wrong-type who 0 "(and/c stream? (not/c stream-empty?))" "a stream that is not empty" s)
        node)))

;; Whether a stream has no items.
;; Example: (stream-empty? (stream 1)) => #f
(define (stream-empty? s)
  (null? (%stream-node 'stream-empty? s)))

;; The first item of a stream.
;; Example: (stream-first (stream 1 2)) => 1
(define (stream-first s)
  (%node-first (%full-node 'stream-first s)))

;; A stream without its first item.
;; Example: (stream-first (stream-rest (stream 1 2))) => 2
(define (stream-rest s)
  (%node-rest (%full-node 'stream-rest s)))

;; Computes a stream far enough to know whether it is empty, and gives it back.
;; Example: (stream->list (stream-force (stream 1))) => (1)
(define (stream-force s)
  (%stream-node 'stream-force s)
  s)

;; The items of a stream, or only the first count.
;; Example: (stream->list (stream 1 2 3)) => (1 2 3)
(define (stream->list s [count #f])
  (when count
    (%check-count 'stream->list 1 count))
  (let collect ([s s] [count count] [items '()])
    (let ([node (if (eqv? count 0) '() (%stream-node 'stream->list s))])
      (if (null? node)
          (reverse items)
          (let-values ([(item) (%node-first node)])
            (if (eqv? count 1)
                (reverse (cons item items))
                (collect (%node-rest node) (and count (- count 1)) (cons item items))))))))

;; The number of items in a stream.
;; Example: (stream-length (stream 'a 'b)) => 2
(define (stream-length s)
  (%count-nodes s 0))

;; The walks below are tail calls, so that nothing holds the items that they have passed.
(define (%count-nodes s count)
  (let ([node (%stream-node 'stream-length s)])
    (if (null? node) count (%count-nodes (%node-rest node) (+ count 1)))))

(define (%node-before who s index)
  (let ([node (%stream-node who s)])
    (if (null? node)
        (raise-arguments-error who "stream ended before index" "index" index)
        node)))

(define (%skip-nodes who s left index receiver)
  (if (= left 0)
      (receiver s)
      (%skip-nodes who (%node-rest (%node-before who s index)) (- left 1) index receiver)))

(define (%stream-drop who s count)
  (%check-count who 1 count)
  (%skip-nodes who s count count values))

;; The item of a stream at an index, counted from 0.
;; Example: (stream-ref (in-naturals) 5) => 5
(define (stream-ref s index)
  (%check-count 'stream-ref 1 index)
  (%skip-nodes 'stream-ref s index index
               (lambda (rest) (%node-first (%node-before 'stream-ref rest index)))))

;; A stream without its first count items.
;; Example: (stream->list (stream-tail (stream 1 2 3) 2)) => (3)
(define (stream-tail s count)
  (%stream-drop 'stream-tail s count))

;; The stream of the first count items.
;; Example: (stream->list (stream-take (in-naturals) 3)) => (0 1 2)
(define (stream-take s count)
  (%check-stream 'stream-take s)
  (%check-count 'stream-take 1 count)
  (let take ([s s] [left count])
    (stream-lazy
     (if (= left 0)
         empty-stream
         (let ([node (%node-before 'stream-take s count)])
           (stream-cons (%node-first node)
                        (if (= left 1) empty-stream (take (%node-rest node) (- left 1)))))))))

(define (%check-stream who s)
  (unless (stream? s)
    (raise-argument-error who "stream?" s)))

;; The stream of f's results for the items. Streams from cons-stream give another of their kind.
;; Example: (stream->list (stream-map add1 (stream 1 2))) => (2 3)
(define (stream-map f s . others)
  (%check-procedure 'stream-map 0 f)
  (%check-stream 'stream-map s)
  (cond [(%textbook-stream? s) (%textbook-map f (cons s others))]
        [(null? others) (%lazy-map f s)]
        [else (%lazy-map f (%stream-zip (cons s others)))]))

;; Calls f with an item, which may be several values.
(define-syntax-rule (%call-with-item f item)
  (call-with-values (lambda () item) f))

(define (%lazy-map f s)
  (stream-lazy
   (let ([node (%stream-node 'stream-map s)])
     (if (null? node)
         empty-stream
         (stream-cons (%call-with-item f (%node-first node))
                      (%lazy-map f (%node-rest node)))))))

;; Each item is several values, one from each stream.
(define (%stream-zip streams)
  (stream-lazy
   (if (ormap stream-empty? streams)
       empty-stream
       (stream-cons (apply values (map stream-first streams))
                    (%stream-zip (map stream-rest streams))))))

;; The stream of the items for which keep? is true.
;; Example: (stream-first (stream-filter odd? (in-naturals))) => 1
(define (stream-filter keep? s)
  (%check-procedure 'stream-filter 0 keep?)
  (%check-stream 'stream-filter s)
  (if (%textbook-stream? s)
      (%textbook-filter keep? s)
      (%lazy-filter keep? s)))

(define (%lazy-filter keep? s)
  (stream-lazy
   (let ([node (%stream-node 'stream-filter s)])
     (cond [(null? node) empty-stream]
           [(%call-with-item keep? (%node-first node))
            (stream-cons (%node-first node) (%lazy-filter keep? (%node-rest node)))]
           [else (%lazy-filter keep? (%node-rest node))]))))

;; The items of the streams, one stream after another.
;; Example: (stream->list (stream-append (stream 1) '(2 3))) => (1 2 3)
(define (stream-append . streams)
  (for-each (lambda (s) (%check-stream 'stream-append s)) streams)
  (if (ormap %textbook-stream? streams)
      (%textbook-append streams)
      (%lazy-append streams)))

(define (%lazy-append streams)
  (stream-lazy
   (cond [(null? streams) empty-stream]
         [(null? (cdr streams)) (car streams)]
         [(stream-empty? (car streams)) (%lazy-append (cdr streams))]
         [else (stream-cons (stream-first (car streams))
                            (%lazy-append (cons (stream-rest (car streams)) (cdr streams))))])))

;; A stream with the separator between each two items.
;; Example: (stream->list (stream-add-between (stream 1 2) 'and)) => (1 and 2)
(define (stream-add-between s separator)
  (define (after-first s)
    (if (stream-empty? s)
        empty-stream
        (stream-cons separator (stream-cons (stream-first s) (after-first (stream-rest s))))))
  (%check-stream 'stream-add-between s)
  (stream-lazy
   (if (stream-empty? s)
       empty-stream
       (stream-cons (stream-first s) (after-first (stream-rest s))))))

;; Calls f with each item in turn, for its effects.
;; Example: (let ([sum 0]) (stream-for-each (lambda (n) (set! sum (+ sum n))) (stream 1 2)) sum) => 3
(define (stream-for-each f s)
  (let ([node (%stream-node 'stream-for-each s)])
    (unless (null? node)
      (%call-with-item f (%node-first node))
      (stream-for-each f (%node-rest node)))))

;; Combines the items from the left, calling (f so-far item).
;; Example: (stream-fold + 0 (stream 1 2 3)) => 6
(define (stream-fold f initial s)
  (let ([node (%stream-node 'stream-fold s)])
    (if (null? node)
        initial
        (stream-fold f
                     (%call-with-item (lambda item (apply f initial item)) (%node-first node))
                     (%node-rest node)))))

;; The number of items for which counts? is true.
;; Example: (stream-count odd? (stream 1 2 3)) => 2
(define (stream-count counts? s)
  (%check-stream 'stream-count s)
  (stream-length (%lazy-filter counts? s)))

;; Stops at the first item for which f gives #f, or else gives f's last result.
;; Example: (stream-andmap odd? (stream 1 3)) => #t
(define (stream-andmap f s)
  (for/and ([result (in-stream (stream-map f s))])
    result))

;; The first of f's results for the items that is not #f.
;; Example: (stream-ormap even? (in-naturals 1)) => #t
(define (stream-ormap f s)
  (for/or ([result (in-stream (stream-map f s))])
    result))
