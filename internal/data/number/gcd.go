package number

import (
	"math/big"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/data/value"
)

// GCD gives the greatest common divisor of two rational numbers.
func GCD(m *meter.Meter, a, b value.Value) (value.Value, error) {
	switch commonLevel(a, b) {
	case integerLevel:
		return gcdIntegers(m, a, b)
	case floatLevel:
		return throughExact(m, GCD, a, b)
	default:
		c := calculator{meter: m}
		return c.result(c.divide(c.gcd(numerator(a), numerator(b)), c.apply(LCM, denominator(a), denominator(b))))
	}
}

// LCM gives the least common multiple of two rational numbers.
func LCM(m *meter.Meter, a, b value.Value) (value.Value, error) {
	switch {
	case commonLevel(a, b) == floatLevel:
		return throughExact(m, LCM, a, b)
	case a == zero || b == zero:
		return zero, nil
	}
	c := calculator{meter: m}
	multiple := c.multiply(a, c.divide(b, c.apply(GCD, a, b)))
	if c.err != nil {
		return zero, c.err
	}
	return Abs(m, multiple)
}

func gcdIntegers(m *meter.Meter, a, b value.Value) (value.Value, error) {
	if value.BothFixnums(a, b) {
		x, y := magnitude(a.Fixnum()), magnitude(b.Fixnum())
		for y != 0 {
			x, y = y, x%y
		}
		return value.Int(int64(x)), nil
	}
	if a == one || b == one {
		return one, nil
	}
	if min(words(a), words(b)) > lehmerWords {
		return gcdByHalving(m, a, b)
	}
	if err := reserve(m, max(BitLength(a), BitLength(b)), 4*words(a)*words(b)); err != nil {
		return zero, err
	}
	return value.BigInt(new(big.Int).GCD(nil, nil, toBig(a), toBig(b))), nil
}

// lehmerWords is the longest that goes to math/big's gcd, whose time is
// quadratic: at the limit on integers it would be deaf to Ctrl-C for minutes.
const lehmerWords = 8192

func gcdByHalving(m *meter.Meter, a, b value.Value) (value.Value, error) {
	c := calculator{meter: m}
	larger := c.call(Abs, b)
	halved := c.halve(larger, c.apply(Modulo, a, larger))
	if c.err != nil {
		return zero, c.err
	}
	return gcdIntegers(m, halved[0].total, halved[1].total)
}

// A combination is total = x×a + y×b, for the a and b that a reduction began with.
type combination struct{ total, x, y value.Value }

// A reduction is a stage of Euclid's algorithm, the larger total first. Each
// change to it can be undone, so the totals keep the gcd of a and b.
type reduction [2]combination

// halve runs Euclid's algorithm on a ≥ b ≥ 0 until half of the bits are gone.
// The first quotients depend on the leading bits alone, so it finds them there.
func (c *calculator) halve(a, b value.Value) reduction {
	const fewBits = 60
	r := reduction{{a, one, zero}, {b, zero, one}}
	target := BitLength(a) / 2
	for c.err == nil && BitLength(r[1].total) > target {
		length := BitLength(r[0].total)
		leading := min(2*(length-target), target)
		if leading < fewBits || length-BitLength(r[1].total) > leading/4 {
			quotient := c.quotient(r[0].total, r[1].total)
			r = reduction{r[1], c.combine(r, one, negateInteger(quotient))}
			continue
		}
		shift := value.Int(leading - length)
		guide := c.halve(c.apply(Shift, r[0].total, shift), c.apply(Shift, r[1].total, shift))
		r = reduction{c.combine(r, guide[0].x, guide[0].y), c.combine(r, guide[1].x, guide[1].y)}
		if c.compare(r[0].total, r[1].total) < 0 {
			r[0], r[1] = r[1], r[0]
		}
	}
	return r
}

// combine gives x×r[0] + y×r[1], negated if its total would be negative.
func (c *calculator) combine(r reduction, x, y value.Value) combination {
	mix := func(first, second value.Value) value.Value { return c.add(c.multiply(x, first), c.multiply(y, second)) }
	total := mix(r[0].total, r[1].total)
	if Sign(total) < 0 {
		total, x, y = negateInteger(total), negateInteger(x), negateInteger(y)
	}
	return combination{total, mix(r[0].x, r[1].x), mix(r[0].y, r[1].y)}
}
