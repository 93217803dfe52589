package eval

import (
	"errors"
	"slices"

	"github.com/shido-scheme/shido/internal/base/english"
	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
)

// Outside the loop, a call first opens a frame that holds only its link. What
// happens next is an outcome, a value and an error, as a primitive gives them:
//
//	v, nil                 return v from the frame
//	native.ErrTailCall     make the requested call in the frame
//	entered{}              a closure now runs in the frame
//	a control              let it act on the machine
//	any other error        raise it, or stop
type entered struct{}

func (entered) Error() string { return "entered a closure" }

var errFinished = errors.New("finished the run")

// An attempt is the last call that was made outside the loop, kept for a report.
type attempt struct {
	procedure value.Value
	args      []value.Value
	by        *instruction // the instruction whose operands the arguments are, or nil
}

// proceed acts on outcomes until there is bytecode to run. An error ends the run.
//
//nolint:errorlint // these errors are the machine's own signals, and are never wrapped
func (m *Machine) proceed(result value.Value, err error) error {
	for {
		switch e := err.(type) {
		case nil:
			if result.Is(value.KindValues) {
				if err = refuseIf(m.callerTakesOne(), result); err != nil {
					continue
				}
			}
			if m.fp == &m.segment[0] {
				return m.returnBelow(result)
			}
			m.leave(result)
			return nil
		case control:
			result, err = e(m, m.attempt.args)
		case ended:
			return e.failure
		case entered:
			return nil
		default:
			if err == native.ErrTailCall {
				result, err = m.dispatchRequest()
			} else {
				result, err = m.signal(err)
			}
		}
	}
}

// open starts a frame for the call at m.pc.
func (m *Machine) open() {
	frame := at(m.fp, m.pc.a)
	*frame = value.Raw(m.pc, depthOf(m.fp)+1)
	m.pc, m.fp = nil, frame
}

// leave returns a value from the current frame.
func (m *Machine) leave(result value.Value) {
	caller := callerOf(m.fp)
	m.pc, m.fp = caller.next(), at(m.fp, -caller.a)
	*at(m.fp, caller.c) = result
}

// waitingDepth gives the depth of the procedure that called the running primitive,
// as it would be if every tail call had dropped its caller's frame.
func (m *Machine) waitingDepth() int {
	fp := m.fp
	if m.pc == nil {
		fp = at(fp, -callerOf(fp).a)
	}
	for caller := callerOf(fp); caller.op.isTailCall(); caller = callerOf(fp) {
		fp = at(fp, -caller.a)
	}
	return int(depthOf(fp))
}

// dropFinishedFrames makes a tail call proper: the open frame moves down over
// each frame that only waits to pass on its result. A user's frame stays below
// the library's, since an error there must point at the user's call.
func (m *Machine) dropFinishedFrames(forLibrary bool) {
	for caller := callerOf(m.fp); caller.op.isTailCall() && (caller.flag || !forLibrary); caller = callerOf(m.fp) {
		m.fp = at(m.fp, -caller.a)
	}
}

// noteAttempt records the call at m.pc.
func (m *Machine) noteAttempt() {
	pc, fp := m.pc, m.fp
	m.attempt.args, m.attempt.by = value.Span(at(fp, pc.a+argumentRegister), int(pc.b)), pc
	if pc.op == opCallGlobal || pc.op == opTailCallGlobal {
		m.attempt.procedure = pc.cell().value
	} else {
		m.attempt.procedure = *at(fp, register(pc.k.Fixnum()))
	}
}

func (m *Machine) rareCall() error {
	pc := m.pc
	if (pc.op == opCallGlobal || pc.op == opTailCallGlobal) && pc.cell().value.IsAbsent() {
		if _, err := m.demand(pc.cell()); err != nil {
			return m.fail(err)
		}
		return nil // and the loop tries the call again
	}
	if err := m.step(); err != nil {
		return m.fail(err)
	}
	var keywords []value.Symbol
	if pc.op == opCallKeywords || pc.op == opTailCallKeywords {
		keywords = pc.site.node.(*core.Call).Keywords
	}
	m.noteAttempt()
	m.open()
	return m.proceed(m.dispatch(keywords))
}

// primitiveStopped goes on from a primitive that the loop called, and that gave an error.
func (m *Machine) primitiveStopped(err error) error {
	m.noteAttempt()
	m.open()
	return m.proceed(value.Void, named(err, value.Unwrap[native.Procedure](m.attempt.procedure)))
}

// named puts a primitive's name in its error.
func named(err error, p *native.Procedure) error {
	if e, ok := err.(*fault.Error); ok && e.Who == "" && !e.Bare { //nolint:errorlint // a wrapped fault has its name
		e.Who = p.Label
	}
	return err
}

func (m *Machine) dispatchRequest() (value.Value, error) {
	request := &m.context.Request
	// The two buffers change places, so that the callee's own request cannot overwrite its arguments.
	m.attempt = attempt{procedure: request.Procedure, args: request.Args}
	request.Args, m.buffer = m.buffer, request.Args
	if request.Then.Is(value.KindPrimitive) {
		m.then(consume, request.Then, value.Void)
	}
	if request.Library != "" {
		var err error
		if m.attempt.procedure, err = m.libraryValue(request.Library); err != nil {
			return value.Void, err
		}
	}
	return m.dispatchAttempt()
}

