#lang racket
;; An interpreter with structs and match, and the tests that come with it.
(require rackunit)

(struct num (n) #:transparent)
(struct binop (op left right) #:transparent)
(struct fun (parameter body) #:transparent)
(struct call (function argument) #:transparent)
(struct closure (fun env))
(struct exn:fail:interp exn:fail (expression))

(define/match (parse s)
  [((? number?)) (num s)]
  [((? symbol?)) s]
  [(`(,(and op (or '+ '- '* '/)) ,a ,b)) (binop op (parse a) (parse b))]
  [(`(lambda (,x) ,body)) (fun x (parse body))]
  [(`(let ([,xs ,es] ...) ,body))
   (foldr (λ (x e inner) (call (fun x inner) (parse e))) (parse body) xs es)]
  [((list f a)) (call (parse f) (parse a))])

(define/contract (interp e [env #hasheq()])
  (->* (any/c) (hash?) (or/c number? closure?))
  (match e
    [(num n) n]
    [(? symbol?) (hash-ref env e (thunk (raise (exn:fail:interp (~a "free: " e) (current-continuation-marks) e))))]
    [(binop op a b) ((case op [(+) +] [(-) -] [(*) *] [else /]) (interp a env) (interp b env))]
    [(struct fun _) (closure e env)]
    [(call f a)
     (match-define (closure (fun x body) saved) (interp f env))
     (interp body (hash-set saved x (interp a env)))]))

(define (run s)
  (with-handlers ([exn:fail:interp? exn:fail:interp-expression] [exn:fail? exn-message])
    (interp (parse s))))

(pretty-print (parse '(let ([twice (lambda (f) (lambda (x) (f (f x))))] [n 5]) ((twice (lambda (y) (* y y))) n))))
(map run '((let ([x 2]) (* x 21)) y (/ 1 0) (lambda (x) x) (1 2) (1 2 3) (+ 1 (lambda (x) x))))
(check-equal? (run '(+ 1 2)) 3)
(check-exn exn:misc:match? (λ () (parse "x")))
(check-within (run '(/ 1.0 3)) 0.333 0.001)
(check-match (parse '(f 1)) (call _ (num _)))

(define (tokenize text)
  (for/list ([word (regexp-match* #px"\\d+(?:\\.\\d+)?|[a-z]+|\\S" text)])
    (or (string->number word) (string->symbol word))))
(tokenize "max(3.5, x) + 12")

(define counts
  (for*/fold ([counts (hash)] #:result (sort (hash->list counts) string<? #:key car))
             ([line (in-lines (open-input-string "the cat\nThe dog"))] [word (string-split line)])
    (hash-update counts (string-downcase word) add1 0)))
(for ([(entry rank) (in-indexed counts)])
  (displayln (~a (~r rank #:min-width 2 #:pad-string "0") (~a (car entry) #:width 6 #:align 'right) (~r (/ (cdr entry) 3) #:precision '(= 2)) #:separator " | ")))

(define-syntax while
  (syntax-rules ()
    [(_ test body ...) (let again () (when test body ... (again)))]))
(define-values (queue seen) (values '(a) (mutable-set)))
(while (pair? queue)
  (set-add! seen (first queue))
  (set! queue (append (rest queue) (filter-not (curry set-member? seen) (dict-ref '((a b c) (b c) (c)) (first queue))))))
(sort (set->list seen) symbol<?)

(define (message-of thunk) (with-handlers ([exn:fail? exn-message]) (thunk)))
(for-each (compose displayln message-of)
          (list (λ () (+ 1 "2")) (λ () (car '())) (λ () (vector-ref (vector 1) 1)) (λ () (string-append "a" 1))
                (λ () (hash-ref (hash) 'k)) (λ () (num-n 1)) (λ () (parse)) (λ () (5 1)) (λ () (first '()))
                (λ () (length 5)) (λ () (list-ref '(1) 2)) (λ () (substring "abc" 2 9)) (λ () (< 1 'a))
                (λ () (error 'run "bad: ~e" '(1))) (λ () (error "bad:" '(1) "s")) (λ () (raise-argument-error 'f "list?" 0 1 2))
                (λ () (raise-user-error 'me "no")) (λ () (map car 1)) (λ () (apply + 1)) (λ () (exact->inexact "1"))
                (λ () (letrec ([a b] [b 1]) a)) (λ () (symbol->string "a"))))

(module+ main
  (printf "done ~a\n" (vector-length (current-command-line-arguments))))

(define (operator? word) (memq word '("+" "-")))
(list (operator? "-") (operator? (string #\-)) (eq? "yes" "yes"))
