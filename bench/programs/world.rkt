#lang racket
;; A world's work without its window: 100 balls, moved and placed in a scene at each tick.
;; Not for: wasm
(require 2htdp/image)

(struct ball (x y dx dy))

(define (move b)
  (ball (modulo (+ (ball-x b) (ball-dx b)) 400) (modulo (+ (ball-y b) (ball-dy b)) 300) (ball-dx b) (ball-dy b)))

(define (scene balls)
  (for/fold ([so-far (empty-scene 400 300)]) ([b balls])
    (place-image (circle 5 "solid" "red") (ball-x b) (ball-y b) so-far)))

(for/fold ([balls (build-list 100 (lambda (i) (ball i (* 2 i) (+ 1 (modulo i 5)) (+ 1 (modulo i 3)))))]
           [width 0]
           #:result width)
          ([tick 1000])
  (values (map move balls) (+ width (image-width (scene balls)))))
