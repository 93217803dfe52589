;; Mutable hash tables: tallies by string, and integer keys that come and go.
(define (next seed) (modulo (* seed 16807) 2147483647))

(define names
  (do ((names (make-vector 5000)) (i 0 (+ i 1)))
      ((= i 5000) names)
    (vector-set! names i (string-append "name" (number->string i)))))

(define (tally draws)
  (do ((counts (make-hash)) (i 0 (+ i 1)) (seed 1 (next seed)))
      ((= i draws) (hash-ref counts "name7" 0))
    (let ((name (vector-ref names (modulo seed 5000))))
      (hash-set! counts name (+ (hash-ref counts name 0) 1)))))

(define (toggle draws)
  (do ((present (make-hash)) (i 0 (+ i 1)) (seed 1 (next seed)))
      ((= i draws) (hash-count present))
    (let ((key (* -1009 (+ 1 (modulo seed 100000)))))
      (if (hash-ref present key #f)
          (hash-remove! present key)
          (hash-set! present key #t)))))

(display (+ (tally 2000000) (toggle 2000000)))
(newline)
