package engine

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"

	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/port"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/expand"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// A namespace is a scope for eval, as a Scheme value.
type namespace struct {
	value.Header
	scope *expand.Scope // nil for wherever the session's Eval works at the time
}

func (s *Session) scopeOf(v value.Value) *expand.Scope {
	return cmp.Or(value.Unwrap[namespace](v).scope, s.scope)
}

func (*namespace) TypeName() string { return "namespace" }

func (n *namespace) Weigh(c *value.Census) {
	c.Add(32)
	n.scope.Weigh(c)
}

var namespaceType = &native.Type{Contract: "namespace?", Noun: "a namespace", Test: value.IsA[*namespace]}

// evaluation declares the primitives that need the whole interpreter. The rest
// of the family is in prelude/eval.scm.
func evaluation() native.Family {
	return native.Family{Title: "Evaluation", Primitives: []native.Primitive{
		{
			Signature: "(%eval expression namespace)", Types: native.Types{native.Any, namespaceType}, Compares: true,
			Help: "Evaluates data as a top-level form.",
			Fn:   evalDatum,
		},
		{
			Signature: "(%file-forms path namespace)", Types: native.Types{port.PathString, namespaceType},
			Help: "A list with a procedure for each form of a file, which evaluates that form.",
			Fn:   fileForms,
		},
		{
			Signature: "current-namespace",
			Help:      "The parameter that holds the namespace of eval and load, at first the program's own.",
			Example:   "(parameterize ([current-namespace (make-base-namespace)]) (eval '(+ 1 2))) => 3",
			Fn: func(*native.Context, native.Args) (value.Value, error) {
				return value.Of(port.NewParameter("current-namespace", namespaceType, value.Of(new(namespace)))), nil
			},
		},
		{
			Signature: "(%program-namespace)",
			Help:      "The namespace of the module that is being run, or else of the REPL.",
			Fn: func(c *native.Context, _ native.Args) (value.Value, error) {
				s := sessionOf(c)
				if s.running != nil {
					return value.Of(&namespace{scope: s.expander.Inside(s.running)}), nil
				}
				return value.Of(&namespace{scope: s.scope}), nil
			},
		},
		{
			Signature: "(%cause-lines pass-on)", Effects: native.Pure,
			Help: "Labels and texts for a test's report, which name the cause of the error that %try has caught.",
			Fn:   causeLines,
		},
		{
			Signature: "(make-base-namespace)",
			Help:      "A new namespace for eval, with the library and none of the program's definitions.",
			Example:   "(eval '(* 6 7) (make-base-namespace)) => 42",
			Fn: func(c *native.Context, _ native.Args) (value.Value, error) {
				s := sessionOf(c)
				s.spaces++
				return value.Of(&namespace{scope: s.expander.NewScope(core.Space(fmt.Sprint("#%namespace", s.spaces)))}), c.Allocate(256)
			},
		},
		{
			Signature: "(namespace? v)",
			Help:      "Whether v is a namespace.",
			Example:   "(namespace? (current-namespace)) => #t",
			Fn: func(_ *native.Context, args native.Args) (value.Value, error) {
				return value.Bool(namespaceType.Has(args[0])), nil
			},
		},
	}}
}

func evalDatum(c *native.Context, args native.Args) (value.Value, error) {
	form, err := expand.FromDatum(args[0], c.CallSite(), &c.Meter)
	if err != nil {
		return value.Void, err
	}
	s := sessionOf(c)
	return s.evalInPlace(s.scopeOf(args[1]), form)
}

// evalInPlace ends a primitive with the evaluation of a form, so that tail calls
// and continuations work through eval.
func (s *Session) evalInPlace(scope *expand.Scope, form *syntax.Node) (value.Value, error) {
	node, err := s.Expand(scope, form)
	if err != nil {
		return value.Void, err
	}
	code, err := s.machine.Compile(node)
	if err != nil {
		return value.Void, err
	}
	thunk, err := s.machine.Link(code, scope.Space())
	if err != nil {
		return value.Void, err
	}
	return s.context.TailCall(thunk)
}

// bytesPerSourceByte is about what parsed text weighs.
const bytesPerSourceByte = 32

// A parsedText stands in the memory census for the forms of a file that is being loaded.
type parsedText struct {
	value.Header
	size int
}

func (*parsedText) TypeName() string        { return "text" }
func (t *parsedText) Weigh(c *value.Census) { c.Add(t.size * bytesPerSourceByte) }

func fileForms(c *native.Context, args native.Args) (value.Value, error) {
	s := sessionOf(c)
	scope, path := s.scopeOf(args[1]), port.Resolve(c, args[0])
	file, err := s.openLoaded(c.CallSite().File, port.PathText(args[0]), path)
	if pathError := new(fs.PathError); errors.As(err, &pathError) {
		return value.Void, port.FileError("cannot open input file", path, err).By("load")
	} else if err != nil {
		return value.Void, err
	}
	forms, err := s.ParseForms(file)
	if err != nil {
		return value.Void, err
	}
	scope.Declare(forms)
	text := []value.Value{value.Of(&parsedText{size: len(file.Text)})}
	var steps value.ListBuilder
	for _, form := range forms {
		step := native.NewProcedure("load", value.Arity{}, nil, func(*native.Context, native.Args) (value.Value, error) {
			return s.evalInPlace(scope, form)
		})
		step.Holds = text
		steps.Add(step.Value())
	}
	return steps.List(), c.AllocateEach(int64(len(file.Text)), bytesPerSourceByte)
}
