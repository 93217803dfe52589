;;; Procedures with slots

;; Makes a procedure from a call: each <> is a parameter, and a last <...> takes the rest.
;; Example: (map (cut * 2 <>) '(1 2)) => (2 4)
(define-syntax-rule (cut part ...)
  (%cut #f () () part ...))

;; Like cut, but evaluates the other parts once, when the procedure is made.
;; Example: (map (cute * (+ 1 1) <>) '(1 2)) => (2 4)
(define-syntax-rule (cute part ...)
  (%cut #t () () part ...))

;; Gathers a parameter for each <>, and the call. If early is #t, the other parts are evaluated at once.
(define-syntax %cut
  (syntax-rules (<> <...>)
    [(_ early (slot ...) (part ...)) (lambda (slot ...) (part ...))]
    [(_ early (slot ...) (part ...) <...>) (lambda (slot ... . rest) (apply part ... rest))]
    [(_ early (slot ...) (part ...) <> more ...) (%cut early (slot ... x) (part ... x) more ...)]
    [(_ #f slots (part ...) next more ...) (%cut #f slots (part ... next) more ...)]
    [(_ #t slots (part ...) next more ...) (let ([x next]) (%cut #t slots (part ... x) more ...))]))
