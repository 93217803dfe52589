package main

import "slices"

// The locals that every Go function has.
const (
	pcLocal = 0 // where to start
	spLocal = 1
)

// A segment is code that is entered only at its top, and ends in a branch or a return.
type segment struct {
	code      []instruction
	lastPC    uint64 // the greatest value of pcLocal that leads here
	resumable bool   // a goroutine may start here
}

func (s *segment) successors() (all []*segment) {
	for _, in := range s.code {
		all = append(all, in.to...)
	}
	return all
}

// A function is what Go compiled, without the table and the blocks round it.
type function struct {
	segments []*segment
	byPC     []*segment
	loops    bool     // the table is inside a loop
	unwinds  bool     // a block round it all leads to unwind
	unwind   *segment // returns 1, as each caller then does, so that another goroutine can run
}

// cut finds the segments of a function. It fails for one that has no table.
func cut(code []instruction) (segments []*segment, ok bool) {
	f := function{unwind: &segment{code: []instruction{constant(1), newInstruction(opReturn)}}}
	if code, ok = f.readTable(code); !ok {
		return nil, false
	}
	for i := range f.segments {
		if code, ok = f.readSegment(i, code); !ok {
			return nil, false
		}
		f.finish(i)
	}
	f.segments[0].resumable = true
	return f.segments, true
}

// readTable reads the top of a function, which fetches the stack pointer and then branches on pcLocal.
func (f *function) readTable(code []instruction) (rest []instruction, ok bool) {
	if !startsWith(code, opGlobalGet, opLocalSet) {
		return nil, false
	}
	code = code[2:]
	open := slices.IndexFunc(code, func(in instruction) bool { return in.op != opBlock && in.op != opLoop })
	if open < 0 || !startsWith(code[open:], opLocalGet, opBrTable, opEnd) || !code[open].is(opLocalGet, pcLocal) {
		return nil, false
	}
	for pc, target := range code[open+1].operands[1:] {
		if target == uint64(len(f.segments)) {
			f.segments = append(f.segments, &segment{})
		}
		if target >= uint64(len(f.segments)) {
			return nil, false
		}
		f.segments[target].lastPC = uint64(pc)
		f.byPC = append(f.byPC, f.segments[target])
	}
	around := code[:max(open-len(f.segments), 0)]
	f.unwinds, f.loops = startsWith(around, opBlock), endsWith(around, opLoop)
	return code[open+3:], true
}

// readSegment reads up to the end of a block of the table, and names the targets of the jumps.
func (f *function) readSegment(i int, code []instruction) (rest []instruction, ok bool) {
	s, depth := f.segments[i], 0
	for ; len(code) > 0; code = code[1:] {
		in := code[0]
		if depth += in.nesting(); depth < 0 {
			return code[1:], true
		}
		loop := uint64(depth + len(f.segments) - 1 - i) // the first label beyond the table's blocks
		unwind := loop
		if f.loops {
			unwind++
		}
		switch {
		case f.loops && startsWith(code, opI32Const, opLocalSet, opBr) && code[1].is(opLocalSet, pcLocal) && code[2].is(opBr, loop):
			in, code = branch(opBr, f.byPC[min(in.operands[0], uint64(len(f.byPC)-1))]), code[2:]
		case f.unwinds && in.is(opBrIf, unwind) && depth == 0:
			in = branch(opBrIf, f.unwind)
		case f.unwinds && in.is(opBrIf, unwind):
			// Go calls only morestack and sigpanic inside an if, and both always unwind.
			// A browser that knows this need not save registers for them.
			in = newInstruction(opReturn)
		case in.op == opBrTable, (in.op == opBr || in.op == opBrIf) && in.operands[0] >= uint64(depth):
			return nil, false
		}
		s.code = emit(s.code, in)
	}
	return nil, false
}

// onlyCall pushes a return address, and calls a function with no arguments.
var onlyCall = []byte{
	opLocalGet, opI32Const, opI32Sub, opLocalTee, opGlobalSet, opLocalGet, opI64Const, opI64Store,
	opI32Const, opCall, opGlobalGet, opLocalSet, opBrIf,
}

// finish makes a segment say where it leads, so that it can be moved.
func (f *function) finish(i int) {
	switch s := f.segments[i]; {
	case endsWith(s.code, opBr), endsWith(s.code, opReturn):
	case i == len(f.segments)-1:
		s.code = append(s.code, newInstruction(opUnreachable))
	default:
		if slices.Contains(s.successors(), f.unwind) {
			f.segments[i+1].resumable = true
			// A recovered panic resumes at the call of deferreturn, which has a segment to itself.
			s.resumable = s.resumable || startsWith(s.code, onlyCall...)
		}
		s.code = append(s.code, branch(opBr, f.segments[i+1]))
	}
}
