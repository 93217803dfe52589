#lang racket
;; Puzzles for the lessons to work on. Each has exactly one solution.

(require "grid.rkt")

(provide string->puzzle tiny gentle everyday tricky famous-puzzles inkala-2012)

;; A puzzle from its digits, row by row, with . for a blank. Spaces are skipped.
(define (string->puzzle . pieces)
  (define (char->entry char)
    (cond [(char=? char #\.) 0]
          [(char<=? #\0 char #\9) (string->number (string char))]
          [else (error 'string->puzzle "expected a digit or a dot; given ~e" char)]))
  (define entries
    (map char->entry (filter-not char-whitespace? (string->list (apply string-append pieces)))))
  (unless (memv (length entries) '(16 81))
    (error 'string->puzzle "expected 16 or 81 cells; given ~a" (length entries)))
  (entries->grid entries))

(define tiny
  (string->puzzle "2.4. .3.1 12.4 3.12"))

(define gentle
  (string->puzzle "53..7.9.2 6..195.4. .983...67"
                  "8.9.6..23 42.8.3..1 7.3.2.8.6"
                  ".6.5.728. 2..419..5 3.5.8..79"))

(define everyday
  (string->puzzle "53..7.... 6..195... .98....6."
                  "8...6...3 4..8.3..1 7...2...6"
                  ".6....28. ...419..5 ....8..79"))

;; Singles alone cannot finish this one.
(define tricky
  (string->puzzle "9.85....1 ...8.7... .7...15.."
                  "7..18..32 ...3.41.. ....9...."
                  "......6.5 3.2...... .59...4.."))

;; Published by Arto Inkala as the world's hardest sudoku.
(define inkala-2012
  (string->puzzle "8........ ..36..... .7..9.2.."
                  ".5...7... ....457.. ...1...3."
                  "..1....68 ..85...1. .9....4.."))

;; Puzzles famous for being hard, each paired with the name it goes by.
(define famous-puzzles
  (list (cons "Inkala 2012" inkala-2012)
        (cons "AI Escargot"
              (string->puzzle "1....7.9. .3..2...8 ..96..5.."
                              "..53..9.. .1..8...2 6....4..."
                              "3......1. .4......7 ..7...3.."))
        (cons "Easter Monster"
              (string->puzzle "1.......2 .9.4...5. ..6...7.."
                              ".5.9.3... ....7.... ...85..4."
                              "7.....6.. .3...9.8. ..2.....1"))
        (cons "Golden Nugget"
              (string->puzzle ".......39 .....1..5 ..3.5.8.."
                              "..8.9...6 .7...2... 1..4....."
                              "..9.8..5. .2....6.. 4..7....."))
        (cons "Platinum Blonde"
              (string->puzzle ".......12 ........3 ..23..4.."
                              "..18....5 .6..7.8.. .....9..."
                              "..85..... 9...4.5.. 47...6..."))))

(module+ main
  (for ([named (in-list famous-puzzles)])
    (printf "~a has ~a clues.\n" (car named) (count-clues (cdr named)))))

(module+ test
  (require rackunit)
  (check-equal? tiny '((2 0 4 0) (0 3 0 1) (1 2 0 4) (3 0 1 2)))
  (check-exn #rx"digit or a dot" (lambda () (string->puzzle "2.4. .3.1 12.4 3.1x")))
  (check-exn #rx"given 15" (lambda () (string->puzzle "2.4. .3.1 12.4 3.1"))))
