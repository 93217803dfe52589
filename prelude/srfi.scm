;;; SRFI libraries
;;;
;;; A name such as %srfi/1:remove replaces Racket's remove in a module that
;;; requires srfi/1, where it means something else.

(define (%srfi/1:remove drop? lst)
  (filter-not drop? lst))

(define (%srfi/13:string-prefix? prefix str)
  (string-prefix? str prefix))

(define (%srfi/13:string-suffix? suffix str)
  (string-suffix? str suffix))

(define (%srfi/13:string-trim str [unwanted char-whitespace?])
  (list->string (dropf (string->list str) (%char-matcher 'string-trim str unwanted))))

(define (%srfi/13:string-replace str insertion start end)
  (string-append (substring str 0 start) insertion (substring str end)))

(define-syntax-rule (%srfi/26:cut part ...)
  (%cut #f () () part ...))

(define-syntax-rule (%srfi/26:cute part ...)
  (%cut #t () () part ...))

;; Gathers a parameter for each <>, and the call. If early is #t, the other parts are evaluated at once.
(define-syntax %cut
  (syntax-rules (<> <...>)
    [(_ early (slot ...) (part ...)) (lambda (slot ...) (part ...))]
    [(_ early (slot ...) (part ...) <...>) (lambda (slot ... . rest) (apply part ... rest))]
    [(_ early (slot ...) (part ...) <> more ...) (%cut early (slot ... x) (part ... x) more ...)]
    [(_ #f slots (part ...) next more ...) (%cut #f slots (part ... next) more ...)]
    [(_ #t slots (part ...) next more ...) (let ([x next]) (%cut #t slots (part ... x) more ...))]))

(define (%srfi/1:break test? lst)
  (span (negate test?) lst))
