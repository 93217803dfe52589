package report

import (
	"errors"
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/base/term"
	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/diagnose/hint"
	"github.com/shido-scheme/shido/internal/diagnose/phrase"
	"github.com/shido-scheme/shido/internal/diagnose/program"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/inspect"
	"github.com/shido-scheme/shido/internal/lang/prelude"
)

// A scene is a failed run, seen from the user's own code.
type scene struct {
	*inspect.Failure
	at      source.Span
	call    *core.Call      // the user's call at that place; nil in code from eval, which has no text
	library []inspect.Frame // the library's calls that it led to, innermost first
	recall  func(source.Span) *program.Program
}

func explainFailure(failure *inspect.Failure, recall func(source.Span) *program.Program) *source.Diagnostic {
	s := &scene{Failure: failure, at: failure.Span(), library: failure.Frames, recall: recall}
	var use *source.Label
	if i := slices.IndexFunc(failure.Frames, inProgram); i >= 0 {
		s.library, use = failure.Frames[:i], failure.Frames[i].Node.Place().Use
		if call, ok := failure.Frames[i].Node.(*core.Call); ok && isWritten(call) && call.Procedure.Place().Span != call.Span {
			s.call = call
		}
	}
	d := s.describe()
	d.MarkUse(use)
	d.Details = append(d.Details, chainOf(failure.Frames, d.Span.File)...)
	return d
}

func inProgram(frame inspect.Frame) bool { return frame.Node.Place().Span.InProgram() }

func (s *scene) code() *program.Program { return s.recall(s.at) }

// callee gives the name that the user's call starts with, or "".
func (s *scene) callee() string {
	if s.call == nil {
		return ""
	}
	return program.NameOf(s.call.Procedure)
}

//nolint:errorlint // an error that Go code wrapped is shown by its own text
func (s *scene) describe() *source.Diagnostic {
	d := &source.Diagnostic{Span: s.at}
	switch cause := s.Cause.(type) {
	case *source.Diagnostic:
		d = Refine(cause, func() *program.Program { return s.recall(cause.Span) })
		if !d.Span.InProgram() {
			d.Span = s.at
		}
	case *fault.Error:
		d = s.describeFault(cause)
		s.pointIntoLibrary(d, cause)
	case *fault.Raise:
		describeRaised(d, cause.Value)
	default:
		setMessage(d, cause.Error())
		if errors.Is(cause, meter.ErrDepth) {
			s.describeRunaway(d)
		}
	}
	return d
}

func describeRaised(d *source.Diagnostic, raised value.Value) {
	if fault.Exn.StructType().Has(raised) && raised.Fields()[0].Is(value.KindString) {
		message := raised.Fields()[0].Str().Runes
		setMessage(d, string(message[:min(len(message), maxMessageBytes+1)]))
	}
	if d.Message == "" {
		d.Message = phrase.In(d.Span).Described(raised) + " was raised, and nothing caught it"
	}
}

func (s *scene) describeFault(e *fault.Error) *source.Diagnostic {
	switch cause := e.Cause.(type) { //nolint:errorlint // the machine's causes are never wrapped
	case *inspect.Unbound:
		if s.call != nil && s.callee() == cause.Global.Name.String() {
			s.at = s.call.Procedure.Place().Span
		}
		return Unbound(s.code(), s.at, cause.Global)
	case *inspect.TooEarly:
		return tooEarly(s.at, cause.Var.Name.String(), cause.Var.Span)
	case *inspect.NotProcedure:
		return s.describeNotProcedure(e.Fields[0].Value)
	case *inspect.WrongCount:
		return s.describeWrongCount(cause)
	}
	d := &source.Diagnostic{Span: s.at}
	who := e.Who
	if who == "" || prelude.IsPrivate(who) {
		who = s.publicName()
	}
	switch {
	case e.Plain != "":
		return s.describePlainly(e, who)
	case e.Mismatch != nil:
		wrong := e.Mismatch
		return WrongType(s.code(), Misfit{s.at, who, wrong.Noun, wrong.Given, s.operand(e.Who, wrong.Index, wrong.Given), s.args(), s.Frames})
	case e.Kind == fault.DivideByZero && s.dividesByZero(who):
		d.Message = who + " can't divide by zero"
		if divisor := s.operand(who, 1, value.Int(0)); !isLiteral(divisor) {
			d.Message += ", but " + origin(s.at, divisor, value.Int(0))
		}
	default:
		public := *e
		if e.Who != "" {
			public.Who = who
		}
		setMessage(d, public.Message(phrase.In(s.at).Value))
	}
	return d
}

