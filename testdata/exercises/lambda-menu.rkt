#lang htdp/isl+
(require 2htdp/batch-io)

(define MENU
  '(meal ((class "menu") (id "a&b")) (dish () "tea & " (b () "cake")) (dish () "caf" 233 nbsp (br ()))))

(define (count-tags tag x)
  (if (cons? x)
      (foldl (lambda (part n) (+ n (count-tags tag part))) (if (symbol=? (first x) tag) 1 0) (rest (rest x)))
      0))

(write-file "menu.xml" (xexpr-as-string MENU))
(write-file "machine.xml" "<?xml version=\"1.0\"?>\n<machine initial='red'>\n <!-- a > b -->\n <action state=\"red\" next=\"green\" />\n</machine>")

(check-satisfied MENU xexpr?)
(check-expect (count-tags 'dish (read-xexpr "menu.xml")) 2)
(read-xexpr "menu.xml")
(read-plain-xexpr "machine.xml")
(read-csv-file/rows (write-file "a.csv" "1,2\n3,\"4\"\"\"") reverse)
