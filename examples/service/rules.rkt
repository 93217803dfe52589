#lang racket
(require shop/stock)
(provide price)

(define year (* 365 24 60 60))

(define (loyal? customer)
  (and customer (> (- (now) (customer-since customer)) year)))

(define (price order)
  (for ([item (order-items order)] #:unless (in-stock? (item-name item)))
    (raise (hash 'status 409 'reason (format "~a is sold out" (item-name item)))))
  (define rate
    (cond [(equal? (order-coupon order) "HALF") 1/2]
          [(loyal? (order-customer order)) 9/10]
          [else 1]))
  (hash 'cents (round (* rate (order-subtotal order)))))
