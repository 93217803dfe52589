// Wasmjumps rewrites a wasm file that Go compiled, so that it runs faster.
//
// Go cuts a function into segments, and sends every jump through one table at
// the function's top, by which a goroutine can also be resumed:
//
//	loop  block block block  local.get 0  br_table  end A  end B  end C  end
//
// A jump from A to C sets local 0 and goes round the loop. But the block that
// ends before C is still open there, so a forward jump can simply leave it.
package main

import (
	"encoding/binary"
	"slices"
)

// A header is the loop and the table at the top of a function.
type header struct {
	table    int // the index of its br_table
	loop     int // how many constructs are open inside the loop
	segments int
	targets  []uint64 // the segment for each value of local 0
}

func findHeader(code []instruction) (h header, found bool) {
	i := slices.IndexFunc(code, func(in instruction) bool { return in.op == opLoop })
	if i < 0 {
		return h, false
	}
	for _, in := range code[:i+1] {
		h.loop += in.nesting()
	}
	for i++; i < len(code) && code[i].op == opBlock; i++ {
		h.segments++
	}
	if i+2 >= len(code) || !code[i].is(opLocalGet, 0) || code[i+1].op != opBrTable || code[i+2].op != opEnd {
		return h, false
	}
	h.table, h.targets = i+1, code[i+1].operands[1:]
	return h, slices.Max(h.targets) < uint64(h.segments)
}

// jumpAt gives the segment that the first three instructions jump to, if they are a jump.
func (h header) jumpAt(code []instruction, depth int) (segment int, isJump bool) {
	if len(code) < 3 || code[0].op != opI32Const || !code[1].is(opLocalSet, 0) || !code[2].is(opBr, uint64(depth-h.loop)) {
		return 0, false
	}
	return int(h.targets[min(code[0].operands[0], uint64(len(h.targets)-1))]), true
}

// straighten rewrites the forward jumps of one function. The table keeps only the
// segments that still need it, which lets the browser keep locals in registers.
func straighten(code []instruction) []instruction {
	h, found := findHeader(code)
	if !found {
		return code
	}
	needed := make([]bool, h.segments+1)
	needed[0] = true
	straight := slices.Clone(code[:h.table+2])
	segment, depth := 0, h.loop+h.segments-1
	for i := h.table + 2; i < len(code); i++ {
		in := code[i]
		switch target, isJump := h.jumpAt(code[i:], depth); {
		case isJump && target > segment:
			in = newInstruction(opBr, uint64(depth-(h.loop+h.segments-target)))
			i += 2
		case isJump:
			needed[target] = true
		case in.op == opEnd && depth == h.loop+h.segments-1-segment && segment < h.segments:
			// After a call that may unwind, a goroutine resumes; before it, a recovered panic does.
			if code[i-1].op == opBrIf {
				needed[segment], needed[segment+1] = true, true
			}
			segment++
		}
		depth += in.nesting()
		straight = append(straight, in)
	}
	table := slices.Clone(code[h.table].operands)
	for i, target := range h.targets {
		if !needed[target] {
			table[1+i] = 0
		}
	}
	straight[h.table] = newInstruction(opBrTable, table...)
	return straight
}

func newInstruction(op byte, operands ...uint64) instruction {
	in := instruction{op: op, operands: operands, encoded: []byte{op}}
	for _, operand := range operands {
		in.encoded = binary.AppendUvarint(in.encoded, operand)
	}
	return in
}
