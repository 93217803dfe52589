package number

import (
	"math"
	"strconv"
	"strings"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/data/value"
)

// Format writes a number as Racket does, with no meter. Floats are always in radix 10.
func Format(v value.Value, radix int) string {
	text, _ := Text(nil, v, radix) // only a meter can fail it
	return text
}

// Text is Format under a meter, for numbers of any size.
func Text(m *meter.Meter, v value.Value, radix int) (string, error) {
	c := calculator{meter: m}
	text := c.text(v, radix)
	return text, c.err
}

func (c *calculator) text(v value.Value, radix int) string {
	switch {
	case v.IsFixnum():
		return strconv.FormatInt(v.Fixnum(), radix)
	case v.IsFloat():
		return formatFloat(v.Float())
	case v.Is(value.KindBigInt):
		return c.longText(v, radix)
	case v.Is(value.KindRatio):
		return c.text(numerator(v), radix) + "/" + c.text(denominator(v), radix)
	}
	imaginary := c.text(ImaginaryPart(v), radix)
	if !isSign(imaginary[0]) {
		imaginary = "+" + imaginary
	}
	return c.text(RealPart(v), radix) + imaginary + "i"
}

// longText splits a very long integer in two, so that the work can be interrupted between the parts.
func (c *calculator) longText(n value.Value, radix int) string {
	const wordsAtOnce = 1 << 12
	if words(n) > wordsAtOnce {
		places := int(float64(BitLength(n)) / math.Log2(float64(radix)) / 2)
		unit := c.power(value.Int(radix), value.Int(places))
		var upper, lower value.Value
		if c.err == nil {
			upper, lower, c.err = divideIntegers(c.meter, n, unit)
		}
		ending := c.text(c.call(Abs, lower), radix)
		return c.text(upper, radix) + strings.Repeat("0", places-len(ending)) + ending
	}
	if c.err == nil {
		c.err = ChargeFormat(c.meter, n)
	}
	if c.err != nil {
		return "0"
	}
	return n.BigInt().Text(radix)
}

// A float is written without an exponent if it needs few zeros for that, or is short anyway.
const (
	mostPaddingZeros = 3
	shortWholeDigits = 14
)

func formatFloat(f float64) string {
	switch {
	case math.IsNaN(f):
		return "+nan.0"
	case math.IsInf(f, 1):
		return "+inf.0"
	case math.IsInf(f, -1):
		return "-inf.0"
	case math.Signbit(f):
		return "-" + formatFloat(-f)
	}
	mantissa, suffix, _ := strings.Cut(shortest(f), "e")
	exponent, _ := strconv.Atoi(suffix)
	digits := strings.Replace(mantissa, ".", "", 1)
	whole := exponent + 1 // digits before the point
	switch {
	case whole < -mostPaddingZeros:
		return mantissa + "e" + strconv.Itoa(exponent)
	case whole <= 0:
		return "0." + strings.Repeat("0", -whole) + digits
	case whole < len(digits):
		return digits[:whole] + "." + digits[whole:]
	case whole <= max(shortWholeDigits, len(digits)+mostPaddingZeros):
		return digits + strings.Repeat("0", whole-len(digits)) + ".0"
	}
	return mantissa + "e+" + strconv.Itoa(exponent)
}

// shortest gives the fewest digits that read back as f, with an exponent. If f is
// halfway between two such spellings, Go takes the even one and Racket the greater.
func shortest(f float64) string {
	const tieLength, allDigits = 16, 60 // no tie is shorter, and none hides past so many
	text := strconv.FormatFloat(f, 'e', -1, 64)
	mantissa, suffix, _ := strings.Cut(text, "e")
	if len(mantissa) < tieLength || !strings.HasPrefix(strconv.FormatFloat(f, 'e', len(mantissa)-1, 64), mantissa+"5") {
		return text
	}
	if exact, _, _ := strings.Cut(strconv.FormatFloat(f, 'e', allDigits, 64), "e"); strings.TrimRight(exact, "0") != mantissa+"5" {
		return text
	}
	last := len(mantissa) - 1
	return mantissa[:last] + string(rune(mantissa[last]+1)) + "e" + suffix
}
