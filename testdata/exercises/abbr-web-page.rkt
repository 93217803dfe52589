;; The first three lines of this file were inserted by DrRacket. They record metadata
;; about the language level of this file in a form that our tools can easily process.
#reader(lib "htdp-beginner-abbr-reader.ss" "lang")((modname abbr-web-page) (read-case-sensitive #t) (teachpacks ()) (htdp-settings #(#t constructor repeating-decimal #f #t none #f () #f)))
(define (make-row l)
  (cond [(empty? l) '()]
        [else (cons `(td ,(number->string (first l))) (make-row (rest l)))]))

(define (make-table one two)
  `(table ((border "1")) (tr ,@(make-row one)) (tr ,@(make-row two))))

(check-expect (make-row '(1 2)) '((td "1") (td "2")))
(make-table '(1 2) '(3.5 -1))
'(1 "a" #false (b #\c) ())
