package eval

import (
	"slices"

	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
)

// A control is the body of a primitive that needs the machine itself. The
// primitive hands it over as its error. It gives an outcome, and must read its
// arguments before it touches the stack.
type control func(m *Machine, args []value.Value) (value.Value, error)

func (control) Error() string { return "control operation" }

func (c control) primitive(*native.Context, native.Args) (value.Value, error) { return value.Void, c }

// Controls declares the primitives that the machine provides itself.
func Controls() native.Family {
	callable := native.Callable
	callCC := func(name, help string) native.Primitive {
		return native.Primitive{
			Signature: "(" + name + " receiver)", Effects: native.Control | native.Calls, Types: native.Types{callable},
			Help:    help,
			Example: "(+ 1 (" + name + " (lambda (k) (* 10 (k 2))))) => 3",
			Fn:      control(callWithContinuation).primitive,
		}
	}
	return native.Family{Title: "Control", Effects: native.Calls, Primitives: append([]native.Primitive{
		{
			Signature: "(apply f arg more ...)", Types: native.Types{callable},
			Help:    "Calls f with the given arguments, followed by the items of the last one, a list.",
			Example: "(apply + 1 2 '(3 4)) => 10",
			Fn:      apply,
		},
		{
			Signature: "(keyword-apply f keywords values arg more ...)", Types: native.Types{callable, native.List, native.List},
			Help:    "Like apply, and also passes each of values with its keyword.",
			Example: "(keyword-apply (lambda (a #:b b) (- a b)) '(#:b) '(1) '(5)) => 4",
			Fn:      control(keywordApply).primitive,
		},
		{
			Signature: "(values result ...)", Effects: native.Pure,
			Help:    "Gives any number of results at once.",
			Example: "(call-with-values (lambda () (values 1 2)) list) => (1 2)",
			Fn: func(c *native.Context, args native.Args) (value.Value, error) {
				return value.Values(args...), c.AllocateEach(int64(len(args)+2), value.Size)
			},
		},
		{
			Signature: "(%together result ...)", Effects: native.Pure,
			Help: "As an operand or an initialiser, keeps all the values of its one operand together, to be given out later.",
			Fn:   func(_ *native.Context, args native.Args) (value.Value, error) { return value.Values(args...), nil },
		},
		{
			Signature: "(call-with-values producer consumer)", Types: native.Types{callable, callable},
			Help:    "Calls consumer with the results of calling producer.",
			Example: "(call-with-values (lambda () (values 1 2)) +) => 3",
			Fn:      control(callWithValues).primitive,
		},
		callCC("call-with-current-continuation", "Calls receiver with the rest of the computation, as a procedure."),
		callCC("call/cc", "The short name of call-with-current-continuation."),
		callCC("call-with-escape-continuation", "Calls receiver with a procedure that returns from this call at once."),
		callCC("call/ec", "The short name of call-with-escape-continuation."),
		{
			Signature: "(continuation? v)", Effects: native.Pure,
			Help:    "Whether v is a continuation.",
			Example: "(call/cc continuation?) => #t",
			Fn: func(_ *native.Context, args native.Args) (value.Value, error) {
				return value.Bool(value.IsA[*continuation](args[0]) || value.IsA[*composable](args[0])), nil
			},
		},
		{
			Signature: "(dynamic-wind before body after)", Effects: native.Control | native.Calls, Types: native.Types{callable, callable, callable},
			Help:    "Calls body, with before at each entry to it and after at each exit, by continuations too.",
			Example: "(dynamic-wind void (lambda () 'result) void) => result",
			Fn:      control(dynamicWind).primitive,
		},
		{
			Signature: "(raise v [barrier?])", Effects: native.Pure,
			Help:    "Hands v, which may be any value, to the innermost handler.",
			Example: "(with-handlers ([symbol? list]) (raise 'oops)) => (oops)",
			Fn: func(_ *native.Context, args native.Args) (value.Value, error) {
				return value.Void, &fault.Raise{Value: args[0]}
			},
		},
		{
			Signature: "(raise-continuable v)",
			Help:      "Like raise, but what the handler returns is the result.",
			Example:   "(with-exception-handler add1 (lambda () (raise-continuable 41))) => 42",
			Fn:        control(raiseContinuable).primitive,
		},
		{
			Signature: "(with-exception-handler handler body)", Types: native.Types{callable, callable},
			Help:    "Calls body, and handler on whatever it raises, at the place of the raise.",
			Example: "(call/cc (lambda (k) (with-exception-handler k (lambda () (raise 1))))) => 1",
			Fn:      withHandler(false).primitive,
		},
		{
			Signature: "(call-with-exception-handler handler body)", Types: native.Types{callable, callable},
			Help:    "Like with-exception-handler, but what handler returns is raised to the next one.",
			Example: "(with-handlers ([number? -]) (call-with-exception-handler add1 (lambda () (raise 1)))) => -2",
			Fn:      withHandler(true).primitive,
		},
		{
			Signature: "(%try body on-raise)", Types: native.Types{callable, callable},
			Help: "Calls body. If it raises, calls on-raise here with the value and a procedure that raises it again.",
			Fn:   control(try).primitive,
		},
		{
			Signature: "(%parameterize part more ...)",
			Help:      "Takes each parameter followed by its value, and last a body to call with those bindings.",
			Fn:        control(parameterize).primitive,
		},
	}, promptPrimitives()...)}
}

