#lang racket
(require racket/trace)
(define (spin n #:by [by 1]) (if (= n 0) (values 1 "s") (spin (- n by) #:by 1)))
(trace spin)
(spin 2)
(trace-let loop ([i 1] [seen '()]) (if (= i 0) seen (loop 0 (cons i seen))))
