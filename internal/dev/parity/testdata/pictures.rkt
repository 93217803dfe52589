#lang racket
;; The start of a module that tries expressions of 2htdp/image, and says of each
;; picture all that a student's test can learn without looking at its pixels.
(require 2htdp/image lang/posn)

(define (tidy coordinate)
  (and coordinate (+ 0.0 (/ (round (+ (* coordinate 1000) 0.001)) 1000))))

(define (describe v)
  (if (image? v)
      (list 'image (image-width v) (image-height v) (image-baseline v) (tidy (pinhole-x v)) (tidy (pinhole-y v)))
      v))

(define-syntax-rule (try expression)
  (with-handlers ([exn:fail? (lambda (e) (printf "error: ~s" (exn-message e)))])
    (print (describe expression))))

;; The pixels of a picture on white, as a byte for each of red, green and blue.
(define (pixels picture)
  (image-width picture) ; which fails if Racket has made a picture with no size
  (for* ([c (image->color-list (place-image picture 24 24 (square 48 "solid" "white")))]
         [part (list color-red color-green color-blue)])
    (printf "~a " (part c))))