// spread gives the arguments of apply: the last of them stands for its items.
func spread(c *native.Context, into []value.Value, args native.Args, from int) ([]value.Value, error) {
	last := len(args) - 1
	length, proper := args[last].Length()
	if err := c.AllocateEach(int64(length), value.Size); err != nil {
		return nil, err
	}
	if !proper {
		return nil, native.List.Mismatch(args, last)
	}
	into = append(slices.Grow(into, last+length), args[from:last]...)
	return slices.AppendSeq(into, args[last].Items()), nil
}

func apply(c *native.Context, args native.Args) (value.Value, error) {
	spreadArgs, err := spread(c, c.Request.Args[:0], args, 1)
	if err != nil {
		return value.Void, err
	}
	c.Request = native.Request{Procedure: args[0], Args: spreadArgs}
	return value.Void, native.ErrTailCall
}

func keywordApply(m *Machine, args []value.Value) (value.Value, error) {
	var keywords []value.Symbol
	for keyword := range args[1].Items() {
		if !keyword.Is(value.KindKeyword) {
			return value.Void, fault.WrongType(1, args[1], "(listof keyword?)", "a list of keywords").By("keyword-apply")
		}
		keywords = append(keywords, keyword.Symbol())
	}
	all := slices.Collect(args[2].Items())
	if len(all) != len(keywords) {
		return value.Void, fault.Violation("keyword list does not match value list").By("keyword-apply").
			With("keyword list", args[1]).With("value list", args[2])
	}
	if err := m.context.Step(int64(len(all))); err != nil {
		return value.Void, err
	}
	all, err := spread(&m.context, all, args, 3)
	if err != nil {
		return value.Void, named(err, value.Unwrap[native.Procedure](m.attempt.procedure))
	}
	if len(keywords) == 0 {
		return m.context.TailCall(args[0], all...)
	}
	m.attempt = attempt{procedure: args[0], args: all}
	return m.dispatch(append(keywords, make([]value.Symbol, len(all)-len(keywords))...))
}

func callWithValues(m *Machine, args []value.Value) (value.Value, error) {
	producer := args[0]
	m.then(consume, args[1], value.Void)
	return m.context.TailCall(producer)
}

func consume(m *Machine, consumer, _, result value.Value) (value.Value, error) {
	return m.context.TailCall(consumer, result.Results()...)
}
