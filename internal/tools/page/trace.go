package page

import "io"

// A Trace is a tree of calls, beside the source that made them.
type Trace struct {
	Frame
	Top    Call    `json:"top"`
	Values []Value `json:"values"`
	Files  []File  `json:"files"`
	Fault  *Place  `json:"fault,omitempty"` // the expression that failed
}

// A Call is a row of the tree.
type Call struct {
	Name         string     `json:"name"`
	Args         []Argument `json:"args,omitempty"`
	Locals       []Argument `json:"locals,omitempty"`
	Result       *int       `json:"result,omitempty"` // an index into Values; a loop and its turns have none
	Ending       string     `json:"ending,omitempty"` // in place of a result
	Notes        []string   `json:"notes,omitempty"`
	Calls        []Call     `json:"calls,omitempty"`
	Rest         string     `json:"rest,omitempty"`   // what is missing from Calls
	RestAt       int        `json:"restAt,omitempty"` // and before which of them
	IsExpression bool       `json:"isExpression,omitempty"`
	IsTable      bool       `json:"isTable,omitempty"`
	IsLoop       bool       `json:"isLoop,omitempty"` // Calls are its turns
	Failed       bool       `json:"failed,omitempty"`
	Site         *Place     `json:"site,omitempty"`
	Definition   *Place     `json:"definition,omitempty"`
}

// An Argument is a value that a call was given, or one of its local variables.
type Argument struct {
	Parameter string `json:"parameter"`
	Keyword   string `json:"keyword,omitempty"`
	Value     int    `json:"value"` // an index into Values
}

// A Value has each of the ways in which it can be shown.
type Value struct {
	Text    string     `json:"text"`
	Name    string     `json:"name,omitempty"`
	Label   int        `json:"label,omitempty"`
	Summary string     `json:"summary,omitempty"`
	Grid    [][]string `json:"grid,omitempty"`
	Boxes   string     `json:"boxes,omitempty"`
}

// A File is source text.
type File struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// A Place is some bytes of one of the Files.
type Place struct {
	File  int `json:"file"`
	Start int `json:"start"`
	End   int `json:"end"`
}

// Write writes a page on which the tree folds, and a call lights up its source.
func (t Trace) Write(w io.Writer) error {
	return write(w, t.Title, t, "mountTrace", []string{"trace.css", "values.js", "source.js", "rows.js", "trace.js"})
}
