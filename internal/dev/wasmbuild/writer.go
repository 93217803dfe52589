package main

import "slices"

// A writer collects code whose branches name their labels, where wasm counts them.
type writer struct{ code []labelled }

// A label is a block, a loop or an if.
type label struct {
	op    byte
	uses  int
	depth int
}

// A labelled instruction opens or ends its label, or branches to its labels.
type labelled struct {
	instruction
	labels []*label
}

func (w *writer) write(code ...instruction) {
	for _, in := range code {
		w.code = append(w.code, labelled{instruction: in})
	}
}

func (w *writer) open(op byte) *label {
	opened := &label{op: op}
	w.code = append(w.code, labelled{newInstruction(op, noResult), []*label{opened}})
	return opened
}

func (w *writer) end(ended *label) {
	if last := w.code[len(w.code)-1]; last.op == opBr && ended.op != opLoop && slices.Contains(last.labels, ended) {
		w.code, ended.uses = w.code[:len(w.code)-1], ended.uses-1 // it went to the very next instruction
	}
	w.code = append(w.code, labelled{newInstruction(opEnd), []*label{ended}})
}

func (w *writer) branch(op byte, to ...*label) {
	for _, target := range to {
		target.uses++
	}
	w.code = append(w.code, labelled{instruction{op: op}, to})
}

// numbered gives plain wasm, without the blocks and loops that no branch uses.
func (w *writer) numbered() []instruction {
	code, depth := make([]instruction, 0, len(w.code)), 0
	for _, in := range w.code {
		switch {
		case in.labels == nil:
		case in.nesting() == 0:
			var operands []uint64
			if in.op == opBrTable {
				operands = append(operands, uint64(len(in.labels)-1))
			}
			for _, target := range in.labels {
				operands = append(operands, uint64(depth-1-target.depth))
			}
			in.instruction = newInstruction(in.op, operands...)
		case in.labels[0].uses == 0 && in.labels[0].op != opIf:
			continue
		default:
			in.labels[0].depth = depth
		}
		code, depth = append(code, in.instruction), depth+in.nesting()
	}
	return code
}
