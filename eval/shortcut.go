package eval

import "github.com/shido-scheme/shido/internal/data/value"

// A shortcut runs a few instructions that often stand together, in their
// commonest case. It is only an offer to the loop: the instructions all stay,
// and run one by one in any other case. So nothing but the loop knows of
// shortcuts, and they change no report, trace or count of steps.

func findShortcuts(code []instruction) {
	for i := range code {
		if code[i].op == opEntry && code[i].b == 1 {
			code[i].path = pathOf(code[i+1:])
		}
		code[i].quick = code[i].op
		if i+1 < len(code) {
			code[i].quick = shortcutAt(code, i)
		}
	}
}

func shortcutAt(code []instruction, i int) opcode {
	switch in, next := &code[i], &code[i+1]; {
	case in.op == opAddFixnum && countsUp(code, i):
		return opCount
	case in.op == opAdd && countsUp(code, i):
		return opCountBy
	case in.op == opAdd && next.op == opReturn && next.b == in.a:
		return opAddAndReturn
	case in.op == opRepeatIf && in.b == in.c:
		return opRepeatInPlace
	case in.op == opRepeat && in.b == in.c:
		return opLoop
	case in.op == opCallGlobal && in.k.Fixnum() < 0:
		return opCallOwn
	case in.op == opMove && next.op == opCallGlobal && next.b == 1 && in.a == next.a+argumentRegister:
		if test := &code[i+2]; test.op == opIfTrue && test.b == next.c {
			return opTestWithOne
		}
		return opCallWithOne
	default:
		return in.op
	}
}

// countsUp reports whether the addition at i steps the counter of a loop, and is
// followed by a turn to a test of that counter. If so, it fills in the operands
// that the turn has no use for: the limit in register b or else in k, and in c
// the jump from i to where a counter below the limit leads.
func countsUp(code []instruction, i int) bool {
	add, turn := &code[i], &code[i+1]
	if add.a != add.b || turn.op != opLoop || turn.a >= 0 {
		return false
	}
	first := i + 2 + int(turn.a/instructionSize)
	head, counter := &code[first], add.a
	var below bool // what the test gives for such a counter
	switch {
	case head.b == head.c:
		return false
	case (head.op == opIfLessFixnum || head.op == opIfSameFixnum) && head.b == counter:
		turn.k, below = head.k, head.op == opIfLessFixnum
	case (head.op == opIfLess || head.op == opIfAtMost || head.op == opIfSame) && head.b == counter:
		turn.b, below = head.c, head.op != opIfSame
	case (head.op == opIfLess || head.op == opIfAtMost || head.op == opIfSame) && head.c == counter:
		turn.b = head.b
	default:
		return false
	}
	if turn.c = int32(first-i) * instructionSize; below == head.flag {
		turn.c += head.a
	}
	return true
}

// limit gives the limit that countsUp has put into a turn.
func (pc *instruction) limit(fp *value.Value) *value.Value {
	if pc.b != 0 {
		return at(fp, pc.b)
	}
	return &pc.k
}
