;; Symbolic differentiation: dispatch on symbols, and many short-lived lists.
(define (derive formula)
  (if (pair? formula)
      (let ((u (cadr formula)) (v (caddr formula)))
        (case (car formula)
          ((+ -) (cons (car formula) (map derive (cdr formula))))
          ((*) (list '+ (list '* (derive u) v) (list '* u (derive v))))
          (else (list '/ (list '- (list '* (derive u) v) (list '* u (derive v))) (list '* v v)))))
      (if (eq? formula 'x) 1 0)))

(define (size formula)
  (if (pair? formula) (+ 1 (size (cadr formula)) (size (caddr formula))) 1))

(define sample '(+ (* 3 (* x x)) (- (/ (* a x) (+ x 1)) (* b x))))

(display (do ((round 0 (+ round 1)) (result sample (derive (derive sample))))
             ((= round 15000) (size result))))
(newline)
