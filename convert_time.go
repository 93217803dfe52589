package shido

import (
	"math/big"
	"reflect"
	"time"

	"github.com/shido-scheme/shido/internal/data/number"
	"github.com/shido-scheme/shido/internal/data/value"
)

func (im *importer) moment(v reflect.Value) (value.Value, error) {
	t, _ := reflect.TypeAssert[time.Time](v)
	return im.seconds(t.Unix(), int64(t.Nanosecond()))
}

func (im *importer) duration(v reflect.Value) (value.Value, error) { return im.seconds(0, v.Int()) }

func (im *importer) seconds(whole, nanoseconds int64) (value.Value, error) {
	if nanoseconds%1e9 == 0 {
		return value.Int(whole + nanoseconds/1e9), nil
	}
	sum := big.NewRat(nanoseconds, 1e9)
	return value.Ratio(sum.Add(sum, big.NewRat(whole, 1))), im.chargeBits(128)
}

// farthest bounds, in bits, the seconds of a time that Go's calendar can hold.
const farthest = 55

func (ex *exporter) moment(v value.Value, target reflect.Value) error {
	if n, ok := nanosecondsOf(v); ok {
		if whole, rest := new(big.Int).DivMod(n, big.NewInt(1e9), new(big.Int)); whole.BitLen() <= farthest {
			target.Set(reflect.ValueOf(time.Unix(whole.Int64(), rest.Int64()).UTC()))
			return nil
		}
	}
	return &mismatch{v, "a time, in seconds since 1970"}
}

func (ex *exporter) duration(v value.Value, target reflect.Value) error {
	n, ok := nanosecondsOf(v)
	if !ok || !n.IsInt64() {
		return &mismatch{v, "a number of seconds, within 292 years"}
	}
	target.SetInt(n.Int64())
	return nil
}

// nanosecondsOf gives the nearest count of nanoseconds to a number of seconds.
func nanosecondsOf(v value.Value) (n *big.Int, ok bool) {
	const mostBits = 4096 // more than any float has, and few enough to divide at once
	if !number.IsRational(v) {
		return nil, false
	}
	r := ratioOf(v)
	if r.Num().BitLen()+r.Denom().BitLen() > mostBits {
		return nil, false
	}
	r.Add(r.Mul(r, big.NewRat(1e9, 1)), big.NewRat(1, 2))
	return new(big.Int).Div(r.Num(), r.Denom()), true
}
