package differ

import (
	"fmt"
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/data/printer"
	"github.com/shido-scheme/shido/internal/data/value"
)

const (
	shortValue  = 24 // characters: in such a value the eye finds the place at once
	longestPart = 60
	maxSteps    = 6 // of the way to a part; the middle of a longer one is left out
)

// Remark words a difference for a report that has shown both values, as in "at item 3 of
// item 2: expected 5, but got 6". It gives "" if that would tell the reader nothing new.
func (d *Difference) Remark(options printer.Options) string {
	show := func(v value.Value) string {
		options.MaxLength = longestPart
		return printer.Sprint(v, options)
	}
	var way []string
	whole := d
	for ; whole.outer != nil; whole = whole.outer {
		if way = append(way, whole.step(show)); len(way) > maxSteps {
			way = slices.Replace(way, maxSteps/2, maxSteps/2+2, "...")
		}
	}
	want, got := d.Want, d.Got
	if want.Is(value.KindString) && got.Is(value.KindString) {
		var place string
		place, want, got = inText(want.Str().Runes, got.Str().Runes)
		way = slices.Insert(way, 0, place)
	}
	at := ""
	if way != nil {
		at = "at " + strings.Join(way, " of ") + ": "
	}
	switch {
	case d.words != "":
		return at + d.words
	case areOpaqueTwins(want, got):
		return fmt.Sprintf("%stwo %s structs are never equal?, whatever their fields hold. Add #:transparent to the struct", at, want.StructType().Name)
	case at == "" || max(len(show(whole.Want)), len(show(whole.Got))) <= shortValue:
		return ""
	case got.IsAbsent():
		return at + "expected " + show(want) + ", but there is none"
	case want.IsAbsent():
		return at + "expected none, but got " + show(got)
	}
	return at + "expected " + show(want) + ", but got " + show(got)
}

// step names a part within what it is a part of.
func (d *Difference) step(show func(value.Value) string) string {
	switch outer := d.outer.Want; {
	case d.isRest():
		return fmt.Sprint("what follows item ", -d.index)
	case outer.Is(value.KindStruct) && d.index < len(outer.StructType().Fields):
		return "field " + outer.StructType().Fields[d.index]
	case outer.Is(value.KindObject):
		return "key " + show(d.key)
	}
	return fmt.Sprint("item ", d.index+1)
}

// inText gives the place at which two texts part, and how each goes on from there.
func inText(want, got []rune) (place string, wantRest, gotRest value.Value) {
	i, line, column := 0, 1, 1
	for ; i < min(len(want), len(got)) && want[i] == got[i]; i++ {
		if column++; want[i] == '\n' {
			line, column = line+1, 1
		}
	}
	if place = fmt.Sprint("character ", column); line > 1 {
		place += fmt.Sprint(" of line ", line)
	}
	rest := func(text []rune) value.Value {
		if i == len(text) {
			return value.Absent
		}
		if len(text)-i > shortValue {
			return value.NewString(string(text[i:i+shortValue]) + "...")
		}
		return value.NewString(string(text[i:]))
	}
	return place, rest(want), rest(got)
}

func areOpaqueTwins(a, b value.Value) bool {
	return a.Is(value.KindStruct) && b.Is(value.KindStruct) && a.StructType() == b.StructType() && !a.StructType().Transparent && a.StructType().Equal == nil
}
