#lang racket/gui
;; Writes the saved-*.rkt exercises with Racket's own editor, as DrRacket does
;; once a file holds a comment box, a picture or a fraction.
(require framework 2htdp/image)

(define (header reader)
  (format (string-append ";; The first three lines of this file were inserted by DrRacket. They record metadata\n"
                         ";; about the language level of this file in a form that our tools can easily process.\n"
                         "#reader(lib \"htdp-~a-reader.ss\" \"lang\")((modname saved) (read-case-sensitive #t) (teachpacks ())"
                         " (htdp-settings #(#t constructor repeating-decimal #f #t none #f () #f)))\n")
          reader))

(define (comment text)
  (define box (new comment-box:snip%))
  (send (send box get-editor) insert text)
  box)

(define (fraction n) (number-snip:make-fraction-snip n #f))

(define (save name . parts)
  (define editor (new racket:text%))
  (for ([part parts])
    (send editor insert (if (string? part) part (send part copy))))
  (void (send editor save-file name 'standard)))

(save "saved-rocket.rkt" (header "beginner") "(require 2htdp/image)\n"
      (comment "PROBLEM: land the rocket. (Don't let it sink.)")
      "\n(define ROCKET " (above (triangle 10 "solid" "red") (rectangle 10 20 "solid" "gray")) ")
(define (height t) (min (* 3 t) (- 60 (/ (image-height ROCKET) 2))))
(define (scene t) (place-image ROCKET 50 (height t) (empty-scene 100 60)))
(check-expect (scene 100) (scene 200))
(check-expect " (square 4 "solid" "blue") " (rectangle 4 4 \"solid\" \"blue\"))
(height 99)\n")

(save "saved-recipe.rkt" (header "beginner-abbr") (comment "Scale a recipe.\n(define (scale l) l) ; stub")
      "\n(define (halve l) (if (empty? l) '() (cons (* " (fraction 1/2) " (first l)) (halve (rest l)))))
(check-expect (halve (list 1 " (fraction 2/3) ")) (list 0.5 1/3))
(halve '(3 1/3))\n")

(save "saved-row.rkt" (header "intermediate-lambda") "(require 2htdp/image)\n"
      "(define TILES (list " (circle 3 "solid" "red") " " (square 8 "solid" "gold") "))\n" (comment "widest first")
      "\n(define (widest-first l) (sort l (lambda (a b) (> (image-width a) (image-width b)))))
(check-expect (widest-first TILES) (reverse TILES))
(check-expect (image-width (apply beside TILES)) 14)
(map image-height TILES)\n")
