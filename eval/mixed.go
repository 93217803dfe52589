package eval

import "github.com/shido-scheme/shido/internal/data/value"

// mixedArithmetic runs the instruction at pc if it has a float and a small
// integer, as in (* 2 x), and reports whether it did. It saves the commonest
// trips to a primitive.
func mixedArithmetic(pc *instruction, fp *value.Value) bool {
	right := pc.k
	switch pc.op {
	case opAdd, opSubtract, opMultiply, opDivide:
		right = *at(fp, pc.c)
	case opAddFixnum, opMultiplyConstant:
	default:
		return false
	}
	left := *at(fp, pc.b)
	if result, ok := withExactZero(pc.op, left, right); ok {
		at(fp, pc.a).Set(result)
		return true
	}
	x, xFits := asFloat(left)
	y, yFits := asFloat(right)
	if !xFits || !yFits || value.BothFixnums(left, right) {
		return false
	}
	switch pc.op {
	case opAdd, opAddFixnum:
		x += y
	case opSubtract:
		x -= y
	case opDivide:
		x /= y
	default:
		x *= y
	}
	at(fp, pc.a).Set(value.FloatResult(x))
	return true
}

// withExactZero has the rules for a float and 0, which is no float: (* 0 1.5) is 0.
func withExactZero(op opcode, left, right value.Value) (result value.Value, ok bool) {
	zero := value.Fixnum(0)
	switch {
	case op == opMultiply:
		return zero, left == zero && right.IsFloat() || left.IsFloat() && right == zero
	case op == opAdd && left == zero:
		return right, right.IsFloat()
	}
	return left, (op == opAdd || op == opSubtract) && left.IsFloat() && right == zero
}

// asFloat leaves out an exact zero.
func asFloat(v value.Value) (f float64, fits bool) {
	const exactInFloat = 1 << 53
	if n := v.Fixnum(); v.IsFixnum() {
		return float64(n), n != 0 && -exactInFloat < n && n < exactInFloat
	}
	return v.Float(), v.IsFloat()
}
