package grade_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/shido-scheme/shido/internal/base/source"
)

func TestVersion1StaysTheSame(t *testing.T) {
	t.Parallel()
	assignment := open(t, "testdata/version1/rubric.scm")
	student := tree{"student.rkt": string(must(os.ReadFile("testdata/version1/student.rkt")))}
	expect(t, assignment, student, "3 1 3 1 3.5", "where numbers is (13)", "must not use set!", "Marked with the reference's total")
}

func TestSeedsGiveTheSameInputsForever(t *testing.T) {
	t.Parallel()
	assignment := withRubric(t, `(reference "reference.scm") (question "q" (defines f) (points 1)
		(check-reference ([n (integer 0 999999)]) (f n) (samples 3) (seed 7)))`, "(define (f n) #t)")
	expect(t, assignment, tree{"a.scm": "(define (f n) (and (memv n '(0 985182 695328)) #t))"}, "1")
}

func TestMistakesInARubric(t *testing.T) {
	t.Parallel()
	const (
		start    = "(rubric 1 (reference \"reference.scm\")\n"
		question = start + "(question \"q\" (defines f) (points 1) (check (f 1) 1)\n"
		alone    = "(rubric 1\n(question \"q\" (defines f) (points 1) (check (f 1) 1)\n"
	)
	for _, test := range []struct {
		text    string
		line    int
		message string
	}{
		{"", 1, "is empty"},
		{"\n(define x 1)", 2, "not a rubric"},
		{"(rubric\n2)", 2, "not version 2"},
		{"(rubric\n(title \"t\"))", 2, "version is missing"},
		{start + ")", 1, "no questions"},
		{question + "))\n(question)", 4, "outside the rubric"},
		{question + ")\n(titel \"t\"))", 4, "titel does not belong in a rubric"},
		{question + "(chek (f 1) 1)))", 3, "chek does not belong in a question"},
		{question + "(check (f 1) 1 secret)))", 3, "secret does not belong in a check"},
		{question + "(check (f 1) 1 (samples 3))))", 3, "samples does not belong in a check"},
		{question + "(check (f 1) 1 (hidden))))", 3, "hidden is written hidden"},
		{question + "(check (f 1))))", 3, "check is written"},
		{question + "(check (f 1) hidden)))", 3, "hidden is not in the library"},
		{question + "(check (g 1) 1)))", 3, "g is not in the library"},
		{question + "(check (f sudoku1) 1)))", 3, "sudoku1 is not in the library"},
		{question + "(check (f 1) (car 0))))", 3, "car"},
		{question + "(check (if) 1)))", 3, "if"},
		{question + "(check (define x 1) 1)))", 3, "an expression is needed"},
		{question + "(check-output (f 1) 5)))", 3, "must be a string"},
		{question + "(points 2)))", 3, "only one points"},
		{question + "(limits (seconds 2))))", 3, "seconds does not belong"},
		{question + "(limits (steps 0))))", 3, "a number from 1"},
		{question + "(visibility later)))", 3, "visibility is"},
		{question + "(must-use mapp)))", 3, "mapp is not in the library"},
		{question + "(must-use map (penalty 2))))", 3, "a number from 0 to 1"},
		{question + "(with-reference f)))", 3, "what this question marks"},
		{question + "(check-reference ([n (natural)]) (f n))))", 3, "natural does not belong"},
		{question + "(check-reference ([n (integer 2 1)]) (f n))))", 3, "a number from 2"},
		{question + "(check-reference ([n (one-of car)]) (f n))))", 3, "one-of takes"},
		{question + "(check-reference ([n (list-of (list-of (integer 0 1) 0 999) 0 999)]) (f n))))", 3, "more than 10000 parts"},
		{question + ")\n(question \"q\" (points 1) (check 1 1)))", 4, "already a question"},
		{question + ")\n(question \"r\" (check 1 1)))", 4, "needs (points"},
		{question + ")\n(question \"r\" (points 1)))", 4, "has no checks"},
		{question + ")\n(given (define (f x) x)))", 4, "f is given"},
		{question + "(check (f x) 1))\n(given (define x (car 0))))", 4, "car"},
		{alone + "(check (f x) 1))\n(given (define x (car 0))))", 4, "car"},
		{alone + "(check (f 2) (f 2))))", 3, "student's own f"},
		{alone + "(check-reference () (f 2))))", 3, "needs a reference"},

		{question + "(check (f 1) 2 hidden)))", 3, "the reference fails this check"},
		{question + "(must-use map)))", 3, "the reference breaks this rule"},
		{question + "(check-reference ([n (one-of 1 'a)]) (f n))))", 3, "the reference fails on a generated input"},
		{question + ")\n(question \"r\" (defines g) (points 1) (check (g) 1)))", 4, "does not define g"},
		{strings.Replace(question, "reference.scm", "gone.scm", 1) + "))", 1, "cannot open the reference"},
		{strings.Replace(question, "reference.scm", "broken.scm", 1) + "))", 1, "the reference has an error"},
	} {
		folder := tree{"rubric.scm": test.text, "reference.scm": "(define (f n) (* n n))", "broken.scm": "(define (f n) n) (f)"}.write(t)
		_, err := tryOpen(t, filepath.Join(folder, "rubric.scm"))
		var d *source.Diagnostic
		if !errors.As(err, &d) || !strings.Contains(d.Error(), "rubric.scm:") || d.Span.Line() != test.line || !strings.Contains(d.Message, test.message) {
			t.Errorf("%s\ngave %v\nwant line %d: %s", test.text, err, test.line, test.message)
		}
	}
}
