#lang htdp/bsl+
; A Word is a list of 1-letter strings
(define (arrangements w)
  (cond [(empty? w) (list '())]
        [else (insert-in-all (first w) (arrangements (rest w)))]))

(define (insert-in-all x words)
  (cond [(empty? words) '()]
        [else (append (insert-everywhere x '() (first words)) (insert-in-all x (rest words)))]))

(define (insert-everywhere x before after)
  (cons (append before (list x) after)
        (if (empty? after)
            '()
            (insert-everywhere x (append before (list (first after))) (rest after)))))

(define (words->strings l)
  (if (empty? l) '() (cons (implode (first l)) (words->strings (rest l)))))

(define (has-art? l) (member? "art" l))
(check-satisfied (words->strings (arrangements (explode "rat"))) has-art?)
(check-expect (length (arrangements (explode "dear"))) 24)
(words->strings (arrangements (explode "cat")))
