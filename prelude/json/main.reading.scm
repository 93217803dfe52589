;;; Reading JSON

;; The next JSON value from a port, or eof if only white space is left.
;; Example: (read-json (open-input-string "[1, true]")) => (1 #t)
(define (read-json [in (current-input-port)] #:null [null-value (json-null)])
  (%check 'read-json 0 input-port? "input-port?" "an input port" in)
  (%read-json 'read-json in null-value))

;; The first JSON value in a string.
;; Example: (hash-ref (string->jsexpr "{\"mark\": 7.5}") 'mark) => 7.5
(define (string->jsexpr str #:null [null-value (json-null)])
  (%check 'string->jsexpr 0 string? "string?" "a string" str)
  (%read-json 'string->jsexpr (open-input-string str) null-value))

;; The first JSON value in some bytes of UTF-8.
;; Example: (bytes->jsexpr #"[null]" #:null 0) => (0)
(define (bytes->jsexpr bstr #:null [null-value (json-null)])
  (%check 'bytes->jsexpr 0 bytes? "bytes?" "a byte string" bstr)
  (%read-json 'bytes->jsexpr (open-input-bytes bstr) null-value))

(define (%read-json who in null-value)
  (define (fail problem)
    (raise (make-exn:fail:read (format "~a::~a: ~a: ~a" (%port-name in) (+ (file-position in) 1) who problem)
                               (current-continuation-marks))))
  (define (skip-space)
    (define next (peek-char in))
    (cond [(and (char? next) (char-whitespace? next)) (read-char in) (skip-space)]
          [else next]))
  (define (accept? char)
    (and (eqv? (skip-space) char) (read-char in)))
  (define (read-items closer read-item kind)
    (let loop ([items (if (accept? closer) #f (list (read-item)))])
      (cond [(not items) '()]
            [(accept? closer) (reverse items)]
            [(accept? #\,) (loop (cons (read-item) items))]
            [else (read-char in) (fail (string-append "error while parsing a json " kind))])))
  (define (read-member)
    (define key (read-value))
    (unless (string? key) (fail "error while parsing a json object key"))
    (unless (accept? #\:) (fail "error while parsing a json object pair"))
    (cons (string->symbol key) (read-value)))
  (define (read-word)
    (define (take? word)
      (and (equal? (peek-string (string-length word) 0 in) word)
           (read-string (string-length word) in)
           (let ([next (peek-char in)])
             (or (eof-object? next) (not (char-alphabetic? next)) (%bad-input word in fail)))))
    (cond [(take? "true") #t]
          [(take? "false") #f]
          [(take? "null") null-value]
          [else (%bad-input "" in fail)]))
  (define (read-value)
    (cond [(accept? #\") (%read-text in fail)]
          [(accept? #\[) (read-items #\] read-value "array")]
          [(accept? #\{) (make-immutable-hasheq (read-items #\} read-member "object"))]
          [(or (eqv? (peek-char in) #\-) (%digit? (peek-char in))) (%read-number in fail)]
          [else (read-word)]))
  (if (eof-object? (skip-space)) eof (read-value)))

(define (%port-name in)
  (regexp-replace #rx"^#<input-port:(.*)>$" (~a in) "\\1"))

(define (%bad-input taken in fail)
  (define longest 256)
  (define rest (peek-string longest 0 in))
  (if (and (equal? taken "") (eof-object? rest))
      (fail "unexpected end-of-file")
      (fail (format "bad input starting ~s" (string->bytes/utf-8 (string-append taken (if (string? rest) rest "")))))))

(define (%digit? v)
  (and (char? v) (char<=? #\0 v #\9)))

(define (%read-digits in)
  (let loop ([digits '()])
    (if (%digit? (peek-char in))
        (loop (cons (read-char in) digits))
        (list->string (reverse digits)))))

(define (%read-number in fail)
  (define (one-of . chars)
    (and (memv (peek-char in) chars) (string (read-char in))))
  (define (with-digits taken)
    (if (%digit? (peek-char in))
        (string-append taken (%read-digits in))
        (%bad-input taken in fail)))
  (let* ([sign (or (one-of #\-) "")]
         [whole (or (and (one-of #\0) (string-append sign "0")) (with-digits sign))]
         [decimal (if (one-of #\.) (with-digits (string-append whole ".")) whole)]
         [all (if (one-of #\e #\E) (with-digits (string-append decimal "e" (or (one-of #\+ #\-) ""))) decimal)]
         [number (string->number all)])
    (if (eqv? number -0.0) 0.0 number)))

;; Reads a string, after its opening quote.
(define (%read-text in fail)
  (define out (open-output-string))
  (let loop ()
    (match (read-char in)
      [(? eof-object?) (fail "unterminated string")]
      [#\" (get-output-string out)]
      [#\\ (write-char (%read-escape in fail) out) (loop)]
      [char (write-char char out) (loop)])))

(define (%read-escape in fail)
  (define (read-unit)
    (define digits (read-string 4 in))
    (unless (and (string? digits) (regexp-match? #px"^[[:xdigit:]]{4}$" digits))
      (fail "bad string \\u escape"))
    (string->number digits 16))
  (define (read-pair high)
    (define low (and (< high #xDC00) (equal? (read-string 2 in) "\\u") (read-unit)))
    (unless (and low (<= #xDC00 low #xDFFF))
      (fail "bad string \\u escape, missing second half of a UTF-16 pair"))
    (+ #x10000 (* #x400 (- high #xD800)) (- low #xDC00)))
  (define letter (read-char in))
  (cond [(eof-object? letter) (fail "unterminated string")]
        [(eqv? letter #\/) letter]
        [(eqv? letter #\u) (let ([code (read-unit)]) (integer->char (if (<= #xD800 code #xDFFF) (read-pair code) code)))]
        [(findf (lambda (escape) (eqv? (cadr escape) letter)) %escapes) => car]
        [else (fail (format "bad string escape: ~s" (string letter)))]))
