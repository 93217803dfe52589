#lang racket
;; Pencil marks: the symbols that each cell could still hold.
;;
;; Writing a symbol in a cell rules it out for the cell's peers, which may force
;; further cells. That is propagation. Boards are changed only while they are
;; being made, so the functions provided here are pure.

(require "grid.rkt")

(provide puzzle->board board->grid board-full? candidates fewest-choices choose with-symbol)

;;; Sets of symbols as the bits of an integer: #b1010 is the set of 2 and 4

(define (symbol->bit symbol) (arithmetic-shift 1 (- symbol 1)))
(define (bit->symbol bit) (integer-length bit))
(define (lowest-bit bits) (bitwise-and bits (- bits)))

(define (bits->list bits)
  (if (= bits 0)
      '()
      (let ([bit (lowest-bit bits)])
        (cons bit (bits->list (- bits bit))))))

;;; What all boards of one size share

(struct layout (groups peers every-symbol))

(define (make-layout size)
  (layout (groups (position-grid size)) (peers-by-position size) (- (expt 2 size) 1)))

(define known-layouts (make-hash))

(define (layout-of size)
  (hash-ref! known-layouts size (lambda () (make-layout size))))

;;; Boards

;; Both vectors hold a set for each position. A blank cell has marks and no
;; entry; a filled cell has an entry and no marks.
(struct board (layout entries marks))

;; The board of a puzzle after propagation, or #f if its clues contradict.
(define (puzzle->board puzzle)
  (define shared (layout-of (length puzzle)))
  (define cells (sqr (length puzzle)))
  (define new (board shared (make-vector cells 0) (make-vector cells (layout-every-symbol shared))))
  (and (for/and ([clue (in-list (grid->entries puzzle))]
                 [position (in-naturals)])
         (or (blank? clue) (write-in! new position (symbol->bit clue))))
       (fill-only-places! new)
       new))

(define (board->grid the-board)
  (entries->grid (map bit->symbol (vector->list (board-entries the-board)))))

(define (board-full? the-board)
  (not (vector-memv 0 (board-entries the-board))))

;; The symbols that a cell holds or could still hold.
(define (candidates the-board position)
  (match-define (board _ entries marks) the-board)
  (map bit->symbol (bits->list (+ (vector-ref entries position) (vector-ref marks position)))))

;; One way to go on: a symbol, as a bit, for a position.
(struct choice (position bit))

;; The board after a choice and all that it forces, or #f for a contradiction.
(define (choose old the-choice)
  (define new
    (board (board-layout old) (vector-copy (board-entries old)) (vector-copy (board-marks old))))
  (and (write-in! new (choice-position the-choice) (choice-bit the-choice))
       (fill-only-places! new)
       new))

(define (with-symbol old position symbol)
  (choose old (choice position (symbol->bit symbol))))

;;; Propagation. Each of these gives #f when it meets a contradiction.

;; Fills a cell, and erases the symbol from the marks of the cell's peers.
(define (write-in! the-board position bit)
  (match-define (board shared entries marks) the-board)
  (cond [(= (bitwise-and (vector-ref marks position) bit) 0)
         (= (vector-ref entries position) bit)]
        [else
         (vector-set! entries position bit)
         (vector-set! marks position 0)
         (for/and ([peer (in-list (vector-ref (layout-peers shared) position))])
           (if (= (bitwise-and (vector-ref marks peer) bit) 0)
               (not (= (vector-ref entries peer) bit))
               (erase! the-board peer bit)))]))

;; The first rule: a cell with one mark left holds that symbol.
(define (erase! the-board position bit)
  (define marks (board-marks the-board))
  (define left (- (vector-ref marks position) bit))
  (vector-set! marks position left)
  (or (> left (lowest-bit left))
      (write-in! the-board position left)))

;; The second rule: a symbol with one place left in a group goes there.
(define (fill-only-places! the-board)
  (let scan ([pending (layout-groups (board-layout the-board))]
             [progress? #f])
    (if (null? pending)
        (or (not progress?) (fill-only-places! the-board))
        (let ([lonely (symbols-with-one-place the-board (car pending))])
          (cond [(not lonely) #f]
                [(= lonely 0) (scan (cdr pending) progress?)]
                [else
                 (define bit (lowest-bit lonely))
                 (and (write-in! the-board (first (places the-board (car pending) bit)) bit)
                      (scan pending #t))])))))

;; The symbols marked just once in a group, or #f if some symbol has no place.
(define (symbols-with-one-place the-board group)
  (match-define (board shared entries marks) the-board)
  (let tally ([cells group] [written 0] [once 0] [twice 0])
    (if (null? cells)
        (and (= (+ written once) (layout-every-symbol shared))
             (- once twice))
        (let ([bits (vector-ref marks (car cells))])
          (if (= bits 0)
              (tally (cdr cells) (+ written (vector-ref entries (car cells))) once twice)
              (tally (cdr cells) written (bitwise-ior once bits)
                     (bitwise-ior twice (bitwise-and once bits))))))))

;; The cells of a group that are marked with a symbol.
(define (places the-board group bit)
  (define marks (board-marks the-board))
  (filter (lambda (position) (> (bitwise-and (vector-ref marks position) bit) 0)) group))

;;; Where to guess

;; A short list of choices, of which every solution makes exactly one.
(define (fewest-choices the-board)
  (define in-one-cell (choices-in-tightest-cell the-board))
  (or (and (> (length in-one-cell) 2) (choices-between-two-places the-board))
      in-one-cell))

;; The symbols of the blank cell that has the fewest marks.
(define (choices-in-tightest-cell the-board)
  (define marks (board-marks the-board))
  (define (marked position) (bits->list (vector-ref marks position)))
  (define blanks
    (for/list ([bits (in-vector marks)] [position (in-naturals)] #:when (> bits 0))
      position))
  (define tightest (argmin (lambda (position) (length (marked position))) blanks))
  (map (lambda (bit) (choice tightest bit)) (marked tightest)))

;; The places of a symbol that has just two in some group, or #f.
(define (choices-between-two-places the-board)
  (define shared (board-layout the-board))
  (for*/or ([bit (in-list (bits->list (layout-every-symbol shared)))]
            [group (in-list (layout-groups shared))])
    (define positions (places the-board group bit))
    (and (= (length positions) 2)
         (map (lambda (position) (choice position bit)) positions))))

(module+ main
  (require "puzzles.rkt")
  (displayln "A puzzle:")
  (display-grid everyday)
  (displayln "\nThe two rules finish it without a guess:")
  (display-grid (board->grid (puzzle->board everyday)))
  (printf "\nOn Inkala 2012 they fill ~a cells.\n"
          (- (count-clues (board->grid (puzzle->board inkala-2012))) (count-clues inkala-2012))))

(module+ test
  (require rackunit "puzzles.rkt")
  (define (propagate text) (board->grid (puzzle->board (string->puzzle text))))

  (check-equal? (propagate "123. .... .... ....") (string->puzzle "1234 .... .... ...."))
  (check-equal? (propagate ".... ..1. .1.. ....") (string->puzzle "1... ..1. .1.. ...1"))
  (check-false (puzzle->board (string->puzzle "1..1 .... .... ....")))
  (check-false (puzzle->board (string->puzzle "23.. ..1. .... ....")))

  (define start (puzzle->board (empty-grid 2)))
  (define after (choose start (first (fewest-choices start))))
  (check-equal? (count-clues (board->grid after)) 1)
  (check-equal? (candidates (with-symbol start 0 2) 1) '(1 3 4))
  (check-equal? (board->grid start) (empty-grid 2)))
