#lang racket
;; Structs that say how they print and compare.
(require racket/struct)

(struct card (rank suit)
  #:methods gen:custom-write
  [(define (write-proc c out mode)
     (fprintf out "<~a of ~a ~s>" (card-rank c) (card-suit c) mode))])
(define ace (card 'ace 'spades))
ace
(list 'hand ace (card ace 'cards))
(vector (set 1) ace)
(displayln (list "a" ace))
(writeln (hash ace "b"))
(printf "~a, ~s and ~v\n" ace ace ace)
(~a ace #:width 24)
(pretty-print (list ace 1))
(with-handlers ([exn:fail? exn-message]) (error 'play "no ~a" ace))
(with-handlers ([exn:fail? exn-message]) (error "no" ace))
(struct trump card ())
(trump 2 'cups)

(struct point (x y) #:mutable
  #:property prop:custom-write
  (make-constructor-style-printer (λ (p) 'point) (λ (p) (list (point-x p) (point-y p)))))
(define p (point 'a '("b")))
p
(list p)
(set-point-x! p 1)
(printf "~a ~s\n" p p)

(struct tag (name) #:transparent
  #:property prop:custom-print-quotable 'never
  #:property prop:custom-write (λ (t out mode) (write-string (tag-name t) out)))
(list 'a (tag "b"))
(struct->list (tag "c"))

(struct word (text)
  #:methods gen:equal+hash
  [(define (equal-proc a b same?) (same? (string-downcase (word-text a)) (string-downcase (word-text b))))
   (define (hash-proc w code-of) (code-of (string-downcase (word-text w))))
   (define (hash2-proc w code-of) 1)])
(define words (map word '("to" "be" "or" "TO" "Be")))
(list (equal? (word "a") (word "A")) (equal? (word "a") (word "b")) (equal? (word "a") ace) (eqv? (word "a") (word "a")))
(if (equal? (list 1 (vector (word "a"))) (list 1 (vector (word "A")))) 'same 'different)
(length (member (word "OR") words))
(map word-text (remove-duplicates words))
(map word-text (remove (word "BE") words))
(set-count (list->set words))
(define counts (make-hash))
(for ([w words]) (hash-update! counts w add1 0))
(list (hash-count counts) (hash-ref counts (word "BE")) (hash-ref counts (word "not") #f))
(equal? (hash (word "k") (word "v")) (hash (word "K") (word "V")))
(equal? (list->set words) (set (word "OR") (word "To") (word "bE")))
(match (list (word "x") (word "X")) [(list w w) 'twice] [_ 'once])
