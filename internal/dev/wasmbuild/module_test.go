package main

import (
	"bytes"
	"math/rand/v2"
	"testing"
)

func encode(code ...instruction) (encoded []byte) {
	for _, in := range code {
		encoded = append(encoded, in.encoded...)
	}
	return encoded
}

func moduleOf(code ...instruction) []byte {
	function := append([]byte{0}, encode(code...)...) // no locals
	return appendSized(append([]byte(preamble), codeSection), appendSized([]byte{1}, function))
}

func TestShortening(t *testing.T) {
	sp, other, minusOne := op(opLocalGet, spLocal), op(opLocalGet, 2), op(opI64Const, 0x7F)
	extend, add, wrap := op(opExtendU), op(opI64Add), op(opWrap)
	for name, example := range map[string]struct{ long, short []instruction }{
		"a load from the frame": {
			[]instruction{sp, extend, i64(64), add, wrap, op(opI64Load8U, 0, 1)},
			[]instruction{sp, op(opI64Load8U, 0, 65)},
		},
		"a store to the frame": {
			[]instruction{sp, extend, i64(8), add, wrap, other, op(opI64Store, 3, 0)},
			[]instruction{sp, other, op(opI64Store, 3, 8)},
		},
		"another sum may wrap round, and an offset does not": {
			[]instruction{other, extend, i64(8), add, wrap, op(opI64Load8U, 0, 0)},
			[]instruction{other, constant(8), op(opI32Add), op(opI64Load8U, 0, 0)},
		},
		"an address":          {[]instruction{i64(64), wrap}, []instruction{{encoded: []byte{opI32Const, 0xC0, 0}}}},
		"a negative constant": {[]instruction{minusOne, wrap}, []instruction{minusOne, wrap}},
		"a large constant":    {[]instruction{i64(1 << 32), wrap}, []instruction{i64(1 << 32), wrap}},
	} {
		if got, want := encode(emit(nil, example.long...)...), encode(example.short...); !bytes.Equal(got, want) {
			t.Errorf("%s: got %x, want %x", name, got, want)
		}
	}
}

func TestAFunctionWithNoTableIsKept(t *testing.T) {
	module := moduleOf(op(opLoop, noResult), constant(1), op(opLocalSet, pcLocal), op(opBr, 0), op(opEnd), op(opEnd))
	if got, err := straightenModule(module); err != nil || !bytes.Equal(got, module) {
		t.Errorf("got %x, %v\nwant %x", got, err, module)
	}
}

func TestWhatIsNotUnderstoodIsRefused(t *testing.T) {
	whole := moduleOf(op(opEnd))
	for _, module := range [][]byte{nil, whole[:len(whole)-1], moduleOf(op(0xFD), op(opEnd))} {
		if _, err := straightenModule(module); err == nil {
			t.Errorf("%x was accepted", module)
		}
	}
}

func FuzzWhatIsWrittenCanBeRead(f *testing.F) {
	for seed := range uint64(8) {
		code, _ := generate(rand.New(rand.NewPCG(seed, 0)))
		f.Add(moduleOf(code...))
	}
	f.Fuzz(func(t *testing.T, module []byte) {
		if once, err := straightenModule(module); err == nil {
			if _, err := straightenModule(once); err != nil {
				t.Error(err)
			}
		}
	})
}
