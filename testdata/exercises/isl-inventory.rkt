;; The first three lines of this file were inserted by DrRacket. They record metadata
;; about the language level of this file in a form that our tools can easily process.
#reader(lib "htdp-intermediate-reader.ss" "lang")((modname isl-inventory) (read-case-sensitive #t) (teachpacks ()) (htdp-settings #(#t constructor repeating-decimal #f #t none #f () #f)))
(define-struct ir [name price])
(define STOCK (list (make-ir "doll" 21) (make-ir "bear" 0.75) (make-ir "car" 9.5)))

(define (cheaper-than limit items)
  (local ((define (cheap? i) (< (ir-price i) limit))
          (define (before? a b) (string<? (ir-name a) (ir-name b))))
    (sort (filter cheap? items) before?)))

(check-expect (map ir-name (cheaper-than 10 STOCK)) '("bear" "car"))
(check-expect (argmax ir-price STOCK) (first STOCK))
(foldr + 0 (map ir-price STOCK))
(cheaper-than 1 STOCK)
