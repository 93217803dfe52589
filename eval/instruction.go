package eval

import (
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
)

// An instruction works on the registers of the current frame:
//
//	0   the link: the instruction that made this call, and the call depth
//	1   the closure that is running
//	2…  the arguments, then local variables and temporaries
//
// Registers and jumps are counted in bytes, so that the loop only has to add.
type instruction struct {
	k     value.Value // a constant, a cell or a function; first, as value.NewClosure asks
	site  *site
	op    opcode
	quick opcode // what the loop tries first: op itself, or a shortcut
	path  path   // of an entry whose procedure is a selector
	flag  bool   // a branch jumps if its test gives this; a call or entry is the library's
	a     register
	b, c  register
}

// A register is a byte offset into a frame.
type register = int32

const (
	instructionSize = 40

	closureRegister  register = value.Size
	argumentRegister register = 2 * value.Size
)

type opcode uint8

const (
	opRare opcode = iota // as an instruction's quick, leaves it to rareInstruction

	// Variables.
	opMove      // a = b
	opMoveTwo   // a = b, and then the register after a = c
	opConstant  // a = k
	opGlobal    // a = cell k
	opSetGlobal // cell k = b
	opFree      // a = captured value b
	opSetFree   // captured value a = b
	opFreeBox   // a = the contents of the captured box b
	opBox       // a = a new box that holds b
	opUnbox     // a = the contents of box b
	opSetBox    // the contents of box a = b
	opClosure   // a = a closure of function k
	opReceive   // spread the values in b over c registers from a, and the rest if flag
	opPatch     // captured value c of closure a = b

	// Jumps go a bytes forward or back, and then on to the next instruction as usual.
	opJump
	opLoop         // a jump that costs a step; countsUp may put a shortcut's operands in b, c and k
	opMoveLoop     // c = b, then opLoop
	opRepeat       // a tail call to the running closure, with the arguments in place; c = b first
	opRepeatIf     // the same, for the procedure in cell k, if that is still the running closure
	opRepeatIfSame // the same, for the procedure in register k

	// Branches jump if their test of b, and c or k, gives flag.
	opIfTrue
	opIfNull
	opIfTagged // b has the tag c
	opIfEq
	opIfEqConstant
	opIfEqual // eqv? and equal?, which the loop settles unless both are objects
	opIfLess
	opIfAtMost
	opIfSame
	opIfLessFixnum
	opIfSameFixnum
	opIfSameChar
	opIfMore // a for loop at position b has not reached the end c
	opIfEven

	// Primitives: a = b op c, or b op k.
	opAdd
	opAddFixnum
	opSubtract
	opMultiply
	opMultiplyConstant
	opDivide
	opQuotient
	opRemainder
	opModulo
	opModuloFixnum // also remainder, since it leaves negative numbers to the primitive
	opAbs
	opCons
	opCar
	opCdr
	opCadr
	opCddr
	opFirst // opCar for what looks like a list
	opRest
	opVectorLength
	opVectorRef
	opStringLength
	opStringRef
	opItem    // of a for loop's container b, at position c
	opAdvance // a for loop's position

	// Primitives that store a in b, or in its slot c.
	opSetCar
	opSetCdr
	opVectorSet

	// Calls have b arguments, in a new frame that starts at a. The result goes to c.
	opCall       // the procedure is in register k
	opCallGlobal // the procedure is in cell k
	opTailCall   // a tail call is followed by opReturn, for when its frame has to stay
	opTailCallGlobal
	opReturn         // b
	opReturnConstant // k
	opCapture        // a = the continuation of a call with a and c; skip the next instruction, where that goes on
	opTailCapture    // a = the continuation of this frame

	// Shortcuts are only ever an instruction's quick; see shortcut.go.
	opCount         // opAddFixnum in place, the opLoop after it, and the test that leads to
	opCountBy       // the same, for opAdd
	opAddAndReturn  // opAdd, and opReturn of the sum
	opRepeatInPlace // opRepeatIf with nothing left to move
	opCallOwn       // opCallGlobal of what is likely the running procedure, whose entry is k bytes away
	opCallWithOne   // opMove, and opCallGlobal with that argument; a struct's accessor needs no move
	opTestWithOne   // the same, and opIfTrue of the result, for a struct's predicate

	// The loop leaves these to rareInstruction.
	opEntry            // heads code for b arguments, with a frame of a bytes; c leads to the next entry
	opCallKeywords     // opCall, with the keywords that the site's node has
	opTailCallKeywords // opTailCall, likewise
	opDefine           // cell k = b
	opBound            // tell the tracer that the site's variable is in b, or in a box there if flag
	opSeveral          // b holds several values, which are about to be delivered
	opRefund           // the call that follows costs no step, unless cell k has been assigned
	opCheck            // see whether the run was cancelled, which costs no step
	opFail             // the site's node is a core.Bad
	opFinish           // b is the result of the primitive behind instruction k
	opResume           // go on with a step written in Go

	// opUnderflow returns from the lowest frame of the stack segment. With this
	// number the loop's jump table needs no bounds check.
	opUnderflow opcode = 255
)

