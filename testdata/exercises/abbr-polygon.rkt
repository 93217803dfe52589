;; The first three lines of this file were inserted by DrRacket. They record metadata
;; about the language level of this file in a form that our tools can easily process.
#reader(lib "htdp-beginner-abbr-reader.ss" "lang")((modname abbr-polygon) (read-case-sensitive #t) (teachpacks ((lib "image.rkt" "teachpack" "2htdp"))) (htdp-settings #(#t constructor repeating-decimal #f #t none #f ((lib "image.rkt" "teachpack" "2htdp")) #f)))
(define MT (empty-scene 50 50))
(define TRIANGLE (list (make-posn 20 10) (make-posn 20 20) (make-posn 30 20)))

(define (render-line im p q)
  (scene+line im (posn-x p) (posn-y p) (posn-x q) (posn-y q) "red"))
(define (connect-dots im p)
  (cond [(empty? (rest p)) im]
        [else (render-line (connect-dots im (rest p)) (first p) (second p))]))

(check-expect (connect-dots MT TRIANGLE)
              (scene+line (scene+line MT 20 20 30 20 "red") 20 10 20 20 "red"))
(check-expect (image-width (connect-dots MT TRIANGLE)) 50)
(rest TRIANGLE)
