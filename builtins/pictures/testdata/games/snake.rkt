#lang htdp/bsl
;; Snake. The food comes back at fixed steps, so that a game can be replayed.
(require 2htdp/image)
(require 2htdp/universe)

(define CELLS 12)
(define R 5)
(define SEGMENT (circle R "solid" "red"))
(define FOOD (square (* 2 R) "solid" "green"))
(define MTS (empty-scene (* 2 R CELLS) (* 2 R CELLS)))

(define-struct game (snake dir food))
;; snake is a non-empty list of Posn, head first; dir is an arrow key; food is a Posn
(define G0 (make-game (list (make-posn 2 2) (make-posn 1 2)) "right" (make-posn 5 2)))

;; Posn String -> Posn
(check-expect (ahead (make-posn 2 2) "up") (make-posn 2 1))
(check-expect (ahead (make-posn 2 2) "right") (make-posn 3 2))
(define (ahead p dir)
  (cond [(string=? dir "up") (make-posn (posn-x p) (sub1 (posn-y p)))]
        [(string=? dir "down") (make-posn (posn-x p) (add1 (posn-y p)))]
        [(string=? dir "left") (make-posn (sub1 (posn-x p)) (posn-y p))]
        [else (make-posn (add1 (posn-x p)) (posn-y p))]))

(check-expect (drop-last (list 1 2 3)) (list 1 2))
(define (drop-last l)
  (cond [(empty? (rest l)) empty]
        [else (cons (first l) (drop-last (rest l)))]))

;; Game -> Game
(check-expect (game-snake (tock G0)) (list (make-posn 3 2) (make-posn 2 2)))
(check-expect (length (game-snake (tock (tock (tock G0))))) 3)
(define (tock g)
  (advance g (ahead (first (game-snake g)) (game-dir g))))

(define (advance g head)
  (if (equal? head (game-food g))
      (make-game (cons head (game-snake g)) (game-dir g)
                 (make-posn (modulo (+ 3 (posn-x head)) CELLS) (posn-y head)))
      (make-game (cons head (drop-last (game-snake g))) (game-dir g) (game-food g))))

;; Game KeyEvent -> Game
(check-expect (game-dir (steer G0 "down")) "down")
(check-expect (steer G0 " ") G0)
(check-error (steer G0 "space"))
(define (steer g ke)
  (if (or (key=? ke "up") (key=? ke "down") (key=? ke "left") (key=? ke "right"))
      (make-game (game-snake g) ke (game-food g))
      g))

;; Game -> Boolean
(check-expect (dead? G0) false)
(check-expect (dead? (tock (steer (tock (tock (steer G0 "up"))) "up"))) true)
(define (dead? g)
  (or (member? (first (game-snake g)) (rest (game-snake g)))
      (not (< -1 (posn-x (first (game-snake g))) CELLS))
      (not (< -1 (posn-y (first (game-snake g))) CELLS))))

;; Game -> Image
(check-expect (render G0) (place-image FOOD 55 25 (place-image SEGMENT 25 25 (place-image SEGMENT 15 25 MTS))))
(check-expect (render G0) (place-image (beside SEGMENT SEGMENT) 20 25 (underlay/xy MTS 50 20 FOOD)))
(check-expect (render G0) (place-images (list SEGMENT FOOD SEGMENT) (list (make-posn 15 25) (make-posn 55 25) (make-posn 25 25)) MTS))
(check-expect (equal? (render G0) (render (tock G0))) false)
(define (render g)
  (put FOOD (game-food g) (render-snake (game-snake g))))

(define (render-snake s)
  (cond [(empty? s) MTS]
        [else (put SEGMENT (first s) (render-snake (rest s)))]))

(define (put img p scene)
  (place-image img (* R (+ 1 (* 2 (posn-x p)))) (* R (+ 1 (* 2 (posn-y p)))) scene))

(check-expect (image-width (game-over G0)) 120)
(define (game-over g)
  (overlay (text (string-append "Score: " (number->string (length (game-snake g)))) 14 "black") (render g)))

(define (main g)
  (big-bang g
    (on-tick tock 1/50)
    (on-key steer)
    (to-draw render)
    (stop-when dead? game-over)
    (close-on-stop true)))

(main G0)
