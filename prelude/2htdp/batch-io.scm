;;; Reading and writing whole files

(require htdp/error)

(provide file-exists?)

;; All that is in a file, or in standard input.
(define (%contents who name)
  (check-arg who (or (string? name) (memq name '(stdin standard-in))) "string or one of: 'stdin, 'standard-in" "first" name)
  (cond [(symbol? name) (port->string)]
        [(and (path-string? name) (file-exists? name)) (file->string name)]
        [else (error who "file ~e not found in ~e [the program's folder]" name (path->string (current-directory)))]))

(define (%text who name)
  (string-trim (%contents who name) "\n" #:left? #f))

(define (%lines who name)
  (port->lines (open-input-string (%contents who name)) #:line-mode 'any))

;; The text of a file, without its last line break. Here and below, the name may be 'stdin.
;; Example: (simulate-file read-file "a b" "c") => "a b\nc"
(define (read-file name) (%text 'read-file name))

;; The letters of a file, each as a string.
;; Example: (simulate-file read-1strings "ab") => ("a" "b")
(define (read-1strings name) (map string (string->list (%text 'read-1strings name))))

;; The lines of a file.
;; Example: (simulate-file read-lines "a b" "c") => ("a b" "c")
(define (read-lines name) (%lines 'read-lines name))

;; The words of a file.
;; Example: (simulate-file read-words "a b" "c") => ("a" "b" "c")
(define (read-words name) (string-split (%contents 'read-words name)))

;; A list of words for each line of a file.
;; Example: (simulate-file read-words/line "a b" "c") => (("a" "b") ("c"))
(define (read-words/line name) (map string-split (%lines 'read-words/line name)))

;; Like read-words/line, but a word that spells a number is that number.
;; Example: (simulate-file read-words-and-numbers/line "a 1") => (("a" 1))
(define (read-words-and-numbers/line name)
  (for/list ([line (%lines 'read-words-and-numbers/line name)])
    (for/list ([word (string-split line)])
      (or (string->number word) word))))

;; A list of strings for each row of a file of comma-separated values.
;; Example: (simulate-file read-csv-file "a, 1" "b, 2") => (("a" "1") ("b" "2"))
(define (read-csv-file name) (%csv-rows (%contents 'read-csv-file name)))

;; What a function gives for each row of a file of comma-separated values.
;; Example: (simulate-file (lambda (name) (read-csv-file/rows name length)) "a,b") => (2)
(define (read-csv-file/rows name process-row)
  (check-arg 'read-csv-file/rows (procedure? process-row) "function" "second" process-row)
  (map process-row (%csv-rows (%contents 'read-csv-file/rows name))))

(define (%csv-rows text)
  (define fields ; each is in quotes or bare, and then has what ends it
    (regexp-match* #px"(?:[ \t]*\"((?:[^\"]|\"\")*)\"[ \t]*|([^,\r\n]*))(,|\r\n|\r|\n)"
                   (if (regexp-match? #px"^$|[\r\n]$" text) text (string-append text "\n"))
                   #:match-select cdr))
  (for/fold ([rows '()] [row '()] #:result (reverse rows))
            ([field (in-list fields)])
    (match-let* ([(list quoted bare end) field]
                 [row (cons (if quoted (string-replace quoted "\"\"" "\"") (string-trim bare)) row)])
      (if (equal? end ",")
          (values rows row)
          (values (cons (reverse row) rows) '())))))

;; Makes the text all that is in a file, and gives the file's name. The name may be 'stdout.
;; Example: (read-file (write-file "note.txt" "hello")) => "hello"
(define (write-file name text)
  (check-arg 'write-file (or (string? name) (memq name '(stdout standard-out))) "string or one of: 'stdout, 'standard-out" "first" name)
  (check-arg 'write-file (string? text) "string" "second" text)
  (if (symbol? name)
      (display text)
      (display-to-file text name #:exists 'truncate))
  name)

;; What a reading function would give for a file with these lines.
;; Usage: (simulate-file read-function line ...)
;; Example: (simulate-file read-words "one two") => ("one" "two")
(define-syntax-rule (simulate-file read-function line ...)
  (with-input-from-string (string-append (~a line "\n") ...)
    (lambda () (read-function 'stdin))))
