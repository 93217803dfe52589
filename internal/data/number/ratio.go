package number

import (
	"math/big"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/data/value"
)

// Fractions are reduced here, not by big.Rat, which would take the gcd of the
// whole result, unmetered. Cancelling first keeps the gcds small.

func numerator(exact value.Value) value.Value {
	if exact.Is(value.KindRatio) {
		return value.BigInt(exact.Ratio().Num())
	}
	return exact
}

func denominator(exact value.Value) value.Value {
	if exact.Is(value.KindRatio) {
		return value.BigInt(exact.Ratio().Denom())
	}
	return one
}

// Fraction gives a rational number's numerator and denominator, inexact if it is.
func Fraction(v value.Value) (top, bottom value.Value) {
	switch {
	case !v.IsFloat():
		return numerator(v), denominator(v)
	case IsInteger(v):
		return v, value.Float(1)
	}
	top, bottom = Fraction(exactOf(v))
	return ToInexact(top), ToInexact(bottom)
}

// lowestTerms makes a fraction from integers that have no common factor.
func lowestTerms(m *meter.Meter, top, bottom value.Value) (value.Value, error) {
	if Sign(bottom) < 0 {
		top, bottom = negateInteger(top), negateInteger(bottom)
	}
	if bottom == one || top == zero {
		return top, nil
	}
	if err := m.Allocate(bigHeaderBytes + 8*(words(top)+words(bottom))); err != nil {
		return zero, err
	}
	ratio := new(big.Rat).SetInt(bigOr(top, big.NewInt(top.Fixnum())))
	ratio.Denom().Set(bigOr(bottom, big.NewInt(bottom.Fixnum())))
	return value.Ratio(ratio), nil
}

// addRatios adds or subtracts, as combine does.
func addRatios(m *meter.Meter, combine Operation, a, b value.Value) (value.Value, error) {
	c := calculator{meter: m}
	shared := c.gcd(denominator(a), denominator(b))
	aScale, bScale := c.quotient(denominator(b), shared), c.quotient(denominator(a), shared)
	top := c.apply(combine, c.multiply(numerator(a), aScale), c.multiply(numerator(b), bScale))
	common := c.gcd(top, shared)
	bottom := c.multiply(bScale, c.quotient(denominator(b), common))
	return c.result(c.apply(lowestTerms, c.quotient(top, common), bottom))
}

// multiplyFractions multiplies two fractions that are each in lowest terms.
func multiplyFractions(m *meter.Meter, aTop, aBottom, bTop, bBottom value.Value) (value.Value, error) {
	c := calculator{meter: m}
	falling, rising := c.gcd(aTop, bBottom), c.gcd(aBottom, bTop)
	top := c.multiply(c.quotient(aTop, falling), c.quotient(bTop, rising))
	bottom := c.multiply(c.quotient(aBottom, rising), c.quotient(bBottom, falling))
	return c.result(c.apply(lowestTerms, top, bottom))
}
