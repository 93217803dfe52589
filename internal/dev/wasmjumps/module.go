package main

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
)

const (
	preamble    = "\x00asm\x01\x00\x00\x00"
	codeSection = 10
)

// straightenModule gives a module that does the same as one that Go compiled.
func straightenModule(module []byte) ([]byte, error) {
	sections, isWasm := bytes.CutPrefix(module, []byte(preamble))
	if !isWasm {
		return nil, errors.New("this is no wasm module")
	}
	rewritten, r := []byte(preamble), &reader{rest: sections}
	for r.more() {
		id := r.take(1)[0]
		contents := r.take(r.number())
		if id == codeSection {
			var err error
			if contents, err = straightenAll(&reader{rest: contents}); err != nil {
				return nil, err
			}
		}
		rewritten = appendSized(append(rewritten, id), contents)
	}
	return rewritten, r.err
}

func straightenAll(section *reader) ([]byte, error) {
	rewritten := binary.AppendUvarint(nil, section.number())
	for section.more() {
		function := section.take(section.number())
		r := &reader{rest: function}
		for groups := r.number(); groups > 0 && r.more(); groups-- {
			r.number() // so many locals
			r.take(1)  // of this type
		}
		body := bytes.Clone(function[:len(function)-len(r.rest)])
		var code []instruction
		for r.more() {
			code = append(code, r.instruction())
		}
		if r.err != nil {
			return nil, r.err
		}
		for _, in := range straighten(code) {
			body = append(body, in.encoded...)
		}
		rewritten = appendSized(rewritten, body)
	}
	return rewritten, section.err
}

func appendSized(to, contents []byte) []byte {
	return append(binary.AppendUvarint(to, uint64(len(contents))), contents...)
}

// A reader keeps its first error, and gives nothing more after it.
type reader struct {
	rest []byte
	err  error
}

func (r *reader) more() bool { return len(r.rest) > 0 }

func (r *reader) fail(err error) {
	if r.rest = nil; r.err == nil {
		r.err = err
	}
}

func (r *reader) take(n uint64) []byte {
	if n > uint64(len(r.rest)) {
		r.fail(errors.New("the wasm module is cut short"))
		return nil
	}
	taken := r.rest[:n]
	r.rest = r.rest[n:]
	return taken
}

// number reads a LEB128. A negative one comes out wrong, but takes the right bytes.
func (r *reader) number() (n uint64) {
	for shift := 0; ; shift += 7 {
		next := r.take(1)
		if next == nil {
			return 0
		}
		if n |= uint64(next[0]&0x7F) << shift; next[0] < 0x80 {
			return n
		}
	}
}

type instruction struct {
	op       byte
	operands []uint64
	encoded  []byte
}

const (
	opBlock    = 0x02
	opLoop     = 0x03
	opIf       = 0x04
	opEnd      = 0x0B
	opBr       = 0x0C
	opBrIf     = 0x0D
	opBrTable  = 0x0E
	opLocalGet = 0x20
	opLocalSet = 0x21
	opI32Const = 0x41
	opF32Const = 0x43
	opF64Const = 0x44
	opPrefix   = 0xFC

	memoryCopy, memoryFill = 10, 11 // after opPrefix
)

func (in instruction) is(op byte, operand uint64) bool {
	return in.op == op && in.operands[0] == operand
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
	case op <= 0x01, op == 0x05, op == opEnd, op == 0x0F, op == 0x1A, op == 0x1B, 0x45 <= op && op <= 0xC4:
	case op <= opIf, op == opBr, op == opBrIf, op == 0x10, opLocalGet <= op && op <= 0x24, 0x3F <= op && op <= 0x42:
		read(1) // a type, a label, a function, a variable, a memory or an integer
	case op == 0x11, 0x28 <= op && op <= 0x3E:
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
