;;; Dictionaries

;; Whether v is a dictionary: a hash table, a list of pairs, or a vector.
;; Example: (dict? '((a . 1))) => #t
(define (dict? v)
  (or (hash? v) (vector? v) (%pairs? v)))

(define (%check-dict who dict)
  (%check who 0 dict? "dict?" "a hash table or a list of pairs" dict))

;; The value of key. If there is none, otherwise, which is called if it is a procedure.
;; Example: (dict-ref '((a . 1) (b . 2)) 'b) => 2
(define (dict-ref dict key [otherwise %missing])
  (%dict-ref 'dict-ref dict key otherwise))

(define (%dict-ref who dict key otherwise)
  (%check-dict who dict)
  (cond
    [(hash? dict) (%look-up who dict key otherwise)]
    [(and (vector? dict) (exact-nonnegative-integer? key) (< key (vector-length dict)))
     (vector-ref dict key)]
    [(and (pair? dict) (assoc key dict)) => cdr]
    [(eq? otherwise %missing) (%no-value who key)]
    [else (%fall-back otherwise)]))

;; Whether the dictionary has a value for key.
;; Example: (dict-has-key? '((a . 1)) 'b) => #f
(define (dict-has-key? dict key)
  (let ([absent (box #f)])
    (not (eq? absent (%dict-ref 'dict-has-key? dict key absent)))))

;; A dictionary like this one, in which v is the value of key.
;; Example: (dict-set '((a . 1)) 'b 2) => ((a . 1) (b . 2))
(define (dict-set dict key v)
  (cond
    [(hash? dict) (hash-set dict key v)]
    [else
     (%check-pairs 'dict-set 0 dict)
     (let ([index (index-of (map car dict) key)])
       (if index
           (list-set dict index (cons key v))
           (append dict (list (cons key v)))))]))

;; A dictionary like this one, without key.
;; Example: (dict-remove '((a . 1) (b . 2)) 'a) => ((b . 2))
(define (dict-remove dict key)
  (cond
    [(hash? dict) (hash-remove dict key)]
    [else
     (%check-pairs 'dict-remove 0 dict)
     (alist-delete key dict)]))

;; A dictionary like this one, with the result of update on the value of key.
;; Example: (dict-update '((a . 1)) 'a add1) => ((a . 2))
(define (dict-update dict key update [otherwise %missing])
  (dict-set dict key (update (%dict-ref 'dict-update dict key otherwise))))

;; Makes v the value of key, in a mutable hash table or a vector.
;; Example: (let ([h (make-hash)]) (dict-set! h 'a 1) h) => #hash((a . 1))
(define (dict-set! dict key v)
  (cond
    [(vector? dict) (vector-set! dict key v)]
    [else
     (%check-mutable-hash 'dict-set! dict)
     (hash-set! dict key v)]))

;; Removes key from a mutable hash table.
;; Example: (let ([h (make-hash '((a . 1)))]) (dict-remove! h 'a) h) => #hash()
(define (dict-remove! dict key)
  (%check-mutable-hash 'dict-remove! dict)
  (hash-remove! dict key))

;; Changes the value of key to the result of update on it.
;; Example: (let ([h (make-hash)]) (dict-update! h 'a add1 0) h) => #hash((a . 1))
(define (dict-update! dict key update [otherwise %missing])
  (dict-set! dict key (update (%dict-ref 'dict-update! dict key otherwise))))

;; The value of key. If there is none, to-set becomes its value, after a call if it is a procedure.
;; Example: (dict-ref! (make-hash) 'a 1) => 1
(define (dict-ref! dict key to-set)
  (%check-mutable-hash 'dict-ref! dict)
  (hash-ref! dict key to-set))

;; A list with a pair of each key and its value.
;; Example: (dict->list #(a b)) => ((0 . a) (1 . b))
(define (dict->list dict)
  (%dict-pairs 'dict->list dict))

(define (%dict-pairs who dict)
  (%check-dict who dict)
  (cond
    [(hash? dict) (hash->list dict)]
    [(vector? dict) (map cons (range (vector-length dict)) (vector->list dict))]
    [else dict]))

;; A list of the dictionary's keys.
;; Example: (dict-keys '((a . 1) (b . 2))) => (a b)
(define (dict-keys dict)
  (if (hash? dict)
      (hash-keys dict)
      (map car (%dict-pairs 'dict-keys dict))))

;; A list of the dictionary's values.
;; Example: (dict-values '((a . 1) (b . 2))) => (1 2)
(define (dict-values dict)
  (map cdr (%dict-pairs 'dict-values dict)))

;; The number of keys in the dictionary.
;; Example: (dict-count '((a . 1))) => 1
(define (dict-count dict)
  (%check-dict 'dict-count dict)
  (cond
    [(hash? dict) (hash-count dict)]
    [(vector? dict) (vector-length dict)]
    [else (length dict)]))

;; Whether the dictionary has no keys.
;; Example: (dict-empty? '()) => #t
(define (dict-empty? dict)
  (%check-dict 'dict-empty? dict)
  (zero? (dict-count dict)))

;; A list of the results of proc on each key and its value.
;; Example: (dict-map '((a . 1)) list) => ((a 1))
(define (dict-map dict proc)
  (%check-procedure 'dict-map 1 proc)
  (map (%on-pair proc) (%dict-pairs 'dict-map dict)))

;; Calls proc on each key and its value, for its effect.
;; Example: (with-output-to-string (lambda () (dict-for-each '((a . 1)) (lambda (k v) (display k))))) => "a"
(define (dict-for-each dict proc)
  (%check-procedure 'dict-for-each 1 proc)
  (for-each (%on-pair proc) (%dict-pairs 'dict-for-each dict)))

;; A dictionary like dict, with each key mapped to the value after it.
;; Example: (dict-set* '((a . 1)) 'a 2 'b 3) => ((a . 2) (b . 3))
(define (dict-set* dict . keys-and-values)
  (match keys-and-values
    ['() dict]
    [(list* key value more) (apply dict-set* (dict-set dict key value) more)]
    [(list key) (raise-arguments-error 'dict-set* "key does not have a value" "key" key)]))
