;;; SICP's picture language: painters

;; The picture that is being painted, in a box. Frames count in its pixels, from its bottom left.
(define %canvas (make-parameter #f))

(define (%draw! change)
  (unless (%canvas) (error 'painter "a painter draws only when it is given to paint"))
  (set-box! (%canvas) (change (unbox (%canvas)))))

(define (%from-top canvas v)
  (- (%image:image-height canvas) (vector-ycor v)))

;; The picture that a painter draws.
;; Example: (equal? (paint black) (paint (number->painter 0))) => #t
(define (paint painter #:width [width 200] #:height [height 200])
  (let ([canvas (box (%image:rectangle width height "solid" "white"))])
    (parameterize ([%canvas canvas])
      (painter (make-frame zero-vector (make-vect width 0) (make-vect 0 height))))
    (unbox canvas)))

;; Another name for paint.
;; Example: (equal? (paint-hires gray) (paint gray)) => #t
(define (paint-hires painter #:width [width 200] #:height [height 200])
  (paint painter #:width width #:height height))

;; Another name for paint.
;; Example: (equal? (paint-hi-res gray) (paint gray)) => #t
(define paint-hi-res paint-hires)

;; A painter that stretches a picture, or the one in a file, over its frame.
;; Example: (equal? (paint (bitmap->painter (paint gray))) (paint gray)) => #t
(define (bitmap->painter picture)
  (let ([picture (if (path-string? picture) (%image:bitmap/file picture) picture)])
    (lambda (frame)
      (let ([top-left (vector-add (frame-origin frame) (frame-edge2 frame))]
            [across (frame-edge1 frame)]
            [up (frame-edge2 frame)])
        (%draw! (lambda (canvas)
                  (%paste picture (vector-xcor top-left) (%from-top canvas top-left)
                          (vector-xcor across) (- (vector-ycor across)) (- (vector-xcor up)) (vector-ycor up)
                          canvas)))))))

;; A painter of the picture in a PNG, JPEG or GIF file.
;; Example: (let () (local-require (only-in 2htdp/image save-image)) (save-image (paint gray) "a.png") (equal? (paint (load-painter "a.png")) (paint gray))) => #t
(define (load-painter path)
  (bitmap->painter path))

;; A painter that fills its frame with a colour.
;; Example: (equal? (paint (color->painter "black")) (paint black)) => #t
(define (color->painter color)
  (bitmap->painter (%image:square 1 "solid" color)))

;; A painter that fills its frame with a grey, from 0 for black to 255 for white.
;; Example: (equal? (paint (number->painter 255)) (paint white)) => #t
(define (number->painter brightness)
  (color->painter (%grey brightness)))

(define (%grey brightness)
  (let ([part (exact-round (max 0 (min brightness 255)))])
    (%image:color part part part)))

;; A painter whose grey or colour at each point of the unit square is (f x y).
;; Example: (equal? (paint (procedure->painter (lambda (x y) 0) 2)) (paint black)) => #t
(define (procedure->painter f [size 100])
  (bitmap->painter
   (%image:color-list->bitmap
    (for*/list ([row (in-range size 0 -1)] [column (in-range size)])
      (let ([shade (f (/ (+ column 0.5) size) (/ (- row 0.5) size))])
        (if (real? shade) (%grey shade) shade)))
    size size)))

;; A painter that draws segments of the unit square.
;; Example: (equal? (paint (segments->painter '())) (paint white)) => #t
(define (segments->painter segments)
  (lambda (frame)
    (for ([segment segments])
      (let ([start ((frame-coord-map frame) (segment-start segment))]
            [end ((frame-coord-map frame) (segment-end segment))])
        (%draw! (lambda (canvas)
                  (%image:scene+line canvas (vector-xcor start) (%from-top canvas start)
                                     (vector-xcor end) (%from-top canvas end) "black")))))))

;; A painter that draws a line through points of the unit square.
;; Example: (equal? (paint (vects->painter (list zero-vector (make-vect 1 1)))) (paint white)) => #f
(define (vects->painter vects)
  (segments->painter (vects->segments vects)))

;; A painter that paints in the part of its frame with these three corners. Given only
;; the corners, it gives the procedure that does that to a painter.
;; Usage: (transform-painter [painter] origin corner1 corner2)
;; Example: (equal? (paint (transform-painter black zero-vector (make-vect 1/2 0) (make-vect 0 1))) (paint (beside black white))) => #t
(define transform-painter
  (case-lambda
    [(origin corner1 corner2) (lambda (painter) (transform-painter painter origin corner1 corner2))]
    [(painter origin corner1 corner2) (compose painter (make-relative-frame origin corner1 corner2))]))

;; A painter with left and right exchanged.
;; Example: (equal? (paint (flip-horiz (beside black white))) (paint (beside white black))) => #t
(define (flip-horiz painter)
  (transform-painter painter (make-vect 1 0) (make-vect 0 0) (make-vect 1 1)))

;; A painter upside down.
;; Example: (equal? (paint (flip-vert (below black white))) (paint (below white black))) => #t
(define (flip-vert painter)
  (transform-painter painter (make-vect 0 1) (make-vect 1 1) (make-vect 0 0)))

;; A painter turned a quarter anticlockwise.
;; Example: (equal? (paint (rotate90 (beside black white))) (paint (below black white))) => #t
(define (rotate90 painter)
  (transform-painter painter (make-vect 1 0) (make-vect 1 1) (make-vect 0 0)))

;; A painter turned by a half.
;; Example: (equal? (paint (rotate180 (beside black white))) (paint (beside white black))) => #t
(define (rotate180 painter)
  (rotate90 (rotate90 painter)))

;; A painter turned a quarter clockwise.
;; Example: (equal? (paint (rotate270 (beside black white))) (paint (below white black))) => #t
(define (rotate270 painter)
  (rotate90 (rotate180 painter)))

;; A painter that has each painter paint in the same frame, the last in front.
;; Example: (equal? (paint (superpose gray black)) (paint black)) => #t
(define (superpose . painters)
  (lambda (frame)
    (for ([painter painters]) (painter frame))))

(define (%columns . painters)
  (let ([share (/ (length painters))])
    (apply superpose
           (for/list ([painter painters] [left (in-range 0 1 share)])
             (transform-painter painter (make-vect left 0) (make-vect (+ left share) 0) (make-vect left 1))))))

(define (%rows-upwards . painters)
  (rotate90 (apply %columns (map rotate270 painters))))

;; A painter with one in the left half of its frame, and one in the right.
;; Example: (equal? (paint (beside black black)) (paint black)) => #t
(define (beside left right)
  (%columns left right))

;; A painter with one in the lower half of its frame, and one in the upper.
;; Example: (equal? (paint (below black black)) (paint black)) => #t
(define (below lower upper)
  (%rows-upwards lower upper))

;; A painter with three side by side.
;; Example: (equal? (paint (beside3 black gray white) #:width 30) (paint (flip-horiz (beside3 white gray black)) #:width 30)) => #t
(define (beside3 left middle right)
  (%columns left middle right))

;; A painter with three in a column.
;; Example: (equal? (paint (above3 black gray white) #:height 30) (paint (rotate270 (beside3 black gray white)) #:height 30)) => #t
(define (above3 upper middle lower)
  (%rows-upwards lower middle upper))

;; A painter that fills its frame with black.
;; Example: (equal? (paint black) (paint (number->painter 0))) => #t
(define black (number->painter 0))

;; A painter that fills its frame with grey.
;; Example: (equal? (paint gray) (paint (number->painter 150))) => #t
(define gray (number->painter 150))

;; A painter that fills its frame with white.
;; Example: (equal? (paint white) (paint (number->painter 255))) => #t
(define white (number->painter 255))

;; A painter that gets lighter from the bottom left to the top right.
;; Example: (equal? (paint diagonal-shading) (paint (flip-vert (rotate90 diagonal-shading)))) => #f
(define diagonal-shading (procedure->painter (lambda (x y) (* 100 (+ x y)))))

;; A painter of a Z.
;; Example: (equal? (paint mark-of-zorro) (paint (flip-horiz mark-of-zorro))) => #f
(define mark-of-zorro
  (vects->painter (list (make-vect 0.1 0.9) (make-vect 0.8 0.9) (make-vect 0.1 0.2) (make-vect 0.9 0.3))))

;; A painter of a portrait, which has no symmetry. It is a cartoon, where Racket has a photograph.
;; Example: (equal? (paint einstein) (paint (flip-horiz einstein))) => #f
(define einstein
  (bitmap->painter
   (for/fold ([portrait (%image:square 100 "solid" "dimgray")])
             ([part `((,(%image:ellipse 90 50 "solid" "black") 44 104)
                      (,(%image:radial-star 17 30 43 "solid" "whitesmoke") 50 42)
                      (,(%image:ellipse 46 60 "solid" "darkgray") 55 54)
                      (,(%image:circle 3 "solid" "black") 50 47)
                      (,(%image:circle 3 "solid" "black") 68 47)
                      (,(%image:right-triangle 9 14 "solid" "dimgray") 63 55)
                      (,(%image:wedge 12 180 "solid" "whitesmoke") 59 68))])
     (%image:place-image (first part) (second part) (third part) portrait))))
