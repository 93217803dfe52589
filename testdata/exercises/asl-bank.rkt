;; The first three lines of this file were inserted by DrRacket. They record metadata
;; about the language level of this file in a form that our tools can easily process.
#reader(lib "htdp-advanced-reader.ss" "lang")((modname asl-bank) (read-case-sensitive #t) (teachpacks ()) (htdp-settings #(#t constructor repeating-decimal #t #t none #f () #f)))
(define-struct account [owner balance])
(define ACCOUNT (make-account "me" 10))
(define deposits 0)

(define (deposit! a amount)
  (begin (set! deposits (add1 deposits))
         (set-account-balance! a (+ (account-balance a) amount))))

(deposit! ACCOUNT 2.5)
(set! deposits 10)
(check-expect (begin (deposit! ACCOUNT 1) deposits) 11)
(printf "~a has ~a~n" (account-owner ACCOUNT) (account-balance ACCOUNT))
(list ACCOUNT ACCOUNT)
