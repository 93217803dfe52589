#lang racket
;; Dice that roll the same numbers for the same seed, in any Scheme.
;;
;; This is Lehmer's generator: multiply the state by a constant, modulo a prime.
;; It is good enough for puzzles, and no good for secrets.

(provide make-dice roll chance? pick shuffled)

(define modulus 2147483647)
(define multiplier 48271)

(struct dice ([state #:mutable]))

(define (make-dice seed)
  (unless (exact-integer? seed)
    (error 'make-dice "a seed must be a whole number; given ~e" seed))
  ;; Cubing keeps the rolls of neighbouring seeds from moving in step.
  (define scrambled (expt (+ seed 1234567) 3))
  (dice (+ 1 (modulo scrambled (- modulus 1)))))

;; A whole number from 0 up to, but not including, sides.
(define (roll dice sides)
  (define next (modulo (* multiplier (dice-state dice)) modulus))
  (set-dice-state! dice next)
  (quotient (* next sides) modulus))

;; True with the given probability.
(define (chance? dice probability)
  (< (roll dice 1000000) (* probability 1000000)))

(define (pick dice items)
  (list-ref items (roll dice (length items))))

;; The items in a random order: draw one, then shuffle the others.
(define (shuffled dice items)
  (cond [(empty? items) '()]
        [else
         (define-values (before from) (split-at items (roll dice (length items))))
         (cons (first from) (shuffled dice (append before (rest from))))]))

(module+ main
  (for ([seed '(1 2 1)])
    (printf "Seed ~a shuffles 1 to 9 into ~a\n" seed (shuffled (make-dice seed) (range 1 10)))))

(module+ test
  (require rackunit)
  (define (deal seed) (shuffled (make-dice seed) '(a b c)))
  (define deals (map deal (range 600)))

  (check-equal? (deal 7) (deal 7))
  (for ([order (permutations '(a b c))])
    (check-true (< 70 (count (lambda (dealt) (equal? dealt order)) deals) 130)))
  (check-false (chance? (make-dice 1) 0))
  (check-true (chance? (make-dice 1) 1))
  (check-exn #rx"whole number" (lambda () (make-dice 1.5))))
