#lang racket
; print, write and display of each kind of value.
(struct point (x y) #:transparent)
(struct secret (x))
(struct cell (x) #:transparent #:mutable)
(struct fab (x) #:prefab)
(struct unit-struct () #:transparent)
(struct shown secret (y) #:transparent)
(struct hidden point (z))
(define (show . vs)
  (for-each (lambda (v) (printf "~v | ~s | ~a\n" v v v)) vs))

; Quotation marks
(show ''a '(quote a b) '(quote) '(1 quote a) '`(a ,b ,@c) '#'a '#`(#,a #,@b) '(1 . ,a) '(unquote @a))

; Constructors
(show (list 1 ''a (point 1 '(2))) (cons 1 (point 1 2)) (list* 1 2 (point 1 2))
      (cons (point 1 2) '(a)) (list (secret 1) car (void) eof)
      (vector (point 'a '())) (vector) (box (point 1 2)) (box 'a)
      (fab 'a) (fab (point 1 2)) (list (unit-struct)) (shown 1 2) (hidden 1 2 3) point point-x
      (exn:fail "boo" (current-continuation-marks)))
(show (mcons 1 2) (mcons 'a (mcons 2 '())) (list (mcons 1 2)) (cons 1 (mcons 1 2)) (mcons 1 '(2)))

; Tables
(show (hash) (hasheq) (hash 'b "x" 'a '(1 2)) (hash 'a (point 1 2)) (make-hasheqv (list (cons 1 (point 1 2))))
      (hash "b" 1 "a" 1 "zz" 1 "c" 1) (hash 20 1 1.5 1 -1 1 1/2 1) (hash #\q 1 #\b 1 #\z 1 #\a 1)
      (make-hash '((z . 1) (a . 1) (q . 1)))
      (set) (set 0 16 1 2) (list (set 'a)) (mutable-set 1) (seteq 'a) (mutable-seteqv "a"))

; Cycles
(define (knot . items)
  (let ([v (list->vector (cons 0 items))])
    (vector-set! v 0 v)
    v))
(define one (list 1))
(define two (list 2))
(show (knot) (list (knot 2)) (list one one) (knot one two two one) (knot (point 1 2))
      (knot (cons 0 one) one) (knot (cons (point 1 2) one) one)
      (let ([c (cell 1)]) (set-cell-x! c (list c)) (list c 'b))
      (let ([p (mcons 1 2)]) (set-mcdr! p p) p)
      (let ([b (box 1)]) (set-box! b b) b)
      (let ([h (make-hash)]) (hash-set! h 'self h) h))

; Names, characters and text
(for-each (lambda (name) (writeln (list (string->symbol name) (string->keyword name))))
          '("" "a b" "A" "1" "1+" "+" "." ".." "a.b" "#a" "#%a" "a#" "a|b c" "a\\b" "a'b" "a;b"
            "1/2" "1/0" "+i" "+inf.0" "λ" "#|" "1|" "a,b" "{" "-" "1e3" "@"))
(define characters
  (map integer->char '(0 49 1 7 8 9 10 11 12 13 27 32 34 40 92 127 128 173 233 8203 8232 57344 128512 917505)))
(writeln characters)
(writeln (list->string characters))
(writeln (bytes 0 49 0 65 7 8 9 10 11 12 13 27 34 92 127 200 1 56))
