;;; Tracing

;; Makes each call of the named procedures print its arguments and its results.
;; Usage: (trace name ...)
;; Example: (let () (define (f n) n) (trace f) (with-output-to-string (lambda () (f 1)))) => ">(f 1)\n<1\n"
(define-syntax-rule (trace name ...)
  (begin (set! name (%traced 'name name)) ... (void)))

;; Undoes trace.
;; Usage: (untrace name ...)
;; Example: (let () (define (f n) n) (trace f) (untrace f) (with-output-to-string (lambda () (f 1)))) => ""
(define-syntax-rule (untrace name ...)
  (begin (set! name (%untraced name)) ... (void)))

;; Defines a procedure and traces it.
;; Usage: (trace-define (name parameter ...) body ...)
;; Example: (let () (trace-define (f) 1) (with-output-to-string f)) => ">(f)\n<1\n"
(define-syntax trace-define
  (syntax-rules ()
    [(_ (name . parameters) body more ...) (trace-define name (lambda parameters body more ...))]
    [(_ name procedure) (define name (%traced 'name (let ([name procedure]) name)))]))

;; A lambda whose calls are traced.
;; Usage: (trace-lambda [#:name name] parameters body ...)
;; Example: (with-output-to-string (trace-lambda #:name f () 1)) => ">(f)\n<1\n"
(define-syntax trace-lambda
  (syntax-rules ()
    [(_ #:name name parameters body more ...) (%traced 'name (lambda parameters body more ...))]
    [(_ parameters body more ...) (trace-lambda #:name lambda parameters body more ...)]))

;; A named let whose calls are traced.
;; Usage: (trace-let name ([variable initial] ...) body ...)
;; Example: (with-output-to-string (lambda () (trace-let f ([n 1]) n))) => ">(f 1)\n<1\n"
(define-syntax-rule (trace-let name ([variable initial] ...) body more ...)
  ((letrec ([name (trace-lambda #:name name (variable ...) body more ...)]) name)
   initial ...))

(define %traced-type
  (%make-struct-type 'traced-procedure #f '(wrapper original) 'opaque 0 #f #f 0))
(define %traced? (%struct-predicate %traced-type 'traced?))
(define %traced-original (%struct-accessor %traced-type 'untrace 1))

(define (%untraced f)
  (if (%traced? f) (%traced-original f) f))

;; The innermost traced call: its level, and a box with the stack depth of its body.
(define %traced-call (make-parameter (cons -1 (box #f))))

(define (%traced name f)
  (unless (procedure? f)
    (error 'trace "the value of ~s is not a procedure: ~e" name f))
  (let* ([original (%untraced f)]
         [wrapper (%intercept original (lambda call (%call-traced name original call)))])
    (%struct-build %traced-type (list wrapper original))))

;; A tail call has its caller's depth. It takes the caller's level, and shares its result line.
(define (%call-traced name f call)
  (define outer (%traced-call))
  (cond [(eqv? (%stack-depth) (unbox (cdr outer)))
         (apply %print-traced-call (car outer) name call)
         (apply keyword-apply f call)]
        [else
         (define level (+ (car outer) 1))
         (define depth (box #f))
         (apply %print-traced-call level name call)
         (receive results (parameterize ([%traced-call (cons level depth)])
                            (set-box! depth (%stack-depth))
                            (apply keyword-apply f call))
           (%print-traced-results level results)
           (apply values results))]))

(define (%trace-prefix mark level)
  (if (< level 10)
      (build-string (+ level 1) (lambda (i) (if (even? i) mark #\space)))
      (format "~a[~a] " (%trace-prefix mark 6) level)))

(define (%print-traced-call level name keywords keyword-values arguments)
  (define prefix (%trace-prefix #\> level))
  (define margin (make-string (+ (string-length prefix) 1) #\space))
  (define (call-text separator show)
    (string-join (append (list (format "~a(~s" prefix name))
                         (map show arguments)
                         (map (lambda (keyword v) (format "~a ~a" keyword (show v))) keywords keyword-values))
                 separator
                 #:after-last ")"))
  (define line (call-text " " (lambda (v) (format "~v" v))))
  (displayln (if (<= (string-length line) (pretty-print-columns))
                 line
                 (call-text (string-append "\n" margin) (lambda (v) (%pretty-after margin v))))))

(define (%print-traced-results level results)
  (define prefix (%trace-prefix #\< level))
  (define margin (make-string (string-length prefix) #\space))
  (when (null? results)
    (printf "~a*** no values ***\n" prefix))
  (for ([v (in-list results)] [i (in-naturals)])
    (printf "~a~a\n" (if (= i 0) prefix margin) (%pretty-after margin v))))

;; The text of v, broken into lines that fit to the right of the margin.
(define (%pretty-after margin v)
  (string-replace (pretty-format v (- (pretty-print-columns) (string-length margin)))
                  "\n" (string-append "\n" margin)))
