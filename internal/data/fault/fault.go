// Package fault describes the errors that a Scheme program can catch.
package fault

import (
	"fmt"
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/english"
	"github.com/shido-scheme/shido/internal/data/value"
)

// An Error becomes an exn struct if a handler sees it, and a report if none does.
// A handler gets Racket's wording, since programs print it:
//
//	Who: Problem
//	  Field: value
type Error struct {
	Kind    Kind
	Who     string // the machine fills in the primitive's name, unless Bare is set
	Bare    bool   // Problem is the whole message
	Problem string
	Fields  []Field

	Mismatch *Mismatch // set if an argument had the wrong type
	Plain    string    // the same facts in plain words, for the report; optional
	Shown    []Shown   // the values for each ~v in Plain
	Cause    error     // a Go error behind it; optional
}

// A Field is one line of detail: a value, or else a text. One with no name
// goes on the line before it.
type Field struct {
	Name  string
	Value value.Value
	Text  string
	Below []value.Value // each on a line of its own
}

// A Mismatch is an argument of the wrong type.
type Mismatch struct {
	Index int    // of the argument, from 0
	Noun  string // what was needed, such as "a pair"
	Given value.Value
}

// New makes an error of any kind.
func New(kind Kind, format string, args ...any) *Error {
	return &Error{Kind: kind, Problem: fmt.Sprintf(format, args...)}
}

// Violation makes an exn:fail:contract.
func Violation(format string, args ...any) *Error { return New(Contract, format, args...) }

// WrongType makes the error for an argument that fails a contract such as
// "pair?", which in plain words is a noun such as "a pair".
func WrongType(index int, given value.Value, contract, noun string) *Error {
	e := Violation("contract violation").WithText("expected", contract).With("given", given)
	e.Mismatch = &Mismatch{index, noun, given}
	return e
}

// With adds a line that shows a value.
func (e *Error) With(name string, v value.Value) *Error {
	e.Fields = append(e.Fields, Field{Name: name, Value: v})
	return e
}

// WithText adds a line of text.
func (e *Error) WithText(name, text string) *Error {
	e.Fields = append(e.Fields, Field{Name: name, Value: value.Absent, Text: text})
	return e
}

// Among adds to a wrong type's error the argument's position and, under a
// heading, the other arguments. Racket does that for some procedures.
func (e *Error) Among(heading string, others []value.Value) *Error {
	e = e.WithText("argument position", english.Ordinal(e.Mismatch.Index+1))
	e.Fields = append(e.Fields, Field{Name: heading + "...", Value: value.Absent, Below: slices.Clone(others)})
	return e
}

// By names the procedure that failed.
func (e *Error) By(who string) *Error {
	e.Who = who
	return e
}

// Plainly sets the wording of the report.
func (e *Error) Plainly(format string, args ...any) *Error {
	e.Plain = fmt.Sprintf(format, args...)
	return e
}

// Error gives the message's first part, without the fields.
func (e *Error) Error() string {
	if e.Bare || e.Who == "" {
		return e.Problem
	}
	return e.Who + ": " + e.Problem
}

func (e *Error) Unwrap() error { return e.Cause }

// Message gives exn-message, using show for the values.
func (e *Error) Message(show func(value.Value) string) string {
	var message strings.Builder
	message.WriteString(e.Error())
	for _, field := range e.Fields {
		text := field.Text
		if !field.Value.IsAbsent() {
			text = show(field.Value)
		}
		if field.Below == nil && !strings.HasPrefix(text, "\n") {
			text = " " + text
		}
		if field.Name != "" {
			message.WriteString("\n  " + field.Name)
		}
		message.WriteString(":" + text)
		for _, v := range field.Below {
			message.WriteString("\n   " + show(v))
		}
	}
	return message.String()
}

// A Raise is the error by which a primitive raises a value that it already has.
type Raise struct{ Value value.Value }

func (r *Raise) Error() string { return "uncaught exception" }
