package main

import (
	"bytes"
	"slices"
	"testing"
)

func moduleOf(code ...[]byte) []byte {
	function := append([]byte{0}, slices.Concat(code...)...) // no locals
	return appendSized(append([]byte(preamble), codeSection), appendSized([]byte{1}, function))
}

const empty = 0x40 // the type of a block with no result

// top starts a function of four segments, with a block round it to unwind by.
func top(table ...byte) []byte {
	return slices.Concat([]byte{opBlock, empty, opLoop, empty}, bytes.Repeat([]byte{opBlock, empty}, 4),
		[]byte{opLocalGet, 0, opBrTable, byte(len(table) - 1)}, table, end)
}

func jump(to, loop byte) []byte { return []byte{opI32Const, to, opLocalSet, 0, opBr, loop} }

var (
	end      = []byte{opEnd}
	bottom   = []byte{opEnd, opEnd, opEnd}
	when     = []byte{opLocalGet, 1, opIf, empty}
	unwinds  = []byte{0x10, 0, opBrIf, 3}
	examples = map[string][2][]byte{
		"forward, backward, and inside an if": {
			moduleOf(top(0, 1, 2, 3), jump(2, 3), end, when, jump(3, 3), end, end, end, jump(1, 0), bottom),
			moduleOf(top(0, 1, 0, 0), []byte{opBr, 1}, end, when, []byte{opBr, 2}, end, end, end, jump(1, 0), bottom),
		},
		"a call keeps its place in the table": {
			moduleOf(top(0, 1, 2, 3), end, unwinds, end, end, bottom),
			moduleOf(top(0, 1, 2, 0), end, unwinds, end, end, bottom),
		},
		"a loop that is not Go's": {
			moduleOf([]byte{opLoop, empty}, jump(1, 0), end, end),
			moduleOf([]byte{opLoop, empty}, jump(1, 0), end, end),
		},
	}
)

func TestJumps(t *testing.T) {
	for name, example := range examples {
		if got, err := straightenModule(example[0]); err != nil || !bytes.Equal(got, example[1]) {
			t.Errorf("%s: got %x, %v\nwant %x", name, got, err, example[1])
		}
	}
}

func TestWhatIsNotUnderstoodIsRefused(t *testing.T) {
	whole := moduleOf(end)
	for _, module := range [][]byte{nil, whole[:len(whole)-1], moduleOf([]byte{0xFD}, end)} {
		if _, err := straightenModule(module); err == nil {
			t.Errorf("%x was accepted", module)
		}
	}
}

func FuzzWhatIsWrittenCanBeRead(f *testing.F) {
	for _, example := range examples {
		f.Add(example[0])
	}
	f.Fuzz(func(t *testing.T, module []byte) {
		if once, err := straightenModule(module); err == nil {
			if _, err := straightenModule(once); err != nil {
				t.Error(err)
			}
		}
	})
}
