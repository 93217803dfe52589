;;; Hash tables: names from SRFI 69 and MIT Scheme

;; A mutable hash table whose keys are compared with equal?, eqv? or eq?.
;; Example: (make-hash-table) => #hash()
(define (make-hash-table [same? equal?] [hash-function #f])
  (cond
    [(eq? same? eq?) (make-hasheq)]
    [(eq? same? eqv?) (make-hasheqv)]
    [(or (memq same? (list equal? string=? char=?)) (exact-integer? same?)) (make-hash)]
    [else (%wrong-type 'make-hash-table 0 "(or/c equal? eqv? eq? string=?)"
                       "one of equal?, eqv?, eq? and string=?" same?)]))

;; Another name for make-hash. The size is only a hint.
;; Example: (make-equal-hash-table) => #hash()
(define (make-equal-hash-table [size #f])
  (make-hash))

;; Another name for make-hasheqv. The size is only a hint.
;; Example: (make-strong-eqv-hash-table) => #hasheqv()
(define (make-strong-eqv-hash-table [size #f])
  (make-hasheqv))

;; A mutable hash table from a list of pairs. Of two with the same key, the first wins.
;; Example: (alist->hash-table '((a . 1) (a . 2))) => #hash((a . 1))
;; Pure: it changes only the table that it makes.
(define (alist->hash-table pairs [same? equal?])
  (%check-pairs 'alist->hash-table 0 pairs)
  (let ([table (make-hash-table same?)])
    (for-each (lambda (pair) (hash-ref! table (car pair) (const (cdr pair)))) pairs)
    table))

;; The value of key. If there is none, the result of calling fail.
;; Example: (hash-table-ref (make-hash-table) 'a (lambda () 0)) => 0
(define (hash-table-ref table key [fail %missing] [succeed identity])
  (%check-hash 'hash-table-ref 0 table)
  (if (hash-has-key? table key)
      (succeed (hash-ref table key))
      (%look-up 'hash-table-ref table key fail)))

;; The value of key, or else the default.
;; Example: (hash-table-ref/default (make-hash-table) 'a 0) => 0
(define (hash-table-ref/default table key default)
  (%check-hash 'hash-table-ref/default 0 table)
  (hash-ref table key (lambda () default)))

;; Changes the value of key to the result of update on it, or on the default.
;; Example: (let ([h (make-hash-table)]) (hash-table-update!/default h 'a add1 0) h) => #hash((a . 1))
(define (hash-table-update!/default table key update default)
  (%check-mutable-hash 'hash-table-update!/default table)
  (hash-update! table key update (lambda () default)))

;; Combines the entries: (proc key value so-far), starting from init.
;; Example: (hash-table-fold (hash 'a 1 'b 2) (lambda (k v sum) (+ v sum)) 0) => 3
(define (hash-table-fold table proc init)
  (%check-hash-and-procedure 'hash-table-fold table proc)
  (foldl (lambda (pair so-far) (proc (car pair) (cdr pair) so-far)) init (hash->list table)))

;; Another name for hash?.
;; Example: (hash-table? (make-hash-table)) => #t
(define hash-table? hash?)

;; Another name for hash-set!.
;; Example: (let ([h (make-hash-table)]) (hash-table-set! h 'a 1) h) => #hash((a . 1))
(define hash-table-set! hash-set!)

;; Another name for hash-update!.
;; Example: (let ([h (make-hash-table)]) (hash-table-update! h 'a add1 (lambda () 0)) h) => #hash((a . 1))
(define hash-table-update! hash-update!)

;; Another name for hash-remove!.
;; Example: (let ([h (make-hash '((a . 1)))]) (hash-table-delete! h 'a) h) => #hash()
(define hash-table-delete! hash-remove!)

;; Another name for hash-clear!.
;; Example: (let ([h (make-hash '((a . 1)))]) (hash-table-clear! h) h) => #hash()
(define hash-table-clear! hash-clear!)

;; Another name for hash-has-key?.
;; Example: (hash-table-exists? (hash 'a 1) 'a) => #t
(define hash-table-exists? hash-has-key?)

;; Another name for hash-has-key?.
;; Example: (hash-table-contains? (hash 'a 1) 'b) => #f
(define hash-table-contains? hash-has-key?)

;; Another name for hash-count.
;; Example: (hash-table-size (hash 'a 1)) => 1
(define hash-table-size hash-count)

;; Another name for hash-count.
;; Example: (hash-table-count (hash 'a 1)) => 1
(define hash-table-count hash-count)

;; Another name for hash-keys.
;; Example: (hash-table-keys (hash 'a 1)) => (a)
(define hash-table-keys hash-keys)

;; Another name for hash-values.
;; Example: (hash-table-values (hash 'a 1)) => (1)
(define hash-table-values hash-values)

;; Another name for hash->list.
;; Example: (hash-table->alist (hash 'a 1)) => ((a . 1))
(define hash-table->alist hash->list)

;; Another name for hash-for-each.
;; Example: (with-output-to-string (lambda () (hash-table-walk (hash 'a 1) (lambda (k v) (display v))))) => "1"
(define hash-table-walk hash-for-each)

;; A mutable table with the same keys and values.
;; Example: (hash-table-copy (hash 'a 1)) => #hash((a . 1))
(define (hash-table-copy table [mutable? #t])
  (%check-hash 'hash-table-copy 0 table)
  (hash-copy table))
