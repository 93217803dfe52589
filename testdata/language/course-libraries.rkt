#lang racket
;; Libraries that courses reach for now and then.
(require compatibility/mlist racket/date rackunit srfi/26
         (only-in srfi/1 lset= lset<= circular-list break)
         (only-in srfi/13 string-take-right string-filter string-delete string-trim-both string-every string-tokenize))

(define table (mlist (mcons 'a 1) (mcons 'b 2)))
(set-mcdr! (massq 'b table) 3)
(displayln (mappend table (mreverse (mmap add1 (mlist 1 2)))))
(list (mlength table) (mlist-ref table 1) (mmember 2 (mlist 1 2)) (mlist? table) (mappend) (mappend! '() (mlist 1) (mlist 2)))
(mlist->list (mreverse! (list->mlist '(1 2 3))))

(map (cut * 2 <>) '(1 2))
((cut list 1 <> 3 <> <...>) 2 4 5 6)
(let* ([n 1] [early (cute + n <>)] [late (cut + n <>)]) (set! n 10) (list (early 1) (late 1)))
(list (lset= eq? '(a b) '(b a a)) (lset= eq? '(a) '(a b)) (lset<= eq? '(a) '(a b) '(b)) (take (circular-list 1 2) 5))
(break even? '(1 3 4 5))
(list (string-take-right "abc" 2) (string-filter char-alphabetic? "a1b") (string-delete #\a "banana")
      (string-trim-both " a b ") (string-every char-numeric? "12") (string-tokenize " a b"))

(for ([seconds '(0 951782400 1700000000 1703246399)])
  (define d (seconds->date seconds #f))
  (displayln (list (date->string d) (date->string d #t) (date-year-day d) (date->seconds d #f)))
  (parameterize ([date-display-format 'iso-8601])
    (displayln (list (date->string d) (date->string d #t)))))
(seconds->date 1.5 #f)
(with-handlers ([exn:fail? (λ (e) 'no-such-day)]) (find-seconds 0 0 0 30 2 2023 #f))

(define-match-expander pair-of
  (syntax-rules () [(_ test a b) (cons (? test a) (? test b))]))
(define-match-expander numbers
  (syntax-rules () [(_ a b) (pair-of number? a b)]))
(match '((1 . 2) (3 . 4)) [(list (pair-of symbol? x y) ...) 'symbols] [(list (numbers x y) ...) (list x y)])

(define (in-digits n)
  (make-do-sequence (λ () (values (λ (n) (remainder n 10)) (λ (n) (quotient n 10)) n positive? #f #f))))
(for/list ([digit (in-digits 2120)]) digit)
(for/list ([(a b) (make-do-sequence (λ () (values (λ (i) (values i (* i i))) add1 1 #f #f (λ (i a b) (< b 9)))))]) (list a b))
(list (sequence->list (stop-before (in-naturals) (curry < 2))) (sequence->list (stop-after "a,b" (curry eqv? #\,))))

(before (display "open ") (check-true #t) (display "test "))
(after (display "test ") (displayln "close"))
(around (display "open ") (display "test ") (displayln "close"))

(list (symbol=? 'a 'a) (dict-set* (hash) 1 2 3 4) (atan 1 7) (atan -1 5))
(with-handlers ([exn:fail:contract? (λ (e) 'not-a-list)]) (take-common-prefix 1 '(1)))

(define (noisy v) (display v) v)
(apply ~a (noisy 1) #:separator (noisy ", ") (noisy '(2 3)) #:min-width (noisy 9))
(apply #:key - sort (list '(1 2) <))
(list (map (curry ~r #:precision 1) '(1.25)) ((curryr string-split #:trim? #f) " a") (apply (λ (a #:b b) (- a b)) #:b 1 '(3)))
(for/list ([(key value) (in-immutable-hash (hash 1 2))]) value)
(let ([part (list 1)]) (parameterize ([print-graph #t]) (println (list part part))))
(print-as-expression #f)
(print-mpair-curly-braces #f)
(list 'a (mlist 1 (mlist 2)))
