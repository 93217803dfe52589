#lang racket
;; Showing that you can solve a puzzle, without showing how.
;;
;; The prover lays three cards on each cell, face up on the clues and face down
;; elsewhere. The verifier deals each cell's cards, at random, to the packets of
;; its row, its column and its box. The prover shuffles each packet and turns it
;; over: it must hold every symbol. Shuffled packets say nothing of where their
;; cards lay, and a cheat must guess how the cards will be dealt.

(require "grid.rkt" "random.rkt")

(provide honest-cards bluffing-cards convinces?)

;;; Provers. Each makes a layout: a grid with a pile of three cards in each cell.

;; Three cards that agree, in every cell.
(define (honest-cards solution)
  (grid-map (lambda (symbol) (list symbol symbol symbol)) solution))

;; Without solving anything: one card that suits the row, one that suits the
;; column and one that suits the box.
(define (bluffing-cards puzzle)
  (define for-rows (map fill-group puzzle))
  (define for-columns (columns (map fill-group (columns puzzle))))
  ;; The boxes of the list of boxes are the rows again.
  (define for-boxes (boxes (map fill-group (boxes puzzle))))
  (map (lambda (row column box) (map list row column box)) for-rows for-columns for-boxes))

;; The group with the symbols that it lacks in its blanks, in rising order.
(define (fill-group group)
  (let fill ([entries group] [spare (remv* group (symbols (length group)))])
    (cond [(empty? entries) '()]
          [(blank? (first entries)) (cons (first spare) (fill (rest entries) (rest spare)))]
          [else (cons (first entries) (fill (rest entries) spare))])))

;;; The protocol

;; Whether the verifier accepts, in one round.
(define (convinces? layout puzzle dice)
  (check-puzzle 'convinces? puzzle)
  (and (shows-the-clues? layout puzzle)
       (andmap each-symbol-once? (revealed-packets layout dice))))

(define (shows-the-clues? layout puzzle)
  (andmap (lambda (pile clue) (or (blank? clue) (equal? pile (list clue clue clue))))
          (grid->entries layout)
          (grid->entries puzzle)))

;; All that the verifier sees of the cards that lay face down.
(define (revealed-packets layout dice)
  (map (lambda (packet) (shuffled dice packet)) (deal-packets layout dice)))

(define (deal-packets layout dice)
  (define dealt (grid-map (lambda (pile) (shuffled dice pile)) layout))
  (append (grid-map first dealt)
          (columns (grid-map second dealt))
          (boxes (grid-map third dealt))))

(define (rounds-passed layout puzzle rounds seed)
  (define dice (make-dice seed))
  (for/sum ([_ (in-range rounds)])
    (if (convinces? layout puzzle dice) 1 0)))

;; Packets made with no solution at all. They are distributed just as an honest
;; prover's are, so the verifier could have made all of this alone.
(define (simulated-packets size dice)
  (build-list (* 3 size) (lambda (_) (shuffled dice (symbols size)))))

(module+ main
  (require "puzzles.rkt" "solve.rkt")
  (define rounds 200)

  (define (try-provers title puzzle)
    (define (report prover layout)
      (printf "  ~a passes ~a of ~a rounds\n" prover (rounds-passed layout puzzle rounds 1) rounds))
    (displayln title)
    (report "the honest prover" (honest-cards (solve puzzle)))
    (report "a cheat with another puzzle's solution"
            (honest-cards (solve (empty-grid (box-side puzzle)))))
    (report "a cheat with a wrong answer" (honest-cards (map fill-group puzzle)))
    (report "a cheat with mixed piles" (bluffing-cards puzzle)))

  (try-provers "On a 4x4 puzzle, where luck may help for a round:" tiny)
  (try-provers "On a 9x9 puzzle:" everyday)

  (define dice (make-dice 2120))
  (displayln "\nThe first packets of a real round, and of one faked without a solution:")
  (displayln (take (revealed-packets (honest-cards (solve everyday)) dice) 3))
  (displayln (take (simulated-packets 9 dice) 3)))

(module+ test
  (require rackunit "puzzles.rkt" "solve.rkt")
  (define (passes layout) (rounds-passed layout everyday 10 1))
  (check-equal? (passes (honest-cards (solve everyday))) 10)
  (check-equal? (passes (honest-cards (solve (empty-grid 3)))) 0)
  (check-equal? (passes (honest-cards (map fill-group everyday))) 0)
  (check-equal? (passes (bluffing-cards everyday)) 0)

  ;; The bluff would pass if each pile were dealt in the order it was laid.
  (define bluff (bluffing-cards everyday))
  (check-true (shows-the-clues? bluff everyday))
  (check-true (andmap each-symbol-once? (columns (grid-map second bluff))))
  (check-true (andmap each-symbol-once? (boxes (grid-map third bluff))))

  ;; The first packet comes in every order, whatever the solution's first row is.
  (define layout (honest-cards (solve tiny)))
  (define dice (make-dice 1))
  (define seen (for/set ([_ (in-range 200)]) (first (revealed-packets layout dice))))
  (check-equal? seen (list->set (permutations (symbols 4)))))
