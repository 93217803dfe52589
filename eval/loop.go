package eval

import (
	"math"

	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
)

// loop runs the common case of each instruction. It returns nil at an
// instruction that needs more, or the error of a primitive that it called.
//
// It is written for Go's compiler. Only pc and fp live from one instruction to
// the next, and they wait in the machine during every Go call, so that they
// stay in processor registers everywhere else. Each case ends in continue, which
// is one jump less than leaving the switch. docs/performance.md has the rest.
func (m *Machine) loop() error {
	pc, fp := m.pc, m.fp
	// A case hands these to the labelled part that it goes to.
	var callee, result value.Value
	var entry *instruction
	var counter int64
	for ; ; pc = value.Offset(pc, instructionSize) {
		switch pc.quick {
		case opMove:
			at(fp, pc.a).Set(*at(fp, pc.b))
			continue
		case opMoveTwo:
			at(fp, pc.a).Set(*at(fp, pc.b))
			at(at(fp, pc.a), value.Size).Set(*at(fp, pc.c))
			continue
		case opConstant:
			at(fp, pc.a).Set(pc.k)
			continue
		case opGlobal:
			v := pc.cell().value
			if v.IsAbsent() {
				goto rare
			}
			at(fp, pc.a).Set(v)
			continue
		case opSetGlobal:
			if !pc.cell().defined {
				goto rare
			}
			pc.cell().value = *at(fp, pc.b)
			continue
		case opFree:
			at(fp, pc.a).Set(*slotOf(*at(fp, closureRegister), pc.b))
			continue
		case opSetFree:
			slotOf(*at(fp, closureRegister), pc.a).Set(*at(fp, pc.b))
			continue
		case opFreeBox:
			v := slotOf(*at(fp, closureRegister), pc.b).Box().Item
			if v.IsAbsent() {
				goto rare
			}
			at(fp, pc.a).Set(v)
			continue
		case opUnbox:
			v := at(fp, pc.b).Box().Item
			if v.IsAbsent() {
				goto rare
			}
			at(fp, pc.a).Set(v)
			continue
		case opSetBox:
			at(fp, pc.a).Box().Item = *at(fp, pc.b)
			continue
		case opReceive:
			if pc.c != 1 || pc.flag || at(fp, pc.b).Is(value.KindValues) {
				goto rare
			}
			at(fp, pc.a).Set(*at(fp, pc.b))
			continue
		case opPatch:
			*slotOf(*at(fp, pc.a), pc.c) = *at(fp, pc.b)
			continue
		case opBox:
			m.pc, m.fp = pc, fp
			m.context.Allocated += boxSize
			box := new(value.Box)
			pc, fp = m.pc, m.fp
			box.Item.Set(*at(fp, pc.b))
			*at(fp, pc.a) = box.Value()
			continue
		case opClosure:
			m.pc, m.fp = pc, fp
			m.makeClosure()
			pc, fp = m.pc, m.fp
			continue

		case opJump:
			pc = pc.jump()
			continue
		case opRepeatIfSame:
			if !runs(fp, at(fp, register(pc.k.Fixnum()))) || m.context.Fuel <= 0 {
				goto rare
			}
			m.context.Fuel--
			at(fp, pc.c).Set(*at(fp, pc.b))
			pc = pc.jump()
			continue
		case opRepeatIf:
			if !runs(fp, &pc.cell().value) {
				goto rare
			}
			fallthrough
		case opMoveLoop, opRepeat:
			if m.context.Fuel <= 0 {
				goto rare
			}
			m.context.Fuel--
			at(fp, pc.c).Set(*at(fp, pc.b))
			pc = pc.jump()
			continue
		case opRepeatInPlace:
			if !runs(fp, &pc.cell().value) {
				goto rare
			}
			fallthrough
		case opLoop:
			if m.context.Fuel <= 0 {
				goto rare
			}
			m.context.Fuel--
			pc = pc.jump()
			continue

		case opIfTrue:
			pc = pc.branch(at(fp, pc.b).IsTrue())
			continue
		case opIfNull:
			pc = pc.branch(at(fp, pc.b).IsNull())
			continue
		case opIfTagged:
			pc = pc.branch(at(fp, pc.b).Tag() == pc.c)
			continue
		case opIfEq:
			pc = pc.branch(*at(fp, pc.b) == *at(fp, pc.c))
			continue
		case opIfEqConstant:
			pc = pc.branch(*at(fp, pc.b) == pc.k)
			continue
		case opIfEqual:
			x, y := *at(fp, pc.b), *at(fp, pc.c)
			if x != y && !x.HasIdentityOnly() && !y.HasIdentityOnly() {
				goto rare
			}
			pc = pc.branch(x == y)
			continue
		case opIfLess:
			switch x, y := at(fp, pc.b), at(fp, pc.c); {
			case x.IsFixnum() && y.IsFixnum():
				pc = pc.branch(x.Fixnum() < y.Fixnum())
			case x.IsFloat() && y.IsFloat():
				pc = pc.branch(x.FloatHere() < y.FloatHere())
			default:
				goto rare
			}
			continue
		case opIfAtMost:
			switch x, y := at(fp, pc.b), at(fp, pc.c); {
			case x.IsFixnum() && y.IsFixnum():
				pc = pc.branch(x.Fixnum() <= y.Fixnum())
			case x.IsFloat() && y.IsFloat():
				pc = pc.branch(x.FloatHere() <= y.FloatHere())
			default:
				goto rare
			}
			continue
		case opIfSame:
			x, y := at(fp, pc.b), at(fp, pc.c)
			if !x.IsFixnum() || !y.IsFixnum() {
				goto rare
			}
			pc = pc.branch(x.Fixnum() == y.Fixnum())
			continue
		case opIfLessFixnum:
			x := at(fp, pc.b)
			if !x.IsFixnum() {
				goto rare
			}
			pc = pc.branch(x.Fixnum() < pc.k.Fixnum())
			continue
		case opIfSameFixnum:
			x := at(fp, pc.b)
			if !x.IsFixnum() {
				goto rare
			}
			pc = pc.branch(x.Fixnum() == pc.k.Fixnum())
			continue
		case opIfSameChar:
			x, y := *at(fp, pc.b), *at(fp, pc.c)
			if !x.IsChar() || !y.IsChar() {
				goto rare
			}
			pc = pc.branch(x.Char() == y.Char())
			continue
		case opIfMore:
			switch position, end := *at(fp, pc.b), *at(fp, pc.c); {
			case value.BothFixnums(position, end):
				pc = pc.branch(position.Fixnum() < end.Fixnum())
			case end.IsNull():
				pc = pc.branch(position.IsPair())
			default:
				goto rare
			}
			continue
		case opIfEven:
			x := at(fp, pc.b)
			if !x.IsFixnum() {
				goto rare
			}
			pc = pc.branch(x.Fixnum()&1 == 0)
			continue

		case opAddFixnum:
			x := at(fp, pc.b)
			sum := x.Fixnum() + pc.k.Fixnum()
			if !x.IsFixnum() || !value.FitsFixnum(sum) {
				goto mixed
			}
			at(fp, pc.a).Set(value.Fixnum(sum))
			continue
		case opAdd:
			goto add
		case opSubtract:
			switch x, y := at(fp, pc.b), at(fp, pc.c); {
			case x.IsFixnum() && y.IsFixnum() && value.FitsFixnum(x.Fixnum()-y.Fixnum()):
				at(fp, pc.a).Set(value.Fixnum(x.Fixnum() - y.Fixnum()))
			case x.IsFloat() && y.IsFloat():
				at(fp, pc.a).Set(value.FloatResult(x.FloatHere() - y.FloatHere()))
			default:
				goto mixed
			}
			continue
		case opMultiply:
			switch x, y := at(fp, pc.b), at(fp, pc.c); {
			case x.IsFixnum() && y.IsFixnum() && productFits(x.Fixnum(), y.Fixnum()):
				at(fp, pc.a).Set(value.Fixnum(x.Fixnum() * y.Fixnum()))
			case x.IsFloat() && y.IsFloat():
				at(fp, pc.a).Set(value.FloatResult(x.FloatHere() * y.FloatHere()))
			default:
				goto mixed
			}
			continue
		case opMultiplyConstant:
			switch x := at(fp, pc.b); {
			case x.IsFixnum() && pc.k.IsFixnum() && productFits(x.Fixnum(), pc.k.Fixnum()):
				at(fp, pc.a).Set(value.Fixnum(x.Fixnum() * pc.k.Fixnum()))
			case x.IsFloat() && pc.k.IsFloat():
				at(fp, pc.a).Set(value.FloatResult(x.FloatHere() * pc.k.FloatHere()))
			default:
				goto mixed
			}
			continue
		case opDivide:
			x, y := at(fp, pc.b), at(fp, pc.c)
			if !x.IsFloat() || !y.IsFloat() {
				goto mixed
			}
			at(fp, pc.a).Set(value.FloatResult(x.FloatHere() / y.FloatHere()))
			continue
		case opQuotient:
			x, y := *at(fp, pc.b), *at(fp, pc.c)
			if !value.BothFixnums(x, y) || y.Fixnum() <= 0 {
				goto rare
			}
			at(fp, pc.a).Set(value.Fixnum(x.Fixnum() / y.Fixnum()))
			continue
		case opRemainder, opModulo:
			x, y := *at(fp, pc.b), *at(fp, pc.c)
			if !value.BothFixnums(x, y) || y.Fixnum() <= 0 {
				goto rare
			}
			remainder := x.Fixnum() % y.Fixnum()
			if remainder < 0 && pc.op == opModulo {
				remainder += y.Fixnum()
			}
			at(fp, pc.a).Set(value.Fixnum(remainder))
			continue
		case opModuloFixnum:
			x := *at(fp, pc.b)
			if !x.IsFixnum() || x.Fixnum() < 0 {
				goto rare
			}
			at(fp, pc.a).Set(value.Fixnum(x.Fixnum() % pc.k.Fixnum()))
			continue
		case opAbs:
			switch x := at(fp, pc.b); {
			case x.IsFixnum() && value.FitsFixnum(-x.Fixnum()):
				at(fp, pc.a).Set(value.Fixnum(max(x.Fixnum(), -x.Fixnum())))
			case x.IsFloat():
				at(fp, pc.a).Set(value.Float(math.Abs(x.FloatHere())))
			default:
				goto rare
			}
			continue

		case opCons:
			m.pc, m.fp = pc, fp
			m.context.Allocated += value.PairSize
			pair := new(value.Pair)
			pc, fp = m.pc, m.fp
			pair.Car, pair.Cdr = *at(fp, pc.b), *at(fp, pc.c)
			*at(fp, pc.a) = value.Wrap(value.KindPair, pair)
			continue
		case opFirst:
			if !looksLikeList(*at(fp, pc.b)) {
				goto rare
			}
			at(fp, pc.a).Set(at(fp, pc.b).Pair().Car)
			continue
		case opRest:
			if !looksLikeList(*at(fp, pc.b)) {
				goto rare
			}
			at(fp, pc.a).Set(at(fp, pc.b).Pair().Cdr)
			continue
		case opSetCar:
			if !at(fp, pc.b).IsPair() {
				goto rare
			}
			at(fp, pc.b).Pair().Car = *at(fp, pc.a)
			continue
		case opSetCdr:
			if !at(fp, pc.b).IsPair() {
				goto rare
			}
			at(fp, pc.b).Pair().Cdr = *at(fp, pc.a)
			continue
		case opCar:
			x := *at(fp, pc.b)
			if !x.IsPair() {
				goto rare
			}
			at(fp, pc.a).Set(x.Pair().Car)
			continue
		case opCdr:
			x := *at(fp, pc.b)
			if !x.IsPair() {
				goto rare
			}
			*at(fp, pc.a) = x.Pair().Cdr
			continue
		case opCadr:
			x := *at(fp, pc.b)
			if !x.IsPair() || !x.Pair().Cdr.IsPair() {
				goto rare
			}
			at(fp, pc.a).Set(x.Pair().Cdr.Pair().Car)
			continue
		case opCddr:
			x := *at(fp, pc.b)
			if !x.IsPair() || !x.Pair().Cdr.IsPair() {
				goto rare
			}
			at(fp, pc.a).Set(x.Pair().Cdr.Pair().Cdr)
			continue

		case opVectorLength:
			x := *at(fp, pc.b)
			if !x.Is(value.KindVector) {
				goto rare
			}
			at(fp, pc.a).Set(value.Fixnum(int64(len(x.Vector().Items))))
			continue
		case opVectorRef:
			x, i := *at(fp, pc.b), *at(fp, pc.c)
			if !x.Is(value.KindVector) || !isIndex(i, len(x.Vector().Items)) {
				goto rare
			}
			at(fp, pc.a).Set(x.Vector().Items[i.Fixnum()])
			continue
		case opVectorSet:
			x, i := *at(fp, pc.b), *at(fp, pc.c)
			if !x.Is(value.KindVector) || x.Vector().Immutable || !isIndex(i, len(x.Vector().Items)) {
				goto rare
			}
			x.Vector().Items[i.Fixnum()].Set(*at(fp, pc.a))
			continue
		case opStringLength:
			x := *at(fp, pc.b)
			if !x.Is(value.KindString) {
				goto rare
			}
			at(fp, pc.a).Set(value.Fixnum(int64(len(x.Str().Runes))))
			continue
		case opStringRef:
			x, i := *at(fp, pc.b), *at(fp, pc.c)
			if !x.Is(value.KindString) || !isIndex(i, len(x.Str().Runes)) {
				goto rare
			}
			at(fp, pc.a).Set(value.Char(x.Str().Runes[i.Fixnum()]))
			continue
		case opItem:
			switch x, position := *at(fp, pc.b), *at(fp, pc.c); {
			case position.IsPair():
				at(fp, pc.a).Set(position.Pair().Car)
			case x.IsFixnum():
				at(fp, pc.a).Set(position)
			case x.Is(value.KindVector) && isIndex(position, len(x.Vector().Items)):
				at(fp, pc.a).Set(x.Vector().Items[position.Fixnum()])
			case x.Is(value.KindString) && isIndex(position, len(x.Str().Runes)):
				at(fp, pc.a).Set(value.Char(x.Str().Runes[position.Fixnum()]))
			default:
				goto rare
			}
			continue
		case opAdvance:
			switch position := *at(fp, pc.b); {
			case position.IsFixnum():
				at(fp, pc.a).Set(value.Fixnum(position.Fixnum() + 1))
			case position.IsPair():
				at(fp, pc.a).Set(position.Pair().Cdr)
			default:
				goto rare
			}
			continue

		case opCall:
			callee = *at(fp, register(pc.k.Fixnum()))
			goto call
		case opCallGlobal:
			callee = pc.cell().value
			goto call
		case opTailCall:
			callee = *at(fp, register(pc.k.Fixnum()))
			goto tailCall
		case opTailCallGlobal:
			callee = pc.cell().value
			goto tailCall
		case opReturn:
			result = *at(fp, pc.b)
			goto leave
		case opReturnConstant:
			result = pc.k
			goto leave

		case opCapture, opTailCapture:
			if m.context.Fuel <= 0 {
				goto rare
			}
			m.context.Fuel--
			m.pc, m.fp = pc, fp
			m.captureInPlace()
			goto moved
		case opUnderflow:
			if m.below.chunk == nil {
				goto rare
			}
			m.fp = fp
			m.returnToChunk(*at(fp, closureRegister))
			goto moved

		case opCount:
			x := at(fp, pc.b)
			if counter = x.Fixnum() + pc.k.Fixnum(); x.IsFixnum() && value.FitsFixnum(counter) {
				goto count
			}
			goto mixed
		case opCountBy:
			x, y := at(fp, pc.b), at(fp, pc.c)
			if counter = x.Fixnum() + y.Fixnum(); x.IsFixnum() && y.IsFixnum() && value.FitsFixnum(counter) {
				goto count
			}
			goto add
		case opAddAndReturn:
			x, y := at(fp, pc.b), at(fp, pc.c)
			if result = value.Fixnum(x.Fixnum() + y.Fixnum()); x.IsFixnum() && y.IsFixnum() && value.FitsFixnum(result.Fixnum()) {
				goto leave
			}
			goto add
		case opCallOwn:
			// The processor can go on at this entry while it still checks the callee's.
			callee, entry = pc.cell().value, value.Offset(pc, int32(pc.k.Fixnum()))
			if callee.Is(value.KindClosure) && entryOf(callee) == entry && entry.b == pc.b {
				goto enter
			}
			goto call
		case opTestWithOne:
			if role := roleOf(pc.next().cell().value); role != nil && role.Operation == native.Recognize && m.context.Fuel > 0 {
				m.context.Fuel--
				has := role.Type.Has(*at(fp, pc.b))
				at(fp, pc.next().c).Set(value.Bool(has))
				pc = pc.next().next().branch(has)
				continue
			}
			fallthrough
		case opCallWithOne:
			x, argument := at(fp, pc.b), at(fp, pc.a)
			pc = pc.next()
			callee = pc.cell().value
			if role := roleOf(callee); role != nil && role.Operation == native.Access && x.IsInstance(role.Type) && m.context.Fuel > 0 {
				m.context.Fuel--
				at(fp, pc.c).Set(*slotOf(*x, slotOffset(role.Field)))
				continue
			}
			argument.Set(*x)
			goto call

		case opRare: // with opUnderflow, it stretches the jump table over every byte
			goto rare
		default:
			goto rare
		}

	add:
		switch x, y := at(fp, pc.b), at(fp, pc.c); {
		case x.IsFixnum() && y.IsFixnum() && value.FitsFixnum(x.Fixnum()+y.Fixnum()):
			at(fp, pc.a).Set(value.Fixnum(x.Fixnum() + y.Fixnum()))
			continue
		case x.IsFloat() && y.IsFloat():
			at(fp, pc.a).Set(value.FloatResult(x.FloatHere() + y.FloatHere()))
			continue
		}
	mixed:
		if m.pc, m.fp = pc, fp; !mixedArithmetic(pc, fp) {
			return nil
		}
		pc, fp = m.pc, m.fp
		continue

	count:
		at(fp, pc.a).SetFixnum(counter)
		if limit := pc.next().limit(fp); limit.IsFixnum() && counter < limit.Fixnum() && m.context.Fuel > 0 {
			m.context.Fuel--
			pc = value.Offset(pc, pc.next().c)
		}
		continue

	leave:
		pc = callerOf(fp)
		fp = value.Back(fp, pc.a)
		at(fp, pc.c).Set(result)
		continue

	tailCall:
		if !callee.Is(value.KindClosure) {
			goto primitive
		}
		if entry = entryOf(callee); entry.flag != pc.flag {
			if entry.flag {
				goto call // the user's frame stays, for an error in the library to point at
			}
			goto rare
		}
		for entry.b != pc.b {
			if entry.c == 0 {
				goto rare
			}
			entry = value.Offset(entry, entry.c)
		}
		if m.context.Fuel <= 0 || !value.Reaches(fp, entry.a, m.limit) {
			goto rare
		}
		m.context.Fuel--
		*at(fp, closureRegister) = callee
		for to, left := at(fp, closureRegister), pc.b; left > 0; left-- {
			to = at(to, value.Size)
			to.Set(*at(to, pc.a))
		}
		pc = entry
		continue

	call:
		if !callee.Is(value.KindClosure) {
			goto primitive
		}
		for entry = entryOf(callee); entry.b != pc.b; entry = value.Offset(entry, entry.c) {
			if entry.c == 0 {
				goto rare
			}
		}
		if entry.path != 0 && m.context.Fuel > 0 && depthOf(fp) < m.maxDepth {
			if part := entry.path.follow(at(at(fp, pc.a), argumentRegister)); part != nil {
				m.context.Fuel--
				at(fp, pc.c).Set(*part)
				continue
			}
		}
	enter:
		if frame, depth := at(fp, pc.a), depthOf(fp); m.context.Fuel > 0 && depth < m.maxDepth && value.Reaches(frame, entry.a, m.limit) {
			m.context.Fuel--
			*frame, *at(frame, closureRegister) = value.Raw(pc, depth+1), callee
			pc, fp = entry, frame
			continue
		}
		goto rare

	primitive:
		if callee.Is(value.KindPrimitive) && m.context.Fuel > 0 {
			p, first := value.Unwrap[native.Procedure](callee), at(fp, pc.a+argumentRegister)
			if !p.TakesPlainly(pc.b) {
				goto rare
			}
			m.context.Fuel--
			if role := &p.Struct; role.Operation == native.Access && first.IsInstance(role.Type) {
				at(fp, pc.c).Set(*slotOf(*first, slotOffset(role.Field)))
				continue
			} else if role.Operation == native.Recognize {
				at(fp, pc.c).Set(value.Bool(role.Type.Has(*first)))
				continue
			}
			m.pc, m.fp = pc, fp
			var err error
			result, err = p.Call(&m.context, value.Span(first, int(pc.b)))
			if err == nil && result.Is(value.KindValues) {
				err = m.checkSeveral(result)
			}
			if err != nil {
				return err
			}
			pc, fp = m.pc, m.fp
			at(fp, pc.c).Set(result)
			continue
		}
		if callee.Is(value.KindObject) && m.context.Fuel > 0 {
			if m.pc, m.fp = pc, fp; !m.throwPlainly(callee) {
				return nil
			}
			m.context.Fuel--
			goto moved
		}

	rare:
		m.pc, m.fp = pc, fp
		return nil

	moved: // to m.pc, which has not run yet
		pc, fp = value.Back(m.pc, instructionSize), m.fp
	}
}
