package number

import (
	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/data/value"
)

// An Operation combines two numbers, and charges the meter for it.
type Operation func(m *meter.Meter, a, b value.Value) (value.Value, error)

// A calculator lets a formula read as one. After the first error it does no
// more work, and every result is 1.
type calculator struct {
	meter *meter.Meter
	err   error
}

func (c *calculator) apply(operation Operation, a, b value.Value) value.Value {
	if c.err != nil {
		return one
	}
	return c.keep(operation(c.meter, a, b))
}

func (c *calculator) add(a, b value.Value) value.Value      { return c.apply(Add, a, b) }
func (c *calculator) subtract(a, b value.Value) value.Value { return c.apply(Subtract, a, b) }
func (c *calculator) multiply(a, b value.Value) value.Value { return c.apply(Multiply, a, b) }
func (c *calculator) divide(a, b value.Value) value.Value   { return c.apply(Divide, a, b) }
func (c *calculator) quotient(a, b value.Value) value.Value { return c.apply(Quotient, a, b) }
func (c *calculator) gcd(a, b value.Value) value.Value      { return c.apply(gcdIntegers, a, b) }
func (c *calculator) power(a, b value.Value) value.Value    { return c.apply(integerPower, a, b) }

func (c *calculator) result(v value.Value) (value.Value, error) { return v, c.err }

func (c *calculator) call(function Function, v value.Value) value.Value {
	if c.err != nil {
		return one
	}
	return c.keep(function(c.meter, v))
}

func (c *calculator) keep(result value.Value, err error) value.Value {
	if c.err = err; err != nil {
		return one
	}
	return result
}

// compare is Compare, charged for.
func (c *calculator) compare(a, b value.Value) int {
	if c.err == nil {
		c.err = ChargeCompare(c.meter, a, b)
	}
	if c.err != nil {
		return 0
	}
	order, _ := Compare(a, b)
	return order
}
