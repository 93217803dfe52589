;;; Parts of paths

;; The path as an absolute one: a relative path is added to base.
;; Example: (path->complete-path "a.txt" "/course") => #<path:/course/a.txt>
(define (path->complete-path path [base (current-directory)])
  (%check 'path->complete-path 0 path-string? "(or/c path-string? path-for-some-system?)" "a file name" path)
  (%check 'path->complete-path 1 (lambda (base) (and (path-string? base) (complete-path? base)))
          "(and/c (or/c path-string? path-for-some-system?) complete-path?)" "an absolute path" base)
  (if (complete-path? path)
      (build-path path)
      (build-path base path)))

;; The path as an absolute one, with no . or .. in it.
;; Example: (simple-form-path "/a/../b") => #<path:/b>
(define (simple-form-path path)
  (%check 'simple-form-path 0 path-string? "path-string?" "a file name" path)
  (simplify-path (path->complete-path path)))

;; Like simple-form-path, with a choice of base.
;; Example: (normalize-path "../b" "/a") => #<path:/b>
(define (normalize-path path [base (current-directory)])
  (%check 'normalize-path 0 path-string? "path-string?" "a file name" path)
  (simplify-path (path->complete-path path base)))

;; The last part of path, or #f if path names a folder.
;; Example: (file-name-from-path "data/a.txt") => #<path:a.txt>
(define (file-name-from-path path)
  (let-values ([(folder name folder?) (%split-path 'file-name-from-path path)])
    (and (not folder?) name)))

;; The path without its file name, or #f if it is only a file name.
;; Example: (path-only "data/a.txt") => #<path:data/>
(define (path-only path)
  (let-values ([(folder name folder?) (%split-path 'path-only path)])
    (cond [folder? (build-path path)]
          [(path? folder) folder]
          [else #f])))

;; Whether v is a path of one name.
;; Example: (path-element? (build-path "a" "b")) => #f
(define (path-element? v)
  (and (path? v)
       (let-values ([(folder name folder?) (split-path v)])
         (and (eq? folder 'relative) (path? name)))))

;; The name in a path of one part, as a string.
;; Example: (path-element->string (build-path "a.txt")) => "a.txt"
(define (path-element->string path)
  (%check 'path-element->string 0 path-element? "path-element?" "a path of one name" path)
  (path->string (car (explode-path path))))

;; The path of one part that str names.
;; Example: (string->path-element "a.txt") => #<path:a.txt>
(define (string->path-element str)
  (%check 'string->path-element 0 (lambda (str) (and (string? str) (path-element? (string->path str))))
          "string?" "a name with no separator" str)
  (string->path str))

;; The path, as a string.
;; Example: (some-system-path->string (build-path "a")) => "a"
(define (some-system-path->string path)
  (%check 'some-system-path->string 0 path? "path-for-some-system?" "a path" path)
  (path->string path))

;; The way from the folder base to path.
;; Example: (find-relative-path "/a/b" "/a/c/d") => #<path:../c/d>
(define (find-relative-path base path)
  (%check 'find-relative-path 0 path-string? "(or/c path-string? path-for-some-system?)" "a folder's name" base)
  (%check 'find-relative-path 1 path-string? "(or/c path-string? path-for-some-system?)" "a file name" path)
  (let skip-common ([from (explode-path base)] [to (explode-path path)] [common? #f])
    (cond [(and (pair? from) (pair? to) (equal? (car from) (car to)))
           (skip-common (cdr from) (cdr to) #t)]
          [(or (not common?) (and (null? from) (null? to))) path]
          [else (apply build-path (append (map (lambda (part) 'up) from) to))])))

(define (%split-path who path)
  (%check who 0 path-string? "(or/c path-string? path-for-some-system?)" "a file name" path)
  (split-path path))

;; Two values: the bytes of a name before its last dot, and the rest. A dot at the start doesn't count.
(define (%split-extension name)
  (let ([text (path->bytes name)])
    (let search ([i (- (bytes-length text) 1)])
      (cond [(= i 0) (values text #"")]
            [(= (bytes-ref text i) (char->integer #\.)) (values (subbytes text 0 i) (subbytes text i))]
            [else (search (- i 1))]))))

(define (%extension->bytes who extension)
  (%check who 1 (lambda (v) (or (string? v) (bytes? v))) "(or/c string? bytes?)" "a string" extension)
  (if (string? extension) (string->bytes/utf-8 extension) extension))

;; The file name's extension, with its dot, as bytes, or #f.
;; Example: (path-get-extension "a.tar.gz") => #".gz"
(define (path-get-extension path)
  (let-values ([(folder name folder?) (%split-path 'path-get-extension path)])
    (and (path? name)
         (let-values ([(stem extension) (%split-extension name)])
           (and (> (bytes-length extension) 1) extension)))))

;; The file name's extension, without its dot, as bytes, or #f.
;; Example: (filename-extension "a.txt") => #"txt"
(define (filename-extension path)
  (let ([extension (and (file-name-from-path path) (path-get-extension path))])
    (and extension (subbytes extension 1))))

;; Whether the file name ends in extension, and has more before it.
;; Example: (path-has-extension? "a.txt" ".txt") => #t
(define (path-has-extension? path extension)
  (let-values ([(folder name folder?) (%split-path 'path-has-extension? path)]
               [(ending) (%extension->bytes 'path-has-extension? extension)])
    (and (path? name)
         (let* ([text (path->bytes name)]
                [start (- (bytes-length text) (bytes-length ending))])
           (and (> start 0) (equal? (subbytes text start) ending))))))

;; The path with a new file name, which rename makes from the old stem and extension.
(define (%rename-path who path rename)
  (let-values ([(folder name folder?) (%split-path who path)])
    (unless (and folder (path? name))
      (raise (make-exn:fail:contract (format "~a: cannot add an extension to a root path: ~e" who path)
                                     (current-continuation-marks))))
    (let ([new-name (bytes->path (call-with-values (lambda () (%split-extension name)) rename))])
      (if (path? folder) (build-path folder new-name) new-name))))

;; The path with another extension.
;; Example: (path-replace-extension "data/a.txt" ".csv") => #<path:data/a.csv>
(define (path-replace-extension path extension)
  (let ([ending (%extension->bytes 'path-replace-extension extension)])
    (%rename-path 'path-replace-extension path
                  (lambda (stem old) (bytes-append stem ending)))))

;; The older name of path-replace-extension.
;; Example: (path-replace-suffix "a.txt" ".csv") => #<path:a.csv>
(define (path-replace-suffix path extension)
  (path-replace-extension path extension))

;; The path with an extension added; the dot of an earlier one becomes separator.
;; Example: (path-add-extension "a.txt" ".bak") => #<path:a_txt.bak>
(define (path-add-extension path extension [separator #"_"])
  (let ([ending (%extension->bytes 'path-add-extension extension)]
        [joint (%extension->bytes 'path-add-extension separator)])
    (%rename-path 'path-add-extension path
                  (lambda (stem old)
                    (if (equal? old #"")
                        (bytes-append stem ending)
                        (bytes-append stem joint (subbytes old 1) ending))))))
