;; Strings: building a line, scanning it by character, cutting and comparing words.
(define (line-of-words first count)
  (let ((port (open-output-string)))
    (do ((n first (+ n 1)))
        ((= n (+ first count)) (get-output-string port))
      (display (string-append "word" (number->string (* n n)) " ") port))))

(define (words line)
  (let scan ((start 0) (end 0) (found '()))
    (cond ((= end (string-length line)) (reverse found))
          ((char=? (string-ref line end) #\space)
           (scan (+ end 1) (+ end 1) (cons (substring line start end) found)))
          (else (scan start (+ end 1) found)))))

(define (score items previous total)
  (if (null? items)
      total
      (let* ((word (string-upcase (car items)))
             (number (string->number (substring word 4 (string-length word)))))
        (score (cdr items) word (+ total (modulo number 7) (if (string<? previous word) 1 0))))))

(display (do ((round 0 (+ round 1))
              (total 0 (score (words (line-of-words round 200)) "" total)))
             ((= round 1500) total)))
(newline)
