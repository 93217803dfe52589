package number

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/data/value"
)

func TestIntegersPastTheLimitAreRefusedBeforehand(t *testing.T) {
	largest, err := Shift(nil, one, value.Int(meter.MaxIntegerBits-1))
	if err != nil {
		t.Fatal(err)
	}
	tenBillion := value.Fixnum(10_000_000_000)
	for name, work := range map[string]func(*calculator){
		"power":          func(c *calculator) { c.apply(Expt, value.Fixnum(7), tenBillion) },
		"negative power": func(c *calculator) { c.apply(Expt, two, negateInteger(largest)) },
		"square":         func(c *calculator) { c.multiply(largest, largest) },
		"sum":            func(c *calculator) { c.add(largest, largest) },
		"shift":          func(c *calculator) { c.apply(Shift, one, tenBillion) },
		"mask":           func(c *calculator) { c.keep(BitField(c.meter, minusOne, 0, 1<<40)) },
		"exponent":       func(c *calculator) { c.keep(Read(c.meter, "#e1e999999999", 10)) },
		"digits":         func(c *calculator) { c.keep(Read(c.meter, strings.Repeat("9", 6_000_000), 10)) },
	} {
		c := calculator{meter: new(meter.Meter)}
		c.meter.Start(t.Context(), meter.Limits{Steps: 100_000})
		if work(&c); !errors.Is(c.err, meter.ErrMemory) {
			t.Errorf("%s: got %v", name, c.err)
		}
	}
}

func TestLongWorkHeedsStepsAndCancellation(t *testing.T) {
	text := func(m *meter.Meter, a, _ value.Value) (value.Value, error) {
		_, err := Text(m, a, 10)
		return zero, err
	}
	a, b := value.BigInt(power(3, 700_000)), value.BigInt(power(5, 270_000))
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for name, operation := range map[string]Operation{"*": Multiply, "/": Divide, "gcd": GCD, "lcm": LCM, "text": text} {
		var m meter.Meter
		m.Start(t.Context(), meter.Limits{Steps: 100_000})
		if _, err := operation(&m, a, b); !errors.Is(err, meter.ErrSteps) {
			t.Errorf("%s under a step limit: got %v", name, err)
		}
		m.Start(cancelled, meter.Limits{})
		if _, err := operation(&m, a, b); !errors.Is(err, context.Canceled) {
			t.Errorf("%s when cancelled: got %v", name, err)
		}
	}
}
