;;; Hash tables: updating and visiting

;; Stands for an argument that was left out. No program can get hold of it.
(define %missing (box 'missing))

;; The value of key. If there is none, to-set becomes its value, after a call if it is a procedure.
;; Example: (hash-ref! (make-hash) 'a (lambda () 1)) => 1
(define (hash-ref! table key to-set)
  (%check-mutable-hash 'hash-ref! table)
  (let ([known (hash-ref table key %missing)])
    (if (eq? known %missing)
        (let ([v (%fall-back to-set)])
          (hash-set! table key v)
          v)
        known)))

;; Changes the value of key to the result of update on it. A missing key starts as otherwise.
;; Example: (let ([h (make-hash)]) (hash-update! h 'a add1 0) h) => #hash((a . 1))
(define (hash-update! table key update [otherwise %missing])
  (%check-mutable-hash 'hash-update! table)
  (hash-set! table key (%updated 'hash-update! table key update otherwise)))

;; A table like this one, with the result of update on the value of key. A missing key starts as otherwise.
;; Example: (hash-update (hash 'a 1) 'a add1) => #hash((a . 2))
(define (hash-update table key update [otherwise %missing])
  (%check-immutable-hash 'hash-update table)
  (hash-set table key (%updated 'hash-update table key update otherwise)))

(define (%updated who table key update otherwise)
  (%check-procedure who 2 update)
  (update (%look-up who table key otherwise)))

(define (%look-up who table key otherwise)
  (let ([v (hash-ref table key otherwise)])
    (if (eq? v %missing)
        (%no-value who key)
        v)))

;; A list of the results of proc on each key and its value.
;; Example: (hash-map (hash 'a 1) list) => ((a 1))
(define (hash-map table proc [sorted? #f])
  (%check-hash-and-procedure 'hash-map table proc)
  (map (%on-pair proc) (hash->list table sorted?)))

;; Calls proc on each key and its value, for its effect.
;; Example: (with-output-to-string (lambda () (hash-for-each (hash 'a 1) (lambda (k v) (display k))))) => "a"
(define (hash-for-each table proc [sorted? #f])
  (%check-hash-and-procedure 'hash-for-each table proc)
  (for-each (%on-pair proc) (hash->list table sorted?)))

(define ((%on-pair proc) pair)
  (proc (car pair) (cdr pair)))

;; A table of the same kind, from the two values that proc gives for each key and its value.
;; Example: (hash-map/copy (hash 'a 1) (lambda (k v) (values v k))) => #hash((1 . a))
;; Pure: it changes only the table that it makes.
(define (hash-map/copy table proc)
  (%check-hash-and-procedure 'hash-map/copy table proc)
  (foldl (lambda (pair result)
           (let-values ([(key v) (proc (car pair) (cdr pair))])
             (%put result key v)))
         (hash-copy-clear table)
         (%hash-pairs table)))

;; Sets a key in either kind of table, and gives the table that has it.
(define (%put table key v)
  (cond
    [(immutable? table) (hash-set table key v)]
    [else (hash-set! table key v) table]))

;; Whether every key of the first table is also a key of the second.
;; Example: (hash-keys-subset? (hash 'a 1) (hash 'a 2 'b 3)) => #t
(define (hash-keys-subset? table other)
  (%check-hashes 'hash-keys-subset? (list table other))
  (andmap (lambda (key) (hash-has-key? other key)) (hash-keys table)))

;; A table with the keys of all the tables. combine settles the value of a key that several have.
;; Example: (hash-union (hash 'a 1) (hash 'a 2 'b 3) #:combine +) => #hash((a . 3) (b . 3))
;; Pure: it changes only the table that it makes.
(define (hash-union table #:combine [combine #f] #:combine/key [combine/key #f] . others)
  (%check-immutable-hash 'hash-union table)
  (%unite 'hash-union table others combine combine/key))

;; Like hash-union, but it adds to the first table.
;; Example: (let ([h (make-hash)]) (hash-union! h (hash 'a 1)) h) => #hash((a . 1))
(define (hash-union! table #:combine [combine #f] #:combine/key [combine/key #f] . others)
  (%check-mutable-hash 'hash-union! table)
  (void (%unite 'hash-union! table others combine combine/key)))

(define (%unite who table others combine combine/key)
  (define settle (%settler who combine combine/key))
  (define (add pair result)
    (let ([key (car pair)] [v (cdr pair)])
      (%put result key (if (hash-has-key? result key) (settle key (hash-ref result key) v) v))))
  (%check-hashes who (cons table others))
  (foldl add table (append-map %hash-pairs others)))

;; A table with the keys that all the tables have. combine settles their values.
;; Example: (hash-intersect (hash 'a 1 'b 2) (hash 'a 5) #:combine +) => #hash((a . 6))
(define (hash-intersect table #:combine [combine #f] #:combine/key [combine/key #f] . others)
  (define settle (%settler 'hash-intersect combine combine/key))
  (define (narrow key result)
    (if (andmap (lambda (other) (hash-has-key? other key)) others)
        (hash-set result key (foldl (lambda (other v) (settle key v (hash-ref other key)))
                                    (hash-ref table key)
                                    others))
        (hash-remove result key)))
  (%check-immutable-hash 'hash-intersect table)
  (%check-hashes 'hash-intersect (cons table others))
  (foldl narrow table (hash-keys table)))

(define ((%settler who combine combine/key) key old new)
  (cond
    [combine/key (combine/key key old new)]
    [combine (combine old new)]
    [else (%violation who "duplicate values for key"
                      "the key ~v has the values ~v and ~v, and there is no #:combine to settle them"
                      "key" key "first value" old "second value" new)]))

(define (%check-hash-and-procedure who table proc)
  (%check-hash who 0 table)
  (%check-procedure who 1 proc))

(define (%check-hashes who tables)
  (for-each (lambda (table index) (%check-hash who index table))
            tables
            (range (length tables))))

(define (%check-mutable-hash who table)
  (unless (and (hash? table) (not (immutable? table)))
    (%wrong-type who 0 "(and/c hash? (not/c immutable?))" "a mutable hash table, as make-hash makes" table)))

(define (%check-immutable-hash who table)
  (unless (and (hash? table) (immutable? table))
    (%wrong-type who 0 "(and/c hash? immutable?)" "an immutable hash table, as hash makes" table)))
