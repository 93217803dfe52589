package catalog

import "strings"

const (
	noClasses  = "classes and objects are left out"
	noGraphics = "its pictures are those of 2htdp/image, and its windows those of big-bang"
	noMacros   = "its macros are written with syntax-rules and syntax-case"
	noTypes    = "types are not checked before a program runs"
	noNetwork  = "programs can't use the network"
	noThreads  = "a program runs in one thread"
	noTeaching = "its teaching languages are the five of How to Design Programs, with the 2htdp teachpacks, and eopl and plai"
)

// A family is the names that have one of some words in them.
type family struct{ words, reason string }

var nameFamilies = []family{
	{"syntax quasisyntax unsyntax syntaxes transformer identifier identifier? temporaries", noMacros},
	{"thread thread? semaphore channel sync evt evt? future place custodian", noThreads},
	{"tcp udp", noNetwork},
	{"subprocess", "programs can't start other programs"},
	{"impersonate impersonator chaperone", "values can't be wrapped in proxies"},
}

var libraryFamilies = []family{
	{"gui draw pict plot image universe slideshow graphics", noGraphics},
	{"2htdp htdp lang teachpack test-engine deinprogramm", noTeaching},
	{"typed plait plai-typed", noTypes},
	{"plai", "of the book's languages it has only plai, without the collectors and the web server"},
	{"syntax", noMacros},
	{"net web-server", noNetwork},
	{"async-channel future place", noThreads},
	{"ffi", "programs can't call C"},
}

func reasonIn(families []family, text string, separators string) string {
	for word := range strings.FieldsFuncSeq(text, func(c rune) bool { return strings.ContainsRune(separators, c) }) {
		for _, candidate := range families {
			if strings.Contains(" "+candidate.words+" ", " "+word+" ") {
				return candidate.reason
			}
		}
	}
	return ""
}

// WhyNoLibrary says why shido lacks a library or a language, or gives "".
func WhyNoLibrary(path string) string {
	if Draws(path) {
		return "this Go program was built without the package builtins/pictures"
	}
	return reasonIn(libraryFamilies, path, "/")
}

// Draws reports whether a library needs the package builtins/pictures.
func Draws(path string) bool {
	return path == "2htdp/image" || path == "2htdp/universe" || path == "sicp-pict"
}

// WhyNoName says why shido lacks one of Racket's names.
func WhyNoName(name string) string {
	switch Smallest(name) {
	case "racket/class":
		return noClasses
	case "racket/unit":
		return "units are left out; modules do their job"
	case "racket/system":
		return "programs can't start other programs"
	case "racket/contract":
		return "it has only the simplest contracts"
	}
	if reason := reasonIn(nameFamilies, name, "-/>*"); reason != "" {
		return reason
	}
	return "it has only the everyday part of Racket's library"
}
