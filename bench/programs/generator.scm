;; Re-entrant continuations: a walk of a deep tree, paused at each leaf.
;; Guile takes dozens of times as long as the others, which would skew its mean.
;; Not for: guile
(define (tree depth label)
  (if (= depth 0)
      label
      (cons (tree (- depth 1) (* 2 label)) (tree (- depth 1) (+ (* 2 label) 1)))))

(define (leaf-generator root)
  (define return #f)
  (define (walk node)
    (cond ((pair? node) (walk (car node)) (walk (cdr node)))
          (else (call/cc (lambda (k) (set! resume k) (return node))))))
  (define (resume ignored)
    (walk root)
    (return #f))
  (lambda () (call/cc (lambda (k) (set! return k) (resume #f)))))

(define (sum-leaves root)
  (let ((next (leaf-generator root)))
    (let loop ((total 0))
      (let ((leaf (next)))
        (if leaf (loop (+ total leaf)) total)))))

(define sample (tree 14 1))

(display (do ((round 0 (+ round 1)) (total 0 (+ total (sum-leaves sample))))
             ((= round 80) total)))
(newline)
