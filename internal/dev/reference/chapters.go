package main

// A chapter gathers the library's families, by their titles, in the order for reading.
type chapter struct {
	title    string
	families []string
}

var chapters = []chapter{
	{"The language", []string{
		"Forms", "Equality and booleans", "Procedures", "Combining procedures", "Structs", "Pattern matching", "Loops", "Sequences",
		"Procedural macros",
	}},
	{"Lists and pairs", []string{
		"Pairs", "Lists", "Lists: items and parts", "Lists: map, filter and fold", "Lists: searching and removing",
		"Lists: cutting and rearranging", "Sorting", "Lists: names from SRFI 1 and the textbooks", "Mutable lists",
	}},
	{"Numbers", []string{
		"Arithmetic", "Kinds of number", "Rounding and exactness", "Powers, angles and complex numbers", "Numbers as text",
		"Random numbers", "Bits", "Flonums", "Fixnums",
	}},
	{"Text", []string{
		"Strings", "Strings: searching, splitting and joining", "Strings: case and accents", "Strings and procedures",
		"Strings: names from SRFI 13", "Values as strings", "Characters", "Symbols and keywords", "Regular expressions",
		"Regular expressions: matching", "Regular expressions: replacing", "Regular expressions and procedures",
		"Byte strings and bytevectors", "Text encodings",
	}},
	{"Other data", []string{
		"Vectors", "Vectors: map and filter", "Boxes", "Hash tables", "Hash tables: updating and visiting",
		"Hash tables: names from SRFI 69 and MIT Scheme", "Dictionaries", "Sets", "Sets: combining and comparing",
		"Streams", "Streams, as the textbook has them",
	}},
	{"Control and errors", []string{
		"Control", "Control, promises and parameters", "Generators", "Continuation marks and prompts", "Raising errors", "Exceptions", "Exception types", "Evaluation",
	}},
	{"Input and output", []string{
		"Output", "Pretty printing", "Input", "Ports", "Ports and procedures", "Files and folders", "Whole files and folders",
		"Paths", "Parts of paths", "The program's surroundings", "Command-line flags", "Clocks", "Dates",
	}},
	{"Testing and measuring", []string{"Unit tests", "Contracts", "Tracing", "Timing"}},
	{"Sudoku", []string{"The mini-sudoku assignment", "Explaining a sudoku"}},
}
