;;; Delimited continuations

(provide (rename-out [%fcontrol-prompt %]))

;; The short name of call-with-continuation-prompt.
;; Usage: (call/prompt body [tag handler] argument ...)
;; Example: (call/prompt (lambda () 1)) => 1
(define call/prompt call-with-continuation-prompt)

;; The short name of call-with-composable-continuation.
;; Usage: (call/comp receiver [tag])
;; Example: (prompt (* 2 (call/comp (lambda (k) (k 3))))) => 12
(define call/comp call-with-composable-continuation)

;; The short name of abort-current-continuation.
;; Usage: (abort/cc tag result ...)
;; Example: (prompt (abort/cc (default-continuation-prompt-tag) (lambda () 1))) => 1
(define abort/cc abort-current-continuation)

;; The short name of make-continuation-prompt-tag.
;; Usage: (new-prompt [name])
;; Example: (continuation-prompt-tag? (new-prompt)) => #t
(define new-prompt make-continuation-prompt-tag)

;; Gives the results from the nearest prompt.
;; Example: (prompt (+ 1 (abort 5))) => 5
(define (abort . results)
  (abort/cc %default-tag (lambda () (apply values results))))

;; A body that runs outside the prompt, if that is a prompt0.
(struct %outside (body) #:property prop:procedure 0)

(define (%prompt0 tag body)
  (call/prompt body tag (lambda (next) (if (%outside? next) (next) (%prompt0 tag next)))))

;; Leaves the nearest prompt, and there calls receiver with what was left.
(define (%control tag as-body receiver)
  (call/comp (lambda (k) (abort/cc tag (as-body (lambda () (receiver k)))))
             tag))

(define (%shift tag receiver)
  (%control tag values (lambda (k) (receiver (lambda results (call/prompt (lambda () (apply k results)) tag))))))

(define (%shift0 tag receiver)
  (%control tag %outside (lambda (k) (receiver (lambda results (%prompt0 tag (lambda () (apply k results))))))))

;; Marks how far control reaches.
;; Usage: (prompt body ...)
;; Example: (+ 1 (prompt (* 2 (control k 5)))) => 6
(define-syntax-rule (prompt body more ...) (prompt-at %default-tag body more ...))

;; Leaves the nearest prompt and runs the body there, with k bound to what was left.
;; Usage: (control k body ...)
;; Example: (prompt (* 2 (control k (k (k 5))))) => 20
(define-syntax-rule (control k body more ...) (control-at %default-tag k body more ...))

;; Marks how far shift reaches.
;; Usage: (reset body ...)
;; Example: (+ 1 (reset (* 2 (shift k 5)))) => 6
(define-syntax-rule (reset body more ...) (prompt body more ...))

;; Like control, where each call of k has a reset of its own.
;; Usage: (shift k body ...)
;; Example: (reset (cons 1 (shift k (append (k '(2)) (k '(3)))))) => (1 2 1 3)
(define-syntax-rule (shift k body more ...) (shift-at %default-tag k body more ...))

;; A prompt that control0 removes.
;; Usage: (prompt0 body ...)
;; Example: (prompt0 (+ 1 (prompt0 (control0 k (control0 j 5))))) => 5
(define-syntax-rule (prompt0 body more ...) (prompt0-at %default-tag body more ...))

;; Like control, with the body outside the nearest prompt0.
;; Usage: (control0 k body ...)
;; Example: (prompt0 (* 2 (control0 k (k 5)))) => 10
(define-syntax-rule (control0 k body more ...) (control0-at %default-tag k body more ...))

;; A reset that shift0 removes.
;; Usage: (reset0 body ...)
;; Example: (reset0 (+ 1 (reset0 (shift0 k (shift0 j 5))))) => 5
(define-syntax-rule (reset0 body more ...) (prompt0 body more ...))

;; Like shift, with the body outside the nearest reset0.
;; Usage: (shift0 k body ...)
;; Example: (reset0 (* 2 (shift0 k (k 5)))) => 10
(define-syntax-rule (shift0 k body more ...) (shift0-at %default-tag k body more ...))

;; A prompt with a tag.
;; Usage: (prompt-at tag body ...)
;; Example: (prompt-at (new-prompt) 1) => 1
(define-syntax-rule (prompt-at tag body more ...) (call/prompt (lambda () body more ...) tag))

;; Like control, up to the nearest prompt with the tag.
;; Usage: (control-at tag k body ...)
;; Example: (let ([p (new-prompt)]) (prompt-at p (+ 1 (prompt (control-at p k 5))))) => 5
(define-syntax-rule (control-at tag k body more ...) (%control tag values (lambda (k) body more ...)))

;; A reset with a tag.
;; Usage: (reset-at tag body ...)
;; Example: (reset-at (new-prompt) 1) => 1
(define-syntax-rule (reset-at tag body more ...) (prompt-at tag body more ...))

;; Like shift, up to the nearest reset with the tag.
;; Usage: (shift-at tag k body ...)
;; Example: (let ([p (new-prompt)]) (reset-at p (+ 1 (shift-at p k (k 5))))) => 6
(define-syntax-rule (shift-at tag k body more ...) (%shift tag (lambda (k) body more ...)))

;; A prompt0 with a tag.
;; Usage: (prompt0-at tag body ...)
;; Example: (prompt0-at (new-prompt) 1) => 1
(define-syntax-rule (prompt0-at tag body more ...) (%prompt0 tag (lambda () body more ...)))

;; Like control0, up to the nearest prompt with the tag.
;; Usage: (control0-at tag k body ...)
;; Example: (let ([p (new-prompt)]) (prompt0-at p (+ 1 (control0-at p k 5)))) => 5
(define-syntax-rule (control0-at tag k body more ...) (%control tag %outside (lambda (k) body more ...)))

;; A reset0 with a tag.
;; Usage: (reset0-at tag body ...)
;; Example: (reset0-at (new-prompt) 1) => 1
(define-syntax-rule (reset0-at tag body more ...) (prompt0-at tag body more ...))

;; Like shift0, up to the nearest reset with the tag.
;; Usage: (shift0-at tag k body ...)
;; Example: (let ([p (new-prompt)]) (reset0-at p (+ 1 (shift0-at p k (k 5))))) => 6
(define-syntax-rule (shift0-at tag k body more ...) (%shift0 tag (lambda (k) body more ...)))

;; Another name for prompt0-at.
;; Usage: (set tag body ...)
;; Example: (set (new-prompt) 1) => 1
(define-syntax-rule (set tag body more ...) (prompt0-at tag body more ...))

;; Another name for control0-at.
;; Usage: (cupto tag k body ...)
;; Example: (let ([p (new-prompt)]) (set p (+ 1 (cupto p k (k 5))))) => 6
(define-syntax-rule (cupto tag k body more ...) (control0-at tag k body more ...))

;; A prompt whose handler gets the value and the continuation of an fcontrol.
;; Usage: (% body [handler] [#:tag tag])
;; Example: (% (+ 1 (fcontrol 5)) (lambda (v k) (k (* 2 v)))) => 11
(define-syntax %fcontrol-prompt
  (syntax-rules ()
    [(_ body) (prompt body)]
    [(_ body handler) (call/prompt (lambda () body) %default-tag handler)]
    [(_ body handler #:tag tag) (call/prompt (lambda () body) tag handler)]))

;; Hands v, and the rest of the computation, to the handler of the nearest %.
;; Example: (% (+ 1 (fcontrol 5)) (lambda (v k) v)) => 5
(define (fcontrol v #:tag [tag %default-tag])
  (call/comp (lambda (k) (abort/cc tag v k)) tag))

;; Calls body with a procedure that works as shift0 does, up to this call.
;; Example: (spawn (lambda (back) (+ 1 (back (lambda (k) (k (k 5))))))) => 7
(define (spawn body)
  (let ([tag (new-prompt)])
    (%prompt0 tag (lambda () (body (lambda (receiver) (%shift0 tag receiver)))))))

;; Calls body with two procedures: one leaves this call to run a thunk, and one captures up to it.
;; Example: (splitter (lambda (leave capture) (+ 1 (leave (lambda () 5))))) => 5
(define (splitter body)
  (let ([tag (new-prompt)])
    (%prompt0 tag (lambda ()
                    (body (lambda (thunk) (abort/cc tag (%outside thunk)))
                          (lambda (receiver) (call/comp receiver tag)))))))
