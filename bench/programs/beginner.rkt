#lang htdp/bsl
;; Beginning Student, by the design recipe: sorting structures by insertion.
(define-struct player (name score))

(define (players n seed)
  (cond [(zero? n) '()]
        [else (cons (make-player (number->string n) seed)
                    (players (sub1 n) (modulo (* seed 75) 65537)))]))

(define (insert p ranked)
  (cond [(empty? ranked) (cons p '())]
        [(>= (player-score p) (player-score (first ranked))) (cons p ranked)]
        [else (cons (first ranked) (insert p (rest ranked)))]))

(define (rank unranked)
  (cond [(empty? unranked) '()]
        [else (insert (first unranked) (rank (rest unranked)))]))

(player-name (first (rank (players 3000 1))))
