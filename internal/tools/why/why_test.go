package why_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/tools/why"
)

// TestFindings runs each program in findings.txtar. Its lines that start with ;? give an
// expression, and those with ;= a part of the finding. The reference, if any, follows ;reference.
func TestFindings(t *testing.T) {
	t.Parallel()
	archive, err := txtar.ParseFile("testdata/findings.txtar")
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range archive.Files {
		t.Run(file.Name, func(t *testing.T) {
			program, reference, _ := strings.Cut(string(file.Data), ";reference\n")
			options := why.Options{Steps: 50_000}
			if reference != "" {
				options.Reference = &source.File{Name: "reference.rkt", Text: reference}
			}
			s, err := load(t, &source.File{Name: file.Name, Text: program}, options)
			if err != nil {
				t.Fatal(err)
			}
			var got string
			for line := range strings.SplitSeq(program, "\n") {
				if expression, ok := strings.CutPrefix(line, ";? "); ok {
					finding, _ := s.inquire(expression, nil)
					got = strings.Join(strings.Fields(text(finding)), " ")
				} else if want, ok := strings.CutPrefix(line, ";= "); ok && !strings.Contains(got, want) || strings.Contains(got, "secret") {
					t.Errorf("want %s in\n%s", want, got)
				}
			}
		})
	}
}

// knowing answers as a person would who knows which claims are wrong.
func knowing(isWrong func(why.Claim) bool) func([]why.Claim) why.Answer {
	return func(claims []why.Claim) why.Answer { return why.Answer(slices.IndexFunc(claims, isWrong) + 1) }
}

func TestQuestionsAreFew(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		program, expression string // the program is wrong at %d
		most                int
	}{
		"a chain of 1,000":   {`(define (sum low high) (if (= low high) 0 (+ (if (= low %d) 0 low) (sum (+ low 1) high))))`, "(sum 0 1000)", 11},
		"a tree of 2,000":    {`(define (sum low high) (define middle (quotient (+ low high) 2)) (if (= low middle) (if (= low %d) 0 low) (+ (sum low middle) (sum middle high))))`, "(sum 0 1000)", 14},
		"1,000 side by side": {`(define (sum low high) (if (= high (+ low 1)) (if (= low %d) 0 low) (for/sum ([i (in-range low high)]) (sum i (+ i 1)))))`, "(sum 0 1000)", 1000/12 + 1},
	} {
		for _, at := range []int{1, 337, 999} {
			s, _ := load(t, &source.File{Name: "sum.scm", Text: fmt.Sprintf(c.program, at)}, why.Options{})
			finding, questions := s.inquire(c.expression, knowing(func(claim why.Claim) bool {
				var low, high int
				_, _ = fmt.Sscanf(claim.Call, "(sum %d %d)", &low, &high)
				return claim.Gave != fmt.Sprint((low+high-1)*(high-low)/2)
			}))
			if want := fmt.Sprintf("call:     (sum %d ", at); questions > c.most || !strings.Contains(text(finding), want) {
				t.Errorf("%s, wrong at %d: after %d questions\n%s", name, at, questions, text(finding))
			}
		}
	}
}

func TestARepeatedCallIsAskedAboutOnce(t *testing.T) {
	t.Parallel()
	s, _ := load(t, &source.File{Name: "fib.scm", Text: `(define (fib n) (if (< n 2) n (+ (fib (- n 1)) (fib (- n 2)))))`}, why.Options{})
	var asked []why.Claim
	finding, _ := s.inquire("(fib 18)", func(claims []why.Claim) why.Answer {
		if slices.ContainsFunc(claims, func(c why.Claim) bool { return slices.Contains(asked, c) }) {
			t.Errorf("%v again", claims)
		}
		asked = append(asked, claims...)
		return why.AllRight
	})
	if finding.Kind != why.NothingWrong || len(asked) > 14 {
		t.Errorf("after %v\n%s", asked, text(finding))
	}
}

func TestAnUnsureAnswerBlamesNobody(t *testing.T) {
	t.Parallel()
	s, _ := load(t, &source.File{Name: "p.scm", Text: `(define (g x) x) (define (f x) (g x))`}, why.Options{})
	finding, _ := s.inquire("(f 1)", func(claims []why.Claim) why.Answer {
		if claims[0].Call == "(g 1)" {
			return why.Unsure
		}
		return 1
	})
	if finding.Kind != why.Undecided || !slices.Equal(finding.Suspects, []string{"f", "g"}) {
		t.Errorf("%v\n%s", finding.Suspects, text(finding))
	}
}

func TestLookingForACureWritesNoFile(t *testing.T) {
	t.Parallel()
	log := filepath.Join(t.TempDir(), "log")
	const program = "#lang racket\n(define n 0) (define (add! k) (set! n (%s n k))) (define (f) (add! 1) n)"
	writing := fmt.Sprintf(program+`(define log (display-to-file "x" %q #:exists 'append))`, "-", log)
	s, _ := load(t, &source.File{Name: "p.rkt", Text: writing}, why.Options{Reference: &source.File{Name: "r.rkt", Text: fmt.Sprintf(program, "+")}})
	finding, _ := s.inquire("(f)", nil)
	if written, _ := os.ReadFile(log); string(written) != "x" || !slices.Equal(finding.Suspects, []string{"add!"}) {
		t.Errorf("it wrote %q, and found\n%s", written, text(finding))
	}
}
