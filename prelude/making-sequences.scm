;;; Sequences

;; A sequence from a thunk that gives six values: position->item, next-position, the first position, and three tests or #f, of the position, the item and both.
;; Example: (for/list ([n (make-do-sequence (lambda () (values - add1 1 (lambda (i) (< i 4)) #f #f)))]) n) => (-1 -2 -3)
(define (make-do-sequence start)
  (%check-procedure 'make-do-sequence 0 start)
  (%sequence-of (call-with-values start %positions->stream)))

(define %positions->stream
  (case-lambda
    [(item-at next first at? item? after?) (%positions->stream item-at #f next first at? item? after?)]
    [(item-at early-next next first at? item? after?)
     (define (passes? test args)
       (or (not test) (apply test args)))
     (let from ([position first])
       (let* ([items (and (passes? at? (list position)) (call-with-values (lambda () (item-at position)) list))]
              [position (if (and items early-next) (early-next position) position)])
         (if (and items (passes? item? items))
             (stream-cons (apply values items)
                          (if (passes? after? (cons position items)) (from (next position)) empty-stream))
             empty-stream)))]))

;; The items of a sequence before the first for which stop? is true.
;; Example: (sequence->list (stop-before '(1 2 3) even?)) => (1)
(define (stop-before s stop?)
  (%until 'stop-before s stop? (lambda (rest) empty-stream)))

;; The items of a sequence up to and including the first for which stop? is true.
;; Example: (sequence->list (stop-after '(1 2 3) even?)) => (1 2)
(define (stop-after s stop?)
  (%until 'stop-after s stop? (lambda (rest) (stream (stream-first rest)))))

(define (%until who s stop? finish)
  (%check-sequence who s)
  (%check-procedure who 1 stop?)
  (%sequence-of (let from ([rest (%walk who s)])
                  (cond [(stream-empty? rest) empty-stream]
                        [(call-with-values (lambda () (stream-first rest)) stop?) (finish rest)]
                        [else (stream-cons (stream-first rest) (from (stream-rest rest)))]))))

;; The items of a sequence, each as the list of its values.
;; Example: (sequence->list (in-values-sequence (hash 'a 1))) => ((a 1))
(define (in-values-sequence s)
  (sequence-map list s))

;; The (key . value) pairs of a dictionary.
;; Example: (sequence->list (in-dict-pairs #(a b))) => ((0 . a) (1 . b))
(define (in-dict-pairs dict)
  (in-list (dict->list dict)))

;; Like in-hash, for a table that must be mutable.
;; Example: (for/list ([(key value) (in-mutable-hash (make-hash '((a . 1))))]) key) => (a)
(define (in-mutable-hash table)
  (unless (and (hash? table) (not (immutable? table)))
    (raise-argument-error 'in-mutable-hash "(and/c hash? mutable?)" table))
  (in-hash table))

;; Like in-hash, for a table that must be immutable.
;; Example: (for/list ([(key value) (in-immutable-hash (make-immutable-hash '((a . 1))))]) key) => (a)
(define (in-immutable-hash table)
  (unless (and (hash? table) (immutable? table))
    (raise-argument-error 'in-immutable-hash "(and/c hash? immutable?)" table))
  (in-hash table))
