#lang racket
;; Whatever a file holds, the readers of 2htdp/batch-io give data of the promised shape.
(require 2htdp/batch-io)

(define scraps '("<" ">" "/" "<p>" "</p>" "<br>" "<a " "</a>" "=" "\"" "'" "&" ";" "&#x41;" "<!--" "-->" "x" "," "\n" "\r" " "))

(define (is-read-well? text)
  (define element (simulate-file read-xexpr text))
  (and (or (not element) (xexpr? element))
       (andmap (lambda (row) (andmap string? row)) (simulate-file read-csv-file text))))

(random-seed 1)
(for*/list ([round 300]
            [text (in-value (string-append* (build-list (random 12) (lambda (_) (list-ref scraps (random (length scraps)))))))]
            #:unless (is-read-well? text))
  text)
