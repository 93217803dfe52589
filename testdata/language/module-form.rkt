; A file that is one module form is the same as one with a #lang line.
(module module-form racket
  (define (f) (range 2))
  (define (range n) (list 'own n))
  (f)
  (module+ main 'main))
