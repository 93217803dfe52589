;;; Explaining a sudoku
;; A stricter, talkative companion to checkSudoku. It uses none of the five
;; assignment functions, so it stays right while a student redefines them.

;; Draws a 4x4 grid and names each faulty row, column, quadrant or entry.
;; Example: (with-output-to-string (lambda () (explain-sudoku '((1 2 3 4))))) => "This is not a 4x4 grid:\n  it has 1 row, not 4\n"
(define (explain-sudoku grid)
  (let ([misshapen (%sudoku-shape-faults grid)])
    (cond [(pair? misshapen)
           (%sudoku-report "This is not a 4x4 grid:" misshapen)]
          [else
           (%sudoku-draw grid)
           (let ([faults (append (%sudoku-entry-faults grid) (%sudoku-repeat-faults grid))])
             (%sudoku-report (if (null? faults) "This grid is valid." "This grid is not valid:")
                             faults))])))

;; Prints a verdict, and under it each fault.
(define (%sudoku-report verdict faults)
  (printf "~a\n" verdict)
  (for-each (lambda (fault) (printf "  ~a\n" fault)) faults))

;; Draws a grid of the right shape, with ? for what would not fit in a cell.
(define (%sudoku-draw grid)
  (define (cell entry)
    (if (and (exact-integer? entry) (<= 0 entry 9)) entry "?"))
  (define (draw-band upper lower)
    (apply printf "| ~a ~a | ~a ~a |\n" (map cell upper))
    (apply printf "| ~a ~a | ~a ~a |\n" (map cell lower))
    (display "+-----+-----+\n"))
  (display "+-----+-----+\n")
  (draw-band (first grid) (second grid))
  (draw-band (third grid) (fourth grid)))

;; What keeps a value from being a list of four lists of four entries.
(define (%sudoku-shape-faults grid)
  (define (row-faults row number)
    (cond [(not (list? row))
           (list (format "row ~a is ~a, not a list" number (%sudoku-describe row)))]
          [(= (length row) 4) '()]
          [else
           (list (format "row ~a has ~a ~a, not 4"
                         number (length row) (if (= (length row) 1) "entry" "entries")))]))
  (cond [(not (list? grid))
         (list (format "it is ~a, not a list of rows" (%sudoku-describe grid)))]
        [(= (length grid) 4)
         (apply append (map row-faults grid '(1 2 3 4)))]
        [else
         (list (format "it has ~a ~a, not 4" (length grid) (if (= (length grid) 1) "row" "rows")))]))

;; The entries that are not 1, 2, 3 or 4.
(define (%sudoku-entry-faults grid)
  (define (entry-faults entry position)
    (if (memv entry '(1 2 3 4))
        '()
        (list (format "row ~a, column ~a holds ~a, not one of 1, 2, 3 and 4"
                      (+ (quotient position 4) 1)
                      (+ (remainder position 4) 1)
                      (%sudoku-describe entry)))))
  (apply append (map entry-faults (apply append grid) (range 16))))

;; The rows, columns and quadrants that hold a number more than once.
(define (%sudoku-repeat-faults grid)
  (define entries (apply append grid))
  (define (group-faults group)
    (let ([held (map (lambda (position) (list-ref entries position)) (cdr group))])
      (map (lambda (number) (format "~a repeats ~a" (car group) (%sudoku-describe number)))
           (%sudoku-repeated (filter number? held)))))
  (apply append (map group-faults %sudoku-groups)))

;; Each group's name, then the positions of its cells, counted row by row.
(define %sudoku-groups
  '(("row 1" 0 1 2 3)
    ("row 2" 4 5 6 7)
    ("row 3" 8 9 10 11)
    ("row 4" 12 13 14 15)
    ("column 1" 0 4 8 12)
    ("column 2" 1 5 9 13)
    ("column 3" 2 6 10 14)
    ("column 4" 3 7 11 15)
    ("the top-left quadrant" 0 1 4 5)
    ("the top-right quadrant" 2 3 6 7)
    ("the bottom-left quadrant" 8 9 12 13)
    ("the bottom-right quadrant" 10 11 14 15)))

;; The numbers that appear more than once, each named once.
(define (%sudoku-repeated numbers)
  (cond [(null? numbers) '()]
        [(memv (car numbers) (cdr numbers))
         (cons (car numbers)
               (%sudoku-repeated (filter (lambda (other) (not (eqv? other (car numbers)))) numbers)))]
        [else (%sudoku-repeated (cdr numbers))]))

;; A few words for any value. Only what is short and printable is quoted.
(define (%sudoku-describe value)
  (define (quoted kind)
    (let ([text (format "~s" value)])
      (if (and (<= (string-length text) 24)
               (andmap (lambda (char) (char<=? #\space char #\~)) (string->list text)))
          text
          kind)))
  (cond [(number? value) (quoted "a long number")]
        [(symbol? value) (quoted "a symbol")]
        [(string? value) (quoted "a string")]
        [(char? value) (quoted "a character")]
        [(boolean? value) (quoted "a boolean")]
        [(list? value) "a list"]
        [(pair? value) "a pair"]
        [(vector? value) "a vector"]
        [(procedure? value) "a procedure"]
        [else "another kind of value"]))
