;;; Timing

;; Applies proc to args, and gives four values: a list of its results, and the milliseconds of processor, real and collection time.
;; Example: (call-with-values (lambda () (time-apply + '(1 2))) (lambda (results cpu real gc) results)) => (3)
(define (time-apply proc args)
  (%check-procedure-and-list 'time-apply proc args)
  (let* ([cpu (current-process-milliseconds)]
         [real (current-inexact-monotonic-milliseconds)]
         [gc (current-gc-milliseconds)]
         [results (call-with-values (lambda () (apply proc args)) list)])
    (values results
            (- (current-process-milliseconds) cpu)
            (exact-floor (- (current-inexact-monotonic-milliseconds) real))
            (- (current-gc-milliseconds) gc))))

;; Evaluates the body, prints how many milliseconds that took, and gives its result.
;; Usage: (time body ...)
;; Example: (parameterize ([current-output-port (open-output-string)]) (time (+ 1 2))) => 3
(define-syntax-rule (time first rest ...)
  (%report-time (lambda () first rest ...)))

(define (%report-time thunk)
  (let-values ([(results cpu real gc) (time-apply thunk '())])
    (printf "cpu time: ~a real time: ~a gc time: ~a\n" cpu real gc)
    (apply values results)))
