package builtins

import (
	"time"

	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
)

// datePrimitives are the calendar behind prelude/dates.scm.
var datePrimitives = []native.Primitive{
	{Signature: "(%date-fields seconds local?)", Types: native.Types{native.ExactInteger}, Fn: dateFields},
	{
		Signature: "(%date-seconds local? part ...)", Types: native.Types{native.Any, datePart},
		Fn: func(_ *native.Context, args native.Args) (value.Value, error) {
			second, minute, hour, day, month, year := args.Int(1), args.Int(2), args.Int(3), args.Int(4), args.Int(5), args.Int(6)
			moment := time.Date(year, time.Month(month), day, hour, minute, second, 0, dateZone(args[0]))
			if moment.Second() != second || moment.Minute() != minute || moment.Day() != day || int(moment.Month()) != month {
				return value.Void, fault.New(fault.Fail, "non-existent date").By("find-seconds").With("wanted", value.List(args[1:]...))
			}
			return value.Fixnum(moment.Unix()), nil
		},
	},
}

var datePart = &native.Type{Contract: "exact-nonnegative-integer?", Noun: "a whole number, 0 or more", Test: func(v value.Value) bool {
	return native.Index.Has(v) && v.Fixnum() < 1<<30
}}

func dateZone(local value.Value) *time.Location {
	if local.IsTrue() {
		return time.Local
	}
	return time.UTC
}

// dateFields gives the fields of a date struct, and then the zone's name.
func dateFields(c *native.Context, args native.Args) (value.Value, error) {
	const farthest = 1 << 55
	if !args[0].IsFixnum() || args[0].Fixnum() > farthest || args[0].Fixnum() < -farthest {
		return value.Void, fault.New(fault.Fail, "integer is out-of-range").By("seconds->date").With("integer", args[0])
	}
	t := time.Unix(args[0].Fixnum(), 0).In(dateZone(args[1]))
	zone, offset := t.Zone()
	return value.List(
		value.Int(t.Second()), value.Int(t.Minute()), value.Int(t.Hour()), value.Int(t.Day()), value.Int(int(t.Month())), value.Int(t.Year()),
		value.Int(int(t.Weekday())), value.Int(t.YearDay()-1), value.Bool(t.IsDST()), value.Int(offset), value.ImmutableString(zone),
	), c.AllocateEach(12, value.PairSize)
}
