#lang racket
; What a compiler with registers, flat closures and loops as jumps can get wrong.

; A loop's variables all change at once.
(let loop ([a 1] [b 2] [n 3]) (if (= n 0) (list a b) (loop b a (- n 1))))
(let loop ([a 1] [b 2] [c 3] [n 4]) (if (= n 0) (list a b c) (loop c a b (- n 1))))
(let loop ([a #f] [b 5] [n 2]) (if (= n 0) (list a b) (loop (or a b) (and a b) (- n 1))))
(let loop ([a 1] [b 0]) (let ([old a]) (if (> b 2) (list a b) (loop (+ a 10) (+ b old)))))
(define (rotate a b c n) (if (= n 0) (list a b c) (rotate b c a (- n 1))))
(rotate 1 2 3 4)
(define (plus1 n) (+ n 1))
(let loop ([n 0] [last 0]) (if (> n 2) last (loop (plus1 n) (plus1 (plus1 last)))))

; Each turn has variables of its own.
(map (λ (f) (f)) (let loop ([i 0] [fs '()]) (if (= i 3) fs (loop (+ i 1) (cons (λ () i) fs)))))
(map (λ (f) (f) (f))
     (let loop ([i 0] [fs '()]) (if (= i 3) fs (loop (+ i 1) (cons (λ () (set! i (* i 2)) i) fs)))))

; An inner loop leaves to an outer one, and a named let that is no loop is a procedure.
(let rows ([i 0] [all '()])
  (if (= i 2) all (let columns ([j 0] [all all]) (if (= j 2) (rows (+ i 1) all) (columns (+ j 1) (cons (list i j) all))))))
(let count ([n 3]) (if (= n 0) 0 (+ 1 (count (- n 1)))))
((let self ([n 0]) (if (= n 0) self n)) 7)
(let loop ([n 0]) (if (= n 0) (begin (set! loop list) (loop 1)) 'original))

; An operand keeps the value that it had.
(let ([x 1]) (+ x (begin (set! x 10) x)))
(let ([x 1]) (let ([y x]) (set! x 2) (list x y)))
(let ([f car]) (f (begin (set! f cdr) '(1 2))))

; A continuation sees later assignments, and earlier registers.
(let ([k #f] [turns 0]) (let ([x (let/cc c (set! k c) 0)]) (set! turns (+ turns 1)) (if (< x 3) (k (+ x 1)) turns)))
(let ([k #f] [seen '()])
  (let loop ([i 0]) (when (< i 3) (when (= i 1) (let/cc c (set! k c))) (set! seen (cons i seen)) (loop (+ i 1))))
  (if (< (length seen) 7) (k #f) seen))
(define (deep n k) (if (= n 0) (call/cc k) (+ 1 (deep (- n 1) k))))
(let ([again #f] [results '()])
  (let ([result (deep 100000 (λ (k) (set! again k) 0))])
    (set! results (cons result results))
    (if (< (length results) 3) (again (length results)) results)))
(define (capture-at-each-level n) (if (= n 0) 0 (+ (call/cc (λ (k) 1)) (capture-at-each-level (- n 1)))))
(capture-at-each-level 200000)

; Inner definitions.
(let () (define (a) (b)) (define x 5) (define (b) (list x (c))) (define (c) 'c) (a))
(let () (define (outer n) (λ () (if (= n 0) 'end ((outer (- n 1)))))) ((outer 3)))
(with-handlers ([exn:fail:contract:variable? exn-message]) (letrec ([a (list b)] [b 1]) a))
(let-values ([(a b) (values 1 2)] [() (values)]) (list a b))

; Every way to enter a procedure.
(define (many a [b (list a)] [c 3] [d 4] [e 5] [f 6] #:k [k b] . rest) (list a b c d e f k rest))
(for ([n (in-range 1 9)]) (writeln (apply many (range n))))
(list (many 1) (many 1 2 3) (many 1 2 3 4 5) (many 1 #:k 'k 2) (many 1 2 3 4 5 6 7 #:k 'k))
(define choose (case-lambda [(a) 'one] [(a b . more) 'several] [() 'none]))
(list (choose) (choose 1) (choose 1 2) (choose 1 2 3))
(define (count-down n [steps 0]) (if (= n 0) steps (count-down (- n 1) (+ steps 1))))
(count-down 5)

; Instructions agree with the primitives at the edges.
(define big 4611686018427387903)
(list (+ big 1) (- (- big) 2) (* big 2) (* 2147483648 2147483648) (abs (- (- big) 1)) (add1 big) (- big -1))
(list (< big 4611686018427387904) (<= big 4611686018427387903) (> 4611686018427387903 big) (>= 1 1.5) (< 1/2 1))
(let ([nan +nan.0]) (list (< nan 1) (> nan 1) (<= 1 nan) (>= nan 1) (= nan nan) (not (< nan nan)) (zero? nan)))
(let ([zero 0.0]) (list (+ 0 (- zero)) (* 0 zero) (- zero 0) (equal? zero 0) (eqv? zero 0.0) (even? zero)))
(list (quotient -7 2) (modulo -7 2) (modulo 7 -2) (remainder -7 2) (quotient (- (- big) 1) -1))
(for/list ([key (list 1 "a" '(1) 2.0 'x)]) (case key [(1 "a") 'first] [() 'never] [((1) 2.0) 'second] [else 'other]))
(with-handlers ([exn:fail? exn-message]) (caddr '(1 2)))
(with-handlers ([exn:fail? exn-message]) (+ 1 2 'three))
(with-handlers ([exn:fail? exn-message]) (let ([x 'a]) (> 1 x)))

; Dynamic state follows control.
(define where (make-parameter 'outside))
(let ([k #f] [log '()])
  (parameterize ([where 'inside])
    (dynamic-wind (λ () (set! log (cons (list 'in (where)) log)))
                  (λ () (dynamic-wind void (λ () (let/cc c (set! k c))) (λ () (set! log (cons 'inner log)))))
                  (λ () (set! log (cons 'out log)))))
  (if (< (length log) 6) (k #f) (reverse log)))
(call-with-values (λ () (dynamic-wind void (λ () (values 1 2)) void)) list)
(with-handlers ([number? list]) (dynamic-wind void (λ () (raise 1)) (λ () (raise 2))))
