#lang racket
;; Like try-in-racket.rkt. Only check-error knows DrRacket's messages, so it is asked where Racket failed.
(require test-engine/racket-tests)
(provide try fails-with)

(define-syntax-rule (try expression)
  (writeln (with-handlers ([exn:fail? exn-message])
             (with-output-to-string (lambda () (print expression))))))

(define-syntax-rule (fails-with expression message)
  (check-failure (lambda () expression) message))

(define (check-failure run message)
  (writeln (with-output-to-string
            (lambda ()
              (parameterize ([current-error-port (current-output-port)])
                (check-error (run) message)
                (test))))))
