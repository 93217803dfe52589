;;; From a grammar to an LL(1) table

;; One way to parse a nonterminal. A repetition has nonterminals of its own, whose
;; rules keep the production that it is in, and the repetition as it was written.
(struct %rule (nonterminal actions production repetition))

(define (%rules-of grammar production)
  (define rules '())
  (define (add-rule! nonterminal repetition actions)
    (set! rules (cons (%rule nonterminal actions production repetition) rules)))
  (define (action item)
    (cond [(string? item) `(string ,item)]
          [(%nonterminal? grammar item) `(non-term ,item)]
          [else `(term ,item)]))
  ;; Repetitions are numbered from left to right, and then those inside them from right to left.
  (define (actions items last-action)
    (match items
      ['() (list last-action)]
      [(cons (and item (list 'arbno inside ...)) later)
       (let* ([loop (%numbered-name (if (symbol? (car inside)) (car inside) 'arbno))]
              [after (actions later last-action)])
         (add-rule! loop item '((emit-list)))
         (add-rule! loop item (actions inside `(goto ,loop)))
         (cons `(arbno ,loop ,(length (%field-tests grammar inside))) after))]
      [(cons (and item (list 'separated-list inside ... separator)) later)
       (let* ([start (%numbered-name 'seplist)] [again (%numbered-name 'seplist)] [between (%numbered-name 'seplist)]
              [after (actions later last-action)]
              [one (actions inside `(goto ,between))])
         (add-rule! start item '((emit-list)))
         (add-rule! start item one)
         (add-rule! again item one)
         (add-rule! between item '((emit-list)))
         (add-rule! between item (list (action separator) `(goto ,again)))
         (cons `(arbno ,start ,(length (%field-tests grammar inside))) after))]
      [(cons item later) (cons (action item) (actions later last-action))]))
  (let ([whole (actions (%production-rhs production) `(reduce ,(%production-name production)))])
    (cons (%rule (%production-lhs production) whole production #f) (reverse rules))))

;; For each nonterminal, with the start first, its choices: the tokens that choose a rule, and then its actions.
(define (%parsing-table grammar)
  (define rules (append-map (lambda (production) (%rules-of grammar production)) (%grammar-productions grammar)))
  (define terminals (remove-duplicates (append '(end-marker) (map car (%grammar-tokens grammar)) (%literals grammar))))
  (define (members bits)
    (for/list ([terminal (in-list terminals)] [index (in-naturals 1)] #:when (bitwise-bit-set? bits index))
      terminal))
  (define choosers (%lookaheads rules terminals))
  (for/list ([rivals (in-list (group-by (lambda (choice) (%rule-nonterminal (car choice))) (map cons rules choosers) eq?))])
    (for/fold ([taken 0]) ([choice (in-list rivals)])
      (unless (zero? (bitwise-and taken (cdr choice)))
        (let ([earlier (findf (lambda (other) (positive? (bitwise-and (cdr other) (cdr choice)))) rivals)])
          (%report-conflict grammar (car earlier) (car choice) (car (members (bitwise-and (cdr earlier) (cdr choice)))))))
      (bitwise-ior taken (cdr choice)))
    (cons (%rule-nonterminal (caar rivals))
          (map (lambda (choice) (cons (members (cdr choice)) (%rule-actions (car choice)))) rivals))))

;; For each rule, the set of tokens that can come next when it is the right one.
;; A set is an integer with a bit for each terminal. Its lowest bit stands for the empty phrase.
(define (%lookaheads rules terminals)
  (define bits (for/hash ([terminal (in-list terminals)] [index (in-naturals 1)]) (values terminal (arithmetic-shift 1 index))))
  (define firsts (make-hasheq))
  (define follows (make-hasheq (list (cons (%rule-nonterminal (car rules)) (hash-ref bits 'end-marker)))))
  (define (first-of actions after)
    (case (if (null? actions) 'reduce (caar actions))
      [(string term) (hash-ref bits (cadar actions))]
      [(reduce emit-list) after]
      [else (let ([own (hash-ref firsts (cadar actions) 0)])
              (if (odd? own) (bitwise-ior (- own 1) (first-of (cdr actions) after)) own))]))
  (define (next-in rule actions)
    (first-of actions (hash-ref follows (%rule-nonterminal rule) 0)))
  (define grown? #f)
  (define (grow! sets nonterminal more)
    (let ([old (hash-ref sets nonterminal 0)])
      (unless (= old (bitwise-ior old more))
        (hash-set! sets nonterminal (bitwise-ior old more))
        (set! grown? #t))))
  (define (until-settled visit)
    (set! grown? #f)
    (for-each visit rules)
    (when grown? (until-settled visit)))
  (until-settled (lambda (rule) (grow! firsts (%rule-nonterminal rule) (first-of (%rule-actions rule) 1))))
  (until-settled (lambda (rule)
                   (let walk ([actions (%rule-actions rule)])
                     (when (pair? actions)
                       (when (memq (caar actions) '(non-term arbno goto))
                         (grow! follows (cadar actions) (next-in rule (cdr actions))))
                       (walk (cdr actions))))))
  (map (lambda (rule) (next-in rule (%rule-actions rule))) rules))

(define (%report-conflict grammar one other terminal)
  (define (written rule) (%production-written (%rule-production rule)))
  (define (described rule)
    (format "~a (line ~a)" (%production-name (%rule-production rule)) (syntax-line (written rule))))
  (define next (if (eq? terminal 'end-marker) "at the end of the input" (format "when ~s comes next" terminal)))
  (if (%rule-repetition one)
      (%complain (%grammar-form grammar) (written one) "the grammar is not LL(1): ~a, ~s could either go on or stop in ~a"
                 next (%rule-repetition one) (%production-name (%rule-production one)))
      (%complain (%grammar-form grammar) (written other) "the grammar is not LL(1): ~a, both ~a and ~a fit"
                 next (described one) (described other))))
