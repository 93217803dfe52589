#lang racket
;; Lets a program of a teaching language write what each expression prints, or DrRacket's message, on a line.
(require lang/private/rewrite-error-message)
(provide try)

(define-syntax-rule (try expression)
  (writeln (with-handlers ([exn:fail? (lambda (raised) (string-append "error: " (get-rewriten-error-message raised)))])
             (with-output-to-string (lambda () (print expression))))))
