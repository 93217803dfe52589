#lang racket
;; Recursion: answer the smallest case, and build every other from a smaller one.

;; A list is empty, or a first item and the rest. The function has the same shape.
(define (sum numbers)
  (if (empty? numbers)
      0
      (+ (first numbers) (sum (rest numbers)))))

;; An accumulator carries the answer so far. The call is the last thing done, so
;; it runs as a loop.
(define (factorial n [product 1])
  (if (= n 0)
      product
      (factorial (- n 1) (* n product))))

;; A tree has two smaller cases.
(define (leaves tree)
  (cond [(empty? tree) '()]
        [(pair? tree) (append (leaves (first tree)) (leaves (rest tree)))]
        [else (list tree)]))

;; To move a tower, move all but its base aside, then the base, then them back.
(define (hanoi discs from to spare)
  (if (= discs 0)
      '()
      (append (hanoi (- discs 1) from spare to)
              (list (list from to))
              (hanoi (- discs 1) spare to from))))

(sum '(1 2 3 4))
(factorial 25)
(leaves '((a b) (c (d e)) f))
(hanoi 2 'left 'right 'middle)
(length (hanoi 10 'left 'right 'middle))
