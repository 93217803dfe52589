;; The first three lines of this file were inserted by DrRacket. They record metadata
;; about the language level of this file in a form that our tools can easily process.
#reader(lib "htdp-beginner-reader.ss" "lang")((modname bsl-ticket-price) (read-case-sensitive #t) (teachpacks ()) (htdp-settings #(#t constructor repeating-decimal #f #t none #f () #f)))
(define BASE-PRICE 5.0)
(define BASE-CROWD 120)
(define PER-DIME (/ 15 0.1))

(define (attendees price)
  (- BASE-CROWD (* (- price BASE-PRICE) PER-DIME)))
(define (cost price) (+ 180 (* 0.04 (attendees price))))
(define (profit price)
  (- (* price (attendees price)) (cost price)))

(check-expect (profit 5) 415.2)
(check-range (profit 3) 1000 1100)
(profit 1)
(profit 2.9)
(> (profit 3) (profit 4))
