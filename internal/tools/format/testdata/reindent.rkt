#lang racket/base
;; Reads texts that end with a zero byte, and prints each as DrRacket's Reindent All leaves it.
(require racket/class racket/gui/base racket/port racket/string framework)

(for ([text (string-split (port->string) "\0" #:trim? #f)])
  (define editor (new racket:text%))
  (send editor set-max-undo-history 0)
  (send editor insert text)
  (send editor tabify-all)
  (display (send editor get-text))
  (display "\0"))
(flush-output)
