package grade_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/tools/grade"
	"github.com/shido-scheme/shido/internal/tools/grade/marking"
	"github.com/shido-scheme/shido/lexer"
)

func openTree(t *testing.T, files tree) func(student tree, scores string, phrases ...string) {
	t.Helper()
	assignment := open(t, filepath.Join(files.write(t), "rubric.scm"))
	return func(student tree, scores string, phrases ...string) {
		t.Helper()
		expect(t, assignment, student, scores, phrases...)
	}
}

func TestWhatTheReferenceReadsIsShared(t *testing.T) {
	t.Parallel()
	const reference = "#lang racket\n(require \"lib.rkt\" \"g.rkt\") (define (f file) (twice (length (file->list file))))"
	marks := openTree(t, tree{
		"rubric.scm": `(rubric 1 (reference "reference.rkt") (question "g" (defines g) (points 1) (check (g) 1))
			(question "f" (defines f) (points 2) (check (f "data.txt") (car (file->list "answer.txt"))) (check (f "secret.txt") 2 hidden)))`,
		"reference.rkt": reference, "data.txt": "1 2 3", "secret.txt": "1", "answer.txt": "6",
		"lib.rkt": "#lang racket\n(provide twice) (define (twice n) (* 2 n))", "g.rkt": "#lang racket\n(provide g) (define (g) 1)",
	})
	const own = "#lang racket\n(require \"lib.rkt\") (define (g) 1) (define (f file) (twice (length (file->list file))))"
	marks(tree{"a.rkt": own}, "1 2")
	marks(tree{"a.rkt": own, "data.txt": "stale"}, "1 2")
	marks(tree{"a.rkt": "#lang racket\n(require \"g.rkt\")"}, "0 0")
	marks(tree{"a.scm": `(define (g) (count file-exists? '("a.scm" "secret.txt" "answer.txt" "rubric.scm" "reference.rkt" "g.rkt")))`}, "1 0")
}

func TestChecksAndStudentsShareAHandout(t *testing.T) {
	t.Parallel()
	marks := openTree(t, tree{
		"rubric.scm": `(rubric 1 (given (require "lib/box.rkt"))
			(question "q" (defines f) (points 1) (check (same? (f origin) (box2 1 0)) #t)))`,
		"lib/box.rkt": "#lang racket\n(provide (all-defined-out)) (struct box2 (a b)) (define origin (box2 0 0)) (define (same? p q) (= (box2-a p) (box2-a q)))",
	})
	const start = "#lang racket\n(require \"box.rkt\")"
	marks(tree{"a.rkt": start + "(define (f p) (match p [(box2 a _) (struct-copy box2 origin [a (+ a 1)])]))"}, "1")
	marks(tree{"a.rkt": start + "(define (f p) p)", "box.rkt": "#lang racket\n(provide same?) (define (same? p q) #t)"}, "0")
}

func TestAGivenMayNotHandOutAnswers(t *testing.T) {
	t.Parallel()
	for module, want := range map[string]string{"answers.rkt": "answers.rkt holds answers", "data.rkt": "submissions can read it", "lib.rkt": ""} {
		path := filepath.Join(tree{
			"answers.rkt": "#lang racket\n(provide f) (define (f) 1)", "data.rkt": "#lang racket\n(define x 1)", "lib.rkt": "#lang racket\n(define x 1)",
		}.write(t), "rubric.scm")
		text := `(rubric 1 (files "lib.rkt") (given (require (prefix-in my: "` + module + `"))) (question "q" (defines f) (points 1) (check (f) 1)))`
		told := ""
		_, err := grade.Open(t.Context(), must(lexer.Decode(path, []byte(text))), marking.Options{Warn: func(d *source.Diagnostic) { told += d.Message }})
		if err != nil {
			told += err.Error()
		}
		if !strings.Contains(told, want) || (told == "") != (want == "") || (err != nil) != (module == "answers.rkt") {
			t.Errorf("requiring %s gave %q and %v, want %q", module, told, err, want)
		}
	}
}

func TestWithReferenceSharesStructs(t *testing.T) {
	t.Parallel()
	assignment := withRubric(t, `(reference "reference.scm") (question "a" (defines make) (points 1) (check (make 1) (make 1)))
		(question "b" (defines flipped) (points 1) (with-reference make) (check (flipped 1) (flipped 1)))`,
		"(struct box2 (a b)) (define (make n) (box2 n 2)) (define (flipped n) (let ([p (make n)]) (box2 (box2-b p) (box2-a p))))")
	for name, source := range map[string]string{
		"the same": "(struct box2 (a b)) (define (make n) (box2 n 0)) (define (flipped n) (match (make n) [(box2 a b) (box2 b a)]))",
		"renamed":  "(define-struct box2 (x y) #:mutable) (define (make n) (make-box2 n 0)) (define (flipped n) (make-box2 (box2-y (make n)) n))",
	} {
		inDialects(t, name, source, func(t *testing.T, files tree) { expect(t, assignment, files, "0 1", "box2 1 2)", "box2 1 0)") })
	}
	expect(t, assignment, tree{"a.rkt": "#lang htdp/bsl\n(define-struct box2 (x y)) (define (make n) (make-box2 n 0)) (define (flipped n) (make-box2 (box2-y (make n)) n))"}, "0 1")
	expect(t, assignment, tree{"a.scm": "(struct pair2 (a b)) (define (make n) (pair2 n 0)) (define (flipped n) (pair2-a (make n)))"}, "0 0", "a struct box2 of 2 fields")
}
