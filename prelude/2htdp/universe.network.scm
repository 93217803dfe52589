;;; Worlds on a network

;; Refused, since programs have no network.
;; Usage: (universe state clause ...)
;; Example: (with-handlers ([exn:fail? (lambda (e) 'refused)]) (universe 0)) => refused
(define-syntax-rule (universe . parts)
  (%no-network 'universe))

;; Refused, since programs have no network.
;; Usage: (register host)
;; Example: (with-handlers ([exn:fail? (lambda (e) 'refused)]) (register LOCALHOST)) => refused
(define-syntax-rule (register . parts)
  (%no-network 'register))

;; Refused, since the worlds would have no server to meet at.
;; Usage: (launch-many-worlds expression ...)
;; Example: (with-handlers ([exn:fail? (lambda (e) 'refused)]) (launch-many-worlds)) => refused
(define-syntax-rule (launch-many-worlds . parts)
  (%no-network 'launch-many-worlds))

(define (%no-network who)
  (raise (exn:fail:unsupported (format "shido does not have ~a: programs have no network" who) (current-continuation-marks))))

;; The address of this computer.
;; Example: LOCALHOST => "127.0.0.1"
(define LOCALHOST "127.0.0.1")

;; A handler's result that pairs the next world with a message. With no server, the message goes nowhere.
;; Example: (package? (make-package 0 'hello)) => #t
(define (make-package world message)
  (%package world (%expect 'make-package sexp? "a sexp as second" message)))

;; Whether v was made by make-package.
;; Example: (package? 0) => #f
(define (package? v)
  (%package? v))

;; Whether v could be a message: a string, symbol, number, boolean, character or byte string, or a list of messages.
;; Example: (sexp? '(move 1 "up")) => #t
(define (sexp? v)
  (if (list? v)
      (andmap sexp? v)
      (or (string? v) (symbol? v) (number? v) (boolean? v) (char? v) (bytes? v))))
