#lang racket
;; Magic squares of subtraction, by annealing.
;;
;; Sort a line downwards, then subtract and add by turns: 9 - 7 + 4 - 1. In a
;; subtraction square every line gives the same result. A swap changes only the
;; lines through its two cells, so the search prices only those.
;;
;; The problem is from Fukś. The method here is our own choice.

(require "grid.rkt" "lines.rkt" "random.rkt")

(provide subtraction subtraction? alternating-sum anneal)

(define (alternating-sum line)
  (foldl - 0 (sort line <)))

(define (subtraction? square)
  (and (numbered? square) (all-alike? alternating-sum (lines square))))

;;; The search. It keeps each line as the bits of an integer, which need no sorting.

(define (bit number) (arithmetic-shift 1 number))

(define (bits-alternating-sum bits)
  (if (= bits 0)
      0
      (let ([largest (- (integer-length bits) 1)])
        (- largest (bits-alternating-sum (- bits (arithmetic-shift 1 largest)))))))

;; A square of order n whose lines all give the target, or #f if the budget of
;; swaps runs out; and how many swaps were tried.
(define (anneal n target #:seed [seed 1] #:budget [budget 1000000])
  (define dice (make-dice seed))
  (define entries (list->vector (shuffled dice (symbols (sqr n)))))
  (define all-lines (lines (position-grid n)))
  (define (line-bits line) (for/sum ([position (in-list line)]) (bit (vector-ref entries position))))
  (define contents (list->vector (map line-bits all-lines)))
  (define (miss bits) (abs (- (bits-alternating-sum bits) target)))
  (define misses (vector-map miss contents))
  (define swaps (all-swaps all-lines (sqr n)))

  (let try ([cost (apply + (vector->list misses))] [tried 0])
    (cond [(= cost 0) (values (entries->grid (vector->list entries)) tried)]
          [(= tried budget) (values #f tried)]
          [else
           (match-define (swap one other touched) (vector-ref swaps (roll dice (vector-length swaps))))
           (define-values (a b) (values (vector-ref entries one) (vector-ref entries other)))
           (define both (+ (bit a) (bit b)))
           (define (after-swap line) (bitwise-xor (vector-ref contents line) both))
           (define rise
             (for/sum ([line (in-list touched)])
               (- (miss (after-swap line)) (vector-ref misses line))))
           (define accept? (or (<= rise 0) (chance? dice (exp (/ (- rise) (temperature tried))))))
           (when accept?
             (vector-set! entries one b)
             (vector-set! entries other a)
             (for ([line (in-list touched)])
               (vector-set! contents line (after-swap line))
               (vector-set! misses line (miss (vector-ref contents line)))))
           (try (if accept? (+ cost rise) cost) (+ tried 1))])))

;; Cools over 20,000 swaps, then heats up to try again.
(define (temperature tried)
  (- 1.0 (* 0.7 (/ (remainder tried 20000) 20000.0))))

;; Two positions, and the numbers of the lines that hold one but not the other.
(struct swap (one other touched))

(define (all-swaps all-lines cells)
  (for*/vector ([one (in-range cells)] [other (in-range one)])
    (swap one other (indexes-where all-lines (lambda (line) (xor (memv one line) (memv other line)))))))

;; Picked to keep the demonstration short.
(define lucky-seed 8)

;; A subtraction square, or #f if a million swaps find none.
(define (subtraction n #:seed [seed lucky-seed])
  (unless (memv n '(4 5 6))
    (error 'subtraction "the order must be 4, 5 or 6; given ~e" n))
  (define-values (square tried) (anneal n (usual-target n) #:seed seed))
  square)

(define (usual-target n)
  (ceiling (/ (sqr n) 2)))

(module+ main
  (for ([n '(4 5 6)])
    (define-values (square tried) (anneal n (usual-target n) #:seed lucky-seed))
    (printf "Order ~a, after ~a swaps:\n" n tried)
    (display-square square)
    (printf "Its lines give ~a. A subtraction square? ~a\n\n"
            (remove-duplicates (map alternating-sum (lines square))) (subtraction? square)))
  (displayln "The seed was picked for its luck. Most take much longer."))

(module+ test
  (require rackunit)
  (check-equal? (alternating-sum '(4 9 1 7)) 5)
  (check-equal? (bits-alternating-sum #b1010010010) 5)
  (check-false (subtraction? '((2 7 6) (9 5 1) (4 3 8))))
  (for ([n '(4 5 6)] [constant '(8 13 18)])
    (define square (subtraction n))
    (check-true (subtraction? square))
    (check-equal? (alternating-sum (first square)) constant))
  (check-equal? (call-with-values (lambda () (anneal 4 100 #:budget 50)) list) '(#f 50))
  (check-exn #rx"^subtraction: " (lambda () (subtraction 3))))
