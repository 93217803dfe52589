#lang racket
;; Sudokus that are multiplication tables.
;;
;; The table of a group is a Latin square, and with its rows and columns in the
;; right order it is a sudoku. Any Latin square is the table of an operation
;; that can be undone on either side. If the tables of those divisions are
;; sudokus too, it is a division sudoku.
;;
;; The problem of division sudokus is from Drápal and Vojtěchovský, "Division
;; sudokus", and that of magic tables from Mersereau and Ward. The methods here
;; are our own choice.

(require "grid.rkt" (only-in "squares.rkt" broken-diagonals))

(provide cayley-sudoku conjugates division-sudoku? division-sudoku
         magic-cayley-sudoku pandiagonal-magic-table?)

;; The table of an operation. An element's symbol is its place among elements.
(define (operation-table elements operate row-heads column-heads)
  (for/list ([x (in-list row-heads)])
    (for/list ([y (in-list column-heads)])
      (+ (index-of elements (operate x y)) 1))))

;;; Groups

;; The Cayley table of a group of k² elements, as a sudoku, from a subgroup H of
;; k elements. A stack's columns are a right coset Hg. A band's rows are one
;; element t from each left coset. The box then holds the sets tHg, which
;; between them have every element once.
(define (cayley-sudoku elements operate subgroup)
  (check-subgroup elements operate subgroup)
  (operation-table elements
                   operate
                   (row-heads elements operate subgroup)
                   (column-heads elements operate subgroup)))

(define (row-heads elements operate subgroup)
  (define (left-coset g) (map (lambda (h) (operate g h)) subgroup))
  (append* (columns (cosets elements left-coset))))

(define (column-heads elements operate subgroup)
  (define (right-coset g) (map (lambda (h) (operate h g)) subgroup))
  (append* (cosets elements right-coset)))

