;; A beginner's way to build a list: each turn copies all that is there.
(define (numbers-below limit)
  (let loop ((n 0) (so-far '()))
    (if (= n limit)
        so-far
        (loop (+ n 1) (append so-far (list n))))))

(display (length (numbers-below 10000)))
(newline)
