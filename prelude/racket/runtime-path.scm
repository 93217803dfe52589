;;; Paths beside the program

;; Defines the complete path of a file, given from the folder of the program's own file.
;; Usage: (define-runtime-path name path)
;; Example: (let () (define-runtime-path marks "marks.csv") (complete-path? marks)) => #t
(define-syntax-rule (define-runtime-path name path)
  (define name (%beside (%call-site) path)))

;; Like define-runtime-path, for several values.
;; Usage: (define-runtime-paths (name ...) paths)
;; Example: (let () (define-runtime-paths (a b) (values "a" "b")) (complete-path? b)) => #t
(define-syntax-rule (define-runtime-paths (name ...) paths)
  (define-values (name ...) (apply values (%all-beside (%call-site) (call-with-values (lambda () paths) list)))))

;; Like define-runtime-path, for a list.
;; Usage: (define-runtime-path-list name paths)
;; Example: (let () (define-runtime-path-list both '("a" "b")) (map complete-path? both)) => (#t #t)
(define-syntax-rule (define-runtime-path-list name paths)
  (define name (%all-beside (%call-site) paths)))

(define (%all-beside site paths)
  (map (lambda (path) (%beside site path)) paths))

;; A site is FILE:LINE:COLUMN, with the file named from the folder in which shido started.
(define (%beside site path)
  (%check 'define-runtime-path 1 path-string? "path-string?" "a path or a string" path)
  (let ([file (path->complete-path (regexp-replace #px":\\d+:\\d+$" site "") (find-system-path 'orig-dir))])
    (path->complete-path path (path-only (simplify-path file #f)))))
