;; The first three lines of this file were inserted by DrRacket. They record metadata
;; about the language level of this file in a form that our tools can easily process.
#reader(lib "htdp-intermediate-reader.ss" "lang")((modname isl-folders) (read-case-sensitive #t) (teachpacks ((lib "dir.rkt" "teachpack" "htdp"))) (htdp-settings #(#t constructor repeating-decimal #f #t none #f ((lib "dir.rkt" "teachpack" "htdp")) #f)))
(define TEXT (make-dir "Text" '() (list (make-file "part1" 99 "") (make-file "part2" 52 ""))))
(define TS (make-dir "TS" (list TEXT (make-dir "Libs" '() '())) (list (make-file "read!" 10 ""))))

(define (du d)
  (foldl + 1 (append (map file-size (dir-files d)) (map du (dir-dirs d)))))

(define (find? d name)
  (local ((define (here? f) (string=? (file-name f) name))
          (define (below? sub) (find? sub name)))
    (or (ormap here? (dir-files d)) (ormap below? (dir-dirs d)))))

(check-expect (du TS) 164)
(check-expect (find? TS "part3") #false)
(check-expect (map file-name (dir-files (create-dir "."))) (list "main.rkt"))
TEXT
