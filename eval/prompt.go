package eval

import (
	"slices"

	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
)

// The dynamic state has a list, innermost first, with an entry for each frame that
// has marks and for each prompt. The first is an association list. The second is a
// vector of its tag, its handler and its continuation. prelude/prompts.scm does the rest.

func promptPrimitives() []native.Primitive {
	callable, jumps := native.Callable, native.Control|native.Calls
	return []native.Primitive{
		{
			Signature: "(%marks)", Effects: native.Pure,
			Help: "The marks and the prompts, innermost first.",
			Fn:   control(func(m *Machine, _ []value.Value) (value.Value, error) { return m.dynamic.markList(), nil }).primitive,
		},
		{
			Signature: "(%call-with-frame-marks receiver)", Types: native.Types{callable},
			Help: "Calls receiver, in tail position, with the marks of this frame.",
			Fn:   control(callWithFrameMarks).primitive,
		},
		{
			Signature: "(%with-frame-marks marks body)", Types: native.Types{native.Any, callable},
			Help: "Calls body, in tail position, with other marks for this frame.",
			Fn:   control(withFrameMarks).primitive,
		},
		{
			Signature: "(%with-prompt tag handler body)", Types: native.Types{native.Any, callable, callable}, Effects: jumps,
			Help: "Calls body inside a new prompt.",
			Fn:   control(withPrompt).primitive,
		},
		{
			Signature: "(%leave exit thunk)", Types: native.Types{exitType, callable}, Effects: jumps,
			Help: "Calls thunk in a prompt's continuation, or with #f in that of the whole form.",
			Fn: control(func(m *Machine, args []value.Value) (value.Value, error) {
				return leave(m, args[0], value.List(args[1]), value.Void)
			}).primitive,
		},
		{
			Signature: "(%resume k result ...)", Types: native.Types{continuationType}, Effects: jumps,
			Help: "Calls a continuation whole, whatever has become of its prompts.",
			Fn: control(func(m *Machine, args []value.Value) (value.Value, error) {
				return m.resumeWhole(args[0], args[1:])
			}).primitive,
		},
		{
			Signature: "(%call-with-frames prompt receiver)", Types: native.Types{native.Any, callable}, Effects: jumps,
			Help: "Calls receiver with the continuation up to a prompt, or with #f up to the start of the form.",
			Fn:   control(callWithFrames).primitive,
		},
	}
}

var exitType = &native.Type{Contract: "continuation?", Noun: "a continuation", Test: func(v value.Value) bool {
	return !v.IsTrue() || value.IsA[*continuation](v)
}}

var continuationType = &native.Type{Contract: "continuation?", Noun: "a continuation", Test: value.IsA[*continuation]}

// markList is marks, which is the zero Value until something is put in it.
func (d *dynamic) markList() value.Value {
	if d.marks.IsPair() {
		return d.marks
	}
	return value.Null
}

func callWithFrameMarks(m *Machine, args []value.Value) (value.Value, error) {
	marks := value.Null
	if outside := m.outsideMarks(); outside != nil && outside.marks != m.dynamic.marks {
		marks = m.dynamic.marks.Pair().Car
	}
	return m.context.TailCall(args[0], marks)
}

func withFrameMarks(m *Machine, args []value.Value) (value.Value, error) {
	marks, body := args[0], args[1]
	outside := m.markFrame()
	m.dynamic.marks = value.Cons(marks, outside.markList())
	return m.context.TailCall(body)
}

func withPrompt(m *Machine, args []value.Value) (value.Value, error) {
	tag, handler, body := args[0], args[1], args[2]
	m.dropFinishedFrames(false)
	m.prompt(tag, handler)
	return m.context.TailCall(body)
}

func (m *Machine) prompt(tag, handler value.Value) {
	entry := value.NewVector([]value.Value{tag, handler, m.currentContinuation(false)})
	outer := m.dynamic.markList()
	m.extend(promptLayer).marks = value.Cons(entry, outer)
}

// findPrompt gives the innermost prompt that is wanted, or #f.
func (m *Machine) findPrompt(d *dynamic, wanted func(prompt value.Value) bool) value.Value {
	const entriesPerStep = 16
	passed := int64(0)
	defer func() { m.context.Owe(passed / entriesPerStep) }()
	for entry := range d.markList().Items() {
		if passed++; entry.Is(value.KindVector) && wanted(entry) {
			return entry
		}
	}
	return value.False
}

func hasDefaultTag(prompt value.Value) bool {
	tag, ok := value.As[*token](prompt.Vector().Items[0])
	return ok && tag.name == value.True
}

// leave goes to a continuation, after the dynamic-winds on the way, and makes a
// call there, which is a list of a procedure and its arguments.
func leave(m *Machine, exit, call, _ value.Value) (value.Value, error) {
	if !exit.IsTrue() {
		exit = m.startOfRun()
	}
	if continuationOf(exit).dynamic.barrier != m.dynamic.barrier {
		return value.Void, crossesBarrier()
	}
	if target := continuationOf(exit).dynamic.winder; target != m.dynamic.winder {
		m.then(leave, exit, call)
		return m.windTowards(target)
	}
	m.jumpTo(continuationOf(exit))
	return m.context.TailCall(call.Pair().Car, slices.Collect(call.Pair().Cdr.Items())...)
}

// startOfRun gives the continuation of the whole run, which has no frames.
func (m *Machine) startOfRun() value.Value {
	k := &continuation{dynamic: m.dynamic, depth: depthOf(m.fp)}
	m.framesBelow(m.fp).each(func(fp *value.Value, waiting *instruction) bool {
		if kind, outside := layerIn(fp, waiting); kind != noLayer {
			k.dynamic = outside
		}
		k.depth = depthOf(fp)
		return true
	})
	return value.Of(k)
}

func crossesBarrier() error {
	return fault.New(fault.Continuation, "attempt to cross a continuation barrier").
		By("continuation application").Plainly("a continuation cannot lead into or out of a call from Go")
}
