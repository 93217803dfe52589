#lang racket
(define-syntax-rule (message-of e) (with-handlers ([exn? exn-message]) e))
(struct base (x [y #:mutable]))
(struct open base (z) #:transparent)
(message-of (base-x 1))
(message-of (set-base-y! 1 2))
(message-of (open-z (base 1 2)))
(message-of (struct-copy base 5 [x 1]))
(open 1 2 3)
(list (struct->vector (open 1 2 3)) (struct->vector (base 1 2)))
(map struct? (list (open 1 2 3) (base 1 2) 5))
(base-x (struct-copy open (open 1 2 3) [x #:parent base 10] [z 30]))
struct:base

(struct celsius (degrees) #:transparent
  #:guard (lambda (degrees name)
            (unless (real? degrees) (error name "not a temperature: ~e" degrees))
            (exact->inexact degrees)))
(struct reading celsius (place) #:transparent
  #:guard (lambda (degrees place name) (values degrees (string->symbol place))))
(reading 20 "roof")
(message-of (reading 'hot "roof"))
(struct-copy celsius (celsius 1) [degrees 2])

(struct counted (item [count #:auto #:mutable]) #:auto-value 0 #:transparent)
(struct labelled counted (label) #:transparent)
(labelled 'a "first")
(match (counted 'a) [(counted item count) (list item count)])

(struct cell (v) #:prefab)
(list (cell 1) (prefab-struct-key (cell 1)))
(equal? (cell 1) (let () (struct cell (v) #:prefab) (cell 1)))

(struct named (v) #:constructor-name make-one #:transparent)
(match (make-one 1) [(named v) v])
(struct both (v) #:extra-constructor-name make-both #:inspector #f)
(list (both 1) (make-both 2))
(define-struct shape (name) #:transparent)
(define-struct (square shape) (side) #:mutable #:transparent)
(let ([s (make-square 'sq 2)]) (set-square-side! s 3) (list s (shape? s) (shape-name s)))

(struct adder (n) #:property prop:procedure (lambda (self m) (+ (adder-n self) m)))
(struct wrapper (note f) #:property prop:procedure 1)
(list (map (adder 10) '(1 2)) ((wrapper "first" car) '(a b)) (procedure? (adder 1)))

(define (fresh-type) (struct local ()) (values (local) local?))
(let-values ([(one one?) (fresh-type)] [(other other?) (fresh-type)])
  (list (one? one) (one? other)))

(module shapes racket
  (provide (struct-out circle) ring)
  (struct circle ([radius #:mutable]) #:transparent)
  (struct ring (inner outer)))
(require 'shapes)
(struct disc circle (colour) #:transparent)
(let ([d (disc 1 'red)]) (set-circle-radius! d 2) d)
(match (ring 1 2) [(ring inner outer) (- outer inner)])
