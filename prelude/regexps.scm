;;; Regular expressions and procedures

;; The input after regexp-replace* with each (pattern insert) in turn.
;; Example: (regexp-replaces "a-b" '([#rx"a" "x"] [#rx"-" "+"])) => "x+b"
(define (regexp-replaces input replacements)
  (%check 'regexp-replaces 1 list? "list?" "a list of (pattern insert) lists" replacements)
  (foldl (lambda (replacement text)
           (regexp-replace* (car replacement) text (cadr replacement)))
         input
         replacements))

;; The pieces are matches, each a list of its groups, and the text between them.
(define (%regexp-select select pieces)
  (map (lambda (piece) (if (pair? piece) (select piece) piece))
       pieces))

(define (%regexp-replace-by who insert pieces)
  (%regexp-join who (%regexp-select (lambda (groups) (apply insert groups)) pieces)))
