;; Lists changed in place: a deck is cut, half reversed and riffled, over and over.
;; Not for: racket
(define (cards from to)
  (if (> from to) '() (cons from (cards (+ from 1) to))))

(define (cut! deck count)
  (if (= count 1)
      (let ((lower (cdr deck)))
        (set-cdr! deck '())
        lower)
      (cut! (cdr deck) (- count 1))))

(define (turn-over! deck done)
  (if (null? deck)
      done
      (let ((others (cdr deck)))
        (set-cdr! deck done)
        (turn-over! others deck))))

(define (riffle! left right)
  (unless (null? right)
    (let ((others (cdr left)))
      (set-car! left (modulo (+ (car left) (car right)) 1009))
      (set-cdr! left right)
      (riffle! right others))))

(define deck (cards 1 1000))

(do ((round 0 (+ round 1)))
    ((= round 8000))
  (riffle! deck (turn-over! (cut! deck 500) '())))

(display (apply + deck))
(newline)
