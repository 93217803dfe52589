#lang racket/gui
;; Saves the other files in this folder, with the classes that DrRacket uses:
;;   xvfb-run racket make-samples.rkt
(require framework (only-in 2htdp/image circle))

(define (fill! editor items)
  (for ([item items]) (send editor insert item)))

(define (save name . items)
  (define editor (new racket:text%))
  (fill! editor items)
  (void (send editor save-file name 'standard)))

(define (comment . items)
  (define snip (new comment-box:snip%))
  (fill! (send snip get-editor) items)
  snip)

(define (picture) (make-object image-snip% (make-bitmap 3 3)))

(save "comment-box.rkt"
      "#lang racket\n" (comment "Squares a number.\n(two lines, one \" quote")
      "\n(define (square n) " (comment "inner " (comment "nested")) "(* n n))\n"
      "(displayln \"déjà vu: λ \\\\ \\\"q\\\"\")\n\t(square 12) "
      "; a long comment that goes on and on, so that the editor has to split its bytes over several lines of the file\n")
(save "picture.rkt" "#lang racket\n" (comment "a\nb\nc") "\n(define dot\n  " (picture) ")\n")
(save "commented-picture.rkt"
      "#lang racket\n; " (picture) "\n" (comment "see " (picture))
      "\n#| " (circle 2 "solid" "red") " |#\n(+ 1 2)\n")
(save "fraction.rkt"
      "#lang racket\n(+ " (number-snip:make-fraction-snip 1/3 #f)
      " " (number-snip:make-repeating-decimal-snip 5/2 #f) ")\n")
(save "editor.rkt" "#lang racket\n(+ 1 2)\n" (make-object editor-snip%) "\n")
(exit)
