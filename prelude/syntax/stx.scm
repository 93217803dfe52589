;;; Syntax as lists

(define (%inside v)
  (if (syntax? v) (syntax-e v) v))

;; Whether v is the empty list, or a syntax object that holds it.
;; Example: (stx-null? #'()) => #t
(define (stx-null? v) (null? (%inside v)))

;; Whether v is a pair, or a syntax object that holds one.
;; Example: (stx-pair? #'(a b)) => #t
(define (stx-pair? v) (pair? (%inside v)))

;; Whether v is a list, of which any tail may be a syntax object.
;; Example: (stx-list? (cons 1 #'(2))) => #t
(define (stx-list? v) (and (stx->list v) #t))

;; The car of a pair, or of the pair in a syntax object.
;; Example: (syntax-e (stx-car #'(a b))) => a
(define (stx-car v) (car (%inside v)))

;; The cdr of a pair, or of the pair in a syntax object.
;; Example: (length (stx->list (stx-cdr #'(a b)))) => 1
(define (stx-cdr v) (cdr (%inside v)))

;; The items of a list, of which any tail may be a syntax object, or else #f.
;; Example: (stx->list #'(a . b)) => #f
(define (stx->list v)
  (let next ([v v] [items '()])
    (cond [(stx-null? v) (reverse items)]
          [(stx-pair? v) (let ([pair (%inside v)]) (next (cdr pair) (cons (car pair) items)))]
          [else #f])))

;; Like map, for lists that may be syntax objects.
;; Example: (stx-map syntax-e #'(a b)) => (a b)
(define (stx-map procedure . lists)
  (apply map procedure (map stx->list lists)))
