package main

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// The functions that a generated one calls.
const (
	note   = iota // records its argument
	choose        // gives a byte at random
	yield         // gives 1 now and then, to unwind
)

const byteLocal = 2

var op = newInstruction

func i64(n uint64) instruction {
	in := constant(n)
	in.op, in.encoded[0] = opI64Const, opI64Const
	return in
}

// generate gives a function in Go's shape that jumps at random, and the values of
// pcLocal at which it may be resumed. Each segment has two of them.
func generate(random *rand.Rand) (code []instruction, resumable []uint64) {
	count := 2 + random.IntN(60)
	code = []instruction{op(opGlobalGet, 0), op(opLocalSet, spLocal), op(opBlock, noResult), op(opLoop, noResult)}
	table := []uint64{uint64(2*count - 1)}
	for i := range uint64(count) {
		code, table = append(code, op(opBlock, noResult)), append(table, i, i)
	}
	code = append(code, op(opLocalGet, pcLocal), op(opBrTable, table...), op(opEnd))
	resumable = []uint64{0, 1}
	for i, tests := 0, 0; i < count; i++ {
		pc, loop := uint64(2*i), uint64(count-1-i)
		jump := func(depth uint64) []instruction {
			return []instruction{constant(random.Uint64N(uint64(2 * count))), op(opLocalSet, pcLocal), op(opBr, loop+depth)}
		}
		jumpIf := func(test ...instruction) []instruction {
			negations := slices.Repeat([]instruction{op(opI32Eqz)}, 2*random.IntN(2))
			return slices.Concat(test, negations, []instruction{op(opIf, noResult)}, jump(1), []instruction{op(opEnd)})
		}
		noted := []instruction{op(opNop), constant(pc), op(opCall, note)}
		switch kind := random.IntN(6); {
		case tests > 0:
			tests--
			comparison := [][]instruction{{op(opI64Eq)}, {op(opI64Ne), op(opI32Eqz)}, {op(opI64LeU)}}[kind%3]
			code = append(code, jumpIf(append([]instruction{op(opLocalGet, byteLocal), i64(uint64(16 - tests))}, comparison...)...)...)
		case kind == 0:
			tests = random.IntN(16)
			code = slices.Concat(code, noted, jumpIf(op(opCall, choose), op(opI64Load8U, 0, 0), op(opLocalTee, byteLocal), op(opI64Eqz)))
		case kind == 1:
			code = slices.Concat(code, noted, jump(0))
		case kind == 2 && i < count-1:
			code = append(slices.Concat(code, noted), op(opCall, yield), op(opBrIf, loop+1))
			resumable = append(resumable, pc+2)
		default:
			code = slices.Concat(code, noted, jumpIf(op(opCall, choose), constant(7), op(opI32LeU)))
		}
		code = append(code, op(opEnd))
	}
	return append(code, op(opUnreachable), op(opEnd), constant(1), op(opReturn), op(opEnd)), resumable
}

// How a run ends, in its notes.
const (
	trapped = 1000 + iota
	unwound
)

// run interprets a function, and gives what it noted. It gives up on an endless one.
func run(code []instruction, pc uint64, random *rand.Rand) (notes []uint64) {
	ends, open := map[int]int{}, []int{-1}
	for i, in := range code {
		switch in.nesting() {
		case 1:
			open = append(open, i)
		case -1:
			ends[open[len(open)-1]], open = i, open[:len(open)-1]
		}
	}
	locals, stack := [3]uint64{pc}, []uint64{}
	push := func(n uint64) { stack = append(stack, n) }
	pop := func() uint64 {
		defer func() { stack = stack[:len(stack)-1] }()
		return stack[len(stack)-1]
	}
	test := func(holds bool) { push(map[bool]uint64{true: 1}[holds]) }
	at := 0
	leave := func(label uint64) {
		opened := open[len(open)-1-int(label)]
		if open, at = open[:len(open)-1-int(label)], ends[opened]; code[opened].op == opLoop {
			at = opened - 1
		}
	}
	for idle := 0; len(notes) < 20 && idle < 2000; at, idle = at+1, idle+1 {
		switch in := code[at]; in.op {
		case opBlock, opLoop, opIf:
			if open = append(open, at); in.op == opIf && pop() == 0 {
				leave(0)
			}
		case opEnd:
			open = open[:len(open)-1]
		case opBr, opBrIf:
			if in.op == opBr || pop() != 0 {
				leave(in.operands[0])
			}
		case opBrTable:
			leave(in.operands[1+min(pop(), in.operands[0])])
		case opUnreachable:
			return append(notes, trapped)
		case opReturn:
			return append(notes, unwound*pop())
		case opCall:
			switch in.operands[0] {
			case note:
				notes, idle = append(notes, pop()), 0
			case choose:
				push(random.Uint64N(18))
			case yield:
				test(random.IntN(8) == 0)
			}
		case opLocalGet:
			push(locals[in.operands[0]])
		case opLocalSet:
			locals[in.operands[0]] = pop()
		case opLocalTee:
			locals[in.operands[0]] = stack[len(stack)-1]
		case opI32Const, opI64Const, opGlobalGet:
			push(in.operands[0])
		case opI32Eqz, opI64Eqz:
			test(pop() == 0)
		case opI64Eq, opI64Ne:
			other := pop()
			test((pop() == other) == (in.op == opI64Eq))
		case opI32LeU, opI64LeU:
			limit := pop()
			test(pop() <= limit)
		}
	}
	return notes
}

func TestAFunctionDoesTheSameWhereverItIsResumed(t *testing.T) {
	tables := 0
	for seed := range uint64(200) {
		before, resumable := generate(rand.New(rand.NewPCG(seed, 0)))
		after := straighten(before)
		if slices.ContainsFunc(after, func(in instruction) bool { return in.op == opNop }) {
			t.Fatalf("seed %d: the function was left as it was", seed)
		}
		if slices.ContainsFunc(after, func(in instruction) bool { return in.op == opBrTable }) {
			tables++
		}
		for _, pc := range resumable {
			want := run(before, pc, rand.New(rand.NewPCG(seed, pc)))
			if got := run(after, pc, rand.New(rand.NewPCG(seed, pc))); !slices.Equal(got, want) {
				t.Fatalf("seed %d, from %d: got %v, want %v", seed, pc, got, want)
			}
		}
	}
	if tables < 10 {
		t.Errorf("only %d functions had a switch made into a table", tables)
	}
}
