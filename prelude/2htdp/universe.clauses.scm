;;; The clauses of big-bang

;; In big-bang: the function gives the picture of a world. The window has the first picture's size,
;; unless one is given.
;; Usage: (to-draw function [width height])
;; Example: (let () (local-require 2htdp/image) (big-bang 0 [to-draw (lambda (n) (circle n "solid" "red"))])) => 0
(define-syntax-rule (to-draw . parts)
  (syntax-error "to-draw: used out of context; it belongs inside big-bang"))

;; In big-bang: an older name for to-draw.
;; Usage: (on-draw function [width height])
;; Example: (let () (local-require 2htdp/image) (big-bang 0 [on-draw (lambda (n) (circle n "solid" "red"))])) => 0
(define-syntax-rule (on-draw . parts)
  (syntax-error "on-draw: used out of context; it belongs inside big-bang"))

;; In big-bang: the function gives the world after each tick. There are 28 a second, unless the
;; seconds between them are given.
;; Usage: (on-tick function [seconds [limit]])
;; Example: (let () (local-require 2htdp/image) (big-bang 0 [to-draw (lambda (n) (circle n "solid" "red"))] [on-tick add1 1/2])) => 0
(define-syntax-rule (on-tick . parts)
  (syntax-error "on-tick: used out of context; it belongs inside big-bang"))

;; In big-bang: the function takes a world and a key that was pressed, and gives the next world.
;; Usage: (on-key function)
;; Example: (let () (local-require 2htdp/image) (big-bang 0 [to-draw (lambda (n) (circle n "solid" "red"))] [on-key (lambda (n key) 0)])) => 0
(define-syntax-rule (on-key . parts)
  (syntax-error "on-key: used out of context; it belongs inside big-bang"))

;; In big-bang: like on-key, for a key that was let go.
;; Usage: (on-release function)
;; Example: (let () (local-require 2htdp/image) (big-bang 0 [to-draw (lambda (n) (circle n "solid" "red"))] [on-release (lambda (n key) 0)])) => 0
(define-syntax-rule (on-release . parts)
  (syntax-error "on-release: used out of context; it belongs inside big-bang"))

;; In big-bang: like on-key, for the keys of a game pad.
;; Usage: (on-pad function)
;; Example: (let () (local-require 2htdp/image) (big-bang 0 [to-draw (lambda (n) (circle n "solid" "red"))] [on-pad (pad-handler [up add1])])) => 0
(define-syntax-rule (on-pad . parts)
  (syntax-error "on-pad: used out of context; it belongs inside big-bang"))

;; In big-bang: the function takes a world, x, y and what the mouse did, and gives the next world.
;; Usage: (on-mouse function)
;; Example: (let () (local-require 2htdp/image) (big-bang 0 [to-draw (lambda (n) (circle n "solid" "red"))] [on-mouse (lambda (n x y event) x)])) => 0
(define-syntax-rule (on-mouse . parts)
  (syntax-error "on-mouse: used out of context; it belongs inside big-bang"))

;; In big-bang: it is accepted, but with no server no message arrives.
;; Usage: (on-receive function)
;; Example: (let () (local-require 2htdp/image) (big-bang 0 [to-draw (lambda (n) (circle n "solid" "red"))] [on-receive +])) => 0
(define-syntax-rule (on-receive . parts)
  (syntax-error "on-receive: used out of context; it belongs inside big-bang"))

;; In big-bang: the program ends at the first world that passes the test.
;; Usage: (stop-when over? [last-picture])
;; Example: (let () (local-require 2htdp/image) (big-bang 0 [to-draw (lambda (n) (circle n "solid" "red"))] [stop-when zero?])) => 0
(define-syntax-rule (stop-when . parts)
  (syntax-error "stop-when: used out of context; it belongs inside big-bang"))

;; In big-bang: each world must pass the test.
;; Usage: (check-with world?)
;; Example: (let () (local-require 2htdp/image) (big-bang 0 [to-draw (lambda (n) (circle n "solid" "red"))] [check-with number?])) => 0
(define-syntax-rule (check-with . parts)
  (syntax-error "check-with: used out of context; it belongs inside big-bang"))

;; In big-bang: the window closes when the program ends, or that many seconds later.
;; Usage: (close-on-stop close?)
;; Example: (let () (local-require 2htdp/image) (big-bang 0 [to-draw (lambda (n) (circle n "solid" "red"))] [close-on-stop #t])) => 0
(define-syntax-rule (close-on-stop . parts)
  (syntax-error "close-on-stop: used out of context; it belongs inside big-bang"))

;; In big-bang: 'fullscreen asks for the whole screen.
;; Usage: (display-mode mode)
;; Example: (let () (local-require 2htdp/image) (big-bang 0 [to-draw (lambda (n) (circle n "solid" "red"))] [display-mode 'normal])) => 0
(define-syntax-rule (display-mode . parts)
  (syntax-error "display-mode: used out of context; it belongs inside big-bang"))

;; In big-bang: it is accepted, and nothing is recorded.
;; Usage: (record? on?)
;; Example: (let () (local-require 2htdp/image) (big-bang 0 [to-draw (lambda (n) (circle n "solid" "red"))] [record? #f])) => 0
(define-syntax-rule (record? . parts)
  (syntax-error "record?: used out of context; it belongs inside big-bang"))
