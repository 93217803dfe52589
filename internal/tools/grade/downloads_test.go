package grade_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

func TestDownloads(t *testing.T) {
	t.Parallel()
	assignment := withRubric(t, `(question "f" (defines f) (points 1) (check (f) 1)) (question "g" (defines g) (points 2) (check (g) 2))`, "")
	const f, g, wrong = "(define (f) 1)", "(define (g) 2)", "(define (f) 0) (define (g) 0) (define (much more code) (list more code))"
	for name, test := range map[string]struct {
		entries tree
		want    string
	}{
		"Brightspace": {tree{
			"index.html": "<html>",
			"397063-25 - Ada Smith - Sep 24, 2024 926 AM/a.rkt":   wrong,
			"397063-25 - Ada Smith - Sep 24, 2024 1105 AM/a.rkt":  f + g,
			"397063-25 - Ada Smith - Sep 9, 2024 1159 PM/a.rkt":   wrong,
			"397064-25 - Ada Smith - Oct 1, 2024 1201 AM/a.rkt":   wrong,
			"397064-25 - Ada Smith - Oct 1, 2024 101 PM/a.rkt":    f,
			"5-25 - Jean-Luc O - 24 September, 2024 2105 - f.rkt": f,
			"5-25 - Jean-Luc O - 24 September, 2024 2105 - g.rkt": g,
			"6-25 - Jo\xC6o \xD4ve - 24 Feb 2024 926/a.rkt":       g,
			"7-25 - Zoé - 3 mars 2024 926/a.rkt":                  f,
			"7-25 - Zoé - 9 avr. 2024 926/a.rkt":                  f,
		}, "Ada Smith (397063) 3, Ada Smith (397064) 1, Jean-Luc O 3, João Ève 2, Zoé 1 files"},
		"Canvas": {tree{
			"ada_1_5001_a.rkt":          "#lang racket\n(require \"lib.rkt\")" + g,
			"ada_1_5002_lib-1.rkt":      "#lang racket\n(provide f)" + f,
			"bo_LATE_2_5003_a.rkt":      wrong,
			"bo_LATE_2_5004_a-1.rkt":    f,
			"cy_3_5005_part-1.rkt":      f,
			"cy_3_5006_part-2.rkt":      g,
			"di_4_5007_a-1.rkt":         wrong,
			"di_4_5008_a-2.rkt":         f + g,
			"o_neiled_5_5009_a_1_2.zip": tree{"a/a.rkt": f}.zip(),
			"flo_6_text.html":           "<head><title>x</title></head><p>(define (g)&nbsp;(if (&lt; 1 2) 2 0))</p>",
			"stray.rkt":                 f,
		}, "ada 3, bo 1 late, cy 3, di 3, flo 2, o_neiled 1, stray 1"},
		"Moodle": {tree{
			"Ada Smith_41_assignsubmission_file/a.rkt":                 f + g,
			"Ada Smith_41_assignsubmission_onlinetext/onlinetext.html": "<p>It was fun</p>",
			"Bo_Li_42_assignsubmission_onlinetext_/onlinetext.html":    "<p>; mine<br>(define (f) 1)</p>",
			"Cy_43_assignsubmission_file_a.rkt":                        g,
		}, "Ada Smith 3, Bo_Li 1, Cy 2"},
		"a series":  {tree{"hw_2_300123_ada.rkt": f, "hw_2_300124_bo.rkt": g}, "hw_2_300123_ada 1, hw_2_300124_bo 2"},
		"no system": {tree{"a1_2024_300123_ada.rkt": f, "a1_2024_300124_bo.rkt": g}, "a1_2024_300123_ada 1, a1_2024_300124_bo 2"},
	} {
		var got []string
		for _, r := range markPaths(t, assignment, filepath.Join(tree{"all.zip": test.entries.zip()}.write(t), "all.zip")).Results {
			row := fmt.Sprint(r.Name, " ", r.Score())
			if r.Late {
				row += " late"
			}
			for _, flag := range r.Flags {
				row += " " + string(flag.Reason)
			}
			got = append(got, row)
		}
		if strings.Join(got, ", ") != test.want {
			t.Errorf("%s: got %q, want %s", name, got, test.want)
		}
	}
}

func TestWhatNeedsALookIsFlagged(t *testing.T) {
	t.Parallel()
	assignment := withRubric(t, `(limits (steps 9999) (output 99)) (question "q" (defines f) (points 1) (check (f) 1))`, "")
	for source, want := range map[string]string{
		"(define (f) 1)":                      "",
		"(define (f) (car '()))":              "",
		"(define (f) (f))":                    "limit",
		"(define (f) (display 12345) (f))":    "limit",
		"(define (f) 1) (let loop () (loop))": "limit, passed over",
		"(define (f) 1) (car 1)":              "passed over",
		"(define (f) 1)\n(define (g)":         "passed over",
		"(define (ff) 1)":                     "none of the names",
		"#lang racket\n(+ 1 2)":               "no definitions",
		"#lang racket\n; (define (f) 1)":      "no definitions",
		"Sorry, I ran out of time.":           "not Scheme",
		"#lang racket\nSorry, no time.":       "not Scheme",
		"int f() { return 1; }":               "not Scheme",
		"def f():\n  return 1":                "not Scheme",
		"{\\rtf1\\ansi (define (f) 1)}":       "not Scheme",
		"%PDF-1.4":                            "not Scheme",
		"#lang datalog\n(define (f) 1)":       "language",
	} {
		var got []string
		for _, flag := range markPaths(t, assignment, tree{"a.rkt": source}.write(t)).Results[0].Flags {
			got = append(got, string(flag.Reason))
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%s: got %q, want %s", source, got, want)
		}
	}
}
