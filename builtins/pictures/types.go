package pictures

import (
	"math"
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/data/image"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/number"
	"github.com/shido-scheme/shido/internal/data/value"
)

// The types of arguments. Each Contract is the phrase in Racket's message, and
// there is a Noun only where a beginner needs more.
var (
	anImage   = &native.Type{Contract: "an image", Test: isPicture}
	aString   = &native.Type{Contract: "a string", Kinds: 1 << value.KindString}
	aReal     = &native.Type{Contract: "a real number", Test: isFinite}
	anAngle   = &native.Type{Contract: "an angle in degrees", Test: isFinite}
	aLength   = &native.Type{Contract: "a non negative real number", Noun: "a size of 0 or more", Test: isLength}
	aPositive = &native.Type{Contract: "a positive real number", Test: func(v value.Value) bool { return isFinite(v) && floatOf(v) > 0 }}
	aByte     = &native.Type{Contract: "an integer between 0 and 255", Test: func(v value.Value) bool { return isWhole(v, 0, 255) }}
	aFontSize = &native.Type{Contract: "a font-size", Noun: "a whole size from 1 to 255", Test: func(v value.Value) bool { return isWhole(v, 1, 255) }}

	aPointCount = &native.Type{Contract: "an integer greater than or equal to 2", Test: func(v value.Value) bool { return isWhole(v, 2, unbounded) }}
	aSideCount  = &native.Type{Contract: "a side-count", Noun: "a whole number of sides, 3 or more", Test: func(v value.Value) bool { return isWhole(v, 3, unbounded) }}
	aStepCount  = &native.Type{Contract: "a step-count", Noun: "a whole number, 1 or more", Test: func(v value.Value) bool { return isWhole(v, 1, unbounded) }}
	aNatural    = &native.Type{Contract: "a natural number", Test: func(v value.Value) bool { return isWhole(v, 0, unbounded) }}

	aMode = &native.Type{Contract: "a mode", Noun: `"solid", "outline" or an opacity from 0 to 255`, Test: func(v value.Value) bool {
		return isOneOf(v, "solid", "outline") || isWhole(v, 0, 255)
	}}
	aColor      = &native.Type{Contract: "an image-color", Noun: "a colour", Test: isColor}
	aColorOrPen = &native.Type{Contract: "an image-color-or-pen", Noun: "a colour or a pen", Test: func(v value.Value) bool {
		return isColor(v) || v.IsInstance(penType)
	}}
	anXPlace  = choice("a x-place", "left", "center", "middle", "right", "pinhole")
	aYPlace   = choice("a y-place", "top", "center", "middle", "bottom", "baseline", "pinhole")
	aPenStyle = choice("a pen-style", image.PenStyles()...)
	aPenCap   = choice("a pen-cap", image.PenCaps()...)
	aPenJoin  = choice("a pen-join", image.PenJoins()...)

	aRealPosn   = &native.Type{Test: isRealPosn}
	anImageList = &native.Type{Contract: "an image-list", Noun: "a list of images", Test: func(v value.Value) bool { return isListOf(v, isPicture) }}
	aColorList  = &native.Type{Contract: "a color-list", Noun: "a list of colours", Test: func(v value.Value) bool { return isListOf(v, isColor) }}
	aPosnList   = &native.Type{Contract: "a list-of-posns", Noun: "a list of posns", Test: func(v value.Value) bool { return isListOf(v, isPosn) }}
	aCornerList = &native.Type{Contract: "a list-of-posns-or-pulled-points", Noun: "a list of posns", Test: func(v value.Value) bool {
		return isListOf(v, func(item value.Value) bool { return isPosn(item) || item.IsInstance(pulledPointType) })
	}}
)

func choice(contract string, words ...string) *native.Type {
	return &native.Type{
		Contract: contract, Noun: `one of "` + strings.Join(words, `", "`) + `"`,
		Test: func(v value.Value) bool { return isOneOf(v, words...) },
	}
}

const unbounded = math.MaxFloat64

func isPicture(v value.Value) bool { return value.IsA[*image.Picture](v) }
func isFinite(v value.Value) bool  { return native.Real.Has(v) && math.Abs(floatOf(v)) <= unbounded }
func isLength(v value.Value) bool  { return isFinite(v) && floatOf(v) >= 0 }

func isWhole(v value.Value, least, most float64) bool {
	return native.Real.Has(v) && number.IsInteger(v) && least <= floatOf(v) && floatOf(v) <= most
}

// wordIn gives the text of a symbol or a string, if that is short enough to name something.
func wordIn(v value.Value) (word string, ok bool) {
	const longest = 100
	switch {
	case v.Is(value.KindSymbol) && len(v.Symbol().String()) <= longest:
		return v.Symbol().String(), true
	case v.Is(value.KindString) && len(v.Str().Runes) <= longest:
		return v.Text(), true
	}
	return "", false
}

func isOneOf(v value.Value, words ...string) bool {
	word, _ := wordIn(v)
	return slices.Contains(words, word)
}

