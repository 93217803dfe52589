;;; Mathematics
;; Of Racket's math collection, this has math/base.

(require math/base)
(provide (all-from-out math/base))
