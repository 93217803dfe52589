;;; Positions

;; A posn is a point: (make-posn x y), with posn?, posn-x, posn-y and their setters.
(define-struct posn (x y) #:mutable #:transparent)
