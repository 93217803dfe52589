;;; SICP's picture language: vectors and frames
;;;
;;; A painter is a procedure that takes a frame, and draws in it on the canvas that paint has set up.

(require (prefix-in %image: 2htdp/image))

(struct %vect (x y) #:transparent #:reflection-name 'vect)
(struct %frame (origin edge1 edge2) #:transparent #:reflection-name 'frame)
(struct %segment (start end) #:transparent #:reflection-name 'segment)

;; A vector in the plane.
;; Example: (vector-ycor (make-vect 1 2)) => 2
(define (make-vect x y)
  (%vect x y))

;; Whether v was made by make-vect.
;; Example: (vect? (make-vect 1 2)) => #t
(define (vect? v)
  (%vect? v))

;; How far a vector goes to the right.
;; Example: (vector-xcor (make-vect 1 2)) => 1
(define (vector-xcor v)
  (%vect-x v))

;; How far a vector goes up.
;; Example: (vector-ycor (make-vect 1 2)) => 2
(define (vector-ycor v)
  (%vect-y v))

;; The vector that goes nowhere.
;; Example: (vector-xcor zero-vector) => 0
(define zero-vector (make-vect 0 0))

;; The sum of two vectors.
;; Example: (vector-ycor (vector-add (make-vect 1 2) (make-vect 1 2))) => 4
(define (vector-add v w)
  (make-vect (+ (vector-xcor v) (vector-xcor w)) (+ (vector-ycor v) (vector-ycor w))))

;; The first vector less the second.
;; Example: (vector-ycor (vector-sub zero-vector (make-vect 1 2))) => -2
(define (vector-sub v w)
  (vector-add v (vector-scale -1 w)))

;; A vector times a number.
;; Example: (vector-ycor (vector-scale 3 (make-vect 1 2))) => 6
(define (vector-scale factor v)
  (make-vect (* factor (vector-xcor v)) (* factor (vector-ycor v))))

;; A parallelogram to paint in, from its bottom left corner and the edges that leave it.
;; Example: (frame? (make-frame (make-vect 1 1) (make-vect 2 0) (make-vect 0 4))) => #t
(define (make-frame origin edge1 edge2)
  (%frame origin edge1 edge2))

;; Whether v was made by make-frame.
;; Example: (frame? zero-vector) => #f
(define (frame? v)
  (%frame? v))

;; A frame's bottom left corner.
;; Example: (vector-xcor (frame-origin (make-frame (make-vect 1 1) (make-vect 2 0) (make-vect 0 4)))) => 1
(define (frame-origin frame)
  (%frame-origin frame))

;; A frame's bottom edge.
;; Example: (vector-xcor (frame-edge1 (make-frame (make-vect 1 1) (make-vect 2 0) (make-vect 0 4)))) => 2
(define (frame-edge1 frame)
  (%frame-edge1 frame))

;; A frame's left edge.
;; Example: (vector-xcor (frame-edge2 (make-frame (make-vect 1 1) (make-vect 2 0) (make-vect 0 4)))) => 0
(define (frame-edge2 frame)
  (%frame-edge2 frame))

;; The procedure that takes a point of the unit square to its place in a frame.
;; Example: (vector-ycor ((frame-coord-map (make-frame (make-vect 1 1) (make-vect 2 0) (make-vect 0 4))) (make-vect 0 1/2))) => 3
(define (frame-coord-map frame)
  (lambda (v)
    (vector-add (frame-origin frame)
                (vector-add (vector-scale (vector-xcor v) (frame-edge1 frame))
                            (vector-scale (vector-ycor v) (frame-edge2 frame))))))

;; The procedure that gives a frame within a frame, from three corners in the unit square.
;; Example: (vector-xcor (frame-edge1 ((make-relative-frame zero-vector (make-vect 1/2 0) (make-vect 0 1)) (make-frame (make-vect 1 1) (make-vect 2 0) (make-vect 0 4))))) => 1
(define (make-relative-frame origin corner1 corner2)
  (lambda (frame)
    (let* ([place (frame-coord-map frame)]
           [new-origin (place origin)])
      (make-frame new-origin (vector-sub (place corner1) new-origin) (vector-sub (place corner2) new-origin)))))

;; A line between the ends of two vectors.
;; Example: (segment? (make-segment zero-vector (make-vect 1 2))) => #t
(define (make-segment start end)
  (%segment start end))

;; Whether v was made by make-segment.
;; Example: (segment? zero-vector) => #f
(define (segment? v)
  (%segment? v))

;; Where a segment starts.
;; Example: (vector-ycor (segment-start (make-segment zero-vector (make-vect 1 2)))) => 0
(define (segment-start segment)
  (%segment-start segment))

;; Where a segment ends.
;; Example: (vector-ycor (segment-end (make-segment zero-vector (make-vect 1 2)))) => 2
(define (segment-end segment)
  (%segment-end segment))

;; The segments that join each vector to the next.
;; Example: (length (vects->segments (list zero-vector (make-vect 1 2) zero-vector))) => 2
(define (vects->segments vects)
  (if (null? vects) '() (map make-segment (drop-right vects 1) (cdr vects))))
