#lang racket
;; Magic squares, large ones from small ones.
;;
;; A magic square holds 1 to n², with one sum along its rows, columns and two
;; diagonals. Three constructions each make one from smaller ones, so recursion
;; reaches every order. Stronger kinds of magic come from formulas on digits.
;;
;; The problem of Franklin squares is from Lorch. The constructions here are our
;; own choice. Subtraction squares need a search, which is in subtraction.rkt.

(require "grid.rkt" "lines.rkt" "subtraction.rkt")

(provide magic franklin bimagic magic? franklin? bimagic? (all-from-out "subtraction.rkt"))

;;; Any order

(define (magic n)
  (unless (and (exact-integer? n) (>= n 3))
    (error 'magic "the order must be a whole number from 3 up; given ~e" n))
  (define factor (findf (lambda (d) (zero? (remainder n d))) (range 3 (+ (integer-sqrt n) 1))))
  (cond [factor (product (magic factor) (magic (/ n factor)))]
        [(= n 3) (bordered '((1)))]
        [(= n 4) order-four]
        [(odd? n) (bordered (magic (- n 2)))]
        [else (doubled (magic (/ n 2)))]))

;; Count from 1 to 16, but backwards on the diagonals.
(define order-four
  (build-grid 4 (lambda (i j) (if (or (= i j) (= (+ i j) 3)) (- 16 (* 4 i) j) (+ 1 (* 4 i) j)))))

;; Each cell of the outer square grows into the block (block-at row column),
;; raised to a range of numbers of its own.
(define (expand outer side block-at)
  (build-grid (* side (length outer))
              (lambda (i j)
                (define-values (row inner-row) (quotient/remainder i side))
                (define-values (column inner-column) (quotient/remainder j side))
                (+ (* side side (- (grid-ref outer row column) 1))
                   (grid-ref (block-at row column) inner-row inner-column)))))

(define (product outer inner)
  (expand outer (length inner) (const inner)))

;; No 2x2 block is magic, but the faults of Conway's L, U and X can cancel.
(define (doubled outer)
  (define-values (l u x) (values '((4 1) (2 3)) '((1 4) (2 3)) '((1 4) (3 2))))
  (define middle (quotient (length outer) 2))
  (define (block-at row column)
    (cond [(< row middle) l]
          [(even? (length outer)) x]
          [(= row middle) (if (= column middle) u l)]
          [(= row (+ middle 1)) (if (= column middle) l u)]
          [else x]))
  (expand outer 2 block-at))

;; An odd square takes the middle numbers, inside a border of the smallest and
;; the largest. Those face each other in pairs of one sum.
(define (bordered inner)
  (define m (/ (+ (length inner) 1) 2))
  (define (opposite number) (- (+ (sqr (+ (* 2 m) 1)) 1) number))
  (define-values (top-left top-right) (values (* 2 m) (+ (* 2 m) 2)))
  (define top (append (map opposite (range 1 top-left 2)) (range (+ top-right 1) (* 4 m) 2)))
  (define left
    (append (range 2 top-left 2)
            (map opposite (cons (+ top-left 1) (range (+ top-right 2) (+ (* 4 m) 1) 2)))))
  `((,top-left ,@top ,top-right)
    ,@(for/list ([row (in-list (grid-map (curry + (* 4 m)) inner))] [edge (in-list left)])
        `(,edge ,@row ,(opposite edge)))
    ,(map opposite `(,top-right ,@top ,top-left))))

;;; Stronger magic

;; An entry has two digits in base n. One goes by the column and is turned upside
;; down in every other row; the other does the same the other way round.
(define (franklin n)
  (unless (and (exact-positive-integer? n) (zero? (remainder n 8)))
    (error 'franklin "the order must be a multiple of 8; given ~e" n))
  (define (flip digit times) (if (odd? times) (- n 1 digit) digit))
  (define (digit along across)
    (flip (+ (* 2 (quotient along 4)) (remainder along 2)) (+ (quotient along 2) across)))
  (build-grid n (lambda (i j) (+ (* n (digit j i)) (digit i j) 1))))

;; An entry has four digits in base 3. Along any line, any two of them take each
;; of their nine pairs of values once, and that fixes the sum of the squares.
(define (bimagic n)
  (unless (eqv? n 9)
    (error 'bimagic "the order must be 9; given ~e" n))
  (define (entry i j)
    (define place (list (quotient i 3) (remainder i 3) (quotient j 3) (remainder j 3)))
    (for/fold ([number 0] #:result (+ number 1))
              ([weights '((1 0 0 1) (0 1 2 0) (1 1 1 2) (1 2 2 2))])
      (+ (* 3 number) (modulo (sum (map * weights place)) 3))))
  (build-grid 9 entry))

;;; Predicates

(define (sum numbers)
  (apply + numbers))

(define (magic? grid)
  (and (numbered? grid) (all-alike? sum (lines grid))))

(define (bimagic? grid)
  (and (magic? grid) (all-alike? sum (lines (grid-map sqr grid)))))

;; Half rows, half columns, 2x2 blocks and bent diagonals all have one mean.
;; Blocks and diagonals wrap round the edges.
(define (franklin? grid)
  (define n (length grid))
  (define (at i j) (grid-ref grid (modulo i n) (modulo j n)))
  (define (halves rows) (append-map (lambda (row) (chunks row (/ n 2))) rows))
  (define (bent-diagonals rows)
    (for*/list ([way '(1 -1)] [start (in-range n)])
      (for/list ([row (in-list rows)] [i (in-naturals)])
        (list-ref row (modulo (+ start (* way (min i (- n 1 i)))) n)))))
  (define (block i j) (list (at i j) (at i (+ j 1)) (at (+ i 1) j) (at (+ i 1) (+ j 1))))
  (and (numbered? grid)
       (even? n)
       (all-alike? (lambda (numbers) (/ (sum numbers) (length numbers)))
                   (append (halves grid) (halves (columns grid))
                           (bent-diagonals grid) (bent-diagonals (columns grid))
                           (grid->entries (build-grid n block))))))

(module+ main
  (define (show title square question holds?)
    (printf "~a:\n" title)
    (display-square square)
    (printf "~a ~a\n\n" question (holds? square)))
  (show "Order 5, by two borders" (magic 5) "Magic?" magic?)
  (show "Order 6, by doubling" (magic 6) "Magic?" magic?)
  (show "Order 8, by formula" (franklin 8) "Franklin?" franklin?)
  (show "Order 9, by formula" (bimagic 9) "Still magic when squared?" bimagic?)
  (printf "Is every order from 3 to 20 magic? ~a\n" (andmap (compose magic? magic) (range 3 21))))

(module+ test
  (require rackunit)
  (for ([n (in-range 3 27)])
    (check-equal? (length (magic n)) n)
    (check-true (magic? (magic n))))
  (check-true (franklin? (franklin 8)))
  (check-true (franklin? (franklin 16)))
  (check-true (bimagic? (bimagic 9)))

  (check-false (magic? '((1 2 3) (4 5 6) (7 8 9))))
  (check-false (magic? (build-grid 3 (const 5))))
  (check-false (franklin? (magic 8)))
  (check-false (bimagic? (magic 9)))
  (check-exn #rx"^magic: .*from 3 up" (lambda () (magic 2)))
  (check-exn #rx"^franklin: .*multiple of 8" (lambda () (franklin 12)))
  (check-exn #rx"^bimagic: " (lambda () (bimagic 8))))
