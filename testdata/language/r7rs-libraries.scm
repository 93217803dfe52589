;; R7RS libraries, and forms that come from other files.
(import (scheme base) (prefix (scheme write) io:) (rename (only (scheme char) char-upcase) (char-upcase up)))

(define-library (course stack)
  (export make-stack push! (rename top peek) swap!)
  (import (scheme base))
  (begin
    (define-record-type stack (new items) stack? (items items set-items!))
    (define (make-stack) (new '()))
    (define (push! s v) (set-items! s (cons v (items s))))
    (define (top s) (car (items s)))
    (define-syntax swap!
      (syntax-rules () ((_ a b) (let ((old a)) (set! a b) (set! b old)))))))

(define-library (course history 2)
  (export history)
  (import (scheme base) (prefix (course stack) s:))
  (begin (define history (s:make-stack))
         (s:push! history 'first)))

(import (except (course stack) make-stack) (course history 2) (only (srfi 1) fold))
(define items 'mine)
(define old (peek history))
(swap! items old)
(io:write (list items old (up #\a) (fold + 0 '(1 2))))
(newline)
