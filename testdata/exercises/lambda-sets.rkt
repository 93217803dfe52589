;; The first three lines of this file were inserted by DrRacket. They record metadata
;; about the language level of this file in a form that our tools can easily process.
#reader(lib "htdp-intermediate-lambda-reader.ss" "lang")((modname lambda-sets) (read-case-sensitive #t) (teachpacks ()) (htdp-settings #(#t constructor repeating-decimal #f #t none #f () #f)))
; A Set is a function from a number to a Boolean
(define (add-element s x) (lambda (y) (or (= x y) (s y))))
(define (intersect a b) (λ (y) (and (a y) (b y))))
(define small-odd (intersect odd? (lambda (n) (< n 6))))

(check-expect (filter (add-element small-odd 8) (range 0 10 1)) '(1 3 5 8))
(check-satisfied 3 small-odd)
(check-satisfied (build-list 3 add1) (lambda (l) (andmap positive? l)))
((compose sqr add1) 2)
(apply map list '((1 2) (3 4)))
