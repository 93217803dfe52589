package printer

// A Style is a language's way of showing values. The zero Style is that of the REPL.
type Style struct {
	Expressions    bool // print shows a list as '(1 2)
	FoldCase       bool // read takes names in lower case, so a capital needs bars
	R7RS           bool // write and read use R7RS's notation, such as #u8(1 2) and |a\|b|
	Places         bool // a procedure with no name shows its file's path
	OpaquePromises bool // a promise that was forced does not show its value
}
