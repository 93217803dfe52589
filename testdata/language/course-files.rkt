#lang scheme
;; A project that reads its data from files: colour histograms, a point cloud and a table of preferences.

(define (save name . lines)
  (with-output-to-file name #:exists 'replace
    (lambda () (for-each (lambda (line) (display line) (newline)) lines))))

(make-directory "dataset")
(save "dataset/25.jpg.txt" 4 "10 0 5 5")
(save "dataset/3.jpg.txt" 4 "0 20 0 1")
(save "dataset/3.jpg" "not a histogram")
(save "query.txt" 4 "8 1 6 5")

(define (read-numbers name)
  (call-with-input-file name
    (lambda (in)
      (let next ([datum (read in)])
        (if (eof-object? datum) '() (cons datum (next (read in))))))))

(define (normalized name)
  (let* ([counts (cdr (read-numbers name))] [total (apply + counts)])
    (map (lambda (count) (/ count total)) counts)))

(define (similarity-search query folder)
  (sort (for/list ([name (directory-list folder)] #:when (regexp-match #rx"\\.txt$" (path->string name)))
          (cons name (exact->inexact (apply + (map min (normalized query) (normalized (build-path folder name)))))))
        > #:key cdr))

(similarity-search "query.txt" "dataset")
(directory-list "dataset")
(display (directory-list "dataset"))
(newline)

(save "cloud.xyz" "x\ty\tz" "-5.13\t-4.08\t0.404" "1e-3\t2\t.5" "3.25\t0\t-1E2")
(define points
  (map (lambda (line) (map string->number (cddr (regexp-split #px"\\s+" (string-append "p p " line)))))
       (cdr (file->lines "cloud.xyz"))))
points
(define (cross a b)
  (match-let ([(list x y z) a] [(list u v w) b])
    (list (- (* y w) (* z v)) (- (* z u) (* x w)) (- (* x v) (* y u)))))
(cross (map - (second points) (first points)) (map - (third points) (first points)))
(ceiling (/ (log (- 1 0.99)) (log (- 1 (expt 0.1 3)))))
(random-seed 2120)
(list-ref points (random (length points)))

(define-struct item (name value weight) #:mutable)
(define bag (list (make-item 'A 1 1) (make-item 'B 6 2) (make-item 'C 10 3)))
bag
(define (knapsack capacity items)
  (cond ((null? items) '(0 ()))
        ((> (item-weight (car items)) capacity) (knapsack capacity (cdr items)))
        (else (let ((with (knapsack (- capacity (item-weight (car items))) (cdr items))))
                (argmax car (list (knapsack capacity (cdr items))
                                  (list (+ (car with) (item-value (car items)))
                                        (cons (item-name (car items)) (cadr with)))))))))
(define out (open-output-file "p1.sol" #:exists 'truncate #:mode 'text))
(write (knapsack 4 bag) out)
(fprintf out "~n~a%~%" (real->decimal-string 2/3 3))
(close-output-port out)
(file->string "p1.sol")
(with-handlers ([exn:fail:filesystem:exists? (lambda (e) 'exists)]) (open-output-file "p1.sol"))
(with-input-from-file "p1.sol" (lambda () (list (read-char) (peek-char) (read) (read-line) (read-line) (read-line))))
(values 1 "two" #\3)
(list 'quote 'a)
'(1 'b `(c ,d))
(make-hash '((a . 1)))
(mcons 1 (mcons 2 '()))
(let ([v (make-vector 2 (make-vector 2 0))]) (vector-set! (vector-ref v 0) 0 1) v)
(let ([shared-part (list 1)]) (list shared-part shared-part))
(list car (void) (current-output-port) eof "a" 1e21 1e-7)