// dispatchAttempt pays for a call that no instruction made, and makes it.
func (m *Machine) dispatchAttempt() (value.Value, error) {
	m.context.Held = 0
	if err := m.context.Step(1 + int64(len(m.attempt.args)/8)); err != nil {
		return value.Void, err
	}
	return m.dispatch(nil)
}

// dispatch makes the attempted call in the open frame. Keywords is nil, or has
// an entry for each argument.
func (m *Machine) dispatch(keywords []value.Symbol) (value.Value, error) {
	callee, args := m.attempt.procedure, m.attempt.args
	switch {
	case callee.Is(value.KindClosure):
		return value.Void, m.enter(callee, args, keywords)
	case callee.Is(value.KindPrimitive):
		return m.callPrimitive(value.Unwrap[native.Procedure](callee), args, keywords)
	case value.IsA[*continuation](callee) && keywords == nil:
		return m.callContinuation(callee, args)
	case value.IsA[*composable](callee) && keywords == nil:
		return m.callComposable(value.Unwrap[composable](callee), args)
	case callee.Is(value.KindStruct) && callee.IsProcedure():
		return m.callStruct(callee, args, keywords)
	}
	procedure := callee.Procedure()
	if procedure == nil {
		return value.Void, notProcedure(callee)
	}
	if err := checkCall(procedure, procedure.Arities()[0], len(args), keywords); err != nil {
		return value.Void, err
	}
	return m.callParameter(procedure.(*value.Parameter), args)
}

func (m *Machine) callPrimitive(p *native.Procedure, args []value.Value, keywords []value.Symbol) (value.Value, error) {
	if err := checkCall(p, p.Arity, len(args), keywords); err != nil {
		return value.Void, err
	}
	if len(p.Arity.Keywords) > 0 {
		arranged := make([]value.Value, p.Fixed)
		extra := arrange(arranged, p.Arity, args, keywords)
		args = slices.Concat(arranged, extra)
		m.attempt.args, m.attempt.by = args, nil
	}
	result, err := p.Call(&m.context, args)
	return result, named(err, p)
}

func (m *Machine) callStruct(instance value.Value, args []value.Value, keywords []value.Symbol) (value.Value, error) {
	call := instance.StructType().Call
	if call.IsFixnum() {
		call = instance.Fields()[call.Fixnum()]
	} else {
		args = append([]value.Value{instance}, args...)
		if keywords != nil {
			keywords = append([]value.Symbol{{}}, keywords...)
		}
	}
	if keywords == nil || call.Is(value.KindStruct) {
		return m.context.TailCall(call, args...)
	}
	m.attempt = attempt{procedure: call, args: args}
	return m.dispatch(keywords)
}

// enter starts a closure in the open frame.
func (m *Machine) enter(closure value.Value, args []value.Value, keywords []value.Symbol) error {
	f := functionOf(entryOf(closure))
	if m.tracer != nil && !f.unit.code.watched && m.watches(f.unit) {
		if err := m.link(f.unit); err != nil {
			return err
		}
	}
	*value.Unwrap[value.Value](closure) = value.Raw(f.entry(), int64(len(f.vars)))
	clause := firstAccepting(f.clauses, positionalCount(len(args), keywords))
	if clause == nil {
		return wrongCount(f, positionalCount(len(args), keywords))
	}
	if err := checkKeywords(f, clause.arity, keywords); err != nil {
		return err
	}

	caller, opened := callerOf(m.fp), m.fp
	m.dropFinishedFrames(f.entry().flag)
	if depthOf(m.fp) > m.maxDepth {
		m.fp = opened
		return meter.Stopf(meter.ErrDepth, "recursion is too deep: the limit is %s calls", english.Number(m.maxDepth))
	}
	if clause.lambda != nil && (clause.lambda.Rest != nil || len(args) < len(clause.parameters) || keywords != nil) {
		var err error
		if args, err = m.bindArguments(clause, args, keywords); err != nil {
			m.fp = opened
			return err
		}
	}
	if m.tracer != nil && clause.lambda != nil {
		args = m.traceCall(closure, clause, args, caller)
	}
	m.ensure(clause.frameSize)
	copy(value.Span(at(m.fp, argumentRegister), len(args)), args)
	*at(m.fp, closureRegister) = closure
	m.pc, m.attempt = &f.code[clause.body], attempt{}
	return entered{}
}

// bindArguments gives one value for each of a clause's parameters, in the order of their registers.
func (m *Machine) bindArguments(clause *clause, args []value.Value, keywords []value.Symbol) ([]value.Value, error) {
	fixed := len(clause.lambda.Params)
	m.bound = append(m.bound[:0], make([]value.Value, fixed)...)
	extra := arrange(m.bound, clause.arity, args, keywords)
	if clause.lambda.Rest == nil {
		return m.bound, nil
	}
	if err := m.context.AllocateEach(int64(len(extra)), value.PairSize); err != nil {
		return nil, err
	}
	m.bound = append(m.bound, value.List(extra...))
	return m.bound, nil
}
