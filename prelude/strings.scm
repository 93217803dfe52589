;;; Strings and procedures

;; A string of n characters, whose character at each index is (proc index).
;; Example: (build-string 3 (lambda (i) (integer->char (+ 97 i)))) => "abc"
;; Pure: it changes only the string that it makes.
(define (build-string n proc)
  (%check-count 'build-string 0 n)
  (%check 'build-string 1 procedure? "(exact-nonnegative-integer? . -> . char?)" "a procedure" proc)
  (let ([result (make-string n)])
    (let loop ([i 0])
      (when (< i n)
        (string-set! result i (proc i))
        (loop (+ i 1))))
    result))

;; A string of what proc makes of the strings' characters, up to the end of the shortest.
;; Example: (string-map char-upcase "abc") => "ABC"
(define (string-map proc str . more)
  (list->string (apply map proc (%string-columns 'string-map proc (cons str more)))))

;; Calls proc on the strings' characters in order, up to the end of the shortest.
;; Example: (let ([n 0]) (string-for-each (lambda (c) (set! n (+ n 1))) "abc") n) => 3
(define (string-for-each proc str . more)
  (apply for-each proc (%string-columns 'string-for-each proc (cons str more))))

;; Checks who's arguments, and gives the strings as lists of one length.
(define (%string-columns who proc strs)
  (%check-procedure who 0 proc)
  (let check ([rest strs] [position 1])
    (when (pair? rest)
      (%check who position string? "string?" "a string" (car rest))
      (check (cdr rest) (+ position 1))))
  (let ([shortest (apply min (map string-length strs))])
    (map (lambda (str) (string->list str 0 shortest)) strs)))

;; Like string-append, but the last argument is a list of more strings.
;; Example: (string-append* "a" '("b" "c")) => "abc"
(define (string-append* first . more)
  (apply string-append (apply list* first more)))

;; Like bytes-append, but the last argument is a list of more byte strings.
;; Example: (bytes-append* #"a" '(#"b" #"c")) => #"abc"
(define (bytes-append* first . more)
  (apply bytes-append (apply list* first more)))

;; The string trimmed, and with one space for each run of white space inside it.
;; Example: (string-normalize-spaces " a   b  c ") => "a b c"
(define (string-normalize-spaces str [separator #f] [space " "] #:trim? [trim? #t] #:repeat? [repeat? #f])
  (%check 'string-normalize-spaces 0 string? "string?" "a string" str)
  (string-join (if separator
                   (string-split str separator #:trim? trim? #:repeat? repeat?)
                   (string-split str #:trim? trim?))
               space))

;; The index of the first character that is wanted (a character or a predicate), or #f.
;; Example: (string-index "hello" #\l) => 2
(define (string-index str wanted [start 0] [end #f])
  (let ([wanted? (%char-matcher 'string-index str wanted)]
        [end (or end (string-length str))])
    (let loop ([i start])
      (cond [(>= i end) #f]
            [(wanted? (string-ref str i)) i]
            [else (loop (+ i 1))]))))

;; The index of the last character that is wanted (a character or a predicate), or #f.
;; Example: (string-index-right "hello" #\l) => 3
(define (string-index-right str wanted [start 0] [end #f])
  (let ([wanted? (%char-matcher 'string-index-right str wanted)])
    (let loop ([i (- (or end (string-length str)) 1)])
      (cond [(< i start) #f]
            [(wanted? (string-ref str i)) i]
            [else (loop (- i 1))]))))

;; How many characters of str are wanted (a character or a predicate).
;; Example: (string-count "banana" #\a) => 3
(define (string-count str wanted [start 0] [end #f])
  (count (%char-matcher 'string-count str wanted)
         (string->list str start (or end (string-length str)))))

;; Checks who's first two arguments, and gives wanted as a predicate.
(define (%char-matcher who str wanted)
  (%check who 0 string? "string?" "a string" str)
  (cond [(char? wanted) (lambda (char) (eqv? char wanted))]
        [else (%check who 1 procedure? "(or/c char? procedure?)" "a character or a predicate" wanted)
              wanted]))

;; The index where part first occurs in str, at start or later, or #f.
;; Example: (string-search-forward "na" "banana" 3) => 4
(define (string-search-forward part str [start 0])
  (%check 'string-search-forward 0 string? "string?" "a string" part)
  (%check 'string-search-forward 1 string? "string?" "a string" str)
  (string-contains str part start))

;; The first n characters of str.
;; Example: (string-head "paradigm" 4) => "para"
(define (string-head str n)
  (%check-string-and-length 'string-head str n)
  (substring str 0 n))

;; The characters of str after the first n.
;; Example: (string-tail "paradigm" 4) => "digm"
(define (string-tail str n)
  (%check-string-and-length 'string-tail str n)
  (substring str n))

;; The string made n characters long, by padding or cutting on the left.
;; Example: (string-pad-left "42" 5) => "   42"
(define (string-pad-left str n [padding #\space])
  (%check-string-and-length 'string-pad-left str n)
  (~a str #:width n #:align 'right #:limit-prefix? #t #:pad-string (string padding)))

;; The string made n characters long, by padding or cutting on the right.
;; Example: (string-pad-right "42" 5 #\.) => "42..."
(define (string-pad-right str n [padding #\space])
  (%check-string-and-length 'string-pad-right str n)
  (~a str #:width n #:pad-string (string padding)))

;; SRFI 13's name for string-pad-left.
;; Example: (string-pad "12345" 3) => "345"
(define (string-pad str n [padding #\space])
  (string-pad-left str n padding))

(define (%check-string-and-length who str n)
  (%check who 0 string? "string?" "a string" str)
  (%check-count who 1 n))

;; Whether a and b are the same symbol.
;; Example: (symbol=? 'north 'south) => #f
(define (symbol=? a b . more)
  (for ([v (list* a b more)] [index (in-naturals)])
    (%check 'symbol=? index symbol? "symbol?" "a symbol" v))
  (andmap (lambda (other) (eq? a other)) (cons b more)))
