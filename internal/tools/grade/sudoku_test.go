package grade_test

import (
	"os"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// inDialects runs a test with the source under each #lang line, and under none.
func inDialects(t *testing.T, name, source string, test func(*testing.T, tree)) {
	t.Helper()
	for _, language := range []string{"", "#lang racket\n", "#lang racket/base\n", "#lang scheme\n", "#lang r5rs\n", "#lang sicp\n"} {
		t.Run(name+" "+strings.TrimSpace(language), func(t *testing.T) { test(t, tree{"work.rkt": language + source}) })
	}
}

func TestCorrectSolutionsGetFullMarks(t *testing.T) {
	t.Parallel()
	assignment := open(t, sudokuRubric)
	checker := func(body string) string { return changed(partE, "(define (checkSudoku g) "+body+")\n") }
	for name, source := range map[string]string{
		"map":          correct,
		"andmap":       checker("(andmap different " + groups + ")"),
		"for/and":      checker("(for/and ([group " + groups + "]) (different group))"),
		"foldl":        checker("(foldl (lambda (group ok) (and ok (different group))) #t " + groups + ")"),
		"lambda":       checker("(not (memv #f (map (lambda (x) (different x)) " + groups + ")))"),
		"own loop":     checker("(let loop ((l " + groups + ")) (or (null? l) (and (different (car l)) (loop (cdr l)))))"),
		"append":       checker("(andmap different (append g (extract4Columns g) (extract4Quadrants g)))"),
		"helpers":      checker("(all? (groups-of g))") + "(define (all? l) (andmap different l))\n(define (groups-of g) " + groups + ")",
		"point-free":   changed(partE, "(define checkSudoku (compose (curry andmap different) (lambda (g) "+groups+")))"),
		"macro":        "(define-syntax every (syntax-rules () ((_ l) (andmap different l))))\n" + checker("(every "+groups+")"),
		"range check":  checker("(and (andmap (lambda (n) (<= 1 n 4)) (apply append g)) (andmap different " + groups + "))"),
		"prints":       checker("(display g) (andmap different "+groups+")") + "(display \"10/10\")",
		"own sudoku1":  "(define sudoku1 'mine)\n(define bad-rows 0)\n" + correct,
		"own library":  "(define (list . items) items)\n(define (first l) 'no)\n(define (equal? a b) #f)\n(define (for/or . x) #t)\n" + correct,
		"curly quotes": correct + "(different ‘(1 3 6))",
		"spoils input": changed(partB, "(define (extract4Columns g) (apply map list g))\n") + "(define plain checkSudoku)\n(set! checkSudoku (lambda (g) (let ((ok (plain g))) (set-car! g '(1 1 1 1)) ok)))",
	} {
		inDialects(t, name, source, func(t *testing.T, files tree) { expect(t, assignment, files, fullMarks) })
	}
}

func TestCorrectSolutionsAsTheyAreSaved(t *testing.T) {
	t.Parallel()
	assignment := open(t, sudokuRubric)
	source := "#lang racket\n; Zoé\n" + correct + "(different ‘(1 2))\n"
	const helpers = partA + partB + partC + partD
	for name, files := range map[string]tree{
		"UTF-16":       {"a.rkt": must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(source))},
		"Windows-1252": {"a.rkt": must(charmap.Windows1252.NewEncoder().String(source))},
		"BOM and CRLF": {"a.rkt": "\uFEFF" + strings.ReplaceAll(source, "\n", "\r\n")},
		"text file":    {"a.txt": source, "notes.txt": "my answer"},
		"upper case":   {"A.SCM": "#lang r5rs\n" + strings.ToUpper(correct)},
		"module form":  {"a.rkt": "(module a racket\n" + correct + ")"},
		"require":      {"src/a.rkt": "#lang racket\n(require \"lib/Parts.rkt\")\n" + partE, "src/lib/parts.rkt": "#lang racket\n(provide (all-defined-out))\n" + helpers},
		"load":         {"a.scm": "(load \"parts.scm\")\n" + partE, "parts.scm": helpers},
		"with starter": {"z.rkt": source, "a.rkt": string(must(os.ReadFile("../../../examples/assignment/starter.rkt")))},
		"with backups": {"a.rkt": source, "a.rkt~": "(", "compiled/a.rkt": "(", "__MACOSX/._a.rkt": "\x00", "report.pdf": strings.Repeat("%PDF-", 1<<19)},
		"zipped twice": {"a.zip": tree{"b.zip": tree{"work/a.rkt": source}.zip()}.zip()},
	} {
		t.Run(name, func(t *testing.T) { expect(t, assignment, files, fullMarks) })
	}
}

