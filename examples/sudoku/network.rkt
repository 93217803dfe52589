#lang racket
;; A small neural network, as a value.
;;
;; A network has one hidden layer. Its input is a list of the features that are
;; present, numbered from 0. Learning from an example gives a new network, whose
;; weights have each moved a little way against the error.

(require "random.rkt")

(provide make-network predict learn)

;; Inner is a table of each feature's weights on the hidden units. Outer lists,
;; for each output, the hidden units' weights on it.
(struct network (inner outer))

(define (make-network features hidden outputs dice)
  (define (weights _) (build-list hidden (lambda (_) (/ (- (roll dice 201) 80) 500.0))))
  (network (for/hasheqv ([feature (in-range features)])
             (values feature (weights feature)))
           (build-list outputs weights)))

(define (dot xs ys)
  (apply + (map * xs ys)))

(define (add-multiple xs factor ys)
  (map (lambda (x y) (+ x (* factor y))) xs ys))

;; A hidden unit adds up its weights, and is silent if the sum is negative.
(define (hidden-values net features)
  (map (lambda (sum) (max sum 0.0))
       (apply map + (map (lambda (feature) (hash-ref (network-inner net) feature)) features))))

(define (outputs net hidden)
  (map (lambda (weights) (dot weights hidden)) (network-outer net)))

;; At least one feature must be present.
(define (predict net features)
  (outputs net (hidden-values net features)))

;; One step of gradient descent on the squared error. A hidden unit's blame is
;; its share in each output's error.
(define (learn net features wanted rate)
  (match-define (network inner outer) net)
  (define hidden (hidden-values net features))
  (define errors (map - (outputs net hidden) wanted))
  (define blames
    (apply map (lambda (value . weights) (if (> value 0.0) (dot weights errors) 0.0)) hidden outer))
  (network (for/fold ([inner inner]) ([feature (in-list features)])
             (hash-update inner feature (lambda (weights) (add-multiple weights (- rate) blames))))
           (for/list ([weights (in-list outer)] [miss (in-list errors)])
             (add-multiple weights (* (- rate) miss) hidden))))

;; Exclusive or, which no network can learn without a hidden layer. Feature 2 is
;; always present.
(define xor-examples '(((2) 0) ((0 2) 1) ((1 2) 1) ((0 1 2) 0)))

(define (xor-network rounds)
  (for*/fold ([net (make-network 3 8 1 (make-dice 1))])
             ([_ (in-range rounds)] [example (in-list xor-examples)])
    (learn net (first example) (rest example) 0.1)))

(module+ main
  (for ([rounds '(0 50 300)])
    (define net (xor-network rounds))
    (printf "Exclusive or, after ~a rounds: ~a\n"
            rounds
            (for/list ([example (in-list xor-examples)])
              (~r (first (predict net (first example))) #:precision '(= 2))))))

(module+ test
  (require rackunit)
  (define net (xor-network 300))
  (for ([example (in-list xor-examples)])
    (check-= (first (predict net (first example))) (second example) 0.05)))
