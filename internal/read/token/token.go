// Package token cuts text into tokens, and gives the values that atoms spell.
// Scanning never fails, so it also serves text that is faulty or half typed.
package token

import "github.com/shido-scheme/shido/internal/base/source"

// Kind is the sort of a Token.
type Kind uint8

// The kinds.
const (
	End          Kind = iota
	Open              // ( [ {, also after #, #hash or #u8
	Close             // ) ] }
	Dot               // . on its own
	Prefix            // ' ` , ,@ #' #& #0= and the like, which apply to the next datum
	CaseSwitch        // #ci or #cs, which also apply to the next datum
	DatumComment      // #;
	Comment           // ; ... or #| ... |# or #!/...
	Directive         // #lang racket, #reader, #!fold-case
	Word              // a symbol or a number
	Keyword           // #:name
	Char              // #\a
	String            // "a", #"a", #rx"a" or a here string
	Special           // all else that starts with #, such as #t, #xFF or #!eof
)

// A Token is a stretch of text that is read as one thing.
type Token struct {
	Kind     Kind
	Unclosed bool // a string, a comment or a |name| that runs to the end of the text
	source.Span
}

// Bracket gives the bracket in an Open or a Close.
func (t Token) Bracket() byte { return t.File.Text[t.End-1] }

// Closer gives the bracket that closes an Open.
func (t Token) Closer() byte {
	switch t.Bracket() {
	case '[':
		return ']'
	case '{':
		return '}'
	}
	return ')'
}

// AtMargin reports whether the token stands in column 1.
func (t Token) AtMargin() bool { return t.Start == 0 || isLineEnd(rune(t.File.Text[t.Start-1])) }
