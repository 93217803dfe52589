#lang htdp/asl
(define known (make-hash))
(define (fib n)
  (if (< n 2) n (hash-ref! known n (lambda () (+ (fib (- n 1)) (fib (- n 2)))))))

(define (sieve n)
  (let ([prime (make-vector n #true)])
    (recur next ([i 2])
      (cond [(= i n) '()]
            [(vector-ref prime i)
             (begin (for-each (lambda (j) (vector-set! prime j #false)) (range (* i i) n i))
                    (cons i (next (add1 i))))]
            [else (next (add1 i))]))))

(check-expect (fib 50) 12586269025)
(check-expect (hash-count known) 49)
(sieve 20)
(build-vector 3 sqr)
(with-output-to-file "fib.txt" (lambda () (write (fib 10))))
(with-input-from-file "fib.txt" read)
