package eval

import (
	"slices"

	"github.com/shido-scheme/shido/internal/data/value"
)

// A registerSet has a bit for each of a frame's first 64 registers, and leaves out the others.
type registerSet uint64

func only(r register) registerSet { return 1 << (uint32(r) / value.Size) }

// row gives count registers, from first on.
func row(first register, count int32) registerSet { return only(first+count*value.Size) - only(first) }

// deadRegisters gives the registers that a frame at this site will not read again.
// They are worked out when a procedure's frame is first captured or swept, so most code never pays.
func (s *site) deadRegisters() registerSet {
	if p := s.clause.prototype; p != nil {
		p.analysed.Do(p.findDeadRegisters)
	}
	return s.dead
}

func (p *prototype) findDeadRegisters() {
	code := p.instructions
	live := make([]registerSet, len(code)+2) // before each instruction
	for changed := true; changed; {
		changed = false
		for i := range slices.Backward(code) {
			reads, writes := code[i].registers()
			if before := reads | liveAfter(code, live, i)&^writes; before != live[i] {
				live[i], changed = before, true
			}
		}
	}
	for i := range code {
		switch in := &code[i]; {
		case in.site == nil:
		case in.op.isCall() || in.op == opCapture: // the frame waits, and goes on from the next instruction
			in.site.dead = ^live[i+1] | only(in.c)
		default:
			in.site.dead = ^(live[i] | liveAfter(code, live, i))
		}
	}
}

func liveAfter(code []instruction, live []registerSet, i int) registerSet {
	in := &code[i]
	target := i + 1 + int(in.a/instructionSize)
	switch {
	case in.op == opReturn || in.op == opReturnConstant:
		return 0
	case in.op.isJump():
		return live[target]
	case in.op.isBranch():
		return live[target] | live[i+1]
	case in.op == opCapture:
		return live[i+1]&^only(in.c) | live[i+2]
	}
	return live[i+1]
}

// registers gives those that an instruction may read, and those that it surely writes.
func (in *instruction) registers() (reads, writes registerSet) {
	switch in.op {
	case opEntry, opJump, opLoop, opReturnConstant, opFail, opRefund, opCheck:
	case opConstant, opGlobal, opCapture, opTailCapture:
		writes = only(in.a)
	case opFree, opFreeBox:
		reads, writes = only(closureRegister), only(in.a)
	case opSetGlobal, opDefine, opReturn, opIfTagged, opBound, opSeveral:
		reads = only(in.b)
	case opSetFree:
		reads = only(closureRegister) | only(in.b)
	case opSetBox, opPatch:
		reads = only(in.a) | only(in.b)
	case opSetCar, opSetCdr, opVectorSet:
		reads = only(in.a) | only(in.b) | only(in.c)
	case opMoveTwo:
		reads, writes = only(in.b)|only(in.c), row(in.a, 2)
	case opReceive:
		if reads, writes = only(in.b), row(in.a, in.c); in.flag {
			writes = row(in.a, in.c+1)
		}
	case opClosure:
		for _, place := range in.site.captures {
			reads |= only(max(place, closureRegister))
		}
		writes = only(in.a)
	case opMoveLoop:
		reads, writes = only(in.b), only(in.c)
	case opRepeat, opRepeatIf, opRepeatIfSame: // it may turn out to be a call, with all the parameters
		reads = row(closureRegister, 1+int32(len(in.site.clause.parameters)))&^only(in.c) | only(in.b) | only(register(in.k.Fixnum()))
		writes = only(in.c)
	case opCallGlobal, opTailCallGlobal:
		reads, writes = row(in.a+argumentRegister, in.b), only(in.c)
	case opCall, opTailCall, opCallKeywords, opTailCallKeywords:
		reads, writes = row(in.a+argumentRegister, in.b)|only(register(in.k.Fixnum())), only(in.c)
	default: // a move, a test or an operation
		if reads = only(in.b) | only(in.c); !in.op.isBranch() {
			writes = only(in.a)
		}
	}
	if in.site != nil {
		for _, o := range in.site.operands {
			reads |= only(o.register)
		}
	}
	return reads, writes
}
