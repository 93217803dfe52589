package engine_test

import (
	"testing"

	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/lang/library"
)

const kindsLibrary = `;;; Kinds
(define (%predicate-name kind) (format-id kind "~a?" kind))
(define (%has-tag? v tag) (and (pair? v) (eq? (car v) tag)))
;; Usage: (define-kind name (field ...))
(define-syntax (define-kind stx)
  (syntax-case stx ()
    [(_ name (field ...))
     (with-syntax ([is? (%predicate-name #'name)])
       #'(begin (define-syntax name '(field ...)) (define (is? v) (%has-tag? v 'name))))]))
(define-syntax (fields-of stx)
  (syntax-case stx ()
    [(_ name) (with-syntax ([fields (syntax-local-value #'name)]) #''fields)]))
(define (sample) (define-kind disc (radius)) (fields-of disc))
`

func TestALibraryCanHaveProceduralMacros(t *testing.T) {
	t.Parallel()
	config := engine.Config{Library: library.New(toyParts(folder(map[string]string{"toy/kinds.scm": kindsLibrary})))}
	expectOutputs(t, config, map[string]string{
		"#lang racket/base (require toy/kinds) (define-kind cell (row col)) (list (cell? '(cell)) (fields-of cell))": "'(#t (row col))",
		"#lang racket (require toy/kinds) (let ([%has-tag? 0] [define 0]) (define-kind a ()) (a? 1))":                "#f",
		"#lang racket (require toy/kinds) (sample)":                                                                  "'(radius)",
		"#lang racket (require toy/kinds) (define-kind cell)":                                                        "…this define-kind has a part missing, extra or out of place",
	})
}
