#lang racket
(define (total numbers)
  (cond [(null? numbers) 0]
        [(<= 13 (car numbers) 20) (total (cdr numbers))]
        [else (+ (car numbers) (total (cdr numbers)))]))
(define (double n) (+ n n))
(define (root x) (if (< x 0) (error "no") (/ (round (* 1000 (sqrt x))) 1000)))
(define (has? x items) (memv x items))
(define (greet name) (display (string-append "Hello, " name "!")) (newline))
(define (mean numbers)
  (define n 0)
  (set! n (length numbers))
  (/ (total numbers) n))
