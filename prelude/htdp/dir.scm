;;; Folders as trees

(require htdp/error (prefix-in plain- (only-in racket file-size date-year date-month date-day)))

(struct dir (name dirs files) #:transparent #:constructor-name %dir)
(struct file (name size date content) #:transparent #:constructor-name %file)
(define-struct date (year month day hours minutes seconds) #:transparent)

(define (%check-name who name)
  (check-arg who (or (string? name) (symbol? name)) "string or symbol" "first" name))

;; A folder, with lists of the folders and the files in it: dir-name, dir-dirs and dir-files.
;; Example: (dir-name (make-dir "notes" '() '())) => "notes"
(define (make-dir name dirs files)
  (%check-name 'make-dir name)
  (check-arg 'make-dir (and (list? dirs) (andmap dir? dirs)) "list of dir-s" "second" dirs)
  (check-arg 'make-dir (and (list? files) (andmap file? files)) "list of file-s" "third" files)
  (%dir name dirs files))

;; A file: file-name, file-size, file-date and file-content. The date is from make-date, or 0 if it is left out.
;; Usage: (make-file name size [date] content)
;; Example: (file-size (make-file "todo" 99 "")) => 99
(define make-file
  (case-lambda
    [(name size content) (make-file name size 0 content)]
    [(name size date content)
     (%check-name 'make-file name)
     (check-arg 'make-file (exact-nonnegative-integer? size) "natural number" "second" size)
     (check-arg 'make-file (or (date? date) (eqv? date 0)) "date (or 0)" "third" date)
     (%file name size date content)]))

;; The tree of a folder on the disk. Its files have their sizes and dates, and no content.
;; Example: (dir? (create-dir ".")) => #t
(define (create-dir path)
  (check-arg 'create-dir (string? path) "string" "first" path)
  (unless (and (path-string? path) (directory-exists? path))
    (error 'create-dir "not a directory: ~e" path))
  (%read-dir (string->path path)))

(define (%read-dir folder)
  (define inside (directory-list folder #:build? #t))
  (%dir (%last-name folder)
        (for/list ([path inside] #:when (and (directory-exists? path) (not (link-exists? path))))
          (%read-dir path))
        (for/list ([path inside] #:when (file-exists? path))
          (%file (%last-name path) (plain-file-size path) (%changed path) ""))))

(define (%last-name path)
  (let-values ([(base name folder?) (split-path (simple-form-path path))])
    (~a name)))

(define (%changed path)
  (let ([d (seconds->date (file-or-directory-modify-seconds path))])
    (make-date (plain-date-year d) (plain-date-month d) (plain-date-day d) (date-hour d) (date-minute d) (date-second d))))
