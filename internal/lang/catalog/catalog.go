// Package catalog knows which names Racket's libraries export, whether shido
// has them or not. It searches a sorted text in place, so it costs nothing at start-up.
package catalog

import (
	_ "embed" // for names.txt
	"strconv"
	"strings"
)

//go:generate sh -c "racket generate.rkt > names.txt"

//go:embed names.txt
var table string

// A Set is some of Racket's libraries, one bit for each.
type Set uint64

func parts() (libraries, names string) {
	libraries, names, _ = strings.Cut(table, "\n")
	return libraries, names
}

// Library gives the Set with only the library at a path such as racket/list.
func Library(path string) (library Set, known bool) {
	libraries, _ := parts()
	library = 1
	for candidate := range strings.SplitSeq(libraries, " ") {
		if candidate == path {
			return library, true
		}
		library <<= 1
	}
	return 0, false
}

// Libraries gives the Set of the libraries at some paths.
func Libraries(paths ...string) (all Set) {
	for _, path := range paths {
		library, _ := Library(path)
		all |= library
	}
	return all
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
	return Exporters(name)&s != 0
}

// Exporters gives the libraries that export a name.
func Exporters(name string) Set {
	_, lines := parts()
	for lines != "" {
		start := strings.LastIndexByte(lines[:len(lines)/2], '\n') + 1
		line, later, _ := strings.Cut(lines[start:], "\n")
		switch candidate, bits, _ := strings.Cut(line, " "); {
		case candidate < name:
			lines = later
		case candidate > name:
			lines = lines[:start]
		default:
			return parseSet(bits)
		}
	}
	return 0
}

func parseSet(hexadecimal string) Set {
	bits, _ := strconv.ParseUint(hexadecimal, 16, 64)
	return Set(bits)
}

// Names lists, sorted, the names that any of the libraries export.
func (s Set) Names() []string {
	var names []string
	_, lines := parts()
	for line := range strings.Lines(lines) {
		if name, bits, _ := strings.Cut(strings.TrimSpace(line), " "); parseSet(bits)&s != 0 {
			names = append(names, name)
		}
	}
	return names
}

// Smallest gives the library in the set that is best to require, or "" if the
// set has only whole languages that are not meant to be required.
func (s Set) Smallest() string {
	libraries, _ := parts()
	for path := range strings.SplitSeq(libraries, " ") {
		if s&1 != 0 && path != "r5rs" && path != "sicp" && path != "r7rs" {
			return path
		}
		s >>= 1
	}
	return ""
}
