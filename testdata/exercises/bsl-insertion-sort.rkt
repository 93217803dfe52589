;; The first three lines of this file were inserted by DrRacket. They record metadata
;; about the language level of this file in a form that our tools can easily process.
#reader(lib "htdp-beginner-reader.ss" "lang")((modname bsl-insertion-sort) (read-case-sensitive #t) (teachpacks ()) (htdp-settings #(#t constructor repeating-decimal #f #t none #f () #f)))
; List-of-numbers -> List-of-numbers
(check-expect (sort> empty) empty)
(check-satisfied (sort> (cons 1 (cons 3 (cons 2 empty)))) sorted>?)
(define (sort> l)
  (cond [(empty? l) empty]
        [(cons? l) (insert (first l) (sort> (rest l)))]))

(define (insert n l)
  (cond [(empty? l) (cons n empty)]
        [(>= n (first l)) (cons n l)]
        [else (cons (first l) (insert n (rest l)))]))

(define (sorted>? l)
  (or (empty? (rest l))
      (and (>= (first l) (second l)) (sorted>? (rest l)))))

(sort> (list 12 20 -5))
(sort> empty)
(sorted>? (list 1 2))
