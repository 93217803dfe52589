;;; Command-line flags

;; Handles the flags in argv by a table, and calls finish with their results and the other arguments.
;; Example: (parse-command-line "p" '("-n" "3" "x") `((once-each [("-n") ,(lambda (flag n) n) ("a count" "n")])) list '("file")) => (("3") "x")
(define (parse-command-line program argv table finish names
                            [on-help (lambda (text) (display text) (exit 0))]
                            [on-unknown (lambda (flag) (%command-error program "unknown switch: ~a" flag))])
  ;; In -vo, the flag -o waits while -v takes its arguments.
  (let next ([waiting '()] [words (if (vector? argv) (vector->list argv) argv)] [results '()] [used '()] [ended? #f])
    (match* (waiting words)
      [((cons flag later) _)
       (match (%find-option flag table)
         [(and option (list kind group (list _ handler _)))
          (%check-unused program flag option used)
          (let*-values ([(arguments words) (%flag-arguments program flag handler words)]
                        [(result) (apply handler flag arguments)])
            (next later words (if (void? result) results (cons result results)) (cons group used) (or ended? (eq? kind 'final))))]
         [#f #:when (regexp-match? #rx"^[-+][^-+]." flag)
             (next (for/list ([letter (in-string flag 1)]) (string (string-ref flag 0) letter)) words results used ended?)]
         [#f (cond [(member flag '("-h" "--help")) (on-help (%command-help program table finish names))]
                   [(not (equal? flag "--")) (on-unknown flag)])
             (next later words results used (or ended? (equal? flag "--")))])]
      [('() (cons word rest))
       #:when (and (not ended?) (regexp-match? #rx"^[-+]." word) (not (regexp-match? #rx"^[-+][0-9]*[.]?[0-9]*$" word)))
       (next (list word) rest results used #f)]
      [(_ _) (%finish-command program finish names (reverse results) words)])))

(define (%command-error program template . parts)
  (raise-user-error (format "~a: ~a" program (apply format template parts))))

;; A flag's kind, the lines of which only one may be used, and its own line; or #f.
(define (%find-option flag table)
  (for*/first ([section table]
               #:when (memq (car section) '(once-each once-any multi final))
               [line (cdr section)]
               #:when (member flag (car line)))
    (list (car section) (if (eq? (car section) 'once-any) (cdr section) (list line)) line)))

(define (%check-unused program flag option used)
  (match-let ([(list kind group _) option])
    (when (and (memq kind '(once-each once-any)) (member group used))
      (if (equal? (append-map car group) (list flag))
          (%command-error program "the ~a option can only be specified once" flag)
          (%command-error program "only one instance of one option from ~a is allowed" (append-map car group))))))

;; The least and the most arguments that a procedure takes after its first. The most may be +inf.0.
(define (%handler-counts proc)
  (let* ([arities (flatten (procedure-arity proc))]
         [counts (map (lambda (arity) (if (number? arity) arity (arity-at-least-value arity))) arities)])
    (values (max (- (apply min counts) 1) 0) (if (andmap number? arities) (- (apply max counts) 1) +inf.0))))

(define (%arguments-text count)
  (format "~a argument~a" count (if (= count 1) "" "s")))

(define (%flag-arguments program flag handler words)
  (let-values ([(least most) (%handler-counts handler)])
    (when (< (length words) least)
      (%command-error program "the ~s option needs ~a, but ~a~a provided"
                      flag (%arguments-text least) (if (null? words) "" "only ") (length words)))
    (split-at words (if (< most (length words)) most (length words)))))

(define (%finish-command program finish names results words)
  (unless (procedure-arity-includes? finish (+ (length words) 1))
    (%command-error program "expects~a on the command line, given ~a~a"
                    (cond [(null? names) " no arguments"]
                          [(equal? (procedure-arity finish) 2) (string-append " 1" (%command-usage finish names))]
                          [else (%command-usage finish names)])
                    (%arguments-text (length words))
                    (if (null? words) "" (string-join words #:before-first ": " #:after-last " "))))
  (apply finish results words))

(define (%command-usage proc names)
  (let-values ([(least most) (%handler-counts proc)])
    (string-append* (append (for/list ([name names] [index (in-naturals)])
                              (format (if (< index least) " <~a>" " [<~a>]") name))
                            (if (and (pair? names) (> most (length names))) '(" ...") '())))))

(define (%command-help program table finish names)
  (define (texts-of kind)
    (append-map cdr (filter (lambda (section) (eq? (car section) kind)) table)))
  (define (indent margin texts)
    (map (lambda (text) (string-append margin text)) texts))
  (define (describe line)
    (match-let ([(list flags handler (cons help parameters)) line])
      (cons (string-join (map (lambda (flag) (string-append flag (%command-usage handler parameters))) flags) ", ")
            (indent "   " (flatten help)))))
  (define (describe-section section)
    (match section
      [(cons 'help-labels labels) (indent " " labels)]
      [(cons (or 'multi 'final) lines)
       (append-map (lambda (texts) (cons (string-append "* " (car texts)) (indent "  " (cdr texts)))) (map describe lines))]
      [(list 'once-any lines ..2)
       (match-let ([(list top middle ... bottom) (append-map describe lines)])
         (append (indent "/ " (list top)) (indent "| " middle) (indent "\\ " (list bottom))))]
      [(cons (or 'once-each 'once-any) lines) (indent "  " (append-map describe lines))]
      [_ '()]))
  (define legend
    (append (if (or (assq 'multi table) (assq 'final table)) '(" *   Asterisks indicate options allowed multiple times.") '())
            (if (assq 'once-any table) '(" /|\\ Brackets indicate mutually exclusive options.") '())))
  (string-join
   `(,(format "usage: ~a [ <option> ... ]~a" program (%command-usage finish names))
     ,@(indent "  " (texts-of 'usage-help))
     "" "<option> is one of" ""
     ,@(append-map describe-section table)
     "  --help, -h" "     Show this help"
     "  --" "     Do not treat any remaining argument as a switch (at this level)"
     ,@(if (null? legend) '() (cons "" legend))
     "" " Multiple single-letter switches can be combined after" " one `-`. For example, `-h-` is the same as `-h --`."
     ,@(indent " " (texts-of 'ps)))
   "\n" #:after-last "\n"))
