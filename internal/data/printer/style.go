package printer

// A Style is a language's way of showing values. The zero Style is that of the REPL.
type Style struct {
	Expressions    bool // print shows a list as '(1 2)
	FoldCase       bool // read takes names in lower case, so a capital needs bars
	R7RS           bool // write and read use R7RS's notation, such as #u8(1 2) and |a\|b|
	Places         bool // a procedure with no name shows its file's path
	OpaquePromises bool // a promise that was forced does not show its value
	Datatypes      bool // with Options.Fields, as Expressions, so that tools show a variant as the call that makes it

	// The teaching languages print a value as the calls that would make it.
	Constructors bool // print shows (list 1 2) and (make-posn 1 2)
	Conses       bool // and a list as (cons 1 '())
	Quasiquotes  bool // or as `(1 ,(make-posn 1 2))
	Sharing      bool // and names the parts that occur twice
	Names        bool // and shows true, false and empty
	Decimals     bool // print shows 1/2 as 0.5 and an inexact number with #i, and a boolean is always #true or #false
}
