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
	var callee value.Value
	var entry *instruction
	for ; ; pc = pc.next() {
		switch pc.op {
		case opMove:
			at(fp, pc.a).Set(*at(fp, pc.b))
			continue
		case opMoveTwo:
			at(fp, pc.a).Set(*at(fp, pc.b))
			at(fp, pc.a+value.Size).Set(*at(fp, pc.c))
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
		case opBox, opClosure:
			m.pc, m.fp = pc, fp
			m.allocate()
			pc, fp = m.pc, m.fp
			continue

		case opJump:
			pc = pc.jump()
			continue
		case opRepeatIfSame:
			if *at(fp, register(pc.k.Fixnum())) != *at(fp, closureRegister) || m.context.Fuel <= 0 {
				goto rare
			}
			m.context.Fuel--
			at(fp, pc.c).Set(*at(fp, pc.b))
			pc = pc.jump()
			continue
		case opRepeatIf:
			if pc.cell().value != *at(fp, closureRegister) {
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
			pc = pc.branch(at(fp, pc.b).Is(value.Kind(pc.c)))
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
			switch x, y := *at(fp, pc.b), *at(fp, pc.c); {
			case value.BothFixnums(x, y):
				pc = pc.branch(x.Fixnum() < y.Fixnum())
			case x.IsFloat() && y.IsFloat():
				pc = pc.branch(x.Float() < y.Float())
			default:
				goto rare
			}
			continue
		case opIfAtMost:
			switch x, y := *at(fp, pc.b), *at(fp, pc.c); {
			case value.BothFixnums(x, y):
				pc = pc.branch(x.Fixnum() <= y.Fixnum())
			case x.IsFloat() && y.IsFloat():
				pc = pc.branch(x.Float() <= y.Float())
			default:
				goto rare
			}
			continue
		case opIfSame:
			x, y := *at(fp, pc.b), *at(fp, pc.c)
			if !value.BothFixnums(x, y) {
				goto rare
			}
			pc = pc.branch(x.Fixnum() == y.Fixnum())
			continue
		case opIfLessFixnum:
			x := *at(fp, pc.b)
			if !x.IsFixnum() {
				goto rare
			}
			pc = pc.branch(x.Fixnum() < pc.k.Fixnum())
			continue
		case opIfSameFixnum:
			x := *at(fp, pc.b)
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
			x := *at(fp, pc.b)
			if !x.IsFixnum() {
				goto rare
			}
			pc = pc.branch(x.Fixnum()&1 == 0)
			continue

		case opAddFixnum:
			x := *at(fp, pc.b)
			sum := x.Fixnum() + pc.k.Fixnum()
			if !x.IsFixnum() || !value.FitsFixnum(sum) {
				goto rare
			}
			at(fp, pc.a).Set(value.Fixnum(sum))
			continue
		case opAdd:
			switch x, y := *at(fp, pc.b), *at(fp, pc.c); {
			case value.BothFixnums(x, y) && value.FitsFixnum(x.Fixnum()+y.Fixnum()):
				at(fp, pc.a).Set(value.Fixnum(x.Fixnum() + y.Fixnum()))
			case x.IsFloat() && y.IsFloat():
				at(fp, pc.a).Set(value.FloatResult(x.Float() + y.Float()))
			default:
				goto rare
			}
			continue
		case opSubtract:
			switch x, y := *at(fp, pc.b), *at(fp, pc.c); {
			case value.BothFixnums(x, y) && value.FitsFixnum(x.Fixnum()-y.Fixnum()):
				at(fp, pc.a).Set(value.Fixnum(x.Fixnum() - y.Fixnum()))
			case x.IsFloat() && y.IsFloat():
				at(fp, pc.a).Set(value.FloatResult(x.Float() - y.Float()))
			default:
				goto rare
			}
			continue
		case opMultiply:
			switch x, y := *at(fp, pc.b), *at(fp, pc.c); {
			case value.BothFixnums(x, y) && productFits(x.Fixnum(), y.Fixnum()):
				at(fp, pc.a).Set(value.Fixnum(x.Fixnum() * y.Fixnum()))
			case x.IsFloat() && y.IsFloat():
				at(fp, pc.a).Set(value.FloatResult(x.Float() * y.Float()))
			default:
				goto rare
			}
			continue
		case opMultiplyConstant:
			switch x := *at(fp, pc.b); {
			case value.BothFixnums(x, pc.k) && productFits(x.Fixnum(), pc.k.Fixnum()):
				at(fp, pc.a).Set(value.Fixnum(x.Fixnum() * pc.k.Fixnum()))
			case x.IsFloat() && pc.k.IsFloat():
				at(fp, pc.a).Set(value.FloatResult(x.Float() * pc.k.Float()))
			default:
				goto rare
			}
			continue
		case opDivide:
			x, y := *at(fp, pc.b), *at(fp, pc.c)
			if !x.IsFloat() || !y.IsFloat() {
				goto rare
			}
			at(fp, pc.a).Set(value.FloatResult(x.Float() / y.Float()))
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
			switch x := *at(fp, pc.b); {
			case x.IsFixnum() && value.FitsFixnum(-x.Fixnum()):
				at(fp, pc.a).Set(value.Fixnum(max(x.Fixnum(), -x.Fixnum())))
			case x.IsFloat():
				at(fp, pc.a).Set(value.Float(math.Abs(x.Float())))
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
			at(fp, pc.a).Set(value.Wrap(value.KindPair, pair))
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
			at(fp, pc.a).Set(x.Pair().Cdr)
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
			x.Vector().Items[i.Fixnum()] = *at(fp, pc.a)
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
			result := *at(fp, pc.b)
			pc = callerOf(fp)
			fp = at(fp, -pc.a)
			at(fp, pc.c).Set(result)
			continue
		case opReturnConstant:
			result := pc.k
			pc = callerOf(fp)
			fp = at(fp, -pc.a)
			at(fp, pc.c).Set(result)
			continue

		// Each has a case of its own to keep the switch dense enough for a jump table.
		case opCallKeywords:
			goto rare
		case opTailCallKeywords:
			goto rare
		case opResume:
			goto rare
		case opUnderflow:
			goto rare
		default:
			goto rare
		}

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
		if m.context.Fuel <= 0 || value.Distance(fp, m.limit) < int(entry.a) {
			goto rare
		}
		m.context.Fuel--
		*at(fp, closureRegister) = callee
		for r, end := argumentRegister, argumentRegister+pc.b*value.Size; r < end; r += value.Size {
			*at(fp, r) = *at(fp, pc.a+r)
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
		{
			frame, depth := at(fp, pc.a), depthOf(fp)
			if m.context.Fuel <= 0 || depth >= m.maxDepth || value.Distance(frame, m.limit) < int(entry.a) {
				goto rare
			}
			m.context.Fuel--
			*frame, *at(frame, closureRegister) = value.Raw(pc, depth+1), callee
			pc, fp = entry, frame
			continue
		}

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
			result, err := p.Call(&m.context, value.Span(first, int(pc.b)))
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

	rare:
		m.pc, m.fp = pc, fp
		return nil
	}
}

// productFits reports whether x*y is surely a fixnum. Floats tell without a division.
func productFits(x, y int64) bool {
	product := float64(x) * float64(y)
	return product*product < 0x1p123
}

func isIndex(i value.Value, length int) bool {
	return i.IsFixnum() && uint64(i.Fixnum()) < uint64(length)
}

// looksLikeList is all that first and rest ask, so that they take constant time.
func looksLikeList(v value.Value) bool {
	return v.IsPair() && (v.Pair().Cdr.IsPair() || v.Pair().Cdr.IsNull())
}

// allocate makes a box or a closure.
//
//go:noinline
func (m *Machine) allocate() {
	pc, fp := m.pc, m.fp
	if pc.op == opBox {
		m.context.Allocated += 24
		at(fp, pc.a).Set(value.NewBox(*at(fp, pc.b)))
		return
	}
	f, captures := value.Unwrap[function](pc.k), pc.site.captures
	closure := value.NewClosure(f.entry(), len(captures))
	for i, place := range captures {
		if place > 0 {
			*slotOf(closure, slotOffset(i)) = *at(fp, place)
		} else {
			*slotOf(closure, slotOffset(i)) = *slotOf(*at(fp, closureRegister), -place)
		}
	}
	m.context.Allocated += int64(slotOffset(len(captures)))
	m.context.Fuel -= int64(len(captures) / 16)
	at(fp, pc.a).Set(closure)
}
