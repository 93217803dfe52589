#lang htdp/asl
(define-struct dillo [alive? weight])
(define Weight (signature (combined Number (predicate positive?))))

(: feed (Dillo Weight -> Dillo))
(check-expect (feed (make-dillo #true 10) 1) (make-dillo #true 11))
(define (feed d food)
  (if (dillo-alive? d) (make-dillo #true (+ food (dillo-weight d))) d))

(: names ((ListOf (mixed String Symbol)) -> Natural))
(check-expect (names (list "a" 'b)) 2)
(define (names l) (length l))

(: answer ((enum "yes" "no") -> Boolean))
(define (answer s) (string=? s "yes"))
(answer "no")
