package pictures

import (
	"slices"

	"github.com/shido-scheme/shido/internal/data/image"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
)

func texts() []native.Primitive {
	aFace := &native.Type{Contract: "a face", Noun: "a font's name or #f", Test: func(v value.Value) bool { return !v.IsTrue() || aString.Has(v) }}
	return []native.Primitive{
		{
			Signature: "(text str size color)", Types: native.Types{aString, aFontSize, aColorOrPen},
			Help: "A picture of a string. Its size is the same on every machine.", Example: `(image-height (text "Hello" 20 "black")) => 24`,
			Fn: drawing(func(c *native.Context, a native.Args) (*image.Picture, error) { return text(c, a, image.Font{}) }),
		},
		{
			Signature: "(text/font str size color face family style weight underline?)",
			Types: native.Types{
				aString, aFontSize, aColorOrPen, aFace,
				choice("a family", "default", "decorative", "roman", "script", "swiss", "modern", "symbol", "system"),
				choice("a style", "normal", "italic", "slant"), choice("a weight", "normal", "bold", "light"), native.Any,
			},
			Help:    `Text in a chosen font. The family "roman" has serifs and "modern" is of fixed width; the face is not used.`,
			Example: `(image-width (text/font "Hello" 20 "black" #f "modern" "italic" "bold" #t)) => 60`,
			Fn: drawing(func(c *native.Context, a native.Args) (*image.Picture, error) {
				family, _ := wordIn(a[4])
				return text(c, a, image.Font{
					Family: image.FamilyNamed(family), Italic: !isOneOf(a[5], "normal"), Bold: isOneOf(a[6], "bold"), Underlined: a[7].IsTrue(),
				})
			}),
		},
	}
}

func text(c *native.Context, a native.Args, font image.Font) (*image.Picture, error) {
	letters, size := a[0].Str().Runes, int64(image.LetterSize)
	if slices.Contains(letters, '\n') {
		size = image.Size / 2 // each may be a line
	}
	if err := c.AllocateEach(int64(len(letters)), size); err != nil {
		return nil, err
	}
	font.Size = floatOf(a[1])
	return image.Text(a[0].Text(), font, colorOf(a[2])), nil
}
