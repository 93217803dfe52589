package number

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/data/value"
)

// ErrNotNumber is Read's error for text that is not spelled as a number.
var ErrNotNumber = errors.New("not a number")

// Parse reads a number in any of Racket's spellings, with no meter.
func Parse(text string, radix int) (value.Value, bool) {
	v, err := Read(nil, text, radix)
	return v, err == nil
}

// Read is Parse under a meter, and says what is wrong. The error is ErrNotNumber,
// or a *meter.Stop (also for #e1e999999999), or else explains a number that has no
// value, such as 1/0.
func Read(m *meter.Meter, text string, radix int) (value.Value, error) {
	if text == "" || radix <= 10 && strings.IndexByte("0123456789+-.#", text[0]) < 0 {
		return zero, ErrNotNumber
	}
	if n, ok := fewDigits(text); ok && radix == 10 {
		return value.Fixnum(n), nil
	}
	r := reading{scanner: scanner{strings.ToLower(text), radix}, calculator: calculator{meter: m}, text: text}
	if !r.prefixes() {
		return zero, ErrNotNumber
	}
	v, ok := r.number()
	if !ok {
		return zero, ErrNotNumber
	}
	return r.result(v)
}

// fewDigits reads the commonest numbers, which need no scanner.
func fewDigits(text string) (n int64, ok bool) {
	for _, digit := range []byte(text) {
		if digit < '0' || digit > '9' {
			return 0, false
		}
		n = 10*n + int64(digit-'0')
	}
	return n, len(text) <= 18
}

// A reading is the work on one number's text.
type reading struct {
	scanner
	calculator
	text           string
	exact, inexact bool // the prefixes #e and #i
}

func (r *reading) prefixes() bool {
	hasRadix := false
	for r.accept("#") {
		switch hasExactness := r.exact || r.inexact; {
		case !hasExactness && r.accept("e"):
			r.exact = true
		case !hasExactness && r.accept("i"):
			r.inexact = true
		case !hasRadix && r.radixPrefix():
			hasRadix = true
		default:
			return false
		}
	}
	return true
}

func (r *reading) radixPrefix() bool {
	switch {
	case r.accept("b"):
		r.radix = 2
	case r.accept("o"):
		r.radix = 8
	case r.accept("d"):
		r.radix = 10
	case r.accept("x"):
		r.radix = 16
	default:
		return false
	}
	return true
}

// number computes nothing until it knows that the whole text is a number.
func (r *reading) number() (value.Value, bool) {
	signed := r.atSign()
	first, ok := r.real()
	switch {
	case !ok:
	case r.rest == "":
		return r.valueOf(first), true
	case r.rest == "i" && signed:
		return Rectangular(zero, r.valueOf(first)), true
	case r.atSign():
		if second, ok := r.real(); ok && r.rest == "i" {
			return Rectangular(r.valueOf(first), r.valueOf(second)), true
		}
	case r.accept("@"):
		if second, ok := r.real(); ok && r.rest == "" {
			return r.asExactAsAsked(Polar(r.valueOf(first), r.valueOf(second))), true
		}
	}
	return zero, false
}

func (r *reading) asExactAsAsked(v value.Value) value.Value {
	if !r.exact {
		return v
	}
	exact, ok := ToExact(v)
	if !ok {
		r.err = fmt.Errorf("no exact representation for %s", Format(v, 10))
	}
	return exact
}

func (r *reading) valueOf(l literal) value.Value {
	l.digits = strings.TrimLeft(l.digits, "0")
	var size float64
	switch byZero := l.divisor != "" && strings.TrimLeft(l.divisor, "0") == ""; {
	case byZero && (r.exact || !strings.Contains(r.text[1:], "#")):
		const mostShown = 40
		r.err = fmt.Errorf("division by zero in `%.*s`", mostShown, r.text)
	case l.special == "nan" || byZero && l.digits == "":
		size = math.NaN()
	case l.special == "inf" || byZero:
		size = math.Inf(1)
	case r.exact || !r.inexact && !l.decimal:
		return r.exactValue(l)
	default:
		size = r.floatSize(l)
	}
	if l.negative {
		size = -size
	}
	return r.asExactAsAsked(value.Float(size))
}

func (r *reading) exactValue(l literal) value.Value {
	v := r.integer(l.digits)
	if l.divisor != "" {
		v = r.divide(v, r.integer(strings.TrimLeft(l.divisor, "0")))
	}
	if l.exponent != 0 && v != zero {
		v = r.multiply(v, r.power(value.Int(r.radix), value.Int(l.exponent)))
	}
	if l.negative {
		v = r.subtract(zero, v)
	}
	return v
}

func (r *reading) floatSize(l literal) float64 {
	const pastEveryFloat = 1100 // digits either side of the point, in any radix
	switch order := int64(len(l.digits)-len(strings.TrimLeft(l.divisor, "0"))) + l.exponent; {
	case l.digits == "" || order < -pastEveryFloat:
		return 0
	case order > pastEveryFloat:
		return math.Inf(1)
	case r.radix == 10 && l.divisor == "":
		// The only error is overflow, which gives the infinity that is wanted.
		size, _ := strconv.ParseFloat("."+l.digits+"e"+strconv.FormatInt(order, 10), 64)
		return size
	}
	return math.Abs(ToFloat(r.exactValue(l)))
}

// integer splits long numbers in two, because reading digit by digit takes quadratic time.
func (r *reading) integer(digits string) value.Value {
	const fitsFixnum, short = 15, 2000
	switch {
	case r.err != nil || digits == "":
		return zero
	case len(digits) <= fitsFixnum:
		n, _ := strconv.ParseInt(digits, r.radix, 64)
		return value.Fixnum(n)
	case len(digits) <= short:
		n, _ := new(big.Int).SetString(digits, r.radix)
		r.err = reserve(r.meter, int64(n.BitLen()), int64(len(digits)))
		return value.BigInt(n)
	case float64(len(digits)-1)*math.Log2(float64(r.radix)) > meter.MaxIntegerBits:
		r.err = errTooLarge()
		return zero
	}
	high, low := digits[:len(digits)/2], digits[len(digits)/2:]
	return r.add(r.multiply(r.integer(high), r.power(value.Int(r.radix), value.Int(len(low)))), r.integer(low))
}
