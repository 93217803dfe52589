#lang htdp/isl
(define-struct add [left right])
(define-struct mul [left right])

(define (parse s)
  (cond [(or (number? s) (symbol? s)) s]
        [(and (list? s) (= (length s) 3) (member (first s) '(+ *)))
         (local ((define make (if (symbol=? (first s) '+) make-add make-mul)))
           (make (parse (second s)) (parse (third s))))]
        [else (error "not an expression: " s)]))

(define (value e env)
  (cond [(number? e) e]
        [(symbol? e) (let ([found (assq e env)])
                       (if (false? found) (error e "is not defined") (second found)))]
        [(add? e) (+ (value (add-left e) env) (value (add-right e) env))]
        [(mul? e) (* (value (mul-left e) env) (value (mul-right e) env))]))

(check-expect (value (parse '(+ x (* 2 x))) '((x 3))) 9)
(check-error (parse '(- 1)) "not an expression: (list '- 1)")
(check-error (value 'y '()) "y: is not defined")
(parse '(* 1/2 (+ x 1)))
