;;; Queues that change

;; The items are a list of mutable pairs, whose last pair is kept at hand.
(struct %queue (first last length) #:mutable
  #:reflection-name 'queue
  #:property prop:sequence (lambda (q) (in-queue q)))

;; A new queue, with nothing in it.
;; Example: (queue-empty? (make-queue)) => #t
(define (make-queue)
  (%queue '() '() 0))

;; Whether v is a queue.
;; Example: (queue? '(1 2)) => #f
(define (queue? v)
  (%queue? v))

(define-syntax-rule (%check-queue who q)
  (%check who 0 %queue? "queue?" "a queue" q))

;; How many items a queue has.
;; Example: (let ([q (make-queue)]) (enqueue! q 'a) (queue-length q)) => 1
(define (queue-length q)
  (%check-queue 'queue-length q)
  (%queue-length q))

;; Whether a queue has no items.
;; Example: (queue-empty? (make-queue)) => #t
(define (queue-empty? q)
  (%check-queue 'queue-empty? q)
  (null? (%queue-first q)))

;; Whether v is a queue with an item in it.
;; Example: (non-empty-queue? (make-queue)) => #f
(define (non-empty-queue? v)
  (and (queue? v) (not (queue-empty? v))))

;; The contract for a queue.
;; Example: (queue/c (make-queue)) => #t
(define queue/c queue?)

;; The contract for a queue with an item in it.
;; Example: (nonempty-queue/c (make-queue)) => #f
(define nonempty-queue/c non-empty-queue?)

;; Adds an item at the back.
;; Example: (let ([q (make-queue)]) (enqueue! q 1) (enqueue! q 2) (queue->list q)) => (1 2)
(define (enqueue! q item)
  (%check-queue 'enqueue! q)
  (let ([link (mcons item '())])
    (if (queue-empty? q) (set-%queue-first! q link) (set-mcdr! (%queue-last q) link))
    (set-%queue-last! q link)
    (set-%queue-length! q (+ (%queue-length q) 1))))

;; Adds an item at the front.
;; Example: (let ([q (make-queue)]) (enqueue! q 1) (enqueue-front! q 2) (queue->list q)) => (2 1)
(define (enqueue-front! q item)
  (%check-queue 'enqueue-front! q)
  (let ([link (mcons item (%queue-first q))])
    (when (queue-empty? q) (set-%queue-last! q link))
    (set-%queue-first! q link)
    (set-%queue-length! q (+ (%queue-length q) 1))))

;; Takes the item at the front.
;; Example: (let ([q (make-queue)]) (enqueue! q 1) (enqueue! q 2) (dequeue! q)) => 1
(define (dequeue! q)
  (unless (non-empty-queue? q)
    (raise-type-error 'dequeue! (if (queue? q) "non-empty queue" "queue") q))
  (let ([link (%queue-first q)])
    (set-%queue-first! q (mcdr link))
    (when (null? (mcdr link)) (set-%queue-last! q '()))
    (set-%queue-length! q (- (%queue-length q) 1))
    (mcar link)))

;; Keeps only the items that pass a test.
;; Example: (let ([q (make-queue)]) (enqueue! q 1) (enqueue! q 2) (queue-filter! q even?) (queue->list q)) => (2)
(define (queue-filter! q keep?)
  (%check-queue 'queue-filter! q)
  (let ([kept (filter keep? (queue->list q))])
    (set-%queue-first! q '())
    (set-%queue-last! q '())
    (set-%queue-length! q 0)
    (for-each (lambda (item) (enqueue! q item)) kept)))

;; A queue's items, from the front.
;; Example: (queue->list (make-queue)) => ()
(define (queue->list q)
  (%check-queue 'queue->list q)
  (let collect ([link (%queue-first q)])
    (if (null? link) '() (cons (mcar link) (collect (mcdr link))))))

;; The sequence of a queue's items, from the front, with any that are added meanwhile.
;; Example: (let ([q (make-queue)]) (enqueue! q 'a) (for/list ([item (in-queue q)]) item)) => (a)
(define (in-queue q)
  (%check-queue 'in-queue q)
  (make-do-sequence (lambda () (values mcar mcdr (%queue-first q) mpair? #f #f))))
