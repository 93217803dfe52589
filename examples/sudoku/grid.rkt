#lang racket
;; Grids of any order, shared by every lesson.
;;
;; A grid is a list of k² rows of k² entries, cut into boxes of side k. An entry
;; is a symbol from 1 to k², or 0 for a blank. A group is a row, a column or a
;; box. A position numbers a cell from 0, row by row.

(provide box-side symbols blank?
         build-grid empty-grid grid-map grid-ref grid->entries entries->grid chunks
         columns boxes groups position-grid peers-by-position
         check-box-side check-puzzle
         each-symbol-once? latin? sudoku? solves? count-clues
         display-grid)

(define (box-side grid)
  (integer-sqrt (length grid)))

(define (symbols size)
  (range 1 (+ size 1)))

(define (blank? entry)
  (eqv? entry 0))

;;; Building grids and taking them apart

;; The grid that has (entry-at row column) in each cell, counting from 0.
(define (build-grid size entry-at)
  (for/list ([row (in-range size)])
    (for/list ([column (in-range size)])
      (entry-at row column))))

(define (empty-grid k)
  (build-grid (* k k) (lambda (row column) 0)))

;; The grid whose cells hold their own positions: its groups say where groups lie.
(define (position-grid size)
  (chunks (range (* size size)) size))

(define (grid-map change grid)
  (map (lambda (row) (map change row)) grid))

(define (grid-ref grid row column)
  (list-ref (list-ref grid row) column))

(define (grid->entries grid)
  (append* grid))

(define (entries->grid entries)
  (chunks entries (integer-sqrt (length entries))))

;; A list cut into pieces of one size.
(define (chunks items size)
  (if (empty? items)
      '()
      (cons (take items size) (chunks (drop items size) size))))

;;; Groups

(define (columns grid)
  (apply map list grid))

;; The boxes, band by band, each read row by row.
(define (boxes grid)
  (define k (box-side grid))
  (define (band-boxes band)
    (apply map append (map (lambda (row) (chunks row k)) band)))
  (append-map band-boxes (chunks grid k)))

(define (groups grid)
  (append grid (columns grid) (boxes grid)))

;; For each position, its peers: the other cells of its row, column and box.
(define (peers-by-position size)
  (define all-groups (groups (position-grid size)))
  (define (peers position)
    (define own-groups (filter (lambda (group) (memv position group)) all-groups))
    (remv position (remove-duplicates (append* own-groups))))
  (build-vector (* size size) peers))

;;; Judging grids

;; Whether a list of n entries holds each of 1 to n.
(define (each-symbol-once? group)
  (for/and ([symbol (in-range 1 (+ (length group) 1))])
    (and (memv symbol group) #t)))

;; Whether a value is a Latin square: each symbol once in every row and column.
(define (latin? grid)
  (and (square? grid)
       (andmap each-symbol-once? (append grid (columns grid)))))

;; Whether a value is a finished, valid sudoku.
(define (sudoku? grid)
  (and (latin? grid)
       (perfect-square? (length grid))
       (andmap each-symbol-once? (boxes grid))))

;; Whether a grid is a sudoku that keeps every clue of a puzzle.
(define (solves? grid puzzle)
  (and (sudoku? grid)
       (= (length grid) (length puzzle))
       (andmap (lambda (entry clue) (or (blank? clue) (= entry clue)))
               (grid->entries grid)
               (grid->entries puzzle))))

(define (count-clues puzzle)
  (count positive? (grid->entries puzzle)))

(define (square? grid)
  (and (list? grid)
       (pair? grid)
       (andmap (lambda (row) (and (list? row) (= (length row) (length grid)))) grid)))

(define (perfect-square? number)
  (= number (sqr (integer-sqrt number))))

;;; Refusing bad input, in the name of the function that was called

(define (check-box-side who k)
  (unless (exact-positive-integer? k)
    (error who "the side of a box must be a whole number from 1 up; given ~e" k)))

(define (check-puzzle who puzzle)
  (unless (and (list? puzzle) (pair? puzzle))
    (error who "a puzzle must be a list of rows; given ~e" puzzle))
  (define size (length puzzle))
  (unless (perfect-square? size)
    (error who "a puzzle must have 1, 4, 9, 16, ... rows; this one has ~a" size))
  (for ([row (in-list puzzle)]
        [number (in-naturals 1)])
    (unless (and (list? row) (= (length row) size))
      (error who "row ~a must be a list of ~a entries; given ~e" number size row))
    (for ([entry (in-list row)])
      (unless (and (exact-integer? entry) (<= 0 entry size))
        (error who "row ~a holds ~e; an entry must be 1 to ~a, or 0 for a blank"
               number entry size)))))

;;; Drawing

(define (display-grid grid)
  (define k (box-side grid))
  (define width (string-length (~a (apply max (grid->entries grid)))))
  (define (entry->string entry)
    (~a (if (blank? entry) "." entry) #:min-width width #:align 'right))
  (define (row->string row)
    (string-join (map string-join (chunks (map entry->string row) k)) " | "))
  (define rule
    (string-join (make-list k (make-string (- (* k (+ width 1)) 1) #\-)) "-+-"))
  (define bands (chunks (map row->string grid) k))
  (for-each displayln (append* (add-between bands (list rule)))))

(module+ main
  (define positions (position-grid 4))
  (displayln "A 4x4 puzzle:")
  (display-grid '((2 0 0 3) (0 3 2 0) (1 0 0 4) (0 4 1 0)))
  (printf "The positions in its rows:    ~a\n" positions)
  (printf "The positions in its columns: ~a\n" (columns positions))
  (printf "The positions in its boxes:   ~a\n" (boxes positions)))

(module+ test
  (require rackunit)
  (define valid '((2 1 4 3) (4 3 2 1) (1 2 3 4) (3 4 1 2)))
  (define bad-boxes '((1 2 3 4) (2 3 4 1) (3 4 1 2) (4 1 2 3)))
  (define bad-columns '((1 2 3 4) (3 4 1 2) (1 2 3 4) (3 4 1 2)))

  (check-equal? (boxes (position-grid 4)) '((0 1 4 5) (2 3 6 7) (8 9 12 13) (10 11 14 15)))
  (check-equal? (entries->grid (grid->entries valid)) valid)
  (check-equal? (vector-ref (peers-by-position 4) 0) '(1 2 3 4 8 12 5))
  (check-true (sudoku? valid))
  (check-true (latin? bad-boxes))
  (for ([grid (list bad-boxes bad-columns (columns bad-columns) (empty-grid 2) '((1 2) (2 1)) '() 7)])
    (check-false (sudoku? grid)))
  (check-true (solves? valid (empty-grid 2)))
  (check-false (solves? valid '((1 0 0 0) (0 0 0 0) (0 0 0 0) (0 0 0 0))))
  (check-exn #rx"list of rows" (lambda () (check-puzzle 'test "1234")))
  (check-exn #rx"this one has 3" (lambda () (check-puzzle 'test (rest valid))))
  (check-exn #rx"row 2 must be a list of 4"
             (lambda () (check-puzzle 'test (list-set valid 1 '(1 2)))))
  (check-exn #rx"row 1 holds 5" (lambda () (check-puzzle 'test (list-set valid 0 '(5 0 0 0))))))
