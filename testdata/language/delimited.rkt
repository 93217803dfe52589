#lang racket
(require racket/control)

;; Marks: a tail position replaces, and any other call adds.
(define (marks key) (continuation-mark-set->list (current-continuation-marks) key))
(with-continuation-mark 'k 1 (with-continuation-mark 'k 2 (marks 'k)))
(with-continuation-mark 'k 1 (list (with-continuation-mark 'k 2 (marks 'k))))
(define (factorial n)
  (if (zero? n)
      (begin (displayln (marks 'factorial)) 1)
      (with-continuation-mark 'factorial n (* n (factorial (- n 1))))))
(factorial 4)
(define (count-down n)
  (if (zero? n) (marks 'n) (with-continuation-mark 'n n (count-down (- n 1)))))
(count-down 20000)
(with-continuation-mark 'a 1
  (with-continuation-mark 'b 2
    (list (with-continuation-mark 'a 3
            (continuation-mark-set->list* (current-continuation-marks) '(a b) 'none)))))
(with-continuation-mark 'k 1 (call-with-immediate-continuation-mark 'k list))
(with-continuation-mark 'k 1 (list (call-with-immediate-continuation-mark 'k list 'none)))
(with-continuation-mark 'k 1 (prompt (continuation-mark-set-first #f 'k 'none)))
(define (marks-of thunk)
  (with-handlers ([exn? (lambda (e) (continuation-mark-set->list (exn-continuation-marks e) 'k))])
    (with-continuation-mark 'k 'here (thunk))))
(marks-of (lambda () (car 1)))
(marks-of (lambda () (error 'who "no")))
(marks-of (lambda () (raise-argument-error 'who "pair?" 1)))
(make-continuation-mark-key 'key)
(make-continuation-prompt-tag)

;; Prompts.
(define tag (make-continuation-prompt-tag 'mine))
(call-with-continuation-prompt (lambda (x) (+ 1 (abort-current-continuation tag x 2))) tag list 1)
(continuation-prompt-available? tag)
(prompt-at tag (continuation-prompt-available? tag))
(with-handlers ([exn:fail:contract:continuation? exn-message]) (abort-current-continuation tag 1))
(with-handlers ([exn:fail:contract:continuation? exn-message]) (call/comp values tag))
(prompt (call/comp continuation?))
(prompt (call/comp values))

;; The operators differ in which prompts stay.
(+ 1 (reset (* 2 (shift k (k (k 5))))))
(reset (for-each (lambda (x) (shift k (cons x (k (void))))) '(1 2 3)) '())
(prompt (for-each (lambda (x) (control k (cons x (k (void))))) '(1 2 3)) '())
(reset (cons 'a (reset (shift k (shift j '())))))
(reset0 (cons 'a (reset0 (shift0 k (shift0 j '())))))
(prompt0 (cons 'a (prompt0 (control k (control0 j '())))))
(prompt0 (cons 'a (prompt (control0 k (control0 j '())))))
(reset (reset-at tag (+ 1 (reset (* 2 (shift-at tag k (k (k (shift j 100)))))))))
(reset-at tag (+ 1 (reset (* 2 (+ (shift-at tag k (list (k 1) (k 2))) (shift j (j (j 10))))))))
(% (+ 1 (fcontrol 5)) (lambda (v k) (k (k v))))
(spawn (lambda (back) (+ 1 (back (lambda (k) (k (k 5)))))))
(splitter (lambda (leave capture) (+ 1 (capture (lambda (k) (k (k 5)))))))
(call-with-values (lambda () (reset (shift k (k 1 2)))) list)
(let/ec out (reset (+ 1 (out 'escaped))))

;; Choice, with many calls of one continuation, also through map.
(define (choose . options) (shift k (append-map k options)))
(reset (let* ([a (choose 1 2 3)] [b (choose 1 2 3)]) (if (< a b) (list (list a b)) '())))
(reset (list (map (lambda (x) (choose x (- x))) '(1 2 3))))
(define (deep n) (if (zero? n) (shift k k) (+ 1 (deep (- n 1)))))
(define again (reset (deep 30000)))
(again (again 0))

;; What was set up inside the prompt is set up again, inside whatever the caller has.
(define wound
  (reset (dynamic-wind (lambda () (display "in ")) (lambda () (+ 1 (shift k k))) (lambda () (display "out ")))))
(wound (wound 1))
(define guarded (reset (with-handlers ([number? -]) (raise (shift k k)))))
(list (guarded 1) (with-handlers ([symbol? list]) (guarded 'outer)))
(define p (make-parameter 'none))
(define bound (reset (parameterize ([p 'inner]) (shift k k) (p))))
(define unbound (parameterize ([p 'old]) (reset (shift k k) (p))))
(parameterize ([p 'new]) (list (bound 0) (unbound 0) (p)))
(define marked (reset (with-continuation-mark 'k 'inner (list (begin (control k k) (marks 'k))))))
(with-continuation-mark 'k 'outer (list (marked 0)))

;; A continuation from call/cc or let/ec reaches only as far as its prompt, once that has ended.
(define first-even (reset (let/ec return (for ([n (shift k k)] #:when (even? n)) (return n)) 'none)))
(list (first-even '(1 2 4)) (first-even '(1)))
(define saved #f)
(list (prompt (+ 1 (let/cc k (set! saved k) 1))) (prompt (* 100 (saved 10))))
(list (prompt (dynamic-wind void (lambda () (saved 20)) (lambda () (display "out ")))))
(list (let/ec leave (prompt (+ 1 (leave 'escaped)))))
(require (only-in racket/generator generator yield))
(define two (generator () (list (reset (yield 1) (yield 2) 'inside) 'outside)))
(list (prompt (two)) (prompt (two)) (two))

;; A top-level form has a prompt of its own.
(displayln (+ 1 (shift k (displayln "left"))))
(displayln (+ 1 (shift k (k 1) (k 2))))
(dynamic-wind void (lambda () (abort (void))) (lambda () (displayln "unwound")))
