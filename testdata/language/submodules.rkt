#lang racket/base
; The sub-forms of require and provide, tried on submodules.
(module shapes racket
  (provide (struct-out square) (rename-out [area square-area]) (prefix-out unit- side) twice count-calls)
  (provide (contract-out [perimeter (-> square? number?)]))
  (struct square (side) #:mutable #:transparent)
  (define side 1)
  (define calls 0)
  (define (area s) (set! calls (+ calls 1)) (expt (square-side s) 2))
  (define (perimeter s) (* 4 (square-side s)))
  (define (count-calls) calls)
  (define (double n) (* 2 n))
  (define-syntax-rule (twice n) (double n))
  (displayln "shapes runs once"))
(module more racket
  (require (submod ".." shapes))
  (provide (except-out (all-from-out (submod ".." shapes)) perimeter) (all-defined-out) last)
  (struct tile square (colour) #:transparent))
(module unused racket (displayln "nothing requires this"))

(require 'more (only-in 'shapes [perimeter around]) (prefix-in list: racket/list) (only-in racket/match match))
(define (double n) 'mine)
(define t (tile 2 'red))
(set-square-side! t 3)
(list t (square-area t) (around t) unit-side (twice 4) (count-calls))
(match t [(tile side colour) (list colour side)])
(list (list:first '(1 2)) (last '(1 2)))

(module+ main
  (displayln (double 1))
  (module+ inner (displayln "not run")))
(module* other racket/base (displayln "not run either"))
(module+ main (define t 'main) t)
