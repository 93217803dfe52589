package main

import (
	"encoding/binary"
	"fmt"
)

type instruction struct {
	op       byte
	operands []uint64
	encoded  []byte
	to       []*segment // where a branch between segments goes; it has no operands yet
}

const (
	opUnreachable = 0x00
	opNop         = 0x01
	opBlock       = 0x02
	opLoop        = 0x03
	opIf          = 0x04
	opEnd         = 0x0B
	opBr          = 0x0C
	opBrIf        = 0x0D
	opBrTable     = 0x0E
	opReturn      = 0x0F
	opCall        = 0x10
	opLocalGet    = 0x20
	opLocalSet    = 0x21
	opLocalTee    = 0x22
	opGlobalGet   = 0x23
	opGlobalSet   = 0x24
	opFirstLoad   = 0x28
	opI64Load8U   = 0x31
	opFirstStore  = 0x36
	opI64Store    = 0x37
	opLastStore   = 0x3E
	opI32Const    = 0x41
	opI64Const    = 0x42
	opF32Const    = 0x43
	opF64Const    = 0x44
	opI32Eqz      = 0x45
	opI32LeU      = 0x4D
	opI64Eqz      = 0x50
	opI64Eq       = 0x51
	opI64Ne       = 0x52
	opI64LeU      = 0x58
	opI32Add      = 0x6A
	opI32Sub      = 0x6B
	opI64Add      = 0x7C
	opWrap        = 0xA7
	opExtendU     = 0xAD
	opPrefix      = 0xFC

	memoryCopy, memoryFill = 10, 11 // after opPrefix
	signBit                = 0x40   // in the last byte of a constant
	noResult               = 0x40   // the type of a block
)

func newInstruction(op byte, operands ...uint64) instruction {
	in := instruction{op: op, operands: operands, encoded: []byte{op}}
	for _, operand := range operands {
		in.encoded = binary.AppendUvarint(in.encoded, operand)
	}
	return in
}

// constant pushes an i32 that is not negative.
func constant(n uint64) instruction {
	in := newInstruction(opI32Const, n)
	if last := len(in.encoded) - 1; in.encoded[last]&signBit != 0 {
		in.encoded[last] |= 0x80
		in.encoded = append(in.encoded, 0)
	}
	return in
}

func branch(op byte, to ...*segment) instruction { return instruction{op: op, to: to} }

func (in instruction) is(op byte, operand uint64) bool {
	return in.op == op && len(in.operands) > 0 && in.operands[0] == operand
}

// isSmall reports whether a constant is not negative, and fits an i32 with room to spare.
func (in instruction) isSmall() bool {
	return len(in.encoded) <= 5 && in.encoded[len(in.encoded)-1]&signBit == 0
}

func (in instruction) nesting() int {
	switch in.op {
	case opBlock, opLoop, opIf:
		return 1
	case opEnd:
		return -1
	}
	return 0
}

func startsWith(code []instruction, ops ...byte) bool {
	for i, op := range ops {
		if i == len(code) || code[i].op != op {
			return false
		}
	}
	return true
}

func endsWith(code []instruction, ops ...byte) bool {
	return startsWith(code[max(len(code)-len(ops), 0):], ops...)
}

// instruction reads one of those that Go emits.
func (r *reader) instruction() instruction {
	start := r.rest
	in := instruction{op: r.take(1)[0]}
	read := func(count uint64) {
		for ; count > 0 && r.err == nil; count-- {
			in.operands = append(in.operands, r.number())
		}
	}
	switch op := in.op; {
	case op <= opNop, op == 0x05, op == opEnd, op == opReturn, op == 0x1A, op == 0x1B, 0x45 <= op && op <= 0xC4:
	case op <= opIf, op == opBr, op == opBrIf, op == opCall, opLocalGet <= op && op <= opGlobalSet, 0x3F <= op && op <= opI64Const:
		read(1) // a type, a label, a function, a variable, a memory or an integer
	case op == 0x11, opFirstLoad <= op && op <= opLastStore:
		read(2) // an indirect call, a load or a store
	case op == opF32Const:
		r.take(4)
	case op == opF64Const:
		r.take(8)
	case op == opBrTable:
		read(1)
		read(in.operands[0]) // the labels
		read(1)              // the default
	case op == opPrefix:
		read(1)
		read(map[uint64]uint64{memoryCopy: 2, memoryFill: 1}[in.operands[0]])
	default:
		r.fail(fmt.Errorf("the wasm module has an unknown instruction, %#x", op))
	}
	in.encoded = start[:len(start)-len(r.rest)]
	return in
}
