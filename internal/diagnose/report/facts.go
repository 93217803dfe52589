package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/english"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/diagnose/hint"
	"github.com/shido-scheme/shido/internal/diagnose/phrase"
	"github.com/shido-scheme/shido/internal/diagnose/program"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/expand"
	"github.com/shido-scheme/shido/internal/lang/inspect"
)

// This file words the mistakes that can be found both by running and by reading.

// Unbound explains the use of a global that has no value.
func Unbound(code *program.Program, at source.Span, global core.Global) *source.Diagnostic {
	name := global.Name.String()
	for _, definition := range code.Definitions(global) {
		if definition.Name.File == at.File && definition.Name.Start > at.Start {
			return tooEarly(at, name, definition.Name)
		}
		if definition.Name.Known() && code.FormAt(at).Contains(definition.Name) {
			return source.Errorf(at, "%s is used in its own definition, before it has a value", name)
		}
	}
	if message, refused := expand.Refusal(name); refused {
		return source.Errorf(at, "%s", message)
	}
	d := source.Errorf(at, "%s is not defined", phrase.In(source.Span{}).Value(global.Name.Value()))
	return hint.Advise(d, &hint.Mistake{Kind: hint.Unbound, Program: code, Name: name})
}

func tooEarly(at source.Span, name string, definition source.Span) *source.Diagnostic {
	if definition.Start < at.Start {
		return source.Errorf(at, "%s is used before its definition on %s has given it a value", name, phrase.Line(definition, at.File))
	}
	d := source.Errorf(at, "%s is used too early: it is defined later, on %s", name, phrase.Line(definition, at.File))
	d.Related = []source.Label{{Span: definition, Text: "defined here"}}
	return d.WithHint("a program runs from top to bottom, so define %s before this line", name)
}

// NotProcedure explains a call that starts with a value that cannot be called.
func NotProcedure(code *program.Program, call *core.Call, v value.Value, frames ...inspect.Frame) *source.Diagnostic {
	d := &source.Diagnostic{Span: call.Span}
	switch operator := call.Procedure; {
	case isLiteral(operator):
		d.Message = phrase.In(call.Span).Described(v) + " is not a procedure, but it comes first in brackets, so it is called"
	case program.NameOf(operator) != "":
		d.Message = origin(call.Span, operator, v) + ", not a procedure, so it can't be called"
	default:
		d.Message = origin(call.Span, operator, v) + ", which was then called as a procedure"
	}
	return hint.Advise(d, &hint.Mistake{Kind: hint.NotProcedure, Program: code, Value: v, Frames: frames})
}

// A Miscount is a call with the wrong number of arguments.
type Miscount struct {
	At         source.Span
	Name       string // empty for a lambda
	Arities    []value.Arity
	Definition core.Node // the lambda; may be nil
	Given      int
	Through    string // the procedure that made the call, if the user did not
}

// WrongCount explains a Miscount.
func WrongCount(code *program.Program, m Miscount) *source.Diagnostic {
	name, given := m.Name, fmt.Sprint(m.Given)
	if name == "" {
		name = "the lambda"
	}
	if m.Given == 0 {
		given = "none"
	}
	d := source.Errorf(m.At, "%s takes %s, but got %s", name, arguments(m.Arities), given)
	if m.Through != "" {
		d.Message += " from " + m.Through
	}
	if m.Definition != nil && m.Definition.Place().Span.InProgram() && !m.At.Contains(m.Definition.Place().Span) {
		header := headerOf(m.Definition)
		d.Related = []source.Label{{Span: header, Text: "defined on " + phrase.Line(header, header.File)}}
	}
	return hint.Advise(d, &hint.Mistake{Kind: hint.WrongCount, Program: code, Name: m.Name, Arities: m.Arities, Given: m.Given})
}

