#lang racket
; pretty-print and its kin: data, code, and the edge of the line.
(struct point (x y) #:transparent)
(define items '(item-0 item-1 item-2 item-3 item-4))
(pretty-print (range 5))
(pretty-print-columns 30)

(for ([head '(f define lambda if cond case and let let* begin do when module)])
  (pretty-write `(,head (aaaaaaaaaa bbbbb) (cccccccccc dddddd) (e) (f))))
(pretty-print
 '(define (count items)
    (let loop ([items items] [total 0])
      (cond [(null? items) `(total ,total)]
            [else (loop (cdr items) (+ total 1))]))))
(pretty-write '((a b) (aaaaaaaaaa bbbbbbbbbb) (cccccccccc dddddddddd) . x))

(for ([v (list (list->vector items) (box items) (hash 'a items) (hash 'a (point items 2))
               (cons (point 1 items) 4) (set items) (mcons items 1))])
  (pretty-print v)
  (pretty-write v))
(pretty-write (let ([v (vector 1 items)]) (vector-set! v 0 v) v))

(for ([length '(21 22 23 24 25)])
  (pretty-write `(1 (,(make-string length #\é) 1)))
  (pretty-write `(1 (,(make-string length #\é) 1) 2)))
(pretty-display '("a ( is only text here" "and so is a )" 'quoted #\( |a b|))
(pretty-format items 20)
(pretty-format items 'infinity #:mode 'write)
(pretty-print 1 #:newline? #f)
(pretty-print (void))
