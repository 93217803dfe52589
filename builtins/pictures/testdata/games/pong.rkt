#lang htdp/bsl+
;; Pong for one. The paddle follows the mouse, and a game lasts 40 ticks.
(require 2htdp/image)
(require 2htdp/universe)

(define W 120)
(define H 80)
(define BALL (radial-star 8 4 6 "solid" "orange"))
(define PADDLE (rectangle 4 30 "solid" (make-color 30 30 30)))
(define COURT (add-line (empty-scene W H) (/ W 2) 0 (/ W 2) H (make-pen "gray" 2 "dot" "butt" "round")))

(define-struct ball (x y vx vy))
(define-struct pong (ball paddle hits))
(define P0 (make-pong (make-ball 60 40 -9 3.5) 60 0))

(check-expect (bounce 78 3.5 H) -3.5)
(check-expect (bounce 40 3.5 H) 3.5)
(define (bounce at v limit)
  (if (<= 0 (+ at v) limit) v (- v)))

(check-expect (returned? (make-pong (make-ball 6 50 -9 0) 60 0)) #true)
(check-expect (returned? (make-pong (make-ball 6 20 -9 0) 60 0)) #false)
(define (returned? p)
  (and (< (+ (ball-x (pong-ball p)) (ball-vx (pong-ball p))) 0)
       (<= (abs (- (ball-y (pong-ball p)) (pong-paddle p))) (/ (image-height PADDLE) 2))))

(check-expect (fly (make-ball 6 78 -9 3.5)) (make-ball 15 74.5 9 -3.5))
(define (fly b)
  (make-ball (+ (ball-x b) (bounce (ball-x b) (ball-vx b) W)) (+ (ball-y b) (bounce (ball-y b) (ball-vy b) H))
             (bounce (ball-x b) (ball-vx b) W) (bounce (ball-y b) (ball-vy b) H)))

(define (tock p)
  (make-pong (fly (pong-ball p)) (pong-paddle p) (+ (pong-hits p) (if (returned? p) 1 0))))

(check-expect (pong-paddle (follow P0 5 25 "move")) 25)
(check-expect (follow P0 5 25 "leave") P0)
(check-error (follow P0 5 25 "click") "mouse=?: expects a MouseEvent as first argument, given \"click\"")
(define (follow p x y me)
  (if (or (mouse=? me "move") (mouse=? me "drag")) (make-pong (pong-ball p) y (pong-hits p)) p))

(check-expect (score 0) (beside empty-image empty-image))
(check-expect (score 3) (beside (score 2) (score 1)))
(check-error (circle -1 "solid" "red") "circle: expects a non negative real number as first argument, given -1")
(define (score n)
  (if (zero? n) empty-image (beside (circle 3 "solid" "blue") (score (sub1 n)))))

(check-expect (show P0) (place-image PADDLE 2 60 (place-image (rotate 60 BALL) 60 40 COURT)))
(check-expect (show (make-pong (make-ball 0 0 1 1) 15 2))
              (overlay/align "right" "top" (score 2) (place-image BALL 0 0 (overlay/align "left" "top" PADDLE COURT))))
(define (show p)
  (overlay/align "right" "top" (score (pong-hits p))
                 (place-image (rotate (ball-x (pong-ball p)) BALL) (ball-x (pong-ball p)) (ball-y (pong-ball p))
                              (place-image PADDLE 2 (pong-paddle p) COURT))))

(list BALL (image-height BALL))
(big-bang P0 [to-draw show W H] [on-tick tock 0.01 40] [on-mouse follow] [name "Pong"] [close-on-stop #true])
