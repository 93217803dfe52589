;;; Parsing

(define ((%string-parser lexicon table names get-constructors) text)
  ((%parser table (map cons names (get-constructors)) (%text-scanner 'parser lexicon text)) #t))

(define ((%stream-parser lexicon table names get-constructors) port)
  (define parse (%parser table (map cons names (get-constructors)) (%port-scanner lexicon port)))
  (lambda () (parse #f)))

;; A procedure that parses the next phrase. A token is read only when it is needed, so a prompt never waits too long.
;; Pure: it changes only the token that it has looked at.
(define (%parser table constructors next-token)
  (define waiting #f)
  (define (peek)
    (unless waiting (set! waiting (next-token)))
    waiting)
  (define (next-is? terminals) ; a literal fits a string of any class
    (or (memq (%token-class (peek)) terminals)
        (and (string? (%token-value waiting)) (member (%token-value waiting) terminals))))
  (define (constructor name) (cdr (assq name constructors)))
  (define (take! wanted actions)
    (unless (next-is? (list wanted))
      (%refuse-token (peek) (list wanted)
                     (format "looking for ~s, found ~a in production\n~s" wanted (%token-text (peek))
                             (map (match-lambda [(list 'reduce name) (list 'reduce (constructor name))] [other other]) actions))))
    (begin0 (%token-value waiting) (set! waiting #f)))
  ;; found has the values so far, the last first.
  (define (parse nonterminal found)
    (define choices (cdr (assq nonterminal table)))
    (define actions
      (cdr (or (findf (lambda (choice) (next-is? (car choice))) choices)
               (%refuse-token (peek) (append-map car choices)
                              (format "nonterminal <~a> can't begin with ~a" nonterminal (%token-text (peek)))))))
    (let act ([left actions] [found found])
      (match (car left)
        [(list 'string literal) (take! literal actions) (act (cdr left) found)]
        [(list 'term class) (act (cdr left) (cons (take! class actions) found))]
        [(list 'non-term inner) (act (cdr left) (cons (parse inner '()) found))]
        [(list 'arbno loop count) (act (cdr left) (append (%deal (parse loop '()) count) found))]
        [(list 'goto loop) (parse loop found)]
        [(list 'emit-list) found]
        [(list 'reduce name) (apply (constructor name) (reverse found))])))
  (lambda (whole?)
    (define tree (parse (caar table) '()))
    (when (and whole? (not (%end? (peek))))
      (%refuse-token (peek) '(end-marker) (format "symbols left over: ~a etc..." (%token-text (peek)))))
    tree))

;; Deals the values of a repetition into a list for each of its fields. Both the values and the lists come last first.
(define (%deal found count)
  (define piles (make-vector count '()))
  (unless (= count 0)
    (for ([v (in-list found)] [turn (in-naturals)])
      (vector-set! piles (modulo turn count) (cons v (vector-ref piles (modulo turn count))))))
  (vector->list piles))

(define (%token-text token)
  (format "~a ~s" (%token-class token) (%token-value token)))

;; A handler gets Racket's words, and a report says what could have come.
(define (%refuse-token token wanted problem)
  (define (name terminal) (if (eq? terminal 'end-marker) "the end" (string-replace (~s terminal) "~v" "~ v")))
  (define expected (if (null? wanted) "nothing can be parsed" (string-append "expected " (string-join (map name wanted) ", " #:before-last " or "))))
  (%error-plainly (format "parsing: at line ~a: ~a" (%token-line token) problem)
                  (format "on line ~a of the text, ~a" (%token-line token)
                          (cond [(%token-stray token) "no token starts with ~v"]
                                [(%end? token) (string-append expected ", but the text ends")]
                                [else (string-append expected ", but found ~v")]))
                  (or (%token-stray token) (%token-value token))))