// publicName names what failed when the library's own name for it is private.
func (s *scene) publicName() string {
	if s.callee() != "" {
		return s.callee()
	}
	if words := strings.Fields(strings.TrimLeft(s.at.Text()[:min(len(s.at.Text()), maxLineLength)], "([")); len(words) > 0 {
		return words[0]
	}
	return "this"
}

func (s *scene) describePlainly(e *fault.Error, who string) *source.Diagnostic {
	var blamed *Misfit
	following := strings.Split(e.Plain, "~v")
	d := &source.Diagnostic{Span: s.at}
	setMessage(d, e.PlainText(func(shown fault.Shown) string {
		following = following[1:]
		text := term.Safe(phrase.In(s.at).Value(shown.Value))
		operand := s.operand(e.Who, shown.Argument, shown.Value)
		if shown.Argument != fault.NoArgument {
			blamed = &Misfit{Name: who, Value: shown.Value, Operand: operand, args: s.args(), frames: s.Frames}
		}
		if isLiteral(operand) {
			return text
		}
		switch name := phrase.Code(operand); {
		case strings.HasPrefix(following[0], ", wh"):
			return name + " = " + text
		case strings.HasPrefix(following[0], " "):
			return name + ", which is " + text + ","
		default:
			return name + ", which is " + text
		}
	}))
	if blamed == nil {
		return hint.Advise(d, &hint.Mistake{Kind: hint.Refused, Program: s.code(), Name: who, Args: s.args()})
	}
	return blamed.advise(d, s.code())
}

// args gives the arguments of the user's call that failed, or nil.
func (s *scene) args() []value.Value {
	if len(s.library) > 0 {
		if entry := s.library[len(s.library)-1]; entry.Lambda != nil && entry.Lambda.Name.String() == s.callee() {
			return entry.Args
		}
	} else if s.Attempt != nil && !isHelper(s.Attempt.Procedure) {
		return s.Attempt.Args
	}
	return nil
}

func (s *scene) dividesByZero(who string) bool {
	divides := who == "/" || who == "quotient" || who == "remainder" || who == "modulo"
	return divides && s.Attempt != nil && len(s.Attempt.Args) == 2 && s.Attempt.Args[1] == value.Int(0)
}

// operand finds the user's expression for an argument of the procedure that failed, or gives nil.
func (s *scene) operand(who string, index int, given value.Value) core.Node {
	if index < 0 {
		return nil
	}
	if attempt := s.Attempt; attempt != nil && attempt.Operands != nil && len(s.library) == 0 && !isHelper(attempt.Procedure) {
		if index >= len(attempt.Operands) || len(attempt.Operands) != len(attempt.Args) || attempt.Args[index] != given {
			return nil
		}
		if operand := attempt.Operands[index]; operand != nil && operand.Place().Span != s.at {
			return operand
		}
		return nil
	}
	if who != "" && s.callee() == who && index < len(s.call.Args) && !s.call.IsKeyword(index) {
		return s.call.Args[index]
	}
	return nil
}

// isHelper reports whether a procedure is one by which the library raises its errors.
func isHelper(v value.Value) bool { return v.IsProcedure() && prelude.IsPrivate(v.Procedure().Name()) }

// calledDirectly reports whether the failed call is the user's own, not one by map or apply.
func (s *scene) calledDirectly() bool {
	return s.call != nil && len(s.library) == 0 && s.Attempt != nil && len(s.Attempt.Operands) == len(s.call.Args)
}

func (s *scene) describeNotProcedure(v value.Value) *source.Diagnostic {
	if s.calledDirectly() {
		return NotProcedure(s.code(), s.call, v, s.Frames...)
	}
	if s.call == nil {
		return source.Errorf(s.at, "%s was called, but it is not a procedure", phrase.In(s.at).Described(v))
	}
	d := source.Errorf(s.at, "%s needs a procedure to call, but got %s", s.publicName(), phrase.In(s.at).Described(v))
	return Misfit{Name: s.publicName(), Needs: "a procedure", Value: v, frames: s.Frames}.advise(d, s.code())
}

func (s *scene) describeWrongCount(cause *inspect.WrongCount) *source.Diagnostic {
	m := Miscount{At: s.at, Name: cause.Procedure.Name(), Arities: cause.Procedure.Arities(), Given: cause.Given}
	if written, ok := cause.Procedure.(inspect.Written); ok {
		m.Definition = written.Source()
	}
	if prelude.IsPrivate(m.Name) && (m.Definition == nil || !isWritten(m.Definition)) {
		m.Name = "the procedure"
	}
	if !s.calledDirectly() && s.at.Known() && s.callee() != m.Name {
		m.Through = s.publicName()
	}
	return WrongCount(s.code(), m)
}
