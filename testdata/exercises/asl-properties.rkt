#lang htdp/asl
(: rev ((ListOf %a) -> (ListOf %a)))
(define (rev l) (foldl cons '() l))
(: ends (Any EmptyList -> (ConsOf Any EmptyList)))
(define (ends x l) (cons x l))
(: both (Boolean False Char -> Property))
(define (both t f c) (expect (and t (char? c)) (not f)))

(check-property (for-all ([l (ListOf Integer)]) (expect (rev (rev l)) l)))
(check-property (for-all ([x Rational]) (==> (> x 0) (expect-within (sqr (sqrt x)) x 0.001))))
(check-property (for-all ([x Real]) (expect-range (sin x) -1 1)))
(check-property (for-all ([n Natural]) (expect-member-of (modulo n 2) 0 1)))
(check-property (both #true #false #\a))
(ends 1 '())
