package number

import (
	"github.com/shido-scheme/shido/internal/meter"
	"github.com/shido-scheme/shido/internal/value"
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
	result, err := operation(c.meter, a, b)
	if c.err = err; err != nil {
		return one
	}
	return result
}

func (c *calculator) add(a, b value.Value) value.Value      { return c.apply(Add, a, b) }
func (c *calculator) subtract(a, b value.Value) value.Value { return c.apply(Subtract, a, b) }
func (c *calculator) multiply(a, b value.Value) value.Value { return c.apply(Multiply, a, b) }
func (c *calculator) divide(a, b value.Value) value.Value   { return c.apply(Divide, a, b) }
func (c *calculator) quotient(a, b value.Value) value.Value { return c.apply(Quotient, a, b) }
func (c *calculator) gcd(a, b value.Value) value.Value      { return c.apply(gcdIntegers, a, b) }
func (c *calculator) power(a, b value.Value) value.Value    { return c.apply(integerPower, a, b) }

func (c *calculator) result(v value.Value) (value.Value, error) { return v, c.err }
