package builtins

import (
	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/printer"
	"github.com/shido-scheme/shido/internal/data/value"
)

var promisePrimitives = []native.Primitive{
	{
		Signature: "(force promise)",
		Help:      "The value of a promise, which is computed only the first time. Any other value is given back.",
		Example:   "(force (delay (+ 1 2))) => 3",
		Fn: func(c *native.Context, args native.Args) (value.Value, error) {
			if !isPromise(args[0]) {
				return args[0], nil
			}
			return forcePromise(c, args[0])
		},
	},
	{
		Signature: "(promise? v)",
		Help:      "Whether v is a promise.",
		Example:   "(promise? (delay 1)) => #t",
		Fn: func(_ *native.Context, args native.Args) (value.Value, error) {
			return value.Bool(isPromise(args[0])), nil
		},
	},
	{
		Signature: "(promise-forced? promise)", Effects: native.Mutation, Types: native.Types{promiseType},
		Help:    "Whether a promise has its value yet.",
		Example: "(promise-forced? (delay 1)) => #f",
		Fn: func(_ *native.Context, args native.Args) (value.Value, error) {
			return value.Bool(promiseIn(args[0]).stage == promiseDone), nil
		},
	},
	{
		Signature: "(make-promise v)",
		Help:      "A promise that already has the value v, or v itself if it is a promise.",
		Example:   "(force (make-promise 1)) => 1",
		Fn: func(c *native.Context, args native.Args) (value.Value, error) {
			if isPromise(args[0]) {
				return args[0], nil
			}
			return promiseMaker(promiseDone, false)(c, args)
		},
	},
	{
		Signature: "empty-stream",
		Help:      "The stream with no items.",
		Example:   "(stream-empty? empty-stream) => #t",
		Fn: func(c *native.Context, _ native.Args) (value.Value, error) {
			return promiseMaker(promiseDone, true)(c, native.Args{value.Null})
		},
	},
	{Signature: "(%delay thunk)", Fn: promiseMaker(promiseDelayed, false)},
	{Signature: "(%lazy thunk)", Fn: promiseMaker(promiseChained, false)},
	{Signature: "(%ready v)", Fn: promiseMaker(promiseDone, false)},
	{Signature: "(%stream-lazy thunk)", Fn: promiseMaker(promiseChained, true)},
	{Signature: "(%stream-cell first-promise rest)", Fn: makeStreamCell},
	{Signature: "(%promise-settle! promise result)", Fn: settlePromise},
	{Signature: "(%stream-node who stream)", Fn: streamNode},
	{
		Signature: "(stream? v)",
		Help:      "Whether v is a stream. Lists count, and so does what cons-stream makes.",
		Example:   "(list (stream? (stream 1)) (stream? '(1)) (stream? 1)) => (#t #t #f)",
		Fn: func(c *native.Context, args native.Args) (value.Value, error) {
			length, proper := args[0].Length()
			isStream := proper || startsStream(args[0]) && (!args[0].IsPair() || isPromise(args[0].Pair().Cdr))
			return value.Bool(isStream), c.Step(int64(length))
		},
	},
}

var promiseType = &native.Type{Contract: "promise?", Noun: "a promise", Test: isPromise}

// A promise is a value that may not have been computed yet. One of Racket's
// streams is a promise too, of a node: '(), a pair, or a vector that holds a
// promise of the first item, and the rest.
type promise struct {
	value.Header
	content  value.Value
	stage    promiseStage
	isStream bool
	started  bool // its thunk has been called
	// tidying is the first tidying of the stack that its thunk has outlasted, or 0.
	tidying int32
}

type promiseStage uint8

const (
	promiseDelayed   promiseStage = iota // content is a thunk that gives the value
	promiseChained                       // content is a thunk that may give another promise to force
	promiseForwarded                     // content is a promise that took over the work
	promiseDone                          // content is the value
)

const promiseSize = 48

// TypeName implements value.Object.
func (p *promise) TypeName() string {
	if p.isStream {
		return "stream"
	}
	return "promise"
}

// Wrapped implements printer.Wrapper: a promise that was forced shows its value.
func (p *promise) Wrapped(style printer.Style) (string, []value.Value) {
	if p = promiseIn(value.Of(p)); style.OpaquePromises || p.isStream || p.stage != promiseDone || p.content.Is(value.KindValues) {
		return p.TypeName(), nil
	}
	return "promise!", []value.Value{p.content}
}

// Weigh implements value.Object.
func (p *promise) Weigh(c *value.Census) { c.Add(promiseSize, p.content) }

