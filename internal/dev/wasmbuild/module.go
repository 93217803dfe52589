package main

import (
	"bytes"
	"encoding/binary"
	"errors"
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
