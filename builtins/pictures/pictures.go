// Package pictures holds the primitives of 2htdp/image, 2htdp/universe and
// sicp-pict. They bring fonts and image codecs with them, so a program that
// embeds Scheme has those libraries only if it asks:
//
//	import _ "github.com/shido-scheme/shido/builtins/pictures"
package pictures

import (
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/image"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/parser"
)

func init() { native.Pictures = kit{} }

type kit struct{}

// Library implements native.PictureKit.
func (kit) Library(path string) []native.Family {
	switch path {
	case "2htdp/image":
		return []native.Family{
			family("Shapes", native.Pure, shapes()),
			family("Triangles", native.Pure, triangles()),
			family("Lines, curves and polygons", native.Pure, lines()),
			family("Text", native.Pure, texts()),
			family("Putting pictures together", native.Pure, overlays()),
			family("Scenes", native.Pure, scenes()),
			family("Turning, scaling and cropping", native.Pure, transformations()),
			family("Measures and pinholes", native.Pure, measures()),
			family("Colours, pens and pulled points", native.Pure, records()),
			family("Kinds of argument", native.Pure, predicates()),
			family("Pixels and files", native.Pure, bitmaps()),
		}
	case "2htdp/universe":
		return []native.Family{family("Events", native.Pure, events()), family("Windows", native.World, windows())}
	case "sicp-pict":
		return []native.Family{family("Canvases", native.Pure, canvases())}
	}
	return nil
}

// Pasted implements native.PictureKit.
func (kit) Pasted(object source.Object) (value.Value, bool) {
	picture, err := image.Pasted(object.PNG, object.Scale)
	if object.Shapes != "" {
		picture, err = saved(object.Shapes)
	}
	if err != nil {
		return value.Void, false
	}
	return picture.Value(), true
}

func saved(shapes string) (*image.Picture, error) {
	form, err := parser.New(source.Span{File: &source.File{Text: shapes}, End: len(shapes)}, parser.Options{}).Next()
	if err != nil {
		return nil, err
	}
	return image.Saved(form.Datum())
}