(define (cosets elements coset-of)
  (cond [(empty? elements) '()]
        [else
         (define coset (coset-of (first elements)))
         (cons coset (cosets (remove* coset elements) coset-of))]))

(define (check-subgroup elements operate subgroup)
  (unless (group? elements operate)
    (error 'cayley-sudoku "the elements do not form a group under this operation"))
  (unless (and (empty? (remove* elements subgroup)) (group? subgroup operate))
    (error 'cayley-sudoku "~e is not a subgroup" subgroup))
  (unless (= (length elements) (sqr (length subgroup)))
    (error 'cayley-sudoku "a group of k*k elements needs a subgroup of k; given ~a and ~a"
           (length elements) (length subgroup))))

;; A finite group is an associative operation whose table is a Latin square.
(define (group? elements operate)
  (and (for*/and ([x (in-list elements)] [y (in-list elements)])
         (member (operate x y) elements))
       (latin? (operation-table elements operate elements elements))
       (for*/and ([x (in-list elements)] [y (in-list elements)] [z (in-list elements)])
         (equal? (operate (operate x y) z) (operate x (operate y z))))))

;;; Division sudokus

;; A Latin square is a set of triples (row column entry). Giving the three parts
;; each other's roles, in all six ways, makes its conjugates.
(define (conjugates grid)
  (for/list ([roles '((0 1 2) (0 2 1) (1 0 2) (1 2 0) (2 0 1) (2 1 0))])
    (triples->grid (for/list ([triple (in-list (grid->triples grid))])
                     (map (lambda (role) (list-ref triple role)) roles)))))

(define (grid->triples grid)
  (grid->entries
   (build-grid (length grid)
               (lambda (row column) (list (+ row 1) (+ column 1) (grid-ref grid row column))))))

(define (triples->grid triples)
  (define in-reading-order (sort (sort triples < #:key second) < #:key first))
  (entries->grid (map third in-reading-order)))

(define (division-sudoku? grid)
  (and (latin? grid) (andmap sudoku? (conjugates grid))))

;; The field of nine elements: a + bi, with a and b modulo 3 and i² = -1.
(struct gf9 (a b) #:transparent)

(define (make-gf9 a b) (gf9 (modulo a 3) (modulo b 3)))

(define (gf9+ x y) (make-gf9 (+ (gf9-a x) (gf9-a y)) (+ (gf9-b x) (gf9-b y))))
(define (gf9- x y) (make-gf9 (- (gf9-a x) (gf9-a y)) (- (gf9-b x) (gf9-b y))))

(define (gf9* x y)
  (make-gf9 (- (* (gf9-a x) (gf9-a y)) (* (gf9-b x) (gf9-b y)))
            (+ (* (gf9-a x) (gf9-b y)) (* (gf9-b x) (gf9-a y)))))

;; In this order, each three in a row are a coset of the subfield 0, 1, 2.
(define gf9-elements
  (for*/list ([b (in-range 3)] [a (in-range 3)])
    (gf9 a b)))

;; The table of x + (y - x)c.
(define (blend-table c)
  (define (blend x y) (gf9+ x (gf9* (gf9- y x) c)))
  (operation-table gf9-elements blend gf9-elements gf9-elements))

;; A 9x9 division sudoku. Any c outside the subfield would do; this takes i.
(define (division-sudoku)
  (blend-table (gf9 0 1)))

;;; Magic tables

;; Under addition the field is the group Z₃×Z₃. The heads of a box's rows add up
;; to zero, as do those of its columns, and so does any element taken three times.
(define (magic-cayley-sudoku)
  (cayley-sudoku gf9-elements gf9+ (take gf9-elements 3)))

;; Whether the rows, columns and broken diagonals of every box come to the
;; identity, which must be the first of the elements.
(define (pandiagonal-magic-table? grid elements operate)
  (define (total line)
    (foldl operate (first elements) (map (lambda (symbol) (list-ref elements (- symbol 1))) line)))
  (and (sudoku? grid)
       (for*/and ([box (in-list (map entries->grid (boxes grid)))]
                  [line (in-list (append box (columns box) (broken-diagonals box)))])
         (equal? (total line) (first elements)))))

(module+ main
  ;; 9 stands for 0, so that each element is its own symbol.
  (define (clock+ x y) (+ (modulo (+ x y -1) 9) 1))
  (define hours (symbols 9))
  (define thirds '(9 3 6))
  (define clock (cayley-sudoku hours clock+ thirds))
  (define (sudoku-conjugates grid) (count sudoku? (conjugates grid)))

  (displayln "Addition on a nine-hour clock,")
  (printf "with rows ~a and columns ~a:\n"
          (row-heads hours clock+ thirds)
          (column-heads hours clock+ thirds))
  (display-grid clock)
  (printf "Of its 6 conjugates, ~a are sudokus.\n" (sudoku-conjugates clock))

  (displayln "\nx + (y - x)i in the field of nine elements:")
  (display-grid (division-sudoku))
  (printf "Of its 6 conjugates, ~a are sudokus.\n" (sudoku-conjugates (division-sudoku)))

  (displayln "\nAddition in Z3 x Z3, where (a, b) is written 1 + a + 3b:")
  (display-grid (magic-cayley-sudoku))
  (printf "Is every box pandiagonal magic? ~a\n"
          (pandiagonal-magic-table? (magic-cayley-sudoku) gf9-elements gf9+)))

(module+ test
  (require rackunit)
  (define (modular+ modulus) (lambda (x y) (modulo (+ x y) modulus)))
  (check-true (sudoku? (cayley-sudoku (range 9) (modular+ 9) '(0 3 6))))
  (check-true (sudoku? (cayley-sudoku (range 4) bitwise-xor '(0 3))))

  ;; The symmetries of an octagon, as (turns sign), where left and right differ.
  (define octagon (cartesian-product (range 8) '(1 -1)))
  (define (then x y)
    (list (modulo (+ (first x) (* (second x) (first y))) 8) (* (second x) (second y))))
  (check-true (sudoku? (cayley-sudoku octagon then '((0 1) (4 1) (0 -1) (4 -1)))))

  (check-exn #rx"not a subgroup" (lambda () (cayley-sudoku (range 9) (modular+ 9) '(0 1 2))))
  (check-exn #rx"given 6 and 2" (lambda () (cayley-sudoku (range 6) (modular+ 6) '(0 3))))
  (check-exn #rx"not form a group" (lambda () (cayley-sudoku (range 4) max '(0 1))))

  (check-true (pandiagonal-magic-table? (magic-cayley-sudoku) gf9-elements gf9+))
  (check-false (pandiagonal-magic-table? (cayley-sudoku (range 9) (modular+ 9) '(0 3 6))
                                         (range 9)
                                         (modular+ 9)))

  (define square (division-sudoku))
  (check-equal? (first (conjugates square)) square)
  (check-equal? (third (conjugates square)) (columns square))
  (for ([c gf9-elements])
    (check-equal? (division-sudoku? (blend-table c)) (positive? (gf9-b c))))
  (check-false (division-sudoku? (cayley-sudoku (range 9) (modular+ 9) '(0 3 6)))))
