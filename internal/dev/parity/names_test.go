package parity

import (
	"slices"
	"strings"
	"testing"

	"github.com/shido-scheme/shido/internal/engine"
)

// TestEveryListedNameWorks uses, in a module, each name that real course files
// use and each of R7RS-small, and compares the result with that of its example.
func TestEveryListedNameWorks(t *testing.T) {
	t.Parallel()
	examples := map[string]string{"all-defined-out": "(provide (all-defined-out)) => "} // a part of another form
	for _, entry := range slices.Backward(engine.Library().Entries()) {
		examples[entry.Name] = entry.Example
	}
	names := strings.Fields(readFile(t, "testdata/course-names.txt") + readFile(t, "../../lang/catalog/r7rs.txt"))
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		if name == "get-environment-variables" { // a program may only ask for one by name
			continue
		}
		arrow := strings.LastIndex(examples[name], " => ")
		isAbbreviated := strings.Contains(name, "quote")
		if arrow < 0 || !isAbbreviated && !strings.Contains(examples[name][:arrow], name) {
			t.Errorf("%s has no example that uses it: %q", name, examples[name])
			continue
		}
		code, want := examples[name][:arrow], examples[name][arrow+len(" => "):]
		output, failure := runShido(t, inScratchFolder(t, "#lang scheme\n"+code))
		if got := strings.ReplaceAll(strings.TrimSpace(output), "\n", " "); failure != "" || !strings.HasSuffix(got, strings.TrimSuffix(want, "#<void>")) {
			t.Errorf("%s printed %q, want %s\n%s", code, got, want, failure)
		}
	}
}

func TestWhatIsLeftOutIsRefusedWithAReason(t *testing.T) {
	for program, reason := range map[string]string{
		"#lang plai/gc2/mutator":                    "collectors",
		"#lang typed/racket":                        "types are not checked",
		"#lang racket\n(require racket/gui)":        "windows",
		"#lang racket\n(class object% (super-new))": "classes",
		"#lang racket\n(thread void)":               "one thread",
		"#lang racket\n(tcp-listen 0)":              "network",
		"(send account balance)":                    "classes",
		"(make-semaphore)":                          "one thread",
		"#lang plait":                               "types are not checked",
		"#lang plai-typed":                          "types are not checked",
		"#lang racket\n(require (for-syntax syntax/parse))\n(define-syntax (m stx) (syntax-parse stx [_ #'1]))": "syntax/parse",
	} {
		_, failure := runShido(t, inScratchFolder(t, program))
		if headline, _, _ := strings.Cut(failure, "\n"); !strings.HasPrefix(headline, "main.rkt:") || !strings.Contains(failure, reason) {
			t.Errorf("%s\nshould be refused at its line, with %q, but got\n%s", program, reason, failure)
		}
	}
}
