#lang htdp/asl
(define-struct room [name exits])
(define HOUSE
  (shared ([hall (make-room "hall" (list kitchen))]
           [kitchen (make-room "kitchen" (list hall))])
    hall))

(define (names r seen)
  (if (member (room-name r) seen)
      seen
      (foldl names (cons (room-name r) seen) (room-exits r))))

(check-expect (names HOUSE '()) '("kitchen" "hall"))
HOUSE
(case (length (room-exits HOUSE)) [(0) 'stuck] [(1 2) 'cosy] [else 'grand])
