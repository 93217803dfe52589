// Package parser reads program text into an AST with spans, one top-level form
// at a time, by a participle grammar over the lexer's tokens.
package parser

import (
	"errors"
	"io"
	"strings"

	"github.com/shido-scheme/shido/internal/source"
	"github.com/shido-scheme/shido/internal/syntax"
	"github.com/shido-scheme/shido/internal/token"
	"github.com/shido-scheme/shido/lexer"
)

// ErrIncomplete is the cause of every error that more text could mend.
var ErrIncomplete = lexer.ErrIncomplete

// Options say how to read.
type Options = lexer.Options

// A Parser reads the forms of one text.
type Parser struct {
	text   source.Span
	reader formReader
	resume int // Recover looks for a form after this offset
}

// New makes a Parser for any stretch of a file.
func New(text source.Span, options Options) *Parser {
	return &Parser{
		text:   text,
		reader: formReader{lexer: lexer.New(token.NewScanner(text), options), meter: options.Meter},
	}
}

// Header finds the language that a file names, after any comments: by a #lang
// line, or by the header that DrRacket saves for a teaching language. The body
// is the text after it, or the whole file if there is none.
func Header(file *source.File) (name string, nameSpan, body source.Span, found bool) {
	return token.Header(file)
}

// Next gives the next top-level form, or io.EOF. Any other error is a
// diagnostic; if a limit stopped the reading, that is its cause.
func (p *Parser) Next() (*syntax.Node, error) {
	form, err := p.reader.read()
	if err == nil || errors.Is(err, io.EOF) {
		return form, err
	}
	problem, isFaultyText := errors.AsType[*source.Diagnostic](err)
	if !isFaultyText {
		p.resume = p.text.End
		return nil, &source.Diagnostic{Span: p.reader.first.Span, Message: err.Error(), Cause: err}
	}
	p.resume = p.reader.first.Start
	return nil, problem
}

// Recover goes on after an error, at the next ( in column 1 after the start of
// the faulty form.
func (p *Parser) Recover() {
	rest := p.text
	rest.Start = p.text.End
	for from := p.resume; from < rest.End; {
		lineLength := strings.IndexAny(rest.File.Text[from:rest.End], "\r\n")
		if lineLength < 0 {
			break
		}
		if from += lineLength + 1; strings.HasPrefix(rest.File.Text[from:rest.End], "(") {
			rest.Start = from
			break
		}
	}
	p.reader.lexer.Restart(token.NewScanner(rest))
}
