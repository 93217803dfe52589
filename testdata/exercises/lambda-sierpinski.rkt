;; The first three lines of this file were inserted by DrRacket. They record metadata
;; about the language level of this file in a form that our tools can easily process.
#reader(lib "htdp-intermediate-lambda-reader.ss" "lang")((modname lambda-sierpinski) (read-case-sensitive #t) (teachpacks ((lib "image.rkt" "teachpack" "2htdp"))) (htdp-settings #(#t constructor repeating-decimal #f #t none #f ((lib "image.rkt" "teachpack" "2htdp")) #f)))
(define (sierpinski side)
  (if (<= side 8)
      (triangle side 'outline 'red)
      (let ([half (sierpinski (/ side 2))])
        (above half (beside half half)))))

(check-expect (sierpinski 8) (triangle 8 "outline" "red"))
(check-expect (foldr beside empty-image (make-list 2 (square 4 'solid 'blue))) (rectangle 8 4 'solid 'blue))
(map (lambda (n) (image-height (sierpinski n))) '(8 16 64))
(sierpinski 16)
