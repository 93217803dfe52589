package parity

import (
	"strings"
	"testing"

	"github.com/shido-scheme/shido/internal/engine"
)

// TestEveryListedNameWorks covers the names that real course files use, and
// those of R7RS-small. Another test runs the example of every declared name.
func TestEveryListedNameWorks(t *testing.T) {
	declared := map[string]bool{}
	for _, entry := range engine.Library().Entries() {
		declared[entry.Name] = true
	}
	// These mean something only inside another form.
	parts := map[string]string{
		"all-defined-out": "(provide (all-defined-out)) 1",
	}
	for _, list := range []string{"testdata/course-names.txt", "../../lang/catalog/r7rs.txt"} {
		for name := range strings.FieldsSeq(readFile(t, list)) {
			if use, isPart := parts[name]; isPart {
				if output, failure := runShido(t, inScratchFolder(t, "#lang racket\n"+use)); output != "1\n" {
					t.Errorf("%s printed %q\n%s", use, output, failure)
				}
			} else if !declared[name] && name != "get-environment-variables" { // a program may only ask for one by name
				t.Errorf("%s, of %s, is missing", name, list)
			}
		}
	}
}

func TestWhatIsLeftOutIsRefusedWithAReason(t *testing.T) {
	for program, reason := range map[string]string{
		"#lang htdp/bsl":                                   "teaching languages",
		"#lang eopl":                                       "teaching languages",
		"#lang typed/racket":                               "types are not checked",
		"#lang racket\n(require 2htdp/image)":              "teaching languages",
		"#lang racket\n(require racket/gui)":               "windows",
		"#lang racket\n(class object% (super-new))":        "classes",
		"#lang racket\n(thread void)":                      "one thread",
		"#lang racket\n(tcp-listen 0)":                     "network",
		"(send account balance)":                           "classes",
		"(make-semaphore)":                                 "one thread",
		"(define-syntax (m stx) (syntax-case stx () [_]))": "syntax-rules",
	} {
		_, failure := runShido(t, inScratchFolder(t, program))
		if headline, _, _ := strings.Cut(failure, "\n"); !strings.HasPrefix(headline, "main.rkt:") || !strings.Contains(failure, reason) {
			t.Errorf("%s\nshould be refused at its line, with %q, but got\n%s", program, reason, failure)
		}
	}
}
