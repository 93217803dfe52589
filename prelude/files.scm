;;; Whole files and folders

;; Checks the arguments of call-with-input-file and its kin, before any file is opened.
(define (%check-file-use who path use contract)
  (%check who 0 path-string? "path-string?" "a file name" path)
  (%check who 1 %takes-one? contract "a procedure of one argument" use))

;; Checks the arguments of with-input-from-file and with-output-to-file.
(define (%check-file-thunk who path thunk)
  (%check who 0 path-string? "path-string?" "a file name" path)
  (%check who 1 %takes-none? "(-> any)" "a procedure of no arguments" thunk))

;; Calls use with a port that reads the file, and closes it when use returns.
;; Example: (begin (write-to-file '(1 2) "n.txt" #:exists 'replace) (call-with-input-file "n.txt" read)) => (1 2)
(define (call-with-input-file path use #:mode [mode 'binary])
  (%check-file-use 'call-with-input-file path use "(input-port? . -> . any)")
  (call-with-port (open-input-file path #:mode mode) use))

;; Like call-with-input-file, but an error or a jump closes the file too.
;; Example: (begin (write-to-file 1 "n.txt" #:exists 'replace) (call-with-input-file* "n.txt" read)) => 1
(define (call-with-input-file* path use #:mode [mode 'binary])
  (%check-file-use 'call-with-input-file* path use "(input-port? . -> . any)")
  (%call-then-close (open-input-file path #:mode mode) use))

;; Calls thunk with the file as its input.
;; Example: (begin (write-to-file 'a "n.txt" #:exists 'replace) (with-input-from-file "n.txt" read-line)) => "a"
(define (with-input-from-file path thunk #:mode [mode 'binary])
  (%check-file-thunk 'with-input-from-file path thunk)
  (%call-then-close (open-input-file path #:mode mode) (%reading-from thunk)))

;; Calls use with a port that writes the file, and closes it when use returns.
;; Example: (call-with-output-file "n.txt" (lambda (out) (write-string "hi" out)) #:exists 'replace) => 2
(define (call-with-output-file path use #:mode [mode 'binary] #:exists [exists 'error])
  (%check-file-use 'call-with-output-file path use "(output-port? . -> . any)")
  (call-with-port (open-output-file path #:mode mode #:exists exists) use))

;; Like call-with-output-file, but an error or a jump closes the file too.
;; Example: (call-with-output-file* "n.txt" (lambda (out) (write-string "hi" out)) #:exists 'replace) => 2
(define (call-with-output-file* path use #:mode [mode 'binary] #:exists [exists 'error])
  (%check-file-use 'call-with-output-file* path use "(output-port? . -> . any)")
  (%call-then-close (open-output-file path #:mode mode #:exists exists) use))

;; Calls thunk, and puts what it displays in the file.
;; Example: (begin (with-output-to-file "n.txt" newline #:exists 'replace) (file->string "n.txt")) => "\n"
(define (with-output-to-file path thunk #:mode [mode 'binary] #:exists [exists 'error])
  (%check-file-thunk 'with-output-to-file path thunk)
  (%call-then-close (open-output-file path #:mode mode #:exists exists) (%writing-to thunk)))

;; What read-all gives from a port on the file.
(define (%read-file who path mode read-all)
  (%check who 0 path-string? "path-string?" "a file name" path)
  (%call-then-close (open-input-file path #:mode mode) read-all))

;; The text of the file.
;; Example: (begin (display-to-file "a b" "n.txt" #:exists 'replace) (file->string "n.txt")) => "a b"
(define (file->string path #:mode [mode 'binary])
  (%read-file 'file->string path mode port->string))

;; The exact bytes of the file.
;; Example: (begin (display-to-file "a b" "n.txt" #:exists 'replace) (file->bytes "n.txt")) => #"a b"
(define (file->bytes path #:mode [mode 'binary])
  (%read-file 'file->bytes path mode port->bytes))

;; The list of the file's lines.
;; Example: (begin (display-to-file "a\nb\n" "n.txt" #:exists 'replace) (file->lines "n.txt")) => ("a" "b")
(define (file->lines path #:mode [mode 'binary] #:line-mode [line-mode 'any])
  (%read-file 'file->lines path mode (lambda (in) (port->lines in #:line-mode line-mode))))

;; The list of the file's lines, as bytes.
;; Example: (begin (display-to-file "a\nb\n" "n.txt" #:exists 'replace) (file->bytes-lines "n.txt")) => (#"a" #"b")
(define (file->bytes-lines path #:mode [mode 'binary] #:line-mode [line-mode 'any])
  (%read-file 'file->bytes-lines path mode (lambda (in) (port->bytes-lines in #:line-mode line-mode))))

;; The first datum in the file.
;; Example: (begin (display-to-file "(1 2) 3" "n.txt" #:exists 'replace) (file->value "n.txt")) => (1 2)
(define (file->value path #:mode [mode 'binary])
  (%read-file 'file->value path mode read))

;; The list of all the data in the file, or of all that read-one gives.
;; Example: (begin (display-to-file "(1 2) 3" "n.txt" #:exists 'replace) (file->list "n.txt")) => ((1 2) 3)
(define (file->list path [read-one read] #:mode [mode 'binary])
  (%read-file 'file->list path mode (lambda (in) (port->list read-one in))))

;; Calls write-all with a port on the file.
(define (%write-file who path mode exists write-all)
  (%check who 1 path-string? "path-string?" "a file name" path)
  (%call-then-close (open-output-file path #:mode mode #:exists exists) write-all))

;; Displays v in the file.
;; Example: (begin (display-to-file '("a") "n.txt" #:exists 'replace) (file->string "n.txt")) => "(a)"
(define (display-to-file v path #:mode [mode 'binary] #:exists [exists 'error])
  (%write-file 'display-to-file path mode exists (lambda (out) (display v out))))

;; Writes v in the file, so that file->value can read it back.
;; Example: (begin (write-to-file '("a") "n.txt" #:exists 'replace) (file->value "n.txt")) => ("a")
(define (write-to-file v path #:mode [mode 'binary] #:exists [exists 'error])
  (%write-file 'write-to-file path mode exists (lambda (out) (write v out))))

;; Displays each item of lst on a line of the file.
;; Example: (begin (display-lines-to-file '(1 2) "n.txt" #:exists 'replace) (file->lines "n.txt")) => ("1" "2")
(define (display-lines-to-file lst path #:separator [separator "\n"] #:mode [mode 'binary] #:exists [exists 'error])
  (%check 'display-lines-to-file 0 list? "list?" "a list" lst)
  (%write-file 'display-lines-to-file path mode exists
               (lambda (out) (display-lines lst out #:separator separator))))

;; Makes a folder and those above it, unless they exist.
;; Example: (begin (make-directory* "tree/leaf") (directory-exists? "tree/leaf")) => #t
(define (make-directory* path)
  (%check 'make-directory* 0 path-string? "path-string?" "a folder's name" path)
  (unless (directory-exists? path)
    (make-parent-directory* path)
    (unless (directory-exists? path) ; a/.. exists as soon as a does
      (make-directory path))))

;; Makes the folders above path, unless they exist.
;; Example: (begin (make-parent-directory* "tree/a.txt") (directory-exists? "tree")) => #t
(define (make-parent-directory* path)
  (%check 'make-parent-directory* 0 path-string? "path-string?" "a file name" path)
  (let-values ([(parent name folder?) (split-path path)])
    (when (path? parent)
      (make-directory* parent))))

;; Removes a file, or a folder with all that is in it.
;; Example: (begin (make-directory* "old/leaf") (delete-directory/files "old") (directory-exists? "old")) => #f
(define (delete-directory/files path #:must-exist? [must-exist? #t])
  (%check 'delete-directory/files 0 path-string? "path-string?" "a file name" path)
  (cond [(or (link-exists? path) (file-exists? path))
         (delete-file path)]
        [(directory-exists? path)
         (for-each delete-directory/files (directory-list path #:build? #t))
         (delete-directory path)]
        [must-exist?
         (raise (make-exn:fail:filesystem
                 (format "delete-directory/files: encountered path that is neither file nor directory\n  path: ~a" path)
                 (current-continuation-marks)))]))

;; Copies a file, or a folder with all that is in it.
;; Example: (begin (make-directory* "tree/leaf") (copy-directory/files "tree" "twin") (begin0 (directory-exists? "twin/leaf") (delete-directory/files "twin"))) => #t
(define (copy-directory/files from to)
  (%check 'copy-directory/files 0 path-string? "path-string?" "a file name" from)
  (%check 'copy-directory/files 1 path-string? "path-string?" "a file name" to)
  (if (directory-exists? from)
      (let ([names (directory-list from)])
        (make-directory to)
        (for-each (lambda (name) (copy-directory/files (build-path from name) (build-path to name)))
                  names))
      (copy-file from to)))

;; The paths of all that is in a folder, at any depth, each folder before its contents.
;; #f stands for the current directory.
(define (%paths-under folder enter?)
  (append-map (lambda (path)
                (if (and (directory-exists? path) (not (link-exists? path)) (enter? path))
                    (cons path (%paths-under path enter?))
                    (list path)))
              (if folder (directory-list folder #:build? #t) (directory-list))))

;; The paths of all that is in a folder, at any depth, for a for loop.
;; Example: (begin (make-directory* "tree/leaf") (for/list ([path (in-directory "tree")]) path)) => (#<path:tree/leaf>)
(define (in-directory [folder #f] [enter? (lambda (path) #t)])
  (when folder
    (%check 'in-directory 0 path-string? "(or/c #f path-string?)" "a folder's name" folder))
  (%paths-under folder enter?))

;; The paths for which keep? is true, among start and all that is in it.
;; Example: (begin (make-directory* "tree/leaf") (find-files directory-exists? "tree")) => (#<path:tree> #<path:tree/leaf>)
(define (find-files keep? [start #f])
  (%check 'find-files 0 %takes-one? "(path? . -> . any/c)" "a procedure of one argument" keep?)
  (filter keep?
          (cond [(not start) (in-directory)]
                [(file-exists? start) (list (build-path start))]
                [else (cons (build-path start) (in-directory start))])))
