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
  (define drop? (if (char? unwanted) (lambda (c) (char=? c unwanted)) unwanted))
  (list->string (dropf (string->list str) drop?)))

(define (%srfi/13:string-replace str insertion start end)
  (string-append (substring str 0 start) insertion (substring str end)))
