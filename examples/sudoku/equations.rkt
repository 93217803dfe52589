#lang racket
;; Linear equations and linear programs, in exact arithmetic.
;;
;; One operation does all the work. A pivot solves one equation for one of its
;; variables, and removes that variable from the others.

(provide equation rank minimise)

;; A row is a table of the coefficients that are not zero. Variables are
;; numbered from 0, and the right-hand side is kept under the key 'total.
(define (equation variables coefficients total)
  (scale 1 (make-immutable-hasheqv (map cons (cons 'total variables) (cons total coefficients)))))

(define (coefficient row key)
  (hash-ref row key 0))

(define (add-multiple row factor other)
  (for/fold ([sum row]) ([(key value) (in-hash other)])
    (define new (+ (coefficient sum key) (* factor value)))
    (if (zero? new) (hash-remove sum key) (hash-set sum key new))))

(define (scale factor row)
  (add-multiple (hasheqv) factor row))

;; The lowest variable whose coefficient passes a test, or #f.
(define (first-variable row wanted?)
  (lowest (for/list ([(key value) (in-hash row)] #:when (and (number? key) (wanted? value)))
            key)))

(define (lowest variables)
  (and (pair? variables) (apply min variables)))

;;; Elimination. A tableau is a table from a variable to the row solved for it.

(define (substitute row variable solved)
  (define factor (coefficient row variable))
  (if (zero? factor) row (add-multiple row (- factor) solved)))

(define (reduce row tableau)
  (for/fold ([row row]) ([key (in-list (hash-keys row))] #:when (hash-has-key? tableau key))
    (substitute row key (hash-ref tableau key))))

(define (pivot tableau row variable)
  (define solved (scale (/ (coefficient row variable)) row))
  (for/fold ([new (hash-set tableau variable solved)])
            ([(other old) (in-hash tableau)] #:when (hash-has-key? old variable))
    (hash-set new other (substitute old variable solved))))

;; The tableau of some equations, or #f if they contradict.
(define (eliminate equations)
  (for/fold ([tableau (hasheqv)]) ([next (in-list equations)] #:break (not tableau))
    (define row (reduce next tableau))
    (define variable (first-variable row values))
    (cond [variable (pivot tableau row variable)]
          [else (and (hash-empty? row) tableau)])))

;; How many of the equations are independent, whatever their right-hand sides.
(define (rank equations)
  (hash-count (eliminate (map (lambda (row) (hash-remove row 'total)) equations))))

;;; Linear programming

;; The cheapest solution with no negative value, as a list, or #f if there is
;; no cheapest. This is the criss-cross method: take the lowest variable that is
;; negative, or that it would pay to raise, and pivot to mend that.
(define (minimise costs equations)
  (define variables (range (length costs)))
  (define objective (equation variables costs 0))
  (define (improve tableau)
    (define (solved-where key wanted?)
      (lowest (for/list ([(variable row) (in-hash tableau)] #:when (wanted? (coefficient row key)))
                variable)))
    (define (exchange leaving entering)
      (and leaving entering
           (improve (pivot (hash-remove tableau leaving) (hash-ref tableau leaving) entering))))
    (define too-low (solved-where 'total negative?))
    (define paying (first-variable (reduce objective tableau) negative?))
    (cond [(and too-low (or (not paying) (< too-low paying)))
           (exchange too-low (first-variable (hash-ref tableau too-low) negative?))]
          [paying (exchange (solved-where paying positive?) paying)]
          [else (for/list ([variable (in-list variables)])
                  (coefficient (hash-ref tableau variable (hasheqv)) 'total))]))
  (define start (eliminate equations))
  (and start (improve start)))

(module+ main
  (displayln "The least of 2x + 3y + 5z, where x + y + z = 4 and x - 2y = 0, is at")
  (displayln (minimise '(2 3 5) (list (equation '(0 1 2) '(1 1 1) 4) (equation '(0 1) '(1 -2) 0)))))

(module+ test
  (require rackunit)
  (define (x+y= total) (equation '(0 1) '(1 1) total))
  (define x=y (equation '(0 1) '(1 -1) 0))
  (check-equal? (rank (list (x+y= 1) (x+y= 2))) 1)
  (check-equal? (rank (list (x+y= 1) x=y (equation '(0) '(3) 0))) 2)
  (check-equal? (minimise '(2 1) (list (x+y= 3))) '(0 3))
  (check-equal? (minimise '(2 1) (list (x+y= 3) x=y)) '(3/2 3/2))
  (check-false (minimise '(1 1) (list (x+y= 1) (x+y= 2))))
  (check-false (minimise '(1 1) (list (x+y= -1))))
  (check-false (minimise '(-1 0) (list x=y))))
