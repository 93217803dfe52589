#lang racket
;; Instant Insanity: a problem that falls into two halves.
;;
;; Stack n cubes, painted in n colours, so that each side of the tower shows every
;; colour. A cube can stand in 24 ways. But the front and back can be settled
;; without a thought for the left and right, with just 6 ways for a cube. So solve
;; that half once, and look for two answers that use different faces.
;;
;; The problem is from Roldán Roa. The methods here are our own choice.

(require "grid.rkt" "random.rkt" "search.rkt")

(provide solve count-solutions make-puzzle tower?)

;; A cube is three axes, each a list of the colours of two opposite faces. A tower
;; lists, for each cube, the colours that it shows: (front back left right).

;;; Half a tower

;; One cube's part in a half: the number of an axis, and its colours in some order.
(struct turn (axis near far))

(define (turns cube)
  (for*/list ([axis (in-range 3)]
              [faces (in-list (remove-duplicates (permutations (list-ref cube axis))))])
    (turn axis (first faces) (second faces))))

;; Every list of a turn for each cube that repeats no colour on either side.
(define (halves cubes)
  (define choices (map turns cubes))
  (define (extensions half)
    (define-values (nears fars) (values (map turn-near half) (map turn-far half)))
    (for/list ([next (in-list (list-ref choices (length half)))]
               #:unless (or (member (turn-near next) nears) (member (turn-far next) fars)))
      (cons next half)))
  (all-goals (search-tree '() extensions (lambda (half) (= (length half) (length cubes))))
             #:keep reverse))

;;; Whole towers

(define (towers who cubes)
  (check-cubes who cubes)
  (define (join one other)
    (list (turn-near one) (turn-far one) (turn-near other) (turn-far other)))
  (define all-halves (halves cubes))
  (for*/list ([one (in-list all-halves)]
              [other (in-list all-halves)]
              #:unless (ormap (lambda (a b) (= (turn-axis a) (turn-axis b))) one other))
    (map join one other)))

(define (check-cubes who cubes)
  (unless (and (list? cubes) (pair? cubes))
    (error who "expected a list of cubes; given ~e" cubes))
  (for ([cube (in-list cubes)])
    (match cube
      [(list (list _ _) (list _ _) (list _ _)) (void)]
      [_ (error who "a cube must be three lists of two colours; given ~e" cube)])))

;; A tower, or #f.
(define (solve cubes)
  (define found (towers 'solve cubes))
  (and (pair? found) (first found)))

;; Towers count as one if they differ only by turning all their cubes alike.
(define (count-solutions cubes)
  (define (look tower)
    (list->set (map list->set (chunks (columns tower) 2))))
  (set-count (list->set (map look (towers 'count-solutions cubes)))))

;; Whether no side repeats a colour, and each cube can show what is asked of it.
(define (tower? tower cubes)
  (define (can-show? colours cube)
    (for/or ([axes (in-list (permutations cube))])
      (equal? (map list->set (chunks colours 2)) (map list->set (take axes 2)))))
  (and (= (length tower) (length cubes))
       (not (ormap check-duplicates (columns tower)))
       (andmap can-show? tower cubes)))

;;; Making a puzzle

;; Paints the sides of a finished tower, then the hidden faces at random, and
;; starts again if that lets in a second solution.
(define (make-puzzle n seed)
  (unless (memv n '(4 5 6))
    (error 'make-puzzle "there must be 4, 5 or 6 cubes; given ~e" n))
  (define dice (make-dice seed))
  (define colours (take '(red green blue white yellow purple) n))
  (define (paint-cube . sides)
    (define faces (list* (pick dice colours) (pick dice colours) sides))
    (shuffled dice (map (curry shuffled dice) (chunks faces 2))))
  (let retry ()
    (define cubes (apply map paint-cube (build-list 4 (lambda (_) (shuffled dice colours)))))
    (if (= (count-solutions cubes) 1) cubes (retry))))

(module+ main
  (for ([n '(4 5 6)])
    (define cubes (make-puzzle n 4))
    (define tower (solve cubes))
    (printf "~a cubes, as opposite faces; then front, back, left and right:\n" n)
    (for ([cube (in-list cubes)] [shown (in-list tower)])
      (printf "  ~a ~a\n" (~a cube #:min-width 50) shown))
    (printf "A tower? ~a. Solutions: ~a\n\n" (tower? tower cubes) (count-solutions cubes))))

(module+ test
  (require rackunit)
  (for ([n '(4 5 6)])
    (define cubes (make-puzzle n 2))
    (check-true (tower? (solve cubes) cubes))
    (check-equal? (count-solutions cubes) 1))

  ;; The halves find just what trying all 24 ways for each cube finds.
  (define (ways cube)
    (for*/list ([axes (permutations cube)]
                [one (permutations (first axes))]
                [other (permutations (second axes))])
      (append one other)))
  (define three '(((1 2) (2 3) (1 1)) ((1 3) (2 3) (1 2)) ((3 1) (2 1) (3 3))))
  (check-equal? (list->set (towers 'test three))
                (for/set ([tower (apply cartesian-product (map (compose remove-duplicates ways) three))]
                          #:when (tower? tower three))
                  tower))
  (check-true (> (count-solutions three) 1))

  (define plain (make-list 2 '((1 1) (1 1) (1 2))))
  (check-false (solve plain))
  (check-false (tower? '((1 2 1 2) (2 1 2 1)) plain))
  (check-exn #rx"^solve: a cube must" (lambda () (solve '((1 2 3 4 5 6))))))
