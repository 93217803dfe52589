#lang htdp/bsl+
(define-struct work [employee rate hours])
(define-struct cheque [name amount])

(define (pay* low)
  (cond [(empty? low) '()]
        [else (cons (pay (first low)) (pay* (rest low)))]))
(define (pay w)
  (make-cheque (work-employee w) (* (work-rate w) (work-hours w))))

(check-expect (pay* (list (make-work "A" 11.95 39))) (list (make-cheque "A" 466.05)))
(pay* (list (make-work "A" 12.95 45) (make-work "B" 100/3 1)))
(number->string-digits 100/3 2)
(format "~a earns ~s" 'a "nothing")
