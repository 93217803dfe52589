#lang racket
;; A stream is a list whose rest is not computed until someone asks for it, so
;; it can go on for ever. delay makes such a promise, and force collects on it.

(define-syntax-rule (lazy-cons item others)
  (cons item (delay others)))

(define (head items) (car items))
(define (tail items) (force (cdr items)))

(define (first-few count items)
  (if (= count 0)
      '()
      (cons (head items) (first-few (- count 1) (tail items)))))

(define (keep wanted? items)
  (if (wanted? (head items))
      (lazy-cons (head items) (keep wanted? (tail items)))
      (keep wanted? (tail items))))

(define (add these those)
  (lazy-cons (+ (head these) (head those)) (add (tail these) (tail those))))

(define (count-from n)
  (lazy-cons n (count-from (+ n 1))))

;; Keep the first number, and sieve what it does not divide.
(define (sieve numbers)
  (define prime (head numbers))
  (define (survives? n) (positive? (remainder n prime)))
  (lazy-cons prime (sieve (keep survives? (tail numbers)))))

;; A stream may be defined by its own earlier items.
(define fibonacci
  (lazy-cons 0 (lazy-cons 1 (add fibonacci (tail fibonacci)))))

(first-few 10 (sieve (count-from 2)))
(first-few 12 fibonacci)
