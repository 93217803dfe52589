// Package parser reads program text into an AST with spans, one top-level form
// at a time, by a participle grammar over the lexer's tokens.
//
// It is a part of the interpreter, exported for reading. Programs that embed
// Scheme use package shido.
package parser

import (
	"errors"
	"io"
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/read/brackets"
	"github.com/shido-scheme/shido/internal/read/syntax"
	"github.com/shido-scheme/shido/internal/read/token"
	"github.com/shido-scheme/shido/lexer"
)

// ErrIncomplete is the cause of every error that more text could mend.
var ErrIncomplete = lexer.ErrIncomplete

// Past these limits a fault is reported as it was found, and reading goes on
// after it. That keeps the time linear for a text that is nothing but faults.
const (
	maxDiagnoses = 100
	maxReread    = 16 << 20
)

// Options say how to read.
type Options = lexer.Options

// A Parser reads the forms of one text.
type Parser struct {
	text   source.Span
	reader formReader

	clearUpTo int // no stray closing bracket comes before this offset
	resume    int // Recover looks for a form after this offset
	reread    int // bytes that faults have made the parser go over again
	faults    int
}

// New makes a Parser for any stretch of a file.
func New(text source.Span, options Options) *Parser {
	hurry := text.File.Library || text.End-text.Start >= longText
	return &Parser{
		text:   text,
		reader: formReader{lexer: lexer.New(token.NewScanner(text), options), meter: options.Meter, hurry: hurry},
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
	if errors.Is(err, io.EOF) {
		return nil, err
	}
	if err == nil {
		err = p.checkForStray(form)
	}
	if err == nil {
		return form, nil
	}
	problem, isFaultyText := errors.AsType[*source.Diagnostic](err)
	if !isFaultyText {
		p.resume = p.text.End
		return nil, &source.Diagnostic{Span: p.reader.first.Span, Message: err.Error(), Cause: err}
	}
	return nil, p.diagnose(problem)
}

// checkForStray refuses a form that an extra bracket has cut short, so that
// its front half is never run or faulted on its own.
func (p *Parser) checkForStray(form *syntax.Node) error {
	if form.Span.Start < p.clearUpTo {
		return nil
	}
	var stray token.Token
	if stray, p.clearUpTo = brackets.StrayAfter(p.from(form.Span.Start), form.Span.End); !stray.Known() {
		return nil
	}
	p.reader.last = stray
	return brackets.Stray(stray)
}

// diagnose moves an error from where a bracket or a quote was missed to where it is missing.
func (p *Parser) diagnose(problem *source.Diagnostic) *source.Diagnostic {
	first, noticed := p.reader.first, p.reader.last
	if first.Start > problem.Span.Start { // the fault is in a #; comment
		first.Span = problem.Span
	}
	rest := p.from(first.Start)
	p.faults++
	if p.reread += rest.End - rest.Start; p.faults > maxDiagnoses || p.faults > 1 && p.reread > maxReread {
		p.resume = noticed.End
		return problem
	}
	p.resume = first.Start
	better := brackets.OpenString(rest, noticed.Start)
	if better == nil && errors.Is(problem, brackets.ErrUnbalanced) {
		better = p.diagnoseBrackets(rest, noticed)
	}
	if better == nil {
		return problem
	}
	better.Cause = problem.Cause
	return better
}

func (p *Parser) diagnoseBrackets(rest source.Span, noticed token.Token) *source.Diagnostic {
	if noticed.Kind == token.Close {
		if better := brackets.Diagnose(rest, noticed.Start); better != nil {
			p.resume = noticed.Start
			return better
		}
	}
	// A form that is left open swallows the later ones, with any faults of theirs.
	return brackets.Diagnose(rest, rest.Start)
}

func (p *Parser) from(offset int) source.Span {
	return source.Span{File: p.text.File, Start: offset, End: p.text.End}
}

// Recover goes on after an error, at the next ( in column 1 after the start of
// the faulty form.
func (p *Parser) Recover() {
	rest := p.from(p.text.End)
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
