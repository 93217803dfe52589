;;; Structs

;; A write-proc for gen:custom-write that shows a struct as a name and some values.
;; Example: (let () (struct pin (n) #:property prop:custom-write (make-constructor-style-printer (lambda (p) 'pin) (lambda (p) '(1 2)))) (~a (pin 0))) => "#<pin: 1 2>"
(define ((make-constructor-style-printer name-of parts-of) v out mode)
  (fprintf out (if (eqv? mode 0) "(~a" "#<~a:") (name-of v))
  (for ([part (parts-of v)])
    (write-char #\space out)
    (case mode
      [(#t) (write part out)]
      [(#f) (display part out)]
      [else (print part out mode)]))
  (write-char (if (eqv? mode 0) #\) #\>) out)
  (void))

;; The fields of a transparent struct.
;; Example: (let () (struct point (x y) #:transparent) (struct->list (point 1 2))) => (1 2)
(define (struct->list v)
  (%check 'struct->list 0 struct? "struct?" "a transparent struct" v)
  (cdr (vector->list (struct->vector v))))

(define (%with-writer type write-proc)
  (%check-procedure 'prop:custom-write 0 write-proc)
  (%set-struct-writer! type (lambda (v out mode)
                              (if out
                                  (write-proc v out mode)
                                  (call-with-output-string (lambda (out) (write-proc v out mode)))))))

(define (%with-equality type procedures)
  (match procedures
    [(list (? procedure? equal-proc) (? procedure? hash-proc) _ ...)
     (%set-struct-equality! type
                            (lambda (a b) (and (equal-proc a b equal?) #t))
                            (lambda (v) (equal-hash-code (hash-proc v equal-hash-code))))]
    [_ (raise-argument-error 'prop:equal+hash "(list/c procedure? procedure? procedure?)" procedures)]))
