;;; JSON
;; An object is a hash table with symbols for keys, and an array is a list.

;; The parameter that holds the value that stands for null.
;; Example: (json-null) => null
(define json-null (make-parameter 'null))

;; Whether a value can be written as JSON.
;; Example: (list (jsexpr? (hash 'marks '(1 2.5))) (jsexpr? 1/2)) => (#t #f)
(define (jsexpr? v #:null [null-value (json-null)])
  (let valid? ([v v])
    (cond [(or (eq? v null-value) (boolean? v) (string? v) (%json-number? v)) #t]
          [(list? v) (andmap valid? v)]
          [(hash? v) (and (andmap symbol? (hash-keys v)) (andmap valid? (hash-values v)))]
          [else #f])))

(define (%json-number? v)
  (or (exact-integer? v) (and (flonum? v) (rational? v))))

;; Writes a value as JSON, with each object's keys in order. #:encode 'all keeps to ASCII.
;; Example: (with-output-to-string (lambda () (write-json '(1 #t)))) => "[1,true]"
(define (write-json v [out (current-output-port)] #:null [null-value (json-null)] #:encode [encode 'control])
  (%write-json 'write-json v out null-value encode))

;; A value as a string of JSON.
;; Example: (jsexpr->string (hash 'a '(1 null))) => "{\"a\":[1,null]}"
(define (jsexpr->string v #:null [null-value (json-null)] #:encode [encode 'control])
  (call-with-output-string (lambda (out) (%write-json 'jsexpr->string v out null-value encode))))

;; A value as JSON in UTF-8.
;; Example: (bytes-length (jsexpr->bytes "é")) => 4
(define (jsexpr->bytes v #:null [null-value (json-null)] #:encode [encode 'control])
  (string->bytes/utf-8
   (call-with-output-string (lambda (out) (%write-json 'jsexpr->bytes v out null-value encode)))))

(define (%write-json who v out null-value encode)
  (define (write-all opener items write-item closer)
    (write-string opener out)
    (for ([item (in-list items)] [index (in-naturals)])
      (unless (zero? index) (write-string "," out))
      (write-item item))
    (write-string closer out))
  (define (write-member entry)
    (unless (symbol? (car entry))
      (raise-type-error who "legal JSON key value" (car entry)))
    (%write-text (symbol->string (car entry)) out encode)
    (write-string ":" out)
    (write-value (cdr entry)))
  (define (write-value v)
    (cond [(%json-number? v) (write v out)]
          [(boolean? v) (write-string (if v "true" "false") out)]
          [(eq? v null-value) (write-string "null" out)]
          [(string? v) (%write-text v out encode)]
          [(list? v) (write-all "[" v write-value "]")]
          [(hash? v) (write-all "{" (hash-map v cons #t) write-member "}")]
          [else (raise-type-error who "legal JSON value" v)]))
  (write-value v)
  (void))

;; Each character that has a short escape, and the letter after the backslash.
(define %escapes
  '((#\" #\") (#\\ #\\) (#\newline #\n) (#\tab #\t) (#\return #\r) (#\backspace #\b) (#\page #\f)))

(define (%write-text text out encode)
  (define (write-unit code)
    (fprintf out "\\u~a" (~r code #:base 16 #:min-width 4 #:pad-string "0")))
  (write-char #\" out)
  (for ([char (in-string text)])
    (define code (char->integer char))
    (cond [(assv char %escapes) => (lambda (escape) (fprintf out "\\~a" (cadr escape)))]
          [(or (< 31 code 127) (and (> code 127) (not (eq? encode 'all)))) (write-char char out)]
          [(< code #x10000) (write-unit code)]
          [else (write-unit (+ #xD800 (quotient (- code #x10000) #x400)))
                (write-unit (+ #xDC00 (remainder code #x400)))]))
  (write-char #\" out))