func isColor(v value.Value) bool {
	name, _ := wordIn(v)
	_, named := image.ColorNamed(name)
	return named || v.IsInstance(colorType)
}

// isPosn goes by the name, since lang/posn is written in Scheme.
func isPosn(v value.Value) bool {
	return v.Is(value.KindStruct) && v.StructType().Name == "posn" && len(v.Fields()) == 2
}

func isRealPosn(v value.Value) bool {
	return isPosn(v) && isFinite(v.Fields()[0]) && isFinite(v.Fields()[1])
}

func isListOf(list value.Value, test func(value.Value) bool) bool {
	if !native.List.Has(list) {
		return false
	}
	for item := range list.Items() {
		if !test(item) {
			return false
		}
	}
	return true
}

// The conversions, for values that have passed their type's test.

func floatOf(v value.Value) float64 { return number.ToFloat(v) }

func pictureOf(v value.Value) *image.Picture {
	picture, _ := value.As[*image.Picture](v)
	return picture
}

func spotOf(x, y value.Value) image.Spot { return image.Spot{X: image.RealOf(x), Y: image.RealOf(y)} }

func angleOf(v value.Value) image.Real {
	return image.Real{Float: turn(floatOf(v)), Inexact: v.IsFloat()}
}

// turn brings an angle between 0 and 360.
func turn(degrees float64) float64 {
	if degrees = math.Mod(degrees, 360); degrees < 0 {
		return degrees + 360
	}
	return degrees
}

func pullOf(strength, angle value.Value) image.Pull {
	return image.Pull{Strength: floatOf(strength), Angle: angleOf(angle).Float}
}

func anchorOf(v value.Value) image.Anchor {
	switch word, _ := wordIn(v); word {
	case "left", "top":
		return image.AtStart
	case "right", "bottom":
		return image.AtEnd
	case "baseline":
		return image.OnBaseline
	case "pinhole":
		return image.OnPinhole
	}
	return image.AtMiddle
}

// colorOf takes a pen for its colour.
func colorOf(v value.Value) image.Color {
	if v.IsInstance(penType) {
		v = v.Fields()[0]
	}
	if v.IsInstance(colorType) {
		part := func(i int) uint8 { return uint8(v.Fields()[i].Fixnum()) }
		return image.Color{R: part(0), G: part(1), B: part(2), A: part(3)}
	}
	name, _ := wordIn(v)
	named, _ := image.ColorNamed(name)
	return named
}

func outlineOf(colorOrPen value.Value) image.Paint {
	paint := image.Paint{Color: colorOf(colorOrPen), Outline: true}
	if colorOrPen.IsInstance(penType) {
		word := func(i int) string { return colorOrPen.Fields()[i].Symbol().String() }
		paint.Pen = image.Pen{Width: floatOf(colorOrPen.Fields()[1]), Style: word(2), Cap: word(3), Join: word(4)}
	}
	return paint
}

func predicates() []native.Primitive {
	return []native.Primitive{
		{Signature: "(image? v)", Help: "Whether v is a picture.", Example: `(image? empty-image) => #t`, Fn: recognizer(anImage)},
		{Signature: "(mode? v)", Help: `Whether v is "solid", "outline" or an opacity from 0 to 255.`, Example: `(mode? "solid") => #t`, Fn: recognizer(aMode)},
		{Signature: "(image-color? v)", Help: "Whether v is a colour or the name of one.", Example: `(image-color? "sky blue") => #t`, Fn: recognizer(aColor)},
		{Signature: "(x-place? v)", Help: "Whether v names a place across a picture.", Example: `(x-place? "left") => #t`, Fn: recognizer(anXPlace)},
		{Signature: "(y-place? v)", Help: "Whether v names a place down a picture.", Example: `(y-place? "left") => #f`, Fn: recognizer(aYPlace)},
		{Signature: "(angle? v)", Help: "Whether v is a finite real number.", Example: `(angle? -400) => #t`, Fn: recognizer(anAngle)},
		{Signature: "(side-count? v)", Help: "Whether v is a whole number, 3 or more.", Example: `(side-count? 2) => #f`, Fn: recognizer(aSideCount)},
		{Signature: "(step-count? v)", Help: "Whether v is a whole number, 1 or more.", Example: `(step-count? 2) => #t`, Fn: recognizer(aStepCount)},
		{Signature: "(real-valued-posn? v)", Help: "Whether v is a posn of two real numbers.", Example: `(real-valued-posn? 3) => #f`, Fn: recognizer(aRealPosn)},
		{Signature: "(pen-style? v)", Help: "Whether v names a pen's pattern of dashes.", Example: `(pen-style? "dot") => #t`, Fn: recognizer(aPenStyle)},
		{Signature: "(pen-cap? v)", Help: "Whether v names how a pen ends a line.", Example: `(pen-cap? "butt") => #t`, Fn: recognizer(aPenCap)},
		{Signature: "(pen-join? v)", Help: "Whether v names how a pen turns a corner.", Example: `(pen-join? "bevel") => #t`, Fn: recognizer(aPenJoin)},
	}
}
