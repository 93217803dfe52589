;;; Numbers as text

;; Lets ~r, which is a primitive, call a procedure and go on with the answer.
(define (%pass-answer proc argument resume)
  (resume (proc argument)))
