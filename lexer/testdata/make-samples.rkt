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

(define (picture [scale 1]) (make-object image-snip% (make-bitmap 3 3 #:backing-scale scale)))

;; Large enough to be saved in several parts.
(define (noise)
  (define bitmap (make-bitmap 36 36))
  (random-seed 1)
  (send bitmap set-argb-pixels 0 0 36 36 (list->bytes (build-list (* 36 36 4) (λ (_) (random 256)))))
  (make-object image-snip% bitmap))

(define (fraction n) (number-snip:make-fraction-snip n #f))

(define (text-box . items)
  (define editor (new text%))
  (fill! editor items)
  (make-object editor-snip% editor))

(define (pasteboard . items)
  (define editor (new pasteboard%))
  (fill! editor items)
  editor)

(define (collapsed . items)
  (define snips (for/list ([item items]) (if (string? item) (make-object string-snip% item) item)))
  (new racket:sexp-snip% [left-bracket #\(] [right-bracket #\)] [saved-snips snips]))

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
(save "fractions-together.rkt" "#lang racket\n'(" (fraction 1/3) (fraction -1/2) "a" (fraction 3/4) "5)\n")
(save "editor.rkt"
      "#lang racket\n(define b " (text-box "words\n" (picture) (text-box "more")) ")\n"
      (make-object editor-snip% (pasteboard (picture))) (make-object editor-snip%) "\n(+ 1 2)\n")
(save "collapsed.rkt"
      "#lang racket\n"
      (collapsed "(define (f x) ; half of " (picture) "\n  " (comment "a note")
                 (collapsed "(* x\n\t" (fraction 1/2) ")") ")")
      "\n; " (collapsed "(car\n 1)")
      "\n(list " (collapsed "(f 5)") (collapsed "(string-length \"a\nb\\\nc\")") ")\n")
(save "pictures.rkt"
      "#lang racket\n(list " (picture 2) (collapsed "(values\n" (picture) ")") (circle 2 "solid" "red") (noise) ")\n")
(exit)
