;;; Worlds

(require (only-in 2htdp/image image? image-width image-height empty-image))

;; Runs an interactive program, and gives its last world. Each clause names a
;; function from the world to a picture, or from the world and an event to the
;; next world. With no window, as under test and grade, it gives the first world.
;; Usage: (big-bang world clause ...)
;; Example: (let () (local-require 2htdp/image) (big-bang 0 [on-tick add1] [to-draw (lambda (n) (circle n "solid" "red"))] [stop-when zero?])) => 0
(define-syntax big-bang
  (syntax-rules ()
    [(_) (syntax-error "big-bang: expects an expression for the initial world and at least one clause")]
    [(_ world clause ...)
     (begin (%needs-drawing clause ...)
            (%big-bang world (list (%clause clause) ...)))]))

(define-syntax %needs-drawing
  (syntax-rules (to-draw on-draw)
    [(_) (syntax-error "big-bang: missing [to-draw renderer] or [on-draw renderer] clause")]
    [(_ (to-draw . parts) . others) (void)]
    [(_ (on-draw . parts) . others) (void)]
    [(_ other . others) (%needs-drawing . others)]))

;; A clause as a list of its name and its parts, which are checked.
(define-syntax %clause
  (syntax-rules (to-draw on-draw on-tick on-key on-release on-pad on-mouse on-receive stop-when check-with
                 close-on-stop display-mode record? register name state port)
    [(_ (on-draw . parts)) (%clause (to-draw . parts))]
    [(_ (to-draw f)) (%handling 'to-draw 1 f)]
    [(_ (to-draw f width height))
     (%handling 'to-draw 1 f (%expect 'to-draw natural? "a natural number as width" width)
                (%expect 'to-draw natural? "a natural number as height" height))]
    [(_ (on-tick f)) (%handling 'on-tick 1 f)]
    [(_ (on-tick f rate)) (%handling 'on-tick 1 f (%rate 'on-tick "rate" rate))]
    [(_ (on-tick f rate limit))
     (%handling 'on-tick 1 f (%rate 'on-tick "rate" rate)
                (%expect 'on-tick positive-integer? "a positive integer as limit" limit))]
    [(_ (on-key f)) (%handling 'on-key 2 f)]
    [(_ (on-release f)) (%handling 'on-release 2 f)]
    [(_ (on-pad f)) (%handling 'on-pad 2 f)]
    [(_ (on-mouse f)) (%handling 'on-mouse 4 f)]
    [(_ (on-receive f)) (%handling 'on-receive 2 f)]
    [(_ (stop-when f)) (%handling 'stop-when 1 f)]
    [(_ (stop-when f last)) (%handling 'stop-when 1 f (%handler 'stop-when 1 "second" last))]
    [(_ (check-with f)) (%handling 'check-with 1 f)]
    [(_ (name title)) (list 'name (%expect 'name (disjoin symbol? string?) "a symbol or string as first" title))]
    [(_ (close-on-stop delay))
     (list 'close-on-stop (%expect 'close-on-stop (disjoin boolean? natural?) "a boolean or natural number as first" delay))]
    [(_ (display-mode mode resized ...))
     (list 'display-mode (%expect 'display-mode (lambda (v) (memq v '(normal fullscreen)))
                                  "a display mode ['normal, 'fullscreen] as first" mode))]
    [(_ (record? on?)) (list 'record? on?)]
    [(_ (state shown?)) (list 'state shown?)]
    [(_ (port number)) (list 'port number)]
    [(_ (register host)) (register host)]
    [(_ other) (syntax-error "big-bang: this is not one of its clauses, or has the wrong number of parts:" other)]))

(define (%expect who ok? phrase given)
  (if (ok? given) given (%complain who "expects ~a argument, given ~e" phrase given)))

(define (%rate who which seconds)
  (%expect who (lambda (v) (and (real? v) (positive? v))) (string-append "a positive number as " which) seconds))

(define (%handling who count f . more)
  (list* who (%handler who count "first" f) more))

(define (%handler who count which f)
  (cond [(not (procedure? f)) (%complain who "expected a function as ~a argument; given ~e" which f)]
        [(procedure-arity-includes? f count) f]
        [else (%complain who "expected function of ~a as ~a argument; given function of ~a argument~a "
                         (if (= count 1) "one argument" (format "~a arguments" count)) which
                         (if (natural? (procedure-arity f)) (procedure-arity f) "another number of")
                         (if (eqv? (procedure-arity f) 1) "" "s"))]))

(define (%complain who pattern . parts)
  (raise (exn:fail:contract (format "~a: ~a" who (apply format pattern parts)) (current-continuation-marks))))

(define (%name-of f)
  (or (object-name f) 'handler))

(struct %stop (world) #:transparent #:reflection-name 'stop-the-world)
(struct %package (world message) #:transparent #:reflection-name 'package)

(define (%big-bang first clauses)
  ;; The nth part of a clause, or a default.
  (define (part name n [default #f])
    (let ([clause (assq name clauses)])
      (if (and clause (< n (length clause))) (list-ref clause n) default)))
  (define render (part 'to-draw 1))
  (define tick (part 'on-tick 1))
  (define last-picture (part 'stop-when 2))

  (define (checked world origin)
    (let ([ok? (part 'check-with 1)])
      (if (or (not ok?) (%answer ok? world boolean? "boolean"))
          world
          (%complain 'check-with "~a ~e, which fails to pass check-with's ~a test"
                     (if origin (format "~a returned" (%name-of origin)) "the initial expression evaluated to")
                     world (%name-of ok?)))))

  (define (over? world)
    (and (part 'stop-when 1) (%answer (part 'stop-when 1) world boolean? "boolean")))

  (define (open-window scene)
    (%open-window (~a (part 'name 1 "World")) (part 'to-draw 2 (image-width scene)) (part 'to-draw 3 (image-height scene))
                  (and tick (part 'on-tick 2 1/28))
                  (or (part 'on-key 1) (part 'on-release 1) (part 'on-pad 1)) (part 'on-mouse 1)
                  (eq? (part 'display-mode 1) 'fullscreen)
                  (if (eq? (part 'close-on-stop 1) #t) 0 (part 'close-on-stop 1))))

  (define (handler-for kind event)
    (case kind
      [(tick) tick]
      [(key) (or (and (pad-event? event) (part 'on-pad 1)) (part 'on-key 1))]
      [(release) (part 'on-release 1)]
      [(mouse) (part 'on-mouse 1)]
      [else #f]))

  (define (run window world ticks-left)
    (define (finish world draw)
      (when draw (%show window (%answer draw world image? "scene")))
      (%end-window window)
      world)
    (define-values (kind event x y) (%next-event window))
    (define handler (handler-for kind event))
    (cond [(eq? kind 'close) (finish world #f)]
          [(not handler) (run window world ticks-left)]
          [else
           (let* ([result (case kind [(tick) (handler world)] [(mouse) (handler world x y event)] [else (handler world event)])]
                  [next (checked (%world-in result) handler)]
                  [ticks-left (if (eq? kind 'tick) (- ticks-left 1) ticks-left)])
             (cond [(%stop? result) (finish next (or last-picture render))]
                   [(over? next) (finish next last-picture)]
                   [(zero? ticks-left) (finish next render)]
                   [else (%show window (%answer render next image? "scene"))
                         (run window next ticks-left)]))]))

  (let ([twice (check-duplicates (map car clauses))])
    (when twice (%complain 'big-bang "duplicate ~a clause" twice)))
  (let ([world (checked (%world-in first) #f)])
    (cond [(not (%has-screen?))
           (%note "there is no window here, so big-bang gives its first world")
           world]
          [(or (%stop? first) (over? world))
           (when last-picture
             (%end-window (%showing (%answer last-picture world image? "scene") open-window)))
           world]
          [else
           (when (part 'record? 1) (%note "big-bang does not record; save-image writes a frame"))
           (run (%showing (%answer render world image? "scene") open-window) world (part 'on-tick 3 +inf.0))])))

(define (%showing scene open-window)
  (let ([window (open-window scene)])
    (%show window scene)
    window))

(define (%world-in result)
  (cond [(%stop? result) (%world-in (%stop-world result))]
        [(%package? result) (%package-world result)]
        [else result]))

(define (%answer f world ok? noun)
  (let ([answer (f world)])
    (if (ok? answer) answer (%complain (%name-of f) "is expected to return a ~a, but it returned ~e" noun answer))))

;; A result by which a handler ends the program, with this as its last world.
;; Example: (big-bang (stop-with 3) [to-draw values]) => 3
(define (stop-with world)
  (%stop world))

;; Shows (draw 0), (draw 1) and so on, 28 a second, until the window is closed. It gives the count.
;; Example: (let () (local-require 2htdp/image) (animate (lambda (n) (circle n "solid" "red")))) => 0
(define (animate draw)
  (big-bang 0 [on-tick add1] [to-draw (%handler 'run-simulation 1 "first" draw)]))

;; Another name for animate.
;; Example: (let () (local-require 2htdp/image) (run-simulation (lambda (n) (square n "solid" "red")))) => 0
(define (run-simulation draw)
  (animate draw))

;; Shows each image for some seconds, and gives those that were not reached.
;; Example: (run-movie 1/2 '()) => ()
(define (run-movie seconds images)
  (%rate 'run-movie "first" seconds)
  (%expect 'run-movie (lambda (v) (and (list? v) (andmap image? v))) "a list of images as second" images)
  (big-bang images [on-tick cdr seconds] [to-draw car] [stop-when null?]))

;; A function for on-pad, from a function of the world for each of up, down, left, right, space and shift.
;; Usage: (pad-handler [direction function] ...)
;; Example: ((pad-handler [up add1] [down sub1]) 10 "w") => 11
(define-syntax-rule (pad-handler [direction function] ...)
  (%pad-handler (list (cons 'direction function) ...)))

(define (%pad-handler functions)
  (define directions '((up "up" "w") (down "down" "s") (left "left" "a") (right "right" "d") (space " ") (shift "shift" "rshift")))
  (for ([entry functions])
    (%expect 'pad-handler (lambda (name) (assq name directions)) "up, down, left, right, space or shift as each clause's first" (car entry)))
  (lambda (world key)
    (let ([entry (findf (lambda (entry) (member key (assq (car entry) directions))) functions)])
      (if entry ((cdr entry) world) world))))
