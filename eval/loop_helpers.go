package eval

import (
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
)

// runs reports whether a procedure is the one that a frame is running.
func runs(fp, procedure *value.Value) bool {
	return procedure.Address() == at(fp, closureRegister).Address()
}

// roleOf gives what a procedure does with structs, or nil if it is no primitive.
func roleOf(procedure value.Value) *native.StructRole {
	if procedure.Is(value.KindPrimitive) {
		return &value.Unwrap[native.Procedure](procedure).Struct
	}
	return nil
}

// productFits reports whether x*y is surely a fixnum. Floats tell without a division.
func productFits(x, y int64) bool {
	if (x|y)>>31 == 0 {
		return true
	}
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

const boxSize = 24

// makeClosure runs opClosure.
//
//go:noinline
func (m *Machine) makeClosure() {
	captures := m.pc.site.captures
	m.context.Allocated += int64(slotOffset(len(captures)))
	m.context.Fuel -= int64(len(captures) >> 4)
	closure := value.NewClosure(value.Unwrap[function](m.pc.k).entry(), len(captures))
	fp, slot := m.fp, slotOf(closure, 0)
	for _, place := range captures {
		if slot = at(slot, value.Size); place > 0 {
			slot.Set(*at(fp, place))
		} else {
			slot.Set(*slotOf(*at(fp, closureRegister), -place))
		}
	}
	*at(fp, m.pc.a) = closure
}
