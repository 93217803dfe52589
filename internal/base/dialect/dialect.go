// Package dialect lists the languages that a #lang line can choose.
package dialect

import "strings"

// A Dialect is a set of rules for scope and printing.
type Dialect uint8

// The dialects. Plain is that of the REPL, and of a file with no #lang line.
const (
	Plain Dialect = iota
	Racket
	RacketBase
	Scheme
	SchemeBase
	R5RS
	SICP
)

var names = [...]string{"plain", "racket", "racket/base", "scheme", "scheme/base", "r5rs", "sicp"}

// Named finds a dialect by the name after #lang.
func Named(name string) (Dialect, bool) {
	for d, known := range names {
		if name == known {
			return Dialect(d), true
		}
	}
	return Plain, false
}

func (d Dialect) String() string { return names[d] }

// IsModule reports whether a file is one scope, rather than run form by form.
func (d Dialect) IsModule() bool { return d != Plain }

// QuotesValues reports whether print shows a list as '(1 2).
func (d Dialect) QuotesValues() bool { return d == Racket || d == RacketBase }

// PrintsResults reports whether a file's top-level values are printed.
func (d Dialect) PrintsResults() bool { return d != R5RS }

// FoldsCase reports whether names are read in lower case.
func (d Dialect) FoldsCase() bool { return d == R5RS }

// Fold gives names that were typed outside a program, as the dialect would read them.
func (d Dialect) Fold(names ...string) []string {
	if !d.FoldsCase() {
		return names
	}
	folded := make([]string, len(names))
	for i, name := range names {
		folded[i] = strings.ToLower(name)
	}
	return folded
}
