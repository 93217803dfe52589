#lang racket
;; Contracts between modules. Folders, and the line breaks that long ones cause, are left out of the messages.
(module shapes racket
  (provide (contract-out
            [area (-> size/c size/c real?)]
            [describe (-> any/c string?)]
            [apply-to-text (-> (-> number? number?) number?)]
            [struct point ([x real?] [y real?])]
            [struct (pixel point) ([x real?] [y real?] [colour symbol?])]
            [rename join-all join (->* (string?) (#:with char?) #:rest (listof string?) any)]
            [between (->i ([low real?] [high (low) (>=/c low)]) #:pre (low) (exact? low) [result (high) (</c high)])]
            [halves (-> even? (values integer? integer?))]
            [pick (case-> (-> number? any) (-> string? string? any))]
            [sides (and/c integer? positive?)]))
  (provide/contract [tally (-> (hash/c symbol? (cons/c real? (list/c real? string?))) any)])
  (define size/c (and/c real? (not/c negative?)))
  (define (area w h) (if (zero? w) (area -1 -1) (* w h)))
  (define (describe v) v)
  (define (apply-to-text f) (f "text"))
  (struct point (x y) #:mutable #:transparent)
  (struct pixel point (colour))
  (define (join-all first #:with [with #\-] . more) (string-join (cons first more) (string with)))
  (define (between low high) (/ (+ low high) 2))
  (define (halves n) (/ n 2))
  (define pick (case-lambda [(a) 'one] [(a b) 'two]))
  (define sides 4)
  (define (tally table) (hash-count table)))

(module client racket
  (require (submod ".." shapes))
  (provide area misuse (contract-out [describe (-> string? any)]))
  (define (misuse) (area 'wide 1)))

(require (except-in 'shapes area describe) 'client)
(define (show problem)
  (displayln (regexp-replaces (exn-message problem) '([#rx"/[^ \n]*/" ""] [#rx"from: \n *([^\n]*)\n *" "from: \\1 "]))))
(define-syntax-rule (try e ...)
  (begin (with-handlers ([exn:fail:contract:blame? show]) (println e)) ...))

(try (area 2 3) (area 0 1) (area 2 -3) (map area '(1) '(x)) (misuse) (describe "a") (describe 1) sides area)
(try (apply-to-text add1) (apply-to-text 1) (apply-to-text cons))
(try (match (point 1 2) [(point _ y) y]) (point 1 'a) (point-x 1) (set-point-y! (point 1 2) 'a) (pixel 1 2 3))
(try (join "a" "b" #:with #\+) (join "a" 'b) (join "a" #:with "+"))
(try (between 1 3) (between 3 1) (between 2 2) (between 1.0 2) (halves 4) (pick 1) (pick "a" 1))
(try (tally (hash 'a '(1 2 "c"))) (tally (hash 'a '(1 2 3))) (tally (hash 'a '(1 2))) (tally 1))
(define/contract (label n) (-> integer? string?) n)
(try (label 'a) (label 1))
