;; Term rewriting, as in a theorem prover: matching, association lists and
;; substitution work out a factorial in Peano's arithmetic.
(define rules
  '(((plus (zero) y) y)
    ((plus (next x) y) (next (plus x y)))
    ((times (zero) y) (zero))
    ((times (next x) y) (plus y (times x y)))
    ((factorial (zero)) (next (zero)))
    ((factorial (next x)) (times (next x) (factorial x)))))

(define (match-term pattern term bindings)
  (cond ((symbol? pattern) (cons (cons pattern term) bindings))
        ((eq? (car pattern) (car term)) (match-all (cdr pattern) (cdr term) bindings))
        (else #f)))

(define (match-all patterns terms bindings)
  (if (or (null? patterns) (not bindings))
      bindings
      (match-all (cdr patterns) (cdr terms) (match-term (car patterns) (car terms) bindings))))

(define (instantiate template bindings)
  (if (symbol? template)
      (cdr (assq template bindings))
      (apply-rules (cons (car template)
                         (map (lambda (part) (instantiate part bindings)) (cdr template))))))

(define (apply-rules term)
  (let try ((rules rules))
    (cond ((null? rules) term)
          ((match-term (caar rules) term '())
           => (lambda (bindings) (instantiate (cadr (car rules)) bindings)))
          (else (try (cdr rules))))))

(define (numeral n) (if (= n 0) '(zero) (list 'next (numeral (- n 1)))))
(define (value term) (if (eq? (car term) 'zero) 0 (+ 1 (value (cadr term)))))

(display (do ((round 0 (+ round 1))
              (total 0 (+ total (value (apply-rules (list 'factorial (numeral 4)))))))
             ((= round 2500) total)))
(newline)
