; At the top level any name can be redefined, also one that code already uses as an instruction.
(define (distance a b) (abs (- a b)))
(define (measurer a) (lambda (b) (abs (- a b))))
(define from-ten (measurer 10))
(list (distance 1 3) (from-ten 13))
(define (abs n) 'mine)
(list (distance 1 3) (from-ten 13) ((measurer 1) 2))

; The library keeps its own.
(define (car pair) 'not-car)
(map cadr '((1 2) (3 4)))
(define (append . lists) 'not-append)
(checkSudoku sudoku1)

; The sudoku functions use yours.
(define (different lst) #t)
(checkSudoku sudoku2)

; A recursive redefinition calls itself, and an old one calls the new.
(define (length lst) (if (null? lst) 100 (+ 1 (length (cdr lst)))))
(length '(a b))
(define (walk n) (if (= n 0) 'old (walk (- n 1))))
(define old-walk walk)
(define (walk n) (list 'new n))
(old-walk 3)
(define (first-positive? lst) (positive? (list-ref lst 0)))
(set! positive? (lambda (n) 'assigned))
(first-positive? '(1))

; A continuation of an earlier form finishes that form.
(define k #f)
(+ 1 (call/cc (lambda (c) (set! k c) 1)))
(k 10)
'next
