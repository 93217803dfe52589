;;; Ports and procedures

;; Whether v is a procedure that takes one argument, such as a port.
(define (%takes-one? v)
  (and (procedure? v) (procedure-arity-includes? v 1)))

;; Whether v is a procedure that takes no arguments.
(define (%takes-none? v)
  (and (procedure? v) (procedure-arity-includes? v 0)))

;; Calls use with port, closes the port, and gives what use gave.
;; Example: (call-with-port (open-input-string "1 2") read) => 1
(define (call-with-port port use)
  (%check 'call-with-port 0 port? "port?" "a port" port)
  (%check 'call-with-port 1 %takes-one? "(port? . -> . any)" "a procedure of one argument" use)
  (begin0 (use port)
          (close-port port)))

;; Like call-with-port, but an error or a jump closes the port too.
(define (%call-then-close port use)
  (dynamic-wind void
                (lambda () (use port))
                (lambda () (close-port port))))

;; Makes thunk a procedure that takes its current output port as an argument.
(define ((%writing-to thunk) out)
  (parameterize ([current-output-port out])
    (thunk)))

;; Makes thunk a procedure that takes its current input port as an argument.
(define ((%reading-from thunk) in)
  (parameterize ([current-input-port in])
    (thunk)))

;; Calls use with a new port, and gives what it wrote there as a string.
;; Example: (call-with-output-string (lambda (out) (write 'a out))) => "a"
(define (call-with-output-string use)
  (%check 'call-with-output-string 0 %takes-one? "(output-port? . -> . any)" "a procedure of one argument" use)
  (let ([out (open-output-string)])
    (use out)
    (get-output-string out)))

;; Calls use with a new port, and gives what it wrote there as bytes.
;; Example: (call-with-output-bytes (lambda (out) (write 'a out))) => #"a"
(define (call-with-output-bytes use)
  (%check 'call-with-output-bytes 0 %takes-one? "(output-port? . -> . any)" "a procedure of one argument" use)
  (let ([out (open-output-bytes)])
    (use out)
    (get-output-bytes out)))

;; Calls thunk, and gives what it displayed as a string.
;; Example: (with-output-to-string (lambda () (display 1) (display 2))) => "12"
(define (with-output-to-string thunk)
  (%check 'with-output-to-string 0 %takes-none? "(-> any)" "a procedure of no arguments" thunk)
  (call-with-output-string (%writing-to thunk)))

;; Calls thunk, and gives what it displayed as bytes.
;; Example: (with-output-to-bytes (lambda () (display 1))) => #"1"
(define (with-output-to-bytes thunk)
  (%check 'with-output-to-bytes 0 %takes-none? "(-> any)" "a procedure of no arguments" thunk)
  (call-with-output-bytes (%writing-to thunk)))

;; Calls use with a port that reads str.
;; Example: (call-with-input-string "(1 2)" read) => (1 2)
(define (call-with-input-string str use)
  (%check 'call-with-input-string 0 string? "string?" "a string" str)
  (%check 'call-with-input-string 1 %takes-one? "(input-port? . -> . any)" "a procedure of one argument" use)
  (use (open-input-string str)))

;; Calls use with a port that reads bytes.
;; Example: (call-with-input-bytes #"A" read-byte) => 65
(define (call-with-input-bytes bytes use)
  (%check 'call-with-input-bytes 0 bytes? "bytes?" "a byte string" bytes)
  (%check 'call-with-input-bytes 1 %takes-one? "(input-port? . -> . any)" "a procedure of one argument" use)
  (use (open-input-bytes bytes)))

;; Calls thunk with str as its input.
;; Example: (with-input-from-string "7 8" (lambda () (+ (read) (read)))) => 15
(define (with-input-from-string str thunk)
  (%check 'with-input-from-string 0 string? "string?" "a string" str)
  (%check 'with-input-from-string 1 %takes-none? "(-> any)" "a procedure of no arguments" thunk)
  ((%reading-from thunk) (open-input-string str)))

;; Calls thunk with bytes as its input.
;; Example: (with-input-from-bytes #"A" read-byte) => 65
(define (with-input-from-bytes bytes thunk)
  (%check 'with-input-from-bytes 0 bytes? "bytes?" "a byte string" bytes)
  (%check 'with-input-from-bytes 1 %takes-none? "(-> any)" "a procedure of no arguments" thunk)
  ((%reading-from thunk) (open-input-bytes bytes)))

;; The list of all that read-one gives from in, up to eof.
;; Example: (port->list read (open-input-string "a (b) 3")) => (a (b) 3)
(define (port->list [read-one read] [in (current-input-port)])
  (%check 'port->list 0 %takes-one? "(procedure-arity-includes/c 1)" "a procedure such as read" read-one)
  (%check 'port->list 1 input-port? "input-port?" "an input port" in)
  (let collect ([items '()])
    (let ([item (read-one in)])
      (if (eof-object? item)
          (reverse items)
          (collect (cons item items))))))

;; Displays each item of lst on a line of its own.
;; Example: (with-output-to-string (lambda () (display-lines '(1 "a")))) => "1\na\n"
(define (display-lines lst [out (current-output-port)] #:separator [separator "\n"])
  (%check 'display-lines 0 list? "list?" "a list" lst)
  (%check 'display-lines 1 output-port? "output-port?" "an output port" out)
  (for-each (lambda (item)
              (display item out)
              (display separator out))
            lst))

;; Reads into str, from start up to end, and gives the number of characters read, or eof.
;; Example: (read-string! (make-string 5) (open-input-string "abc")) => 3
(define (read-string! str [in (current-input-port)] [start 0] [end #f])
  (%check 'read-string! 0 string? "(and/c string? (not/c immutable?))" "a mutable string" str)
  (let ([text (read-string (- (or end (string-length str)) start) in)])
    (cond [(eof-object? text) text]
          [else (string-copy! str start text)
                (string-length text)])))