// arguments gives words such as "3 arguments (a b c)".
func arguments(arities []value.Arity) string {
	var counts []string
	for _, arity := range arities {
		switch arity.Max {
		case arity.Min:
			counts = append(counts, fmt.Sprint(arity.Min))
		case value.Many:
			counts = append(counts, fmt.Sprint("at least ", arity.Min))
		case arity.Min + 1:
			counts = append(counts, fmt.Sprint(arity.Min), fmt.Sprint(arity.Max))
		default:
			counts = append(counts, fmt.Sprint(arity.Min, " to ", arity.Max))
		}
	}
	if least, ok := leastOfAnyNumber(arities); ok {
		counts = []string{fmt.Sprint("at least ", least)}
	}
	text := english.Series(counts, "or") + " arguments"
	switch text {
	case "0 arguments", " arguments":
		return "no arguments"
	case "1 arguments", "at least 1 arguments":
		text = strings.TrimSuffix(text, "s")
	}
	if len(arities) != 1 || len(arities[0].Names) == 0 {
		return text
	}
	names := slices.Clone(arities[0].Names)
	if arities[0].Max == value.Many {
		names = append(names, "...")
	}
	return text + " (" + strings.Join(names, " ") + ")"
}

// leastOfAnyNumber reports whether a procedure takes every number of arguments from some least one up.
func leastOfAnyNumber(arities []value.Arity) (least int, ok bool) {
	open := slices.IndexFunc(arities, func(a value.Arity) bool { return a.Max == value.Many })
	if open < 0 {
		return 0, false
	}
	for least = arities[open].Min; least > 0 && program.Accepts(arities, least-1); {
		least--
	}
	return least, !slices.ContainsFunc(arities, func(a value.Arity) bool { return a.Min < least })
}

// headerOf gives a procedure's text up to the end of its parameters, within its first line.
func headerOf(procedure core.Node) source.Span {
	header := procedure.Place().Span
	if end := strings.IndexAny(header.Text(), "\r\n"); end >= 0 {
		header.End = header.Start + end
	}
	if end := strings.IndexByte(header.Text(), ')'); end >= 0 && !strings.Contains(header.Text()[:end], "[") {
		header.End = header.Start + end + 1
	}
	return header
}

// A Misfit is an argument of the wrong type.
type Misfit struct {
	At      source.Span
	Name    string // of the procedure
	Needs   string // such as "a pair"
	Value   value.Value
	Operand core.Node // the expression that gave the value; may be nil

	args   []value.Value // of the call, if they are known
	frames []inspect.Frame
}

// WrongType explains a Misfit.
func WrongType(code *program.Program, m Misfit) *source.Diagnostic {
	d := source.Errorf(m.At, "%s needs %s, but %s", m.Name, m.Needs, origin(m.At, m.Operand, m.Value))
	return m.advise(d, code)
}

func (m Misfit) advise(d *source.Diagnostic, code *program.Program) *source.Diagnostic {
	mistake := &hint.Mistake{Kind: hint.WrongType, Program: code, Name: m.Name, Needs: m.Needs, Value: m.Value, Args: m.args, Frames: m.frames}
	if m.Operand != nil {
		mistake.Operand = code.PathTo(m.Operand.Place().Span).Node()
	}
	return hint.Advise(d, mistake)
}

// origin says where a value came from: "lst is ()", "(f x) gave ()" or "got ()".
func origin(at source.Span, operand core.Node, v value.Value) string {
	described := phrase.In(at).Described(v)
	switch name := program.NameOf(operand); {
	case isLiteral(operand):
		return "got " + described
	case name != "" && v.IsProcedure() && name == phrase.In(at).Value(v):
		return name + " is a procedure"
	case name != "" && v == value.Void:
		return phrase.Code(operand) + " holds no value"
	case name != "":
		return phrase.Code(operand) + " is " + described
	}
	return phrase.Code(operand) + " gave " + described
}

// isLiteral reports whether an operand's text would tell the user nothing that its value does not.
func isLiteral(operand core.Node) bool {
	switch operand.(type) {
	case nil, *core.Const, *core.Lambda:
		return true
	}
	return !isWritten(operand)
}

// isWritten reports whether the user wrote a node, as it is.
func isWritten(node core.Node) bool {
	return node.Place().Span.InProgram() && !node.Place().Generated
}
