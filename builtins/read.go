package builtins

import (
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/port"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/parser"
)

// readDatum is read.
func readDatum(c *native.Context, args native.Args) (value.Value, error) {
	in := port.InputArg(c, args, 0)
	start, _ := in.Location()
	var datum value.Value
	err := in.Scan(func(text io.RuneScanner) (err error) {
		datum, err = parser.Read(in.Name(), text, parser.Options{FoldCase: c.Style.FoldCase, R7RS: c.Style.R7RS, Meter: &c.Meter})
		return err
	})
	if stop, ok := errors.AsType[*meter.Stop](err); ok {
		return value.Void, stop
	}
	if mistake, ok := errors.AsType[*source.Diagnostic](err); ok {
		return value.Void, readError(in.Name(), start, mistake)
	}
	return inputResult(datum, err)
}

// readError makes an exn:fail:read. The mistake's span counts from start, where the read began.
// It is not kept as the cause: a REPL would take unfinished data for an unfinished form.
func readError(name string, start port.Location, mistake *source.Diagnostic) error {
	kind := fault.Read
	if errors.Is(mistake, parser.ErrIncomplete) {
		kind = fault.ReadEOF
	}
	position, line := start.Offset+1, start.Line+1
	if span := mistake.Span; span.Known() {
		position += utf8.RuneCountInString(span.File.Text[:span.Start])
		line += span.Line() - 1
	}
	e := &fault.Error{Kind: kind, Bare: true, Problem: fmt.Sprintf("%s::%d: read: %s", name, position, mistake.Message)}
	return e.Plainly("read found a mistake in its input (%s, line %d): %s", name, line, mistake.Message)
}
