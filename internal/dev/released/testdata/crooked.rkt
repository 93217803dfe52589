(define (f x)
x)