// Outlast implements native.Lazy. A promise keeps its thunk until it has its
// value, to run it again after an error. But a long search would then keep all of
// the stream that it has passed, so at the second tidying the thunk goes.
func (p *promise) Outlast(tidying int) bool {
	switch p = promiseIn(value.Of(p)); {
	case p.stage == promiseDone || !p.started || p.tidying == int32(tidying):
	case p.tidying == 0:
		p.tidying = int32(tidying)
	case native.HoldsLazy(p.content):
		p.content = value.Absent
		return true
	}
	return false
}

func (p *promise) broken() error {
	return fault.Violation("reentrant or broken delay").By(p.TypeName()).
		Plainly("this %s needs its own value before it has one, or was interrupted", p.TypeName())
}

func isPromise(v value.Value) bool {
	p, ok := value.As[*promise](v)
	return ok && !p.isStream
}

func isLazyStream(v value.Value) bool {
	p, ok := value.As[*promise](v)
	return ok && p.isStream
}

// promiseIn gives the promise that does the work of v, which is a promise.
func promiseIn(v value.Value) *promise {
	p := value.Unwrap[promise](v)
	for p.stage == promiseForwarded {
		p = value.Unwrap[promise](p.content)
	}
	return p
}

func promiseMaker(stage promiseStage, isStream bool) native.Func {
	return func(c *native.Context, args native.Args) (value.Value, error) {
		return value.Of(&promise{content: args[0], stage: stage, isStream: isStream}), c.Allocate(promiseSize)
	}
}

func makeStreamCell(c *native.Context, args native.Args) (value.Value, error) {
	node := value.NewVector([]value.Value{args[0], args[1]})
	return value.Of(&promise{content: node, stage: promiseDone, isStream: true}), c.Allocate(promiseSize + 2*value.PairSize)
}

func forcePromise(c *native.Context, v value.Value) (value.Value, error) {
	p := promiseIn(v)
	if p.stage == promiseDone {
		return p.content, nil
	}
	if p.started, p.tidying = true, 0; p.content.IsAbsent() {
		return value.Void, p.broken()
	}
	return c.TailCallLibrary("%run-promise", v, p.content)
}

// settlePromise takes the result of a promise's thunk, and goes on forcing. A
// chained promise takes over the next one's work, so a long chain needs no stack.
func settlePromise(c *native.Context, args native.Args) (value.Value, error) {
	p, result := promiseIn(args[0]), args[1]
	next, isChain := value.As[*promise](result)
	switch {
	case p.stage == promiseDone: // the thunk forced its own promise, and the first value stands
	case p.stage == promiseChained && isChain && next.isStream == p.isStream:
		if next = promiseIn(result); next == p {
			return value.Void, p.broken()
		}
		p.stage, p.content = next.stage, next.content
		if next.stage != promiseDone {
			next.stage, next.content = promiseForwarded, value.Of(p)
		}
	case p.isStream && !startsStream(result):
		return value.Void, fault.Violation("rest expression produced a non-stream").By("stream-cons").With("rest result", result)
	case p.isStream && value.IsA[*sequence](result):
		p.content = value.Unwrap[sequence](result).start
	default:
		p.stage, p.content = promiseDone, result
	}
	return forcePromise(c, args[0])
}

// startsStream reports whether v looks like a stream, without walking it.
func startsStream(v value.Value) bool {
	if v.IsPair() {
		rest := v.Pair().Cdr
		return rest.IsPair() || rest.IsNull() || isPromise(rest)
	}
	s, isSequence := value.As[*sequence](v)
	return v.IsNull() || isLazyStream(v) || isSequence && s.isStream
}

// streamNode forces a stream as far as its first node.
func streamNode(c *native.Context, args native.Args) (value.Value, error) {
	switch stream := args[1]; {
	case isLazyStream(stream):
		return forcePromise(c, stream)
	case !startsStream(stream):
		return value.Void, raisedBy(args, streamMismatch(args[0].Symbol().String(), stream))
	case value.IsA[*sequence](stream):
		start := &promise{content: value.Unwrap[sequence](stream).start, stage: promiseChained, isStream: true}
		return forcePromise(c, value.Of(start))
	default:
		return stream, nil
	}
}

func streamMismatch(who string, given value.Value) *fault.Error {
	switch who {
	case "stream-first", "stream-rest", "stream-car", "stream-cdr":
		return fault.WrongType(0, given, "(and/c stream? (not/c stream-empty?))", "a stream that is not empty")
	}
	return fault.WrongType(0, given, "stream?", "a stream")
}
