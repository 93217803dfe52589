;; A value of every type, and the awkward ones of each: huge, circular, deep or
;; shared. Each is passed to every procedure of the library.

(require racket/generator rackunit)

(define size 3000)

(define (nest wrap times seed)
  (if (zero? times) seed (nest wrap (- times 1) (wrap seed))))

(define (circular-list . items)
  (set-cdr! (last-pair items) items)
  items)

(define (closed port close)
  (close port)
  port)

(struct point (x y) #:transparent #:mutable)
(struct secret (x))
(struct applicable (f) #:property prop:procedure 0)
(struct custom (x)
  #:property prop:custom-write (lambda (v out mode) (write (custom-x v) out))
  #:property prop:equal+hash (list (lambda (a b same?) #t) (lambda (v code-of) 1) (lambda (v code-of) 2)))

(define table (hash 1 2))

(list
 ;; six ordinary ones, which the search for acceptable arguments favours
 1 "ab" (list 1 2) (vector 1 2) (lambda anything 1) (current-continuation-marks)
 ;; numbers
 0 2 -1 65 size 10000000000 4611686018427387903 -4611686018427387904
 (expt 2 64) (- (expt 3 size)) 1/2 (/ (expt 3 size) (expt 2 size))
 0.5 -0.0 3.0 1e308 +inf.0 +nan.0 1+2i 1.5-1e308i
 ;; other atoms
 #t #f (void) eof #\a #\nul #\x10FFFF 'a 'text 'truncate 'temp-dir '#:key (gensym)
 ;; text
 "" "a" (string-copy "one two λ") "~a ~s~n" "12" "(a" "../../x" "notes.txt" (make-string size #\a)
 (string->symbol (make-string size #\b))
 #"" (bytes 1 255 0) (make-bytes size 97)
 #rx"a*" #px"(a|b)\\1" #rx#"." (string->path "notes.txt")
 ;; lists
 '() (list 1) (list 3 1 2) (cons 1 2) (list #\a #\b) (list "a" "b") (list (cons 'a 1) (cons 'b 2))
 sudoku1 (range size) (map list (range size)) (append (range size) 'end)
 (circular-list 1 2) (circular-list (cons 1 2))
 (let ([pair (list 0)]) (set-car! pair pair) pair)
 (nest list size '())
 (nest (lambda (x) (list x x)) 60 '())
 (mcons 1 '()) (mlist (mcons 1 2)) (list->mlist (range size))
 (let ([ring (mcons 1 '())]) (set-mcdr! ring ring) ring)
 ;; containers
 (vector) (vector 1 2 3 4 5 6) #(1 2) (make-vector size 1)
 (let ([v (vector 0)]) (vector-set! v 0 v) v)
 (box 1) (hash) (hash 'a 1 2 "b") (make-hash '((1 . 2))) (make-hasheq) (set 1 2) (mutable-set 1)
 (let ([table (make-hash)]) (hash-set! table 'self table) table)
 table (hash-iterate-first table)
 (hash 1 (circular-list 1 2)) (box-immutable (nest (lambda (x) (list x x)) 60 '()))
 (point 1 2) (secret 1) (list (custom 1) (custom 2)) (seconds->date 0 #f) struct:point (make-exn:fail "message" (current-continuation-marks))
 ;; procedures
 list + < even? (lambda () 1) (lambda anything #t) (lambda anything (values 1 2))
 (lambda anything (let forever () (forever)))
 (lambda (#:key key) key) (applicable car) (make-parameter 1) (lambda (x) x) (call/ec values)
 ;; the rest
 (delay 1) (in-range 3) (in-naturals) (let ones () (stream-cons 1 (ones))) empty-stream
 (open-input-string "1 (2) x\ny") (open-input-bytes (make-bytes size 40)) (open-output-string)
 (closed (open-input-string "") close-input-port) (closed (open-output-string) close-output-port)
 (current-output-port) (make-base-namespace) (current-pseudo-random-generator)
 (generator () (yield 1)) (procedure-arity max) (test-suite "suite" (check-true #t))
 (default-continuation-prompt-tag) opaque
 #'name #'(a (b) . c))
