#lang plai
;; A language with boxes that change, run by an interpreter that changes nothing:
;; each step takes a store, and gives the next one with its value.

(define-type Expression
  [literal (n number?)]
  [variable (name symbol?)]
  [sum (left Expression?) (right Expression?)]
  [function (parameter symbol?) (body Expression?)]
  [call (callee Expression?) (argument Expression?)]
  [new-box (content Expression?)]
  [open-box (target Expression?)]
  [fill-box (target Expression?) (content Expression?)]
  [in-turn (before Expression?) (after Expression?)])

(define-type Value
  [number-value (n number?)]
  [closure (parameter symbol?) (body Expression?) (env (listof (cons/c symbol? Value?)))]
  [location (index exact-nonnegative-integer?)])

;; A store is a list of values, and a location is an index into it.
(define-type Outcome
  [outcome (value Value?) (store (listof Value?))])

(define (parse form)
  (match form
    [(? number?) (literal form)]
    [(? symbol?) (variable form)]
    [`(+ ,left ,right) (sum (parse left) (parse right))]
    [`(fun (,parameter) ,body) (function parameter (parse body))]
    [`(with (,name ,init) ,body) (call (function name (parse body)) (parse init))]
    [`(box ,content) (new-box (parse content))]
    [`(unbox ,target) (open-box (parse target))]
    [`(set-box! ,target ,content) (fill-box (parse target) (parse content))]
    [`(begin ,before ,after) (in-turn (parse before) (parse after))]
    [`(,callee ,argument) (call (parse callee) (parse argument))]
    [_ (error 'parse "~s is not an expression" form)]))

(define (interpret e env store)
  ;; Interprets parts from left to right, and calls finish with the last store and their values.
  (define (after parts finish)
    (let next ([parts parts] [store store] [found '()])
      (if (empty? parts)
          (apply finish store (reverse found))
          (type-case Outcome (interpret (first parts) env store)
            [outcome (value store) (next (rest parts) store (cons value found))]))))
  (type-case Expression e
    [literal (n) (outcome (number-value n) store)]
    [variable (name) (outcome (look-up name env) store)]
    [function (parameter body) (outcome (closure parameter body env) store)]
    [sum (left right)
      (after (list left right) (λ (store a b) (outcome (number-value (+ (as-number a) (as-number b))) store)))]
    [call (callee argument)
      (after (list callee argument) apply-value)]
    [new-box (content)
      (after (list content) (λ (store v) (outcome (location (length store)) (append store (list v)))))]
    [open-box (target)
      (after (list target) (λ (store place) (outcome (list-ref store (as-index place)) store)))]
    [fill-box (target content)
      (after (list target content) (λ (store place v) (outcome v (list-set store (as-index place) v))))]
    [in-turn (before later)
      (after (list before later) (λ (store ignored v) (outcome v store)))]))

(define (apply-value store callee argument)
  (type-case Value callee
    [closure (parameter body env) (interpret body (cons (cons parameter argument) env) store)]
    [else (error 'call "~v is not a function" callee)]))

(define (look-up name env)
  (cdr (or (assq name env) (error 'look-up "~a has no value" name))))

(define (as-number v)
  (if (number-value? v) (number-value-n v) (error '+ "~v is not a number" v)))

(define (as-index v)
  (if (location? v) (location-index v) (error 'unbox "~v is not a box" v)))

(define (run form)
  (outcome-value (interpret (parse form) '() '())))

(test (run '(with (b (box 1)) (begin (set-box! b 5) (unbox b)))) (number-value 5))
(test/exn (run '(+ 1 (box 2))) "is not a number")

(print-only-errors)
(test (parse '(+ x 1)) (sum (variable 'x) (literal 1)))
(test (run '(with (x 1) (with (f (fun (y) x)) (with (x 2) (f 0))))) (number-value 1))
(test (run '(with (b (box 0)) (+ (set-box! b 1) (unbox b)))) (number-value 2))
(test/pred (run '(fun (x) x)) closure?)
(test/exn (run '(f 1)) "f has no value")
(test/exn (parse '(1 2 3)) "not an expression")

(interpret (parse '(with (counter (box 0))
                     (with (tick (fun (by) (set-box! counter (+ by (unbox counter)))))
                       (begin (tick 1) (tick 10)))))
           '()
           '())
