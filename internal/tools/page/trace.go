package page

import "io"

// A Trace is a tree of calls, beside the source that made them.
type Trace struct {
	Title  string  `json:"-"`
	Top    Call    `json:"top"`
	Values []Value `json:"values"`
	Files  []File  `json:"files"`
	Remark string  `json:"remark"`
	Failed bool    `json:"failed"` // the remark is an error
}

// A Call is a row of the tree.
type Call struct {
	Name         string     `json:"name"`
	Args         []Argument `json:"args,omitempty"`
	Result       int        `json:"result"`           // an index into Values
	Ending       string     `json:"ending,omitempty"` // in place of a result
	Notes        []string   `json:"notes,omitempty"`
	Calls        []Call     `json:"calls,omitempty"`
	Rest         string     `json:"rest,omitempty"` // what is missing from Calls
	IsExpression bool       `json:"isExpression,omitempty"`
	IsTable      bool       `json:"isTable,omitempty"`
	Failed       bool       `json:"failed,omitempty"`
	Site         *Place     `json:"site,omitempty"`
	Definition   *Place     `json:"definition,omitempty"`
}

// An Argument is a value that a call was given.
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

// WriteTrace writes a page on which the tree folds, and a call lights up its source.
func WriteTrace(w io.Writer, trace Trace) error {
	return write(w, trace.Title, trace, "trace.css", "values.js", "source.js", "trace.js")
}
