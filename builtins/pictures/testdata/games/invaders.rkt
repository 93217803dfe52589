#lang htdp/isl+
;; Space invaders, with a tank that fires by itself.
(require 2htdp/image)
(require 2htdp/universe)

(define WIDTH 200)
(define HEIGHT 160)
(define BACKGROUND (empty-scene WIDTH HEIGHT "midnight blue"))
(define INVADER (overlay/xy (ellipse 10 15 "outline" "cyan") -5 6 (ellipse 20 10 "solid" "cyan")))
(define TANK (above (rectangle 5 10 "solid" "white") (overlay (ellipse 28 8 "solid" "black") (ellipse 30 10 "solid" "green"))))
(define MISSILE (rotate 180 (isosceles-triangle 12 25 "solid" "red")))
(define TANK-Y (- HEIGHT (/ (image-height TANK) 2)))

(define-struct invader (x y dx))
(define-struct game (time tank invaders missiles))
(define START (make-game 0 100 (build-list 4 (lambda (i) (make-invader (* 40 (+ i 1)) 10 (if (even? i) 7.5 -7.5)))) '()))

(check-expect (move (make-invader 50 10 7.5)) (make-invader 57.5 14 7.5))
(check-expect (move (make-invader 3 10 -7.5)) (make-invader 3 14 7.5))
(define (move i)
  (local [(define x (+ (invader-x i) (invader-dx i)))]
    (if (<= 0 x WIDTH)
        (make-invader x (+ (invader-y i) 4) (invader-dx i))
        (make-invader (invader-x i) (+ (invader-y i) 4) (- (invader-dx i))))))

(check-within (distance (make-invader 0 0 1) (make-posn 1 1)) 1.414 0.001)
(define (distance i m)
  (sqrt (+ (sqr (- (invader-x i) (posn-x m))) (sqr (- (invader-y i) (posn-y m))))))

(check-satisfied (tock START) (lambda (g) (= 1 (length (game-missiles g)))))
(define (tock g)
  (local [(define (hit? i) (ormap (lambda (m) (< (distance i m) (/ (image-width INVADER) 2))) (game-missiles g)))
          (define flying (filter (lambda (m) (> (posn-y m) 0))
                                 (map (lambda (m) (make-posn (posn-x m) (- (posn-y m) 12))) (game-missiles g))))]
    (make-game (add1 (game-time g)) (game-tank g)
               (map move (filter (compose not hit?) (game-invaders g)))
               (if (zero? (modulo (game-time g) 3)) (cons (make-posn (game-tank g) TANK-Y) flying) flying))))

(check-expect (game-tank (drive START "left")) 95)
(define (drive g key)
  (make-game (game-time g)
             (+ (game-tank g) (cond [(key=? key "left") -5] [(key=? key "right") 5] [else 0]))
             (game-invaders g) (game-missiles g)))

(check-expect (render (make-game 0 50 '() '())) (place-image/align TANK 50 HEIGHT "center" "bottom" BACKGROUND))
(check-expect (render (make-game 0 50 (list (make-invader 30 -40 1)) '())) (render (make-game 9 50 '() '())))
(check-expect (render (make-game 0 50 '() (list (make-posn 20 20)))) (put-image TANK 50 10 (place-image MISSILE 20 20 BACKGROUND)))
(check-expect (flip-horizontal TANK) TANK)
(define (render g)
  (foldr (lambda (i scene) (place-image INVADER (invader-x i) (invader-y i) scene))
         (place-images (map (lambda (m) MISSILE) (game-missiles g)) (game-missiles g)
                       (place-image TANK (game-tank g) TANK-Y BACKGROUND))
         (game-invaders g)))

(check-expect (over? START) #false)
(define (over? g)
  (or (empty? (game-invaders g)) (ormap (lambda (i) (>= (invader-y i) TANK-Y)) (game-invaders g))))

(map image-width (list INVADER TANK MISSILE))
(big-bang START [on-tick tock 1/100] [on-key drive] [to-draw render] [stop-when over?] [check-with game?] [close-on-stop #true])
