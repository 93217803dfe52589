;;; Scanning

;; The patterns become a graph of nodes. A node that reads a character has a test of it,
;; and one that ends a token has its rule. Any other only leads to its next nodes.
(struct %node (test rule [next #:mutable]))

;; A state is the nodes that the scanner could be at, and the rule that wins if it stops there.
;; Its moves are worked out as characters are met, so a scanner costs nothing until it is used.
(struct %state (readers rule moves))

(struct %lexicon (start states))

;; stray is the character that no token starts with, at which the input is taken to end.
(struct %token (class value line stray))

(define (%make-lexicon rules literal-class literals)
  (define states (make-hash))
  (define (graph rule)
    (%pattern-graph (cons 'concat (second rule)) (%node #f rule '())))
  (define keywords (map (lambda (literal) (list literal-class (list literal) 'make-string)) literals))
  (%lexicon (%state-at states (map graph (append keywords rules))) states))

(define (%pattern-graph pattern next)
  (define (reading test) (%node test #f (list next)))
  (match pattern
    [(? char?) (reading (lambda (c) (char=? c pattern)))]
    [(? string?) (foldr %pattern-graph next (string->list pattern))]
    ['letter (reading char-alphabetic?)]
    ['digit (reading char-numeric?)]
    ['whitespace (reading char-whitespace?)]
    ['any (reading char?)]
    [(list 'not unwanted) (reading (lambda (c) (not (char=? c unwanted))))]
    [(cons 'concat parts) (foldr %pattern-graph next parts)]
    [(cons 'or choices) (%node #f #f (map (lambda (choice) (%pattern-graph choice next)) choices))]
    [(list 'arbno repeated _ ...) ; Racket ignores any further patterns too
     (let ([loop (%node #f #f '())])
       (set-%node-next! loop (list (%pattern-graph repeated loop) next))
       loop)]))

(define (%state-at states nodes)
  (define seen (make-hasheq))
  (define (reachable node)
    (cond [(hash-ref seen node #f) '()]
          [else (hash-set! seen node #t)
                (if (or (%node-test node) (%node-rule node)) (list node) (append-map reachable (%node-next node)))]))
  (define reached (append-map reachable nodes))
  (hash-ref! states reached
             (lambda () (%state (filter %node-test reached) (%best-rule (filter-map %node-rule reached)) (make-hasheqv)))))

;; What each outcome makes. Among matches of one length the earliest here wins, so a keyword is never a symbol.
(define %outcomes
  '((string . string) (make-string . string) (symbol . symbol) (make-symbol . symbol)
    (number . number) (make-number . number) (skip . skip)))

(define (%outcome rule)
  (cdr (assq (third rule) %outcomes)))

(define (%best-rule rules)
  (for*/first ([outcome (in-list %outcomes)] [rule (in-list rules)] #:when (eq? (third rule) (car outcome)))
    rule))

(define (%move lexicon state c)
  (or (hash-ref (%state-moves state) c #f)
      (let ([next (%state-at (%lexicon-states lexicon)
                             (append-map (lambda (node) (if ((%node-test node) c) (%node-next node) '()))
                                         (%state-readers state)))])
        (hash-set! (%state-moves state) c next)
        next)))

(define (%dead? state)
  (and (null? (%state-readers state)) (not (%state-rule state))))

;; A procedure that gives the next token of some characters: the longest text that a rule matches.
;; Pure: it changes only its place in them, and the moves that its states remember.
(define (%scanner lexicon next-char line)
  (define unread '())
  (define (read!)
    (let ([c (if (null? unread) (next-char) (begin0 (car unread) (set! unread (cdr unread))))])
      (when (eqv? c #\newline) (set! line (+ line 1)))
      c))
  (define (unread! c)
    (when (eqv? c #\newline) (set! line (- line 1)))
    (set! unread (cons c unread)))
  ;; text and matched are lists of characters, the last first, and matched is a tail of text.
  (define (scan state text rule matched)
    (if (null? (%state-readers state))
        (finish text rule matched)
        (let* ([c (read!)] [next (and (char? c) (%move lexicon state c))] [longer (cons c text)])
          (cond [(or (not next) (%dead? next)) (unread! c) (finish text rule matched)]
                [(%state-rule next) (scan next longer (%state-rule next) longer)]
                [else (scan next longer rule matched)]))))
  (define (finish text rule matched)
    (define (spelling) (list->string (reverse text)))
    (cond [(null? text) (%token 'end-marker #f line (and (pair? unread) (char? (car unread)) (car unread)))]
          [(not rule) (%error-plainly "scanning: no actions found for ()"
                                      (format "on line ~a of the text, ~~v is only the start of a token" line)
                                      (spelling))]
          [(not (eq? text matched)) (unread! (car text)) (finish (cdr text) rule matched)]
          [else (case (%outcome rule)
                  [(skip) (next-token)]
                  [(symbol) (%token (first rule) (string->symbol (spelling)) line #f)]
                  [(number) (%token (first rule) (string->number (spelling)) line #f)]
                  [else (%token (first rule) (spelling) line #f)])]))
  (define (next-token)
    (scan (%lexicon-start lexicon) '() #f '()))
  next-token)

(define (%end? token)
  (eq? (%token-class token) 'end-marker))

(define (%token->list token)
  (list (%token-class token) (%token-value token) (%token-line token)))

;; Pure: it changes only its place in the text.
(define (%text-scanner who lexicon text)
  (%check who 0 string? "string?" "a string" text)
  (define index -1)
  (define (next-char)
    (set! index (+ index 1))
    (if (< index (string-length text)) (string-ref text index) eof))
  (%scanner lexicon next-char 1))

;; Racket counts the lines of a stream from 0.
(define (%port-scanner lexicon port)
  (%scanner lexicon (lambda () (read-char port)) 0))

(define ((%string-scanner lexicon) text)
  (for/list ([token (in-producer (%text-scanner 'scanner lexicon text) %end?)])
    (%token->list token)))

(define ((%stream-scanner lexicon) port)
  (compose1 %token->list (%port-scanner lexicon port)))
