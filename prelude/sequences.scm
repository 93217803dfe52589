;;; Sequences

;; Whether a for clause can take v.
;; Example: (map sequence? (list 3 "abc" 'x)) => (#t #t #f)
(define (sequence? v)
  (or (stream? v) (%made-sequence? v) (exact-nonnegative-integer? v) (vector? v) (string? v)
      (bytes? v) (hash? v) (set? v) (set-mutable? v) (input-port? v) (mpair? v)
      (and (%struct-sequence-of v) #t)))

(define (%any-set? v)
  (or (set? v) (set-mutable? v)))

(define (%other-sequence-source v names)
  (cond [(hash? v) (%sequence-source (in-hash v) names)]
        [(%any-set? v) (%set-members v)]
        [(input-port? v) (in-port read-byte v)]
        [(mpair? v) (in-mlist v)]
        [(stream? v) (stream-lazy v)]
        [(%struct-sequence-of v) => (lambda (sequence-of) (%sequence-source (sequence-of v) names))]
        [else (%not-a-sequence v names)]))

;; A sequence that makes its stream afresh each time that it is walked.
(define-syntax-rule (%sequence-of stream)
  (%sequence (lambda () stream) #f))

(define (%check-sequence who s)
  (unless (sequence? s)
    (raise-argument-error who "sequence?" s)))

(define (%walk who s)
  (%check-sequence who s)
  (let* ([source (%sequence-source s '())]
         [end (%sequence-end source)])
    (if (number? end)
        (%lazy-map (lambda (index) (%sequence-item source index)) (in-range end))
        (stream-lazy (%sequence-start source)))))

;; The stream of a sequence's items.
;; Example: (stream-first (sequence->stream "abc")) => #\a
(define (sequence->stream s)
  (%walk 'sequence->stream s))

(define (%counting start step more?)
  (%sequence (lambda ()
               (let from ([n start])
                 (if (more? n) (stream-cons #:eager n (from (+ n step))) empty-stream)))
             #t))

(define (%range who start end step before? after?)
  (for-each (lambda (bound) (%check-bound who bound)) (list start end step))
  (%counting start step (lambda (n) (if (< step 0) (after? n end) (before? n end)))))

;; The numbers from start, or 0, up to but not including end.
;; Usage: (in-range [start] end [step])
;; Example: (for/list ([i (in-range 10 0 -3)]) i) => (10 7 4 1)
(define in-range
  (case-lambda
    [(end) (in-range 0 end 1)]
    [(start end) (in-range start end 1)]
    [(start end step) (%range 'in-range start end step < >)]))

;; The numbers from start up to and including end.
;; Example: (for/list ([i (in-inclusive-range 1 3)]) i) => (1 2 3)
(define (in-inclusive-range start end [step 1])
  (%range 'in-inclusive-range start end step <= >=))

;; The whole numbers from start, without end.
;; Example: (for/list ([x '(a b)] [i (in-naturals 1)]) (cons i x)) => ((1 . a) (2 . b))
(define (in-naturals [start 0])
  (%counting (%check-in-naturals start) 1 number?))

;; The items of a list.
;; Example: (for/sum ([n (in-list '(1 2 3))]) n) => 6
(define (in-list lst)
  (%check-in-list lst)
  (%sequence (lambda () lst) #t))

;; The items of a list of mutable pairs.
;; Example: (for/list ([x (in-mlist (mcons 1 '()))]) x) => (1)
(define (in-mlist lst)
  (%sequence-of (let from ([rest lst])
                  (if (null? rest)
                      empty-stream
                      (stream-cons (mcar rest) (from (mcdr rest)))))))

;; Checks the indices of in-vector and its kin, and gives the one to stop at.
(define (%part-end who container start stop step)
  (define size (%sequence-end container))
  (define kind (cond [(vector? container) "vector"] [(string? container) "string"] [else "byte string"]))
  (define (check-index name index lowest highest)
    (unless (exact-integer? index)
      (raise-argument-error who "exact-integer?" index))
    (unless (<= lowest index highest)
      (raise-range-error who kind name index container lowest highest)))
  (unless (eqv? start stop)
    (unless (and (eqv? start size) (not stop))
      (check-index "starting " start 0 (- size 1)))
    (check-index "stopping " (or stop size) -1 size))
  (unless (and (exact-integer? step) (not (zero? step)))
    (raise-argument-error who "(and/c exact-integer? (not/c zero?))" step))
  (or stop size))

(define (%in-part who container start stop step)
  (define end (%part-end who container start stop step))
  (%sequence-of (%lazy-map (lambda (index) (%sequence-item container index))
                           (in-range start end step))))

;; The items of a vector, from index start up to stop.
;; Example: (for/list ([x (in-vector #(a b c) 1)]) x) => (b c)
(define (in-vector vec [start 0] [stop #f] [step 1])
  (%in-part 'in-vector (%check-in-vector vec) start stop step))

;; The characters of a string, from index start up to stop.
;; Example: (for/list ([c (in-string "hi")]) c) => (#\h #\i)
(define (in-string str [start 0] [stop #f] [step 1])
  (%in-part 'in-string (%check-in-string str) start stop step))

;; The bytes of a byte string, from index start up to stop.
;; Example: (for/list ([b (in-bytes #"AB")]) b) => (65 66)
(define (in-bytes bstr [start 0] [stop #f] [step 1])
  (%in-part 'in-bytes (%check-in-bytes bstr) start stop step))

(define (%entry-items entries)
  (let collect ([entries entries] [items '()])
    (if (null? entries)
        (reverse items)
        (let ([item (%together (values (caar entries) (cdar entries)))])
          (collect (cdr entries) (cons item items))))))

(define (%in-entries who table items-of)
  (%check-hash who 0 table)
  (%sequence (items-of table) #f))

;; The entries of a hash table, each as two values.
;; Example: (for/list ([(key value) (in-hash (hash 'a 1))]) (list key value)) => ((a 1))
(define (in-hash table)
  (%in-entries 'in-hash table %hash-entries))

;; The keys of a hash table.
;; Example: (for/list ([key (in-hash-keys (hash 'a 1))]) key) => (a)
(define (in-hash-keys table)
  (%in-entries 'in-hash-keys table hash-keys))

;; The values of a hash table.
;; Example: (for/list ([value (in-hash-values (hash 'a 1))]) value) => (1)
(define (in-hash-values table)
  (%in-entries 'in-hash-values table %hash-values))

;; The entries of a hash table, each as a pair.
;; Example: (for/list ([entry (in-hash-pairs (hash 'a 1))]) entry) => ((a . 1))
(define (in-hash-pairs table)
  (%in-entries 'in-hash-pairs table %hash-pairs))

;; The members of a set.
;; Example: (for/sum ([n (in-set (set 1 2))]) n) => 3
(define (in-set members)
  (%check 'in-set 0 %any-set? "set?" "a set" members)
  (%sequence (%set-members members) #f))

;; The stream of a set's members.
;; Example: (stream-first (set->stream (set 1))) => 1
(define (set->stream members)
  (sequence->stream (in-set members)))

;; The entries of a dictionary, each as two values.
;; Example: (for/list ([(key value) (in-dict '((a . 1)))]) (list key value)) => ((a 1))
(define (in-dict dict)
  (%sequence (%entry-items (dict->list dict)) #f))

;; The keys of a dictionary.
;; Example: (for/list ([key (in-dict-keys '((a . 1)))]) key) => (a)
(define (in-dict-keys dict)
  (%sequence (map car (dict->list dict)) #f))

;; The values of a dictionary.
;; Example: (for/list ([value (in-dict-values '((a . 1)))]) value) => (1)
(define (in-dict-values dict)
  (%sequence (map cdr (dict->list dict)) #f))

;; The orderings of a list.
;; Example: (for/list ([order (in-permutations '(1 2))]) order) => ((1 2) (2 1))
(define (in-permutations lst)
  (%sequence (permutations lst) #f))

;; The sublists of a list, or only those of one size.
;; Example: (for/list ([pair (in-combinations '(1 2 3) 2)]) pair) => ((1 2) (1 3) (2 3))
(define (in-combinations lst [size #f])
  (%sequence (if size (combinations lst size) (combinations lst)) #f))

;; The items of a stream.
;; Example: (for/list ([x (in-stream (stream 1 2))]) x) => (1 2)
(define (in-stream s)
  (%check-in-stream s)
  (%sequence-of s))

;; The sequence of one value, which names it in a for* loop.
;; Example: (for*/list ([i 3] [square (in-value (* i i))]) square) => (0 1 4)
(define (in-value v)
  (%sequence (list v) #f))

;; The results of calling produce again and again, until one is stop, or satisfies it.
;; Usage: (in-producer produce [stop] argument ...)
;; Example: (for/list ([x (in-producer read eof (open-input-string "a b"))]) x) => (a b)
(define (in-producer produce [stop (lambda results #f)] . arguments)
  (define stop? (if (procedure? stop) stop (lambda (v) (eq? v stop))))
  (%sequence-of (let next ()
                  (stream-lazy
                   (let ([item (%together (apply produce arguments))])
                     (if (%call-with-item stop? item)
                         empty-stream
                         (stream-cons #:eager item (next))))))))

;; What a reading procedure gets from a port, up to the end.
;; Example: (for/list ([x (in-port read (open-input-string "1 (2)"))]) x) => (1 (2))
(define (in-port [read-one read] [in (current-input-port)])
  (%check 'in-port 1 input-port? "input-port?" "an input port" in)
  (in-producer read-one eof-object? in))

;; The lines of a port.
;; Example: (for/list ([line (in-lines (open-input-string "a\nb"))]) line) => ("a" "b")
(define (in-lines [in (current-input-port)] [mode 'any])
  (%check 'in-lines 0 input-port? "input-port?" "an input port" in)
  (in-producer read-line eof-object? in mode))

;; The characters of a port.
;; Example: (for/list ([c (in-input-port-chars (open-input-string "a"))]) c) => (#\a)
(define (in-input-port-chars in)
  (in-port read-char in))

;; The bytes of a port.
;; Example: (for/list ([b (in-input-port-bytes (open-input-string "a"))]) b) => (97)
(define (in-input-port-bytes in)
  (in-port read-byte in))

;; The items of a sequence, each with its index as a second value.
;; Example: (for/list ([(x i) (in-indexed '(a b))]) (cons i x)) => ((0 . a) (1 . b))
(define (in-indexed s)
  (%check-sequence 'in-indexed s)
  (in-parallel s (in-naturals)))

;; The sequences side by side: each item is one value from each.
;; Example: (for/list ([(a b) (in-parallel '(1 2) '(10 20))]) (+ a b)) => (11 22)
(define (in-parallel . sequences)
  (for-each (lambda (s) (%check-sequence 'in-parallel s)) sequences)
  (%sequence-of (%stream-zip (map sequence->stream sequences))))

;; The items of the sequences, one sequence after another.
;; Example: (for/list ([x (in-sequences '(a) 2)]) x) => (a 0 1)
(define (in-sequences . sequences)
  (for-each (lambda (s) (%check-sequence 'in-sequences s)) sequences)
  (%sequence-of (%lazy-append (map sequence->stream sequences))))

;; The items of the sequences, over and over.
;; Example: (for/list ([x (in-cycle '(a b))] [i 3]) x) => (a b a)
(define (in-cycle . sequences)
  (define once (apply in-sequences sequences))
  (%sequence-of (let again ()
                  (%lazy-append (list (sequence->stream once) (stream-lazy (again)))))))

;; The items of a sequence in lists of size items, of which the last may be shorter.
;; Example: (for/list ([pair (in-slice 2 5)]) pair) => ((0 1) (2 3) (4))
(define (in-slice size s)
  (%check 'in-slice 0 exact-positive-integer? "exact-positive-integer?" "a whole number, 1 or more" size)
  (%sequence-of (let slice ([rest (%walk 'in-slice s)])
                  (let ([items (stream->list rest size)])
                    (if (null? items)
                        empty-stream
                        (stream-cons items (slice (stream-tail rest (length items)))))))))

;; The sequence with no items.
;; Example: (sequence->list empty-sequence) => ()
(define empty-sequence (%sequence '() #f))

;; The items of a sequence, in a list.
;; Example: (sequence->list (in-range 3)) => (0 1 2)
(define (sequence->list s)
  (%check-sequence 'sequence->list s)
  (for/list ([item s]) item))

;; The number of items in a sequence.
;; Example: (sequence-length "abc") => 3
(define (sequence-length s)
  (stream-length (%walk 'sequence-length s)))

;; The item of a sequence at an index, counted from 0.
;; Example: (sequence-ref "abc" 1) => #\b
(define (sequence-ref s index)
  (%check-count 'sequence-ref 1 index)
  (let find ([rest (%walk 'sequence-ref s)] [left index])
    (cond [(stream-empty? rest)
           (raise-arguments-error 'sequence-ref "sequence ended before index" "index" index "sequence" s)]
          [(= left 0) (stream-first rest)]
          [else (find (stream-rest rest) (- left 1))])))

;; What is made from a stream is a stream too.
(define (%derive who s change)
  (%check-sequence who s)
  (%sequence (lambda () (change (%walk who s))) (stream? s)))

;; A sequence without its first count items.
;; Example: (sequence->list (sequence-tail "abc" 2)) => (#\c)
(define (sequence-tail s count)
  (%derive 'sequence-tail s (lambda (items) (%stream-drop 'sequence-tail items count))))

;; The items of the sequences, one sequence after another.
;; Example: (sequence->list (sequence-append '(a) 2)) => (a 0 1)
(define (sequence-append . sequences)
  (if (andmap stream? sequences)
      (%lazy-append sequences)
      (apply in-sequences sequences)))

;; The sequence of f's results for the items.
;; Example: (sequence->list (sequence-map add1 3)) => (1 2 3)
(define (sequence-map f s)
  (%derive 'sequence-map s (lambda (items) (%lazy-map f items))))

;; The sequence of the items for which keep? is true.
;; Example: (sequence->list (sequence-filter odd? 5)) => (1 3)
(define (sequence-filter keep? s)
  (%derive 'sequence-filter s (lambda (items) (%lazy-filter keep? items))))

;; A sequence with the separator between each two items.
;; Example: (sequence->list (sequence-add-between 2 'and)) => (0 and 1)
(define (sequence-add-between s separator)
  (%derive 'sequence-add-between s (lambda (items) (stream-add-between items separator))))

;; Calls f with each item in turn, for its effects.
;; Example: (let ([sum 0]) (sequence-for-each (lambda (n) (set! sum (+ sum n))) 4) sum) => 6
(define (sequence-for-each f s)
  (stream-for-each f (%walk 'sequence-for-each s)))

;; Combines the items from the left, calling (f so-far item).
;; Example: (sequence-fold + 0 5) => 10
(define (sequence-fold f initial s)
  (stream-fold f initial (%walk 'sequence-fold s)))

;; The number of items for which counts? is true.
;; Example: (sequence-count odd? 5) => 2
(define (sequence-count counts? s)
  (stream-count counts? (%walk 'sequence-count s)))

;; Stops at the first item for which f gives #f, or else gives f's last result.
;; Example: (sequence-andmap char-alphabetic? "abc") => #t
(define (sequence-andmap f s)
  (stream-andmap f (%walk 'sequence-andmap s)))

;; The first of f's results for the items that is not #f.
;; Example: (sequence-ormap char-numeric? "abc") => #f
(define (sequence-ormap f s)
  (stream-ormap f (%walk 'sequence-ormap s)))

;; Two procedures: one says whether an item is left, and the other gives it.
;; Example: (let-values ([(more? next) (sequence-generate '(a))]) (list (next) (more?))) => (a #f)
(define (sequence-generate s)
  (define rest (%walk 'sequence-generate s))
  (define (more?) (not (stream-empty? rest)))
  (define (next)
    (unless (more?)
      (raise (exn:fail:contract "sequence has no more values" (current-continuation-marks))))
    (begin0 (stream-first rest)
            (set! rest (stream-rest rest))))
  (values more? next))
