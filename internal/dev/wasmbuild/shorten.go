package main

// emit appends instructions, and rewrites the last few wherever fewer do the same.
// The browser checks all the code before it runs any, so less of it starts sooner.
func emit(code []instruction, more ...instruction) []instruction {
	for _, in := range more {
		code = shorten(append(code, in))
	}
	return code
}

func shorten(code []instruction) []instruction {
	n := len(code)
	switch last := code[n-1]; {
	case last.op == opNop:
		return code[:n-1]
	case endsWith(code, opIf, opBr, opEnd) && code[n-2].to != nil:
		return emit(code[:n-3], branch(opBrIf, code[n-2].to...))
	case endsWith(code, opI32Eqz, opI32Eqz, opBrIf):
		return emit(code[:n-3], last)
	case endsWith(code, opGlobalGet, opLocalSet, opReturn):
		return emit(code[:n-3], last)

	// Go computes in 64 bits, and wasm's conditions and addresses have 32.
	case endsWith(code, opExtendU, opI64Eqz):
		return emit(code[:n-2], newInstruction(opI32Eqz))
	case endsWith(code, opI64Const, opWrap) && code[n-2].isSmall():
		return emit(code[:n-2], constant(code[n-2].operands[0]))
	case endsWith(code, opExtendU, opI64Const, opI64Add, opWrap) && code[n-3].isSmall():
		return emit(code[:n-4], constant(code[n-3].operands[0]), newInstruction(opI32Add))

	// A load or a store can add an offset by itself.
	case opFirstLoad <= last.op && last.op < opFirstStore && endsInFrame(code[:n-1]):
		return emit(code[:n-3], further(last, code[n-3]))
	case opFirstStore <= last.op && last.op <= opLastStore && endsWith(code[:n-1], opLocalGet) && endsInFrame(code[:n-2]):
		return emit(code[:n-4], code[n-2], further(last, code[n-4]))
	}
	return code
}

// endsInFrame reports whether the code ends by adding a constant to the stack pointer.
func endsInFrame(code []instruction) bool {
	n := len(code)
	return endsWith(code, opLocalGet, opI32Const, opI32Add) && code[n-3].is(opLocalGet, spLocal) && code[n-2].isSmall()
}

func further(access, by instruction) instruction {
	alignment, offset := access.operands[0], access.operands[1]
	return newInstruction(access.op, alignment, offset+by.operands[0])
}
