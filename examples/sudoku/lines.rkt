#lang racket
;; Squares on 1 to n², and the lines along which they are judged.

(require (only-in "exact-cover.rkt" diagonals) "grid.rkt")

(provide lines numbered? all-alike? display-square)

(define (lines square)
  (append square (columns square) (diagonals square)))

;; Whether a square of side n holds each of 1 to n².
(define (numbered? square)
  (equal? (sort (grid->entries square) <) (symbols (sqr (length square)))))

(define (all-alike? measure items)
  (apply = (map measure items)))

(define (display-square square)
  (define width (string-length (~a (sqr (length square)))))
  (for ([row (in-list (grid-map (lambda (entry) (~a entry #:min-width width #:align 'right)) square))])
    (displayln (string-join row))))

(module+ main
  (define square '((2 7 6) (9 5 1) (4 3 8)))
  (display-square square)
  (printf "Its lines: ~a\n" (lines square)))

(module+ test
  (require rackunit)
  (check-equal? (lines '((1 2) (3 4))) '((1 2) (3 4) (1 3) (2 4) (1 4) (2 3)))
  (check-true (numbered? '((4 2) (3 1))))
  (check-false (numbered? '((4 2) (2 1))))
  (check-false (all-alike? length '((1) (2) (3 4)))))
