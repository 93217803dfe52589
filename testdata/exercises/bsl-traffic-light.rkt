;; The first three lines of this file were inserted by DrRacket. They record metadata
;; about the language level of this file in a form that our tools can easily process.
#reader(lib "htdp-beginner-reader.ss" "lang")((modname bsl-traffic-light) (read-case-sensitive #t) (teachpacks ((lib "image.rkt" "teachpack" "2htdp"))) (htdp-settings #(#t constructor repeating-decimal #f #t none #f ((lib "image.rkt" "teachpack" "2htdp")) #f)))
;; A Light is one of "red", "yellow", "green"
(check-expect (next "red") "green")
(check-expect (next "yellow") "red")
(check-member-of (next "green") "red" "yellow")
(check-error (next "blue") "cond: all question results were false")

;(define (next l) "red") ; stub
#;
(define (fn-for-light l)
  (cond [(string=? l "red") (...)]))

(define (next l)
  (cond [(string=? l "red") "green"]
        [(string=? l "green") "yellow"]
        [(string=? l "yellow") "red"]))

(define (bulb on c) (circle 10 (if (string=? on c) "solid" "outline") c))
(define (show l) (above (bulb l "red") (bulb l "yellow") (bulb l "green")))
(check-expect (show "red")
              (above (circle 10 "solid" "red")
                     (above (circle 10 "outline" "yellow") (circle 10 "outline" "green"))))
(image-height (show "green"))
