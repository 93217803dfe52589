;; The first three lines of this file were inserted by DrRacket. They record metadata
;; about the language level of this file in a form that our tools can easily process.
#reader(lib "htdp-beginner-reader.ss" "lang")((modname bsl-word-count) (read-case-sensitive #t) (teachpacks ((lib "batch-io.rkt" "teachpack" "2htdp"))) (htdp-settings #(#t constructor repeating-decimal #f #t none #f ((lib "batch-io.rkt" "teachpack" "2htdp")) #f)))
(define POEM "put up in a place\nwhere it's easy to see\n\nT.T.T.\n")
(write-file "ttt.txt" POEM)

(define (words-on-line lls)
  (cond [(empty? lls) '()]
        [else (cons (length (first lls)) (words-on-line (rest lls)))]))

(check-expect (words-on-line (read-words/line "ttt.txt")) (list 5 5 0 1))
(check-expect (length (read-1strings "ttt.txt")) (- (string-length POEM) 1))
(read-lines "ttt.txt")
(read-csv-file (write-file "marks.csv" "name, mark\n\"Doe, J\",7.5\n"))
(read-words-and-numbers/line (write-file "n.txt" "a 1 2.5"))
(write-file 'stdout "done\n")
