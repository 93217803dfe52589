#lang htdp/bsl
(define-struct editor [pre post])
; An Editor is (make-editor String String)

(define (edit ed key)
  (cond
    [(string=? key "left")
     (if (string=? (editor-pre ed) "")
         ed
         (make-editor (but-last (editor-pre ed))
                      (string-append (last-letter (editor-pre ed)) (editor-post ed))))]
    [(string=? key "\b") (make-editor (but-last (editor-pre ed)) (editor-post ed))]
    [(= (string-length key) 1) (make-editor (string-append (editor-pre ed) key) (editor-post ed))]
    [else ed]))

(define (but-last s) (substring s 0 (max 0 (sub1 (string-length s)))))
(define (last-letter s) (string-ith s (- (string-length s) 1)))

(check-expect (edit (make-editor "ab" "c") "left") (make-editor "a" "bc"))
(check-expect (edit (make-editor "" "c") "\b") (make-editor "" "c"))
(check-error (editor-pre "ab") "editor-pre: expects an editor, given \"ab\"")
(edit (make-editor "hell" " world") "o")
