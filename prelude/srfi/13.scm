;;; Strings, where SRFI 13 differs from Racket

(require (only-in racket/string [string-prefix? starts-with?] [string-suffix? ends-with?]))

;; Whether a string starts with a prefix.
;; Example: (string-prefix? "su" "sudoku") => #t
(define (string-prefix? prefix str)
  (starts-with? str prefix))

;; Whether a string ends with a suffix.
;; Example: (string-suffix? "ku" "sudoku") => #t
(define (string-suffix? suffix str)
  (ends-with? str suffix))

;; A string without the white space, or other unwanted characters, at its start.
;; Example: (string-trim " a ") => "a "
(define (string-trim str [unwanted char-whitespace?])
  (list->string (dropf (string->list str) (%char-matcher 'string-trim str unwanted))))

;; A string with another in place of its characters from start up to end.
;; Example: (string-replace "sudoku" "-" 2 4) => "su-ku"
(define (string-replace str insertion start end)
  (string-append (substring str 0 start) insertion (substring str end)))
