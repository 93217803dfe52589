#lang racket/gui
;; Writes pasted.rkt with Racket's own editor: a program that compares each pasted
;; picture with the expression that made it. Then: racket pasted.rkt > pasted.out
(require 2htdp/image lang/posn)

(define editor (new text%))
(send editor insert "#lang racket\n(require 2htdp/image lang/posn)\n")
(send editor insert "(define (same? a b) (list (image-width a) (image-height a) (pinhole-x a) (equal? a b)))\n")

(define (paste snip expression)
  (send editor insert "(same? ")
  (send editor insert snip)
  (send editor insert (format " ~s)\n" expression)))

(define-syntax-rule (paste-each expression ...)
  (begin (paste (send expression copy) 'expression) ...))

(define red (make-bitmap 6 4))
(send red set-argb-pixels 0 0 6 4 (apply bytes-append (make-list 24 (bytes 255 255 0 0))))
(paste (make-object image-snip% red) '(rectangle 6 4 "solid" "red"))
(paste (make-object image-snip% red) '(rectangle 6 4 "solid" "blue"))

(paste-each
 (put-pinhole 2 3 (beside (circle 5 "solid" "red") (star 9 100 (color 1 2 3))))
 (rotate 30 (above (ellipse 10 20 "solid" "blue") (wedge 10 100 "solid" "gold")))
 (rotate 90 (place-image (square 8 "outline" "red") 2 2 (empty-scene 20 10)))
 (scale/xy 2 3 (add-line (triangle 10 "solid" "tan") 0 0 9 4 (pen "red" 2 'dot 'butt 'round)))
 (add-curve empty-image 0 1 20 1/2 24 15 60 1 "red")
 (crop 0 0 30 20 (text/font "Hi" 14 "red" #f 'modern 'normal 'bold #t))
 (flip-vertical (rotate 90 (color-list->bitmap '("red" "green" "blue" "black" "white" "gold") 3 2))))

(void (send editor save-file "pasted.rkt" 'standard))
