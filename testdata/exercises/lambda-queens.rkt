;; The first three lines of this file were inserted by DrRacket. They record metadata
;; about the language level of this file in a form that our tools can easily process.
#reader(lib "htdp-intermediate-lambda-reader.ss" "lang")((modname lambda-queens) (read-case-sensitive #t) (teachpacks ((lib "abstraction.rkt" "teachpack" "2htdp"))) (htdp-settings #(#t constructor repeating-decimal #f #t none #f ((lib "abstraction.rkt" "teachpack" "2htdp")) #f)))
(define (threatens? p q)
  (or (= (posn-y p) (posn-y q))
      (= (abs (- (posn-x p) (posn-x q))) (abs (- (posn-y p) (posn-y q))))))

(define (queens n)
  (local ((define (place row placed)
            (if (= row n)
                placed
                (for/or ([column n])
                  (local ((define p (make-posn row column)))
                    (if (for/or ([q placed]) (threatens? p q))
                        #false
                        (place (add1 row) (cons p placed))))))))
    (place 0 '())))

(check-expect (queens 3) #false)
(check-expect (for/sum ([q (queens 6)]) (posn-y q)) 15)
(queens 4)
(for*/list ([i 2] [s "ab"]) (list i s))
(for/string ([s "abc"] [i (in-naturals 1)]) (number->string i))
