#lang racket
;; Prints names.txt: which of Racket's libraries export each name. The first line
;; lists the libraries, and each later one has a name and the position in
;; that list of every library that exports it.

;; A hint suggests the first library that has a name, so the small ones come first.
(define libraries
  '(racket/base racket/list racket/string racket/math racket/function racket/format
    racket/bool racket/match racket/set racket/stream racket/sequence racket/vector
    racket/local racket/promise racket/port racket/file racket/path racket/pretty
    racket/dict racket/bytes racket/contract racket/class racket/unit racket/system
    racket/tcp racket/cmdline racket/include racket/trace racket/random racket/hash
    racket/struct racket/flonum racket/fixnum racket/generator racket/exn racket/mpair
    compatibility/mlist rackunit rackunit/text-ui srfi/1 srfi/8 srfi/9 srfi/13 srfi/23
    srfi/26 srfi/27 racket scheme/base scheme/list scheme/string scheme/math scheme/match
    scheme/mpair scheme/port scheme racket/contract/base racket/symbol math/base
    mzlib/list mzlib/trace racket/date racket/syntax racket/stxparam compatibility/defmacro
    mzlib/defmacro r5rs sicp r7rs))

(define (exports-of library)
  (dynamic-require library (void))
  (define-values (variables syntaxes) (module->exports library))
  (for*/list ([phase (append variables syntaxes)]
              #:when (eqv? (car phase) 0)
              [export (cdr phase)])
    (car export)))

;; The sicp and r7rs languages are separate packages. The first is R5RS with the book's names.
(define (names-in library)
  (case library
    [(r5rs) (append (exports-of 'r5rs) '(syntax-rules ... _))] ; it has these for macros only
    [(sicp) (append (names-in 'r5rs)
                    '(true false nil inc dec identity error runtime random
                      cons-stream the-empty-stream stream-null? amb))]
    [(r7rs) (map string->symbol (file->lines "r7rs.txt"))]
    [else (exports-of library)]))

(define exporters (make-hash))
(for* ([(library position) (in-indexed libraries)]
       [name (remove-duplicates (names-in library))])
  (hash-update! exporters (symbol->string name) (lambda (others) (cons position others)) '()))

(displayln (string-join (map symbol->string libraries)))
(for ([name (sort (hash-keys exporters) string<?)])
  (displayln (string-join (map ~a (cons name (reverse (hash-ref exporters name)))))))
