package shido

import (
	"context"
	"fmt"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/base/term"
	"github.com/shido-scheme/shido/internal/engine"
)

// A Program is compiled source. Any number of interpreters can run it at once.
type Program engine.Program

// Compile compiles source, under the default limits. The name is for errors,
// and is where a require of a local file starts from.
//
// It sees the standard macros and the source's own. A name that the source does
// not define is left for the interpreter that runs it, and so is a local
// require. The error is an [*Error].
func Compile(name, source string) (*Program, error) {
	compiler := engine.New(engine.Config{})
	program, err := compiler.Compile(name, source)
	if err != nil {
		return nil, (&Interpreter{session: compiler}).explain(err)
	}
	return (*Program)(program), nil
}

// Compile is the function [Compile] for source that you don't trust, or that
// requires a library of yours: it works under a context, and with the
// interpreter's limits, files and definitions. It runs nothing and changes
// nothing, and other interpreters can run the Program too.
func (in *Interpreter) Compile(ctx context.Context, name, source string) (*Program, error) {
	var program *engine.Program
	err := in.do(ctx, func() (err error) {
		program, err = in.session.Prepare(name, source)
		return err
	})
	if err != nil {
		return nil, err
	}
	return (*Program)(program), nil
}

// A Finding is a mistake that shows without running the program.
type Finding struct {
	Message string
	Hint    string // the fix, if it is certain
	Warning bool   // the code would run, but is unlikely to do what was meant

	File         string
	Line, Column int // from 1, in characters
}

// String gives FILE:LINE:COLUMN: error: MESSAGE, or the same with warning.
func (f Finding) String() string {
	severity := source.Error
	if f.Warning {
		severity = source.Warning
	}
	if f.File == "" {
		return fmt.Sprintf("%s: %s", severity, f.Message)
	}
	return fmt.Sprintf("%s:%d:%d: %s: %s", f.File, f.Line, f.Column, severity, f.Message)
}

// Check gives the errors and warnings of the command shido check, for source
// that this interpreter might run. It knows what has been defined, and how many
// arguments each func takes. It runs nothing and changes nothing.
//
// Faulty source gives findings. The error, an [*Error], means that the check
// could not finish, as at a limit.
func (in *Interpreter) Check(ctx context.Context, name, text string) ([]Finding, error) {
	var found []*source.Diagnostic
	err := in.do(ctx, func() (err error) {
		found, err = in.session.Check(name, text)
		return err
	})
	if err != nil {
		return nil, err
	}
	var findings []Finding
	for _, d := range found {
		if d.Severity != source.Note {
			f := Finding{Message: term.Safe(d.Message), Hint: term.Safe(d.Hint), Warning: d.Severity == source.Warning}
			f.File, f.Line, f.Column = placeOf(d.Span)
			findings = append(findings, f)
		}
	}
	return findings, nil
}
