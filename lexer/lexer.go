// Package lexer turns a file's bytes into text, and text into the tokens of one
// datum at a time, with comments dropped and brackets matched.
//
// It is a part of the interpreter, exported for reading. Programs that embed
// Scheme use package shido.
package lexer

import (
	"errors"
	"strings"

	"github.com/shido-scheme/shido/internal/base/english"
	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/read/brackets"
	"github.com/shido-scheme/shido/internal/read/token"
)

// ErrIncomplete is the cause of every error that more text could mend.
var ErrIncomplete = errors.New("the text ends inside a form")

// Options say how to read.
type Options struct {
	FoldCase      bool                     // read names in lower case
	AfterHeader   bool                     // the text goes on from a #lang line that is not in its file
	R7RS          bool                     // read escapes in strings and between bars as R7RS does, whatever the header
	ExactDecimals bool                     // read 0.5 as 1/2
	Strict        bool                     // refuse curly quotes and other pasted characters
	Note          func(*source.Diagnostic) // hears of the first pasted character; optional
	Meter         *meter.Meter             // optional
}

// A Token is an opening or closing bracket, a dot, a prefix such as ', or an atom.
type Token struct {
	token.Token
	Value     value.Value // of an atom
	Completes int         // how many brackets and prefixes have their whole datum with this token
	Last      bool        // the token ends a top-level datum
}

// A Lexer gives only tokens whose brackets match, nested within the limit.
type Lexer struct {
	scanner  *token.Scanner
	options  Options
	open     []pending // outermost first
	comments int       // how many of open are #;
	noted    bool
	scanned  int
	r7rs     func() bool
}

// A pending token is an opening bracket or a prefix that waits for its datum to end.
type pending struct {
	token.Token
	foldCase bool // as it was before the token
}

// New makes a Lexer.
func New(scanner *token.Scanner, options Options) *Lexer {
	scanner.EscapesInBars = options.R7RS
	return &Lexer{scanner: scanner, options: options, r7rs: r7rsEscapes(scanner)}
}

// Restart forgets the datum that was being read, and goes on with another scanner.
func (l *Lexer) Restart(scanner *token.Scanner) {
	if len(l.open) > 0 {
		l.options.FoldCase = l.open[0].foldCase
	}
	scanner.EscapesInBars = l.options.R7RS
	l.scanner, l.open, l.comments = scanner, nil, 0
}

// Next gives the next token, which is of kind End only between data. With an
// error comes the token that caused it.
func (l *Lexer) Next() (Token, error) {
	for {
		next := Token{Token: l.scanner.Next()}
		if err := l.checkBetweenTokens(); err != nil {
			return next, err
		}
		commentedOut := l.comments > 0
		keep, err := l.take(&next)
		if err != nil || keep && !commentedOut {
			return next, err
		}
	}
}

func (l *Lexer) checkBetweenTokens() error {
	const tokensPerCheck = 1024
	if l.scanned++; l.scanned%tokensPerCheck == 0 {
		if err := l.options.Meter.Check(); err != nil {
			return err
		}
	}
	pasted := l.scanner.Pasted
	l.scanner.Pasted = source.Span{}
	return l.notePasted(pasted)
}

// take fits a token into the datum so far, and reports whether the grammar needs it.
func (l *Lexer) take(t *Token) (keep bool, err error) {
	if t.Unclosed {
		return false, unclosedToken(t.Token)
	}
	switch t.Kind {
	case token.Comment:
		return false, nil
	case token.Directive:
		return false, l.obey(t.Token)
	case token.End:
		if len(l.open) > 0 {
			return false, endsTooSoon(l.open[len(l.open)-1].Token)
		}
		return true, nil
	case token.Open, token.DatumComment, token.CaseSwitch:
		return t.Kind == token.Open, l.push(t.Token)
	case token.Prefix:
		if _, err := l.mend(t.Token); err != nil {
			return false, err
		}
		return true, l.push(t.Token)
	case token.Dot:
		if len(l.open) == 0 || l.open[len(l.open)-1].Kind != token.Open {
			return false, source.Errorf(t.Span, "a dot belongs inside a pair, as in (1 . 2)")
		}
		return true, nil
	case token.Close:
		err = l.close(t)
	default:
		if l.comments == 0 {
			t.Value, err = l.atom(t.Token)
		}
	}
	if err == nil {
		l.endDatum(t)
	}
	return true, err
}

func (l *Lexer) push(t token.Token) error {
	if len(l.open) == meter.MaxNesting {
		return source.Errorf(t.Span, "brackets are nested more than %s deep", english.Number(meter.MaxNesting)).CausedBy(meter.ErrText)
	}
	l.open = append(l.open, pending{t, l.options.FoldCase})
	switch t.Kind {
	case token.DatumComment:
		l.comments++
	case token.CaseSwitch:
		l.options.FoldCase = strings.EqualFold(t.Text(), "#ci")
	default:
	}
	return nil
}

func (l *Lexer) close(t *Token) error {
	if len(l.open) == 0 {
		return brackets.Stray(t.Token)
	}
	opener := l.open[len(l.open)-1].Token
	if opener.Kind != token.Open {
		return nothingAfter(opener, t.Token)
	}
	if opener.Closer() != t.Bracket() {
		return brackets.Mismatch(opener, t.Token)
	}
	l.open = l.open[:len(l.open)-1]
	t.Completes++
	return nil
}

// endDatum gives the datum that ends with t to the prefixes that wait for it.
func (l *Lexer) endDatum(t *Token) {
	for len(l.open) > 0 {
		top := l.open[len(l.open)-1]
		if top.Kind == token.Open {
			return
		}
		l.open = l.open[:len(l.open)-1]
		switch top.Kind {
		case token.DatumComment:
			l.comments--
			return
		case token.CaseSwitch:
			l.options.FoldCase = top.foldCase
		default:
			t.Completes++
		}
	}
	t.Last = true
}

func (l *Lexer) obey(directive token.Token) error {
	switch text := directive.Text(); {
	case text == "#!fold-case", text == "#!no-fold-case":
		l.options.FoldCase = text == "#!fold-case"
		return nil
	case text == "#reader":
		return source.Errorf(directive.Span, "shido does not have #reader, which loads another reader")
	case text == "#lang" || strings.TrimSpace(text) == "#lang":
		return source.Errorf(directive.Span, "#lang needs the name of a language, as in #lang racket")
	case strings.HasPrefix(text, "#lang"):
		return source.Errorf(directive.Span, "a #lang line must come first in a file, and only once")
	default:
		return source.Errorf(directive.Span, "shido does not know %s", excerpt(text))
	}
}

// mend gives a token's text with its pasted characters put right.
func (l *Lexer) mend(t token.Token) (string, error) {
	if l.scanner.ReadsData() {
		return t.Text(), nil
	}
	text, pasted := token.Mend(t)
	return text, l.notePasted(pasted)
}

func (l *Lexer) notePasted(pasted source.Span) error {
	if !pasted.Known() || l.comments > 0 || l.noted {
		return nil
	}
	if l.options.Strict {
		return pastedError(pasted)
	}
	if l.noted = true; l.options.Note != nil {
		l.options.Note(pastedNote(pasted))
	}
	return nil
}
