#lang racket
; The corners of the list, vector and function libraries, and their errors.
(define-syntax-rule (try expression ...)
  (begin (writeln (with-handlers ([exn:fail? exn-message]) (call-with-values (lambda () expression) list))) ...))

(try (cadr '(1)) (cadddr '(1)) (cdadr 1) (caar 1) (cadadr 1) (caddar '((1 2 3)))
     (first '()) (first '(1 . 2)) (second '(1)) (second 1) (rest '()) (last '()) (last '(1 2 . 3)) (last-pair '(1 2 . 3))
     (length '(1 . 2)) (list-ref '(1 2) 2) (list-ref '(1 . 2) 1) (list-tail '(1) 2) (list-tail '(1 . 2) 1)
     (take '(1) 2) (drop '(1) 2) (split-at '(1) 2) (take-right '(1) 2) (drop-right '(1) 2) (take-right '(1 2 . 3) 1)
     (append 1 '(2)) (append '() 1) (append* '(1) '((2) 3)) (reverse 1)
     (member 1 2) (memq 1 '(2 . 3)) (memq 2 '(2 . 3)) (member 2.0 '(1 2) =) (assoc 1 '(2)) (assoc 2.0 '((2 b)) =) (assf odd? '(2))
     (map car 1) (map 1 '(1)) (map + '(1) '(1 2)) (for-each + '(1) '(1 2)) (andmap + '(1) '()) (filter 1 '(1))
     (sort 1 <) (sort '(1) 1) (remove 1 2) (argmax values '(a)) (build-list -1 +))

(try (map + '(1 2) '(3 4) '(5 6)) (foldl list 0 '(1 2) '(3 4) '(5 6)) (foldr list 0 '(1 2) '(3 4))
     (andmap values '(1 2)) (ormap + '(1) '(2)) (count < '(1 5) '(2 3)) (append-map list '(1 2) '(a b))
     (range 0 1 0.25) (range 0.0 3) (range 5 0 -2) (range 3 3) (inclusive-range 1 0 -1/2) (flatten '(1 (2 . 3))) (flatten 1)
     (add-between '() 0) (add-between '(1 2 3) 0 #:before-last 'and)
     (add-between '(1 2 3) '(0) #:splice? #t #:before-first '(a) #:after-last '(z) #:before-last '(y))
     (permutations '()) (permutations '(1 2 3 4)) (combinations '(1 2 3)) (combinations '(1 2 3 4 5) 3) (combinations '(1) 2)
     (cartesian-product) (group-by abs '(3 1 -2 -3 1) =) (remove-duplicates '(1 1.0 2) =) (check-duplicates '(1) #:default 'none)
     (takef '(1 . 2) odd?) (splitf-at-right '(1 2 3 5) odd?) (indexes-of '(1 2 1) 1) (split-common-prefix '(1 2) '(1 3))
     (sort '(3 1 2) >) (sort '(2 1.0 1 1/2) <) (sort '((1 a) (0 b) (1 c) (0 d)) < #:key car #:cache-keys? #t))

(try (vector-ref (vector 1 2) 2) (vector-ref (vector) 0) (vector-set! #(1) 0 0) (vector-set! (vector 1) 1 0)
     (vector-copy #(1 2) 3) (vector-copy #(1 2) 1 0) (vector-copy #(1 2) 1 5) (vector-copy! (vector 1) 0 #(1 2))
     (let ([v (vector 1 2 3)]) (vector-copy! v 1 v 0 2) v) (vector-take #(1) 2) (vector-sort #(4 3 2 1) < 1 3)
     (list->vector 1) (set-box! #&1 1) (unbox 1) (mcar '(1)))

(try (procedure-arity +) (procedure-arity substring) (procedure-arity (case-lambda [(a) 1] [(a b c . d) 1] [(a b) 1]))
     (procedure-arity (case-lambda [() 1] [(a b . c) 1])) (procedure-keywords sort) (object-name car) (object-name 1)
     ((procedure-rename sort 'order) '((2) (1)) < #:key car)
     ((curry list) 1) (((curry list) 1) 2) ((curry list 1) 2) (curry + 1 2) (curry cons 1 2) ((curry + 1)) ((curry (lambda () 1)))
     (((curryr (lambda (a b c) (list a b c)) 1) 2) 3) ((compose) 1 2) ((compose list quotient/remainder) 7 2) ((conjoin) 1) (const 1))

; A continuation that comes back into map leaves the first result alone.
(define results '())
(define again #f)
(let ([result (map (lambda (x) (call/cc (lambda (k) (when (= x 2) (set! again k)) x))) '(1 2 3))])
  (set! results (cons result results))
  (when (null? (cdr results)) (again 20)))
results
