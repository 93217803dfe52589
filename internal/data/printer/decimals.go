package printer

import (
	"strings"

	"github.com/shido-scheme/shido/internal/data/number"
	"github.com/shido-scheme/shido/internal/data/value"
)

// decimalText writes a number as the teaching languages do: 1/2 is 0.5, and an inexact one starts with #i.
func (p *printer) decimalText(v value.Value) (string, error) {
	switch {
	case !number.IsExact(v):
		text, err := number.Text(p.Meter, v, 10)
		if digits, exponent, found := strings.Cut(text, "e"); found && v.IsFloat() && exponent[0] != '-' && exponent[0] != '+' {
			text = digits + "e+" + exponent
		}
		return "#i" + text, err
	case v.Is(value.KindComplex):
		re, err := p.decimalText(v.Complex().Real)
		if err != nil {
			return "", err
		}
		im, err := p.decimalText(v.Complex().Imaginary)
		if !strings.HasPrefix(im, "-") {
			im = "+" + im
		}
		return re + im + "i", err
	}
	text, err := number.Text(p.Meter, v, 10) // which pays for the work below
	if err == nil && v.Is(value.KindRatio) {
		if places, ends := v.Ratio().FloatPrec(); ends {
			return v.Ratio().FloatString(places), nil
		}
	}
	return text, err
}
