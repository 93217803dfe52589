#lang racket
; After random-seed, the sequence is Racket's own.
(for ([seed '(0 1 42 65536 123456789 2147483647)])
  (random-seed seed)
  (displayln (list (random) (random 100) (random 3000000000) (random -5 50))))

(define saved (pseudo-random-generator->vector (current-pseudo-random-generator)))
saved
(parameterize ([current-pseudo-random-generator (make-pseudo-random-generator)])
  (random-seed 7)
  (random 1000))
(define twin (vector->pseudo-random-generator saved))
(list (random 1000) (random 1000 twin) (random) (random twin) (random 1 7) (random 1 7 twin))
twin

(let-values ([(results cpu real gc) (time-apply values '(1 2))])
  (list results (andmap exact-nonnegative-integer? (list cpu real gc))))
(regexp-replace* #px"[0-9]+" (with-output-to-string (lambda () (time (display "done ")))) "N")
