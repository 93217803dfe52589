#lang htdp/bsl
;; A 4×4 sudoku to play. Click a cell or move with the arrows, and type 1 to 4.
;; Backspace or 0 clears the cell. A digit that clashes with another turns red.
(require 2htdp/image)
(require 2htdp/universe)

;; Constants

(define SIDE 4)  ; cells
(define CELL 80) ; pixels
(define SIZE (* SIDE CELL))

;; Data

(define-struct cell (row column digit given?))
;; A Cell is (make-cell Natural Natural Natural Boolean).
;; Rows and columns count from 0. The digit 0 is a blank, and a given digit can't be changed.

(define-struct game (cells row column))
;; A Game is (make-game [List-of Cell] Natural Natural): all the cells, and the chosen one's place.

;; [List-of Natural] Natural -> [List-of Cell]
;; The cells for digits that are listed row by row, starting at the nth cell.
(check-expect (digits->cells (list 3 0) 7) (list (make-cell 1 3 3 #true) (make-cell 2 0 0 #false)))
(define (digits->cells digits n)
  (cond [(empty? digits) '()]
        [else (cons (make-cell (quotient n SIDE) (remainder n SIDE) (first digits) (> (first digits) 0))
                    (digits->cells (rest digits) (+ n 1)))]))

(define START
  (make-game (digits->cells (list 2 0 0 0
                                  0 0 2 0
                                  0 4 0 0
                                  0 0 0 3) 0)
             0 1))

(define SOLVED
  (make-game (digits->cells (list 2 1 3 4
                                  4 3 2 1
                                  3 4 1 2
                                  1 2 4 3) 0)
             0 0))

;; Rules

;; Cell Cell -> Boolean
;; Are these two cells that share a row, a column or a quadrant?
(check-expect (peers? (make-cell 0 0 0 #false) (make-cell 1 1 0 #false)) #true)
(check-expect (peers? (make-cell 1 1 0 #false) (make-cell 2 2 0 #false)) #false)
(check-expect (peers? (make-cell 1 1 0 #false) (make-cell 1 1 0 #false)) #false)
(define (peers? a b)
  (and (not (at? a (cell-row b) (cell-column b)))
       (or (= (cell-row a) (cell-row b))
           (= (cell-column a) (cell-column b))
           (= (quadrant a) (quadrant b)))))

;; Cell Natural Natural -> Boolean
(define (at? c row column)
  (and (= (cell-row c) row) (= (cell-column c) column)))

;; Cell -> Natural
(define (quadrant c)
  (+ (* 2 (quotient (cell-row c) 2)) (quotient (cell-column c) 2)))

;; Cell [List-of Cell] -> Boolean
;; Does a peer have the same digit?
(check-expect (clashes? (make-cell 0 1 2 #false) (game-cells START)) #true)
(check-expect (clashes? (make-cell 0 1 1 #false) (game-cells START)) #false)
(define (clashes? c cells)
  (cond [(empty? cells) #false]
        [else (or (and (peers? c (first cells)) (= (cell-digit c) (cell-digit (first cells))))
                  (clashes? c (rest cells)))]))

;; Game -> Boolean
(check-expect (solved? START) #false)
(check-expect (solved? SOLVED) #true)
(define (solved? g)
  (all-right? (game-cells g)))

;; [List-of Cell] -> Boolean
;; Is every cell filled, with no clash?
(define (all-right? cells)
  (cond [(empty? cells) #true]
        [else (and (> (cell-digit (first cells)) 0)
                   (not (clashes? (first cells) (rest cells)))
                   (all-right? (rest cells)))]))

;; Moves

;; Game KeyEvent -> Game
(check-expect (game-column (press START "right")) 2)
(check-expect (game-row (press START "up")) 3)
(check-expect (second (game-cells (press START "1"))) (make-cell 0 1 1 #false))
(check-expect (press (press START "1") "\b") START)
(check-expect (press (press START "left") "4") (press START "left"))
(check-expect (press START "5") START)
(define (press g key)
  (cond [(key=? key "left") (choose g (game-row g) (- (game-column g) 1))]
        [(key=? key "right") (choose g (game-row g) (+ (game-column g) 1))]
        [(key=? key "up") (choose g (- (game-row g) 1) (game-column g))]
        [(key=? key "down") (choose g (+ (game-row g) 1) (game-column g))]
        [(key=? key "\b") (enter g 0)]
        [(member? key (list "0" "1" "2" "3" "4")) (enter g (string->number key))]
        [else g]))

;; Game Integer Integer MouseEvent -> Game
(check-expect (click START 250 90 "button-down") (choose START 1 3))
(check-expect (click START 250 90 "move") START)
(define (click g x y event)
  (if (mouse=? event "button-down")
      (choose g (quotient y CELL) (quotient x CELL))
      g))

;; Game Integer Integer -> Game
;; The game with another cell chosen. Past an edge is the other side.
(define (choose g row column)
  (make-game (game-cells g) (modulo row SIDE) (modulo column SIDE)))

;; Game Natural -> Game
(define (enter g digit)
  (make-game (fill (game-cells g) (game-row g) (game-column g) digit) (game-row g) (game-column g)))

;; [List-of Cell] Natural Natural Natural -> [List-of Cell]
(define (fill cells row column digit)
  (cond [(empty? cells) '()]
        [(and (at? (first cells) row column) (not (cell-given? (first cells))))
         (cons (make-cell row column digit #false) (rest cells))]
        [else (cons (first cells) (fill (rest cells) row column digit))]))

;; Pictures

(define QUADRANT (square (/ SIZE 2) "outline" (make-pen "black" 4 "solid" "butt" "miter")))
(define QUADRANTS (above (beside QUADRANT QUADRANT) (beside QUADRANT QUADRANT)))

;; Game -> Image
(check-expect (image-width (draw START)) SIZE)
(check-expect (equal? (draw START) (draw (press START "1"))) #false)
(define (draw g)
  (overlay QUADRANTS (draw-cells (game-cells g) g)))

;; [List-of Cell] Game -> Image
(define (draw-cells cells g)
  (cond [(empty? cells) (empty-scene SIZE SIZE)]
        [else (place-image/align (draw-cell (first cells) g)
                                 (* CELL (cell-column (first cells))) (* CELL (cell-row (first cells)))
                                 "left" "top" (draw-cells (rest cells) g))]))

;; Cell Game -> Image
(check-expect (draw-cell (make-cell 0 2 0 #false) START) (color-frame "gray" (square CELL "solid" "white")))
(define (draw-cell c g)
  (overlay (if (= (cell-digit c) 0) empty-image (text (number->string (cell-digit c)) 48 (ink c g)))
           (color-frame "gray" (square CELL "solid" (if (at? c (game-row g) (game-column g)) "khaki" "white")))))

;; Cell Game -> String
(check-expect (ink (make-cell 0 1 2 #false) START) "red")
(check-expect (ink (make-cell 0 1 1 #false) START) "royal blue")
(define (ink c g)
  (cond [(cell-given? c) "black"]
        [(clashes? c (game-cells g)) "red"]
        [else "royal blue"]))

;; Game -> Image
(define (draw-solved g)
  (overlay (text "Solved!" 48 "white") (rectangle SIZE CELL 220 "forest green") (draw g)))

;; Game -> Boolean
;; Plays until the sudoku is solved or the window is closed, and says which.
(define (play g)
  (solved? (big-bang g
             [name "Sudoku"]
             [to-draw draw]
             [on-key press]
             [on-mouse click]
             [stop-when solved? draw-solved])))

(play START)
