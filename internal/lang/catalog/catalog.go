// Package catalog knows which names Racket's libraries export, whether shido
// has them or not. It searches a sorted text in place, so it costs nothing at start-up.
package catalog

import (
	_ "embed" // for names.txt
	"iter"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// To make the table afresh, run this here: racket generate.rkt > names.txt
//
//go:embed names.txt
var table string

// A Set is some libraries, by their paths such as racket/list.
type Set []string

var parts = sync.OnceValues(func() (libraries Set, lines string) {
	first, lines, _ := strings.Cut(table, "\n")
	return strings.Fields(first), lines
})

// Has reports whether the catalog lists a library.
func Has(path string) bool {
	libraries, _ := parts()
	return slices.Contains(libraries, path)
}

// Exports reports whether any of the libraries exports a name.
func (s Set) Exports(name string) bool {
	for path := range exporters(name) {
		if slices.Contains(s, path) {
			return true
		}
	}
	return false
}

// Promises reports whether a program that uses a name probably means the one in
// these libraries. Some ordinary words belong only inside class, unit or a
// contract, and anywhere else they are more likely a variable that is not defined.
func (s Set) Promises(name string) bool {
	switch name {
	case "abstract", "any", "augment", "except", "export", "extends", "field", "inherit", "init", "inner", "inspect",
		"link", "new", "only", "open", "override", "prefix", "private", "public", "rename", "super", "tag", "this":
		return false
	}
	return s.Exports(name)
}

// exporters yields the libraries that export a name, the small ones first.
func exporters(name string) iter.Seq[string] { return numbered(numbersOf(name)) }

func numbersOf(name string) string {
	_, lines := parts()
	for lines != "" {
		start := strings.LastIndexByte(lines[:len(lines)/2], '\n') + 1
		line, later, _ := strings.Cut(lines[start:], "\n")
		switch candidate, numbers, _ := strings.Cut(line, " "); {
		case candidate < name:
			lines = later
		case candidate > name:
			lines = lines[:start]
		default:
			return numbers
		}
	}
	return ""
}

func numbered(numbers string) iter.Seq[string] {
	return func(yield func(string) bool) {
		libraries, _ := parts()
		for number := range strings.FieldsSeq(numbers) {
			if i, _ := strconv.Atoi(number); !yield(libraries[i]) {
				return
			}
		}
	}
}

// Names lists, sorted, the names that a library exports.
func Names(path string) (names []string) {
	if !Has(path) {
		return nil
	}
	_, lines := parts()
	for line := range strings.Lines(lines) {
		name, numbers, _ := strings.Cut(line, " ")
		for exporter := range numbered(numbers) {
			if exporter == path {
				names = append(names, name)
			}
		}
	}
	return names
}

// Smallest gives the library that is best to require for a name, or "" if it is
// only in whole languages that are not meant to be required.
func Smallest(name string) string {
	for path := range exporters(name) {
		if path != "r5rs" && path != "sicp" && path != "r7rs" {
			return path
		}
	}
	return ""
}
