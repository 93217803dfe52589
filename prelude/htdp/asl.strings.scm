;;; Strings

(define (%letter? v) (and (string? v) (= (string-length v) 1)))

(define-syntax-rule (%need-string who index v)
  (%need (string? v) who index "a string" v "expected a string, but received ~e" v))

;; The letters of a string, each as a string.
;; Example: (explode "cat") => ("c" "a" "t")
(define (explode str)
  (%need-string 'explode 0 str)
  (plain-map string (string->list str)))

;; One string from a list of strings of one letter.
;; Example: (implode (list "c" "a" "t")) => "cat"
(define (implode letters)
  (define stray (and (list? letters) (memf (lambda (item) (plain-not (string? item))) letters)))
  (%need (plain-not stray) 'implode 0 "a list of 1-letter strings" letters
         "expected a list of 1-letter strings, but received: ~e\n which contains the non-1-letter string: ~e" letters (car stray))
  (%need (and (list? letters) (plain-andmap %letter? letters)) 'implode 0 "a list of 1-letter strings" letters
         "expected a list of 1-letter strings, but received~a ~e" (if (list? letters) "" ":") letters)
  (apply string-append letters))

;; The string of the one letter with a code.
;; Example: (int->string 97) => "a"
(define (int->string code)
  (%need (and (exact-integer? code) (or (<= 0 code 55295) (<= 57344 code 1114111))) 'int->string 0 "the code of a letter" code
         "expected an exact integer in [0,55295] or [57344 1114111], but received ~e" code)
  (string (integer->char code)))

;; The code of a string of one letter.
;; Example: (string->int "a") => 97
(define (string->int letter)
  (%need (%letter? letter) 'string->int 0 "a 1-letter string" letter
         "expected a 1-letter string, but received ~a~e" (if (string? letter) "" "a string: ") letter)
  (char->integer (string-ref letter 0)))

;; A string, count times over.
;; Example: (replicate 2 "ab") => "abab"
(define (replicate count str)
  (%need (exact-nonnegative-integer? count) 'replicate 0 "a natural number" count "expected a natural number, but received ~e" count)
  (%need-string 'replicate 1 str)
  (apply string-append (make-list count str)))

;; The letter at an index, counted from 0, as a string.
;; Example: (string-ith "cat" 1) => "a"
(define (string-ith str index)
  (%need (string? str) 'string-ith 0 "a string" str "expected a string for the first argument, but received ~e" str)
  (%need (exact-nonnegative-integer? index) 'string-ith 1 "a natural number" index
         "expected a natural number for the second argument, but received ~e" index)
  (%need (< index (string-length str)) 'string-ith 1 (format "an index below the string's length, ~a" (string-length str)) index
         "expected an exact integer in [0, ~a) (i.e., less than the length of the given string) for the second argument, but received ~e"
         (string-length str) index)
  (string (string-ref str index)))

;; Whether the first string is a part of the second.
;; Example: (string-contains? "at" "cat") => #t
(define (string-contains? part str)
  (%need-string 'string-contains? 0 part)
  (%need-string 'string-contains? 1 str)
  (plain-string-contains? str part))

;; Like string-contains?, but capitals make no difference.
;; Example: (string-contains-ci? "AT" "cat") => #t
(define (string-contains-ci? part str)
  (define (folded v) (if (string? v) (string-foldcase v) v))
  (string-contains? (folded part) (folded str)))

(define (%all-letters? who ok? str)
  (%need-string who 0 str)
  (plain-andmap ok? (string->list str)))

;; Whether every letter of a string is alphabetic.
;; Example: (string-alphabetic? "cat") => #t
(define (string-alphabetic? str) (%all-letters? 'string-alphabetic? char-alphabetic? str))

;; Whether every letter of a string is a digit.
;; Example: (string-numeric? "12") => #t
(define (string-numeric? str) (%all-letters? 'string-numeric? char-numeric? str))

;; Whether every letter of a string is in lower case.
;; Example: (string-lower-case? "cat") => #t
(define (string-lower-case? str) (%all-letters? 'string-lower-case? char-lower-case? str))

;; Whether every letter of a string is a capital.
;; Example: (string-upper-case? "CAT") => #t
(define (string-upper-case? str) (%all-letters? 'string-upper-case? char-upper-case? str))

;; Whether every letter of a string is white space.
;; Example: (string-whitespace? " ") => #t
(define (string-whitespace? str) (%all-letters? 'string-whitespace? char-whitespace? str))

;; A number as text, rounded to at most so many places after the point.
;; Example: (number->string-digits pi 2) => "3.14"
(define (number->string-digits n places)
  (%need (number? n) 'number->string-digits 0 "a number" n "expected a number as first argument; given ~e" n)
  (%need (exact-positive-integer? places) 'number->string-digits 1 "a whole number above 0" places
         "expected a positive integer as second argument; given ~e" places)
  (~r n #:precision places))