func (op opcode) isTailCall() bool {
	return op == opTailCall || op == opTailCallGlobal || op == opTailCallKeywords
}

func (op opcode) isCall() bool {
	return op == opCall || op == opCallGlobal || op == opCallKeywords || op.isTailCall()
}

func (op opcode) isJump() bool   { return opJump <= op && op <= opRepeatIfSame }
func (op opcode) stores() bool   { return opSetCar <= op && op <= opVectorSet }
func (op opcode) isBranch() bool { return opIfTrue <= op && op <= opIfEven }

// A site is the debug table's entry for an instruction that can call, fail or make a closure.
type site struct {
	node     core.Node
	clause   *clause
	live     register    // the registers from here on hold nothing
	dead     registerSet // see deadRegisters
	pending  *pendingCall
	takesOne bool // several results of the call are an error

	// captures has where each value of a new closure is: a register, or the
	// negated offset of one of the maker's own captured values. It belongs to the
	// maker's code, since a call in progress outlives a recompilation.
	captures []register

	// An instruction that stands for a primitive calls it in the cases that the loop leaves out.
	primitive *inlined
	operands  []operand
	jumpIf    bool // a branch jumps if the primitive gives this
}

// An operand says where an inlined primitive's argument is.
type operand struct {
	node     core.Node // nil for a partial result, as in (+ a b c)
	register register  // 0 for a constant
	constant value.Value
}

// A pendingCall is a call of a global whose arguments are being evaluated.
// If they cannot assign the global it is read last, which is faster, so an
// error must first ask whether a misspelt procedure is the real mistake.
type pendingCall struct {
	procedure *core.GlobalRef
	outer     *pendingCall
}

func at(fp *value.Value, r register) *value.Value { return value.Offset(fp, r) }

func (pc *instruction) next() *instruction { return value.Offset(pc, instructionSize) }
func (pc *instruction) jump() *instruction { return value.Offset(pc, pc.a) }
func (pc *instruction) cell() *cell        { return value.Unwrap[cell](pc.k) }

// branch jumps or not, by the outcome of a test.
func (pc *instruction) branch(outcome bool) *instruction {
	if outcome == pc.flag {
		return pc.jump()
	}
	return pc
}

// entryOf gives the first opEntry of a closure's code.
func entryOf(closure value.Value) *instruction {
	return value.Unwrap[instruction](*value.Unwrap[value.Value](closure))
}

// slotOf gives the slot at a byte offset in a closure or a struct.
func slotOf(record value.Value, offset int32) *value.Value {
	return value.Offset(value.Unwrap[value.Value](record), offset)
}

func slotOffset(index int) int32 { return int32(index+1) * value.Size }

// callerOf gives the instruction that a frame returns to.
func callerOf(fp *value.Value) *instruction { return value.Unwrap[instruction](*fp) }

// depthOf gives the number of calls that are waiting, this frame's included.
func depthOf(fp *value.Value) int64 { return fp.Fixnum() }
