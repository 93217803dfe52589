;;; The book's own name for eopl: (lib "eopl.ss" "eopl")

(require eopl)

(provide (all-from-out eopl))
