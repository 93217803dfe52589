;;; Continuation marks and prompts
;; (%marks) lists, innermost first, each frame's marks as an association list,
;; and each prompt as a vector of its tag, its handler and its continuation.

;; Runs the body, in tail position, with a mark on this frame.
;; Usage: (with-continuation-mark key value body)
;; Example: (with-continuation-mark 'k 1 (continuation-mark-set-first #f 'k)) => 1
(define-syntax-rule (with-continuation-mark key value body)
  (%with-mark key value (lambda () body)))

(define (%with-mark key value body)
  (%call-with-frame-marks
   (lambda (marks)
     (%with-frame-marks (cons (cons key value) (remq (assq key marks) marks)) body))))

;; Calls receiver with this frame's mark for key.
;; Example: (with-continuation-mark 'k 1 (call-with-immediate-continuation-mark 'k list)) => (1)
(define (call-with-immediate-continuation-mark key receiver [default #f])
  (%check-procedure 'call-with-immediate-continuation-mark 1 receiver key)
  (%call-with-frame-marks (lambda (marks) (receiver (%mark-in marks key default)))))

(define (%mark-in marks key default)
  (let ([mark (assq key marks)])
    (if mark (cdr mark) default)))

;; The values of key in a set of marks, innermost first.
;; Example: (with-continuation-mark 'k 1 (continuation-mark-set->list (current-continuation-marks) 'k)) => (1)
(define (continuation-mark-set->list set key [tag %default-tag])
  (for*/list ([marks (in-list (%marked-frames 'continuation-mark-set->list set tag))]
              [mark (in-value (assq key marks))]
              #:when mark)
    (cdr mark)))

;; For each frame that has one of the keys, a vector of their values.
;; Example: (with-continuation-mark 'a 1 (continuation-mark-set->list* #f '(a b))) => (#(1 #f))
(define (continuation-mark-set->list* set keys [default #f] [tag %default-tag])
  (%check-list 'continuation-mark-set->list* 1 keys set)
  (for/list ([marks (in-list (%marked-frames 'continuation-mark-set->list* set tag))]
             #:when (ormap (lambda (key) (assq key marks)) keys))
    (for/vector ([key (in-list keys)])
      (%mark-in marks key default))))

;; The innermost value of key in a set of marks, or with #f in the current ones.
;; Example: (continuation-mark-set-first #f 'k 'none) => none
(define (continuation-mark-set-first set key [default #f] [tag %default-tag])
  (%check-tag 'continuation-mark-set-first 3 tag)
  (let search ([entries (%entries 'continuation-mark-set-first set)])
    (cond [(or (null? entries) (%prompt-for? tag (car entries))) default]
          [(and (pair? (car entries)) (assq key (car entries))) => cdr]
          [else (search (cdr entries))])))

(define (%entries who set)
  (cond [(not set) (%marks)]
        [(continuation-mark-set? set) (%mark-set-frames set)]
        [else (%wrong-type who 0 "(or/c continuation-mark-set? #f)" "the result of (current-continuation-marks)" set)]))

(define (%marked-frames who set tag)
  (filter pair? (%inside who tag (%entries who set))))

(define (%inside who tag entries)
  (%check-tag who 0 tag)
  (takef entries (lambda (entry) (not (%prompt-for? tag entry)))))

;; A key for marks that is like no other.
;; Example: (continuation-mark-key? (make-continuation-mark-key)) => #t
(define (make-continuation-mark-key [name #f])
  (%check-name 'make-continuation-mark-key name)
  (%token 'continuation-mark-key #f))

;; Whether v is a result of make-continuation-mark-key.
;; Example: (continuation-mark-key? 'k) => #f
(define (continuation-mark-key? v) (%token? 'continuation-mark-key v))

(define (%check-name who name)
  (unless (or (not name) (symbol? name))
    (%wrong-type who 0 "symbol?" "a symbol" name)))

;; A tag for prompts that is like no other.
;; Example: (make-continuation-prompt-tag 'mine) => #<continuation-prompt-tag:mine>
(define (make-continuation-prompt-tag [name #f])
  (%check-name 'make-continuation-prompt-tag name)
  (%token 'continuation-prompt-tag name))

(define %default-tag (%token 'continuation-prompt-tag #t))

;; The tag of the prompt that is round each top-level form.
;; Example: (default-continuation-prompt-tag) => #<continuation-prompt-tag:default>
(define (default-continuation-prompt-tag) %default-tag)

;; Whether v is a tag for prompts.
;; Example: (continuation-prompt-tag? 'mine) => #f
(define (continuation-prompt-tag? v) (%token? 'continuation-prompt-tag v))

(define (%check-tag who position tag)
  (unless (continuation-prompt-tag? tag)
    (%wrong-type who position "continuation-prompt-tag?" "a tag for prompts" tag)))

(define (%prompt-for? tag entry)
  (and (vector? entry) (eq? (vector-ref entry 0) tag)))

;; Calls body with the arguments inside a prompt. An abort to its tag calls handler instead of going on.
;; Usage: (call-with-continuation-prompt body [tag handler] argument ...)
;; Example: (call-with-continuation-prompt + (default-continuation-prompt-tag) #f 1 2) => 3
(define (call-with-continuation-prompt body [tag %default-tag] [handler #f] . arguments)
  (%check-procedure 'call-with-continuation-prompt 0 body)
  (%check-tag 'call-with-continuation-prompt 1 tag)
  (when handler
    (unless (procedure? handler)
      (%wrong-type 'call-with-continuation-prompt 2 "(or/c procedure? #f)" "a procedure" handler)))
  (%with-prompt tag
                (or handler (%default-handler tag))
                (if (null? arguments) body (lambda () (apply body arguments)))))

(define ((%default-handler tag) thunk)
  (call-with-continuation-prompt thunk tag))

;; Whether the calls in progress include a prompt with the tag.
;; Example: (continuation-prompt-available? (make-continuation-prompt-tag)) => #f
(define (continuation-prompt-available? tag)
  (%check-tag 'continuation-prompt-available? 0 tag)
  (or (eq? tag %default-tag) (and (%nearest-prompt tag) #t)))

(define (%nearest-prompt tag)
  (let search ([entries (%marks)])
    (cond [(null? entries) #f]
          [(%prompt-for? tag (car entries)) (car entries)]
          [else (search (cdr entries))])))

;; Gives #f for the prompt that is round a top-level form.
(define (%needed-prompt who tag)
  (%check-tag who 0 tag)
  (or (%nearest-prompt tag)
      (and (not (eq? tag %default-tag))
           (raise (exn:fail:contract:continuation
                   (format "~a: no corresponding prompt in the continuation\n  tag: ~a" who tag)
                   (current-continuation-marks))))))

;; Leaves the nearest prompt with the tag, and calls its handler with the values.
;; Example: (call-with-continuation-prompt (lambda () (+ 1 (abort-current-continuation (default-continuation-prompt-tag) 5))) (default-continuation-prompt-tag) -) => -5
(define (abort-current-continuation tag . results)
  (let* ([prompt (%needed-prompt 'abort-current-continuation tag)]
         [handler (if prompt (vector-ref prompt 1) (%default-handler tag))])
    (%leave (and prompt (vector-ref prompt 2))
            (lambda () (apply handler results)))))

;; Calls receiver with the rest of the computation up to the nearest prompt, as a procedure that returns.
;; Example: (call-with-continuation-prompt (lambda () (* 2 (call-with-composable-continuation (lambda (k) (k 3)))))) => 12
(define (call-with-composable-continuation receiver [tag %default-tag])
  (%check-procedure 'call-with-composable-continuation 0 receiver)
  (%call-with-frames (%needed-prompt 'call-with-composable-continuation tag) receiver))
