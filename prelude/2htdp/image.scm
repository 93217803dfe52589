;;; Pictures in files
;;;
;;; The rest of this library is in Go, in builtins/pictures.

;; The picture in a PNG, JPEG or GIF file, named from the folder of the program's own file.
;; Usage: (bitmap path)
;; Example: (begin (save-image (square 9 "solid" "red") "a.png") (image-width (bitmap "a.png"))) => 9
(define-syntax-rule (bitmap path)
  (%bitmap (~a 'path)))
