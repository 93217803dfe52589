package eval

import (
	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/inspect"
)

// rareInstruction runs the instruction at which the loop gave up. An error ends the run.
func (m *Machine) rareInstruction() error {
	pc := m.pc
	var err error
	switch pc.op {
	case opCall, opCallGlobal, opTailCall, opTailCallGlobal, opCallKeywords, opTailCallKeywords:
		return m.rareCall()
	case opCapture, opTailCapture:
		if err = m.step(); err == nil {
			m.captureInPlace()
		}
	case opFinish:
		m.finish(value.Unwrap[instruction](pc.k), *at(m.fp, pc.b))
	case opResume:
		return m.resume()
	case opUnderflow:
		return m.returnBelow(*at(m.fp, closureRegister))
	case opLoop, opMoveLoop, opRepeat, opRepeatIf, opRepeatIfSame:
		err = m.rareLoop()
	case opRefund:
		if m.pc = pc.next(); !pc.cell().defined {
			m.context.Owe(-1)
		}
	case opCheck:
		if err = m.context.Check(); err == nil {
			m.pc = pc.next()
		}
	case opSeveral:
		if err = refuseIf(pc.site.takesOne || m.callerTakesOne(), *at(m.fp, pc.b)); err == nil {
			m.pc = pc.next()
		}
	default:
		if pc.site.primitive != nil {
			err = m.rarePrimitive()
		} else if err = m.rareVariable(); err == nil {
			m.pc = pc.next()
		}
	}
	if err != nil {
		return m.fail(err)
	}
	return nil
}

func (m *Machine) rareVariable() (err error) {
	switch pc, fp := m.pc, m.fp; pc.op {
	case opGlobal:
		*at(fp, pc.a), err = m.demand(pc.cell())
		return err
	case opSetGlobal:
		if _, err = m.demand(pc.cell()); err != nil {
			return cannotSet(pc.cell().global, err)
		}
		return m.assign(pc.cell(), *at(fp, pc.b))
	case opDefine:
		return m.assign(pc.cell(), *at(fp, pc.b))
	case opReceive:
		return m.receive()
	case opBound:
		m.traceVariable()
		return nil
	case opFail:
		return pc.site.node.(*core.Bad).Error
	}
	name := m.pc.site.node.(*core.LocalRef).Var
	e := fault.New(fault.Variable, "undefined;\n cannot use before initialization").By(name.Name.String())
	e.Cause = &inspect.TooEarly{Var: name}
	return e
}

func cannotSet(global core.Global, err error) error {
	if e, ok := err.(*fault.Error); ok { //nolint:errorlint // only the machine's own, unwrapped fault is reworded
		e.Who, e.Problem = "set!", "assignment disallowed;\n cannot set variable before its definition"
		return e.WithText("variable", global.Name.String())
	}
	return err
}

func (m *Machine) receive() error {
	pc, fp := m.pc, m.fp
	wanted, single := int(pc.c), [1]value.Value{*at(fp, pc.b)}
	results := single[:]
	if single[0].Is(value.KindValues) {
		results = single[0].Results()
	}
	if len(results) < wanted || len(results) > wanted && !pc.flag {
		return wrongResultCount(wanted, len(results))
	}
	copy(value.Span(at(fp, pc.a), wanted), results)
	if pc.flag {
		*at(fp, pc.a+pc.c*value.Size) = value.List(results[wanted:]...)
		return m.context.AllocateEach(int64(len(results)), value.PairSize)
	}
	return nil
}

// rareLoop is a turn of a loop that is due to poll, or a tail call that may not be a loop after all.
func (m *Machine) rareLoop() error {
	pc, fp := m.pc, m.fp
	if pc.op != opLoop {
		*at(fp, pc.c) = *at(fp, pc.b)
	}
	callee := *at(fp, closureRegister)
	switch pc.op {
	case opRepeatIfSame:
		callee = *at(fp, register(pc.k.Fixnum()))
	case opRepeatIf:
		var err error
		if callee, err = m.demand(pc.cell()); err != nil {
			return err
		}
	}
	if callee != *at(fp, closureRegister) || m.tracer != nil && pc.op >= opRepeat {
		call := pc.next()
		*at(fp, call.a+closureRegister) = callee
		copy(value.Span(at(fp, call.a+argumentRegister), int(call.b)), value.Span(at(fp, argumentRegister), int(call.b)))
		m.pc = call
		return nil
	}
	if err := m.step(); err != nil {
		return err
	}
	m.pc = pc.jump().next()
	return nil
}

// rarePrimitive calls the primitive that an instruction stands for.
func (m *Machine) rarePrimitive() error {
	pc, fp, site := m.pc, m.fp, m.pc.site
	p, err := m.fallback(site.primitive)
	if err != nil {
		return err
	}
	args := m.operands[:len(site.operands)]
	for i := range args {
		o := &site.operands[i]
		if args[i] = o.constant; o.register != 0 {
			args[i] = *at(fp, o.register)
		}
	}
	result, err := p.Call(&m.context, args)
	if err != nil {
		m.attempt = attempt{p.Value(), args, pc}
		return named(err, p)
	}
	m.finish(pc, result)
	return nil
}

// finish ends an instruction with the result of its primitive.
func (m *Machine) finish(pc *instruction, result value.Value) {
	switch {
	case pc.op.isBranch():
		m.pc = pc.branch((result.IsTrue() == pc.site.jumpIf) == pc.flag).next()
	case pc.op.stores():
		m.pc = pc.next()
	default:
		*at(m.fp, pc.a), m.pc = result, pc.next()
	}
}

// step charges one step for the instruction at m.pc.
func (m *Machine) step() error {
	if m.context.Fuel <= 0 {
		m.context.Held = 0
		if m.polls++; m.polls%sweepInterval == 0 && m.tracer == nil {
			m.sweep()
		}
	}
	return m.context.Step(1)
}
