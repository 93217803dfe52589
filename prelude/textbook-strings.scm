;;; Strings: names from SRFI 13

;; The first n characters.
;; Example: (string-take "paradigm" 4) => "para"
(define (string-take str n)
  (%check-string-and-length 'string-take str n)
  (substring str 0 n))

;; All but the first n characters.
;; Example: (string-drop "paradigm" 4) => "digm"
(define (string-drop str n)
  (%check-string-and-length 'string-drop str n)
  (substring str n))

;; The last n characters.
;; Example: (string-take-right "paradigm" 2) => "gm"
(define (string-take-right str n)
  (%check-string-and-length 'string-take-right str n)
  (substring str (- (string-length str) n)))

;; All but the last n characters.
;; Example: (string-drop-right "paradigm" 2) => "paradi"
(define (string-drop-right str n)
  (%check-string-and-length 'string-drop-right str n)
  (substring str 0 (- (string-length str) n)))

;; The characters of str that pass a test, or that are a given character.
;; Example: (string-filter char-numeric? "a1b2") => "12"
(define (string-filter wanted str)
  (list->string (filter (%char-matcher 'string-filter str wanted) (string->list str))))

;; The characters of str that string-filter would leave out.
;; Example: (string-delete #\- "a-b") => "ab"
(define (string-delete unwanted str)
  (list->string (filter-not (%char-matcher 'string-delete str unwanted) (string->list str))))

;; The first true result of a test on the characters of str, or #f.
;; Example: (string-any char-numeric? "a1") => #t
(define (string-any wanted str)
  (ormap (%char-matcher 'string-any str wanted) (string->list str)))

;; Whether all the characters of str pass a test.
;; Example: (string-every char-numeric? "a1") => #f
(define (string-every wanted str)
  (andmap (%char-matcher 'string-every str wanted) (string->list str)))

;; A string without the white space, or other unwanted characters, at its end.
;; Example: (string-trim-right " a ") => " a"
(define (string-trim-right str [unwanted char-whitespace?])
  (list->string (dropf-right (string->list str) (%char-matcher 'string-trim-right str unwanted))))

;; A string without the white space, or other unwanted characters, at either end.
;; Example: (string-trim-both " a ") => "a"
(define (string-trim-both str [unwanted char-whitespace?])
  (list->string (dropf (string->list (string-trim-right str unwanted)) (%char-matcher 'string-trim str unwanted))))

;; The words of a string, between its white space.
;; Example: (string-tokenize " to  be") => ("to" "be")
(define (string-tokenize str)
  (string-split str))

;; Joins a list of strings.
;; Example: (string-concatenate '("a" "b")) => "ab"
(define (string-concatenate strings)
  (string-append* strings))