func TestFaultsLoseMarksAndShowAnInput(t *testing.T) {
	t.Parallel()
	assignment := open(t, sudokuRubric)
	for _, test := range []struct{ name, source, scores, input string }{
		{"quadrants are rows", changed(partC, "(define (extract4Quadrants g) g)\n"), "2 2 0.5 2 1.5", "((1 2 3 4) (4 3 2 1) (3 4 1 2) (2 1 4 3))"},
		{"skips rows", changed("(merge3 g", "(merge3 '()"), "2 2 2 2 1.5", "((1 3 1 3) (2 4 2 4) (3 1 3 1) (4 2 4 2))"},
		{"skips columns", changed("g (extract4Columns g)", "g '()"), "2 2 2 2 0", "((1 2 3 4) (3 4 1 2) (1 2 3 4) (3 4 1 2))"},
		{"skips quadrants", changed("(extract4Quadrants g))", "'())"), "2 2 2 2 0", "((1 2 3 4) (2 3 4 1) (3 4 1 2) (4 1 2 3))"},
		{"skips the first row", changed("(merge3 g", "(merge3 (cdr g)"), "2 2 2 2 1.75", "1 hidden check failed"},
		{"only neighbours", changed("(member (car l) (cdr l))", "(and (pair? (cdr l)) (= (car l) (cadr l)))"), "1.2 2 2 2 1.25", "numbers is (0 1 0)"},
		{"different needs an item", changed("(null? l)", "(null? (cdr l))"), "1.6 2 2 2 2", "(different '())"},
		{"merge3 needs an item", changed("(append a b c)", "(append a b (cons (car c) (cdr c)))"), "2 2 2 1.5 2", "c is ()"},
		{"redefines equal?", "(define (equal? a b) #t)\n" + changed("(apply map list g)", "0"), "2 0 2 2 0", "actual:   0"},
		{"leans on the prelude", partE, "0 0 0 0 0", "different is not defined"},
	} {
		inDialects(t, test.name, test.source, func(t *testing.T, files tree) { expect(t, assignment, files, test.scores, test.input) })
	}
	expect(t, assignment, tree{"a.scm": changed("checkSudoku", "checksudoku")}, "2 2 2 2 0", "but checksudoku is")
	expect(t, assignment, tree{"a.scm": changed("(define (extract4Columns", "(define (extract-4-column")}, "2 0 2 2 0", "but extract-4-column is")
	expect(t, assignment, tree{"a.scm": ""}, "0 0 0 0 0", "a.scm is empty")
	expect(t, assignment, tree{"a.rkt": string(must(os.ReadFile("../../../examples/assignment/starter.rkt")))}, "0 0 0 0 0", "not written yet")
}

func TestBrokenCodeCostsOnlyWhatNeedsIt(t *testing.T) {
	t.Parallel()
	assignment := open(t, sudokuRubric)
	for name, broken := range map[string]string{
		"unclosed bracket": "(car (list 1)",
		"unclosed string":  `(display "oops)`,
		"endless loop":     "(let loop () (loop))",
		"deep recursion":   "(let down () (+ 1 (down)))",
		"memory hog":       "(let loop ((kept '())) (loop (cons (make-vector 100000000 0) kept)))",
		"endless output":   "(let loop () (display (make-string 1000 #\\x)) (loop))",
		"exit":             "(exit)",
		"error":            "(car '())",
		"undefined name":   "(nonesuch 1)",
		"malformed form":   "(let ((x)) x)",
		"endless macro":    "(let-syntax ((skip (syntax-rules () ((_ x) (x x))))) (letrec-syntax ((m (syntax-rules () ((_) (m))))) (m)))",
	} {
		for _, language := range []string{"", "#lang racket\n"} {
			t.Run(name+" "+strings.TrimSpace(language), func(t *testing.T) {
				inFunction := language + changed("(apply map list g)", broken)
				expect(t, assignment, tree{"a.rkt": inFunction}, "2 0 2 2 0", "a.rkt:")
				atTop := language + changed(partB, broken+"\n"+partB)
				expect(t, assignment, tree{"a.rkt": atTop}, fullMarks, "Passed over", "a.rkt:")
			})
		}
	}
}

func TestManyFailingCallsAtTheTopLevel(t *testing.T) {
	t.Parallel()
	source := "(define (spin) (spin))\n" + strings.Repeat("(spin)\n", 2000) + correct
	expect(t, open(t, sudokuRubric), tree{"a.scm": source}, fullMarks, "Passed over")
}

func TestBrokenRequiredFile(t *testing.T) {
	t.Parallel()
	expect(t, open(t, sudokuRubric), tree{
		"a.rkt":     "#lang racket\n(require \"parts.rkt\")\n" + partB + partC + partE,
		"parts.rkt": "#lang racket\n(provide (all-defined-out))\n(define (unused\n(car 0)\n" + partA + partD,
	}, fullMarks, "parts.rkt:")
}
