package pictures

import (
	"errors"
	"image/color"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/shido-scheme/shido/internal/base/files"
	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/image"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/port"
	"github.com/shido-scheme/shido/internal/data/value"
)

// maxFileSize is that of a picture's file.
const maxFileSize = 128 << 20

func bitmaps() []native.Primitive {
	aPath := &native.Type{Contract: "a path-string", Noun: port.PathString.Noun, Test: port.PathString.Test}
	return []native.Primitive{
		{
			Signature: "(image->color-list image)", Types: native.Types{anImage},
			Help: "The colours of the image's pixels, row by row.", Example: `(map color-red (image->color-list (rectangle 2 1 "solid" "red"))) => (255 255)`,
			Fn: colorList,
		},
		{
			Signature: "(color-list->bitmap colors width height)", Types: native.Types{aColorList, aNatural},
			Help: "The image with these pixels, row by row.", Example: `(equal? (color-list->bitmap '("red") 1 1) (square 1 "solid" "red")) => #t`,
			Fn: drawing(fromColors),
		},
		{
			Signature: "(freeze x [y] [width] [height] [image])",
			Help:      "An image as pixels: (freeze image), (freeze width height image) or (freeze x y width height image).",
			Example:   `(image-width (freeze 15 5 ` + wide + `)) => 15`, Fn: drawing(freeze),
		},
		{
			Signature: "(bitmap/file path)", Types: native.Types{aPath}, Effects: native.World,
			Help: "The picture in a PNG, JPEG or GIF file.", Example: `(begin (save-image ` + wide + ` "a.png") (image-width (bitmap/file "a.png"))) => 40`,
			Fn: drawing(func(c *native.Context, a native.Args) (*image.Picture, error) {
				return readPicture(c, port.PathText(a[0]))
			}),
		},
		{
			Signature: "(%bitmap path)", Types: native.Types{aPath}, Effects: native.World,
			Help: "The picture in a file that is named from the folder of the program's own file.",
			Fn: drawing(func(c *native.Context, a native.Args) (*image.Picture, error) {
				path := port.PathText(a[0])
				if file := c.CallSite().File; file != nil && !files.IsAbs(path) {
					path = filepath.Join(filepath.Dir(file.Name), path)
				}
				picture, err := readPicture(c, path)
				if e, ok := errors.AsType[*fault.Error](err); ok {
					e.Who = "bitmap"
				}
				return picture, err
			}),
		},
		{
			Signature: "(bitmap/url url)", Help: "Refused, since programs have no network.",
			Example: `(with-handlers ([exn:fail? (lambda (e) 'refused)]) (bitmap/url "a.png")) => refused`,
			Fn: func(*native.Context, native.Args) (value.Value, error) {
				return value.Void, fault.New(fault.Unsupported, "programs have no network; save the picture beside the program, and use bitmap/file")
			},
		},
		{
			Signature: "(save-image image path [width] [height])", Types: native.Types{anImage, aPath, aLength}, Effects: native.World,
			Help: "Writes the image to a PNG file, in place of any that is there.", Example: `(save-image ` + wide + ` "a.png") => #t`,
			Fn: savePNG,
		},
		{
			Signature: "(save-svg-image image path [width] [height])", Types: native.Types{anImage, aPath, aLength}, Effects: native.World,
			Help:    "Writes the image to an SVG file, in place of any that is there.",
			Example: `(begin (save-svg-image ` + wide + ` "a.svg") (file-exists? "a.svg")) => #t`, Fn: saveSVG,
		},
	}
}

func colorList(c *native.Context, a native.Args) (value.Value, error) {
	p := pictureOf(a[0])
	pixels, err := p.Render(&c.Meter, p.Width, p.Height)
	if err == nil {
		err = c.AllocateEach(int64(len(pixels.Pix)/4), value.PairSize+5*value.Size)
	}
	if err != nil {
		return value.Void, err
	}
	var colors value.ListBuilder
	for i := 0; i < len(pixels.Pix); i += 4 {
		opacity := int(pixels.Pix[i+3])
		part := func(offset int) value.Value {
			if opacity == 0 {
				return value.Int(255)
			}
			return value.Int((int(pixels.Pix[i+offset])*255 + opacity/2) / opacity)
		}
		colors.Add(colorType.New(part(0), part(1), part(2), value.Int(opacity)))
	}
	return colors.List(), nil
}

func fromColors(c *native.Context, a native.Args) (*image.Picture, error) {
	if count, _ := a[0].Length(); float64(count) != floatOf(a[1])*floatOf(a[2]) {
		return nil, fault.Violation("the length of the color list to match the product of the width and the height, "+
			"but the list has %d elements and the width and height are %s and %s respectively", count, shown(c, a[1]), shown(c, a[2])).
			Plainly("the list has %d colours, but the width times the height is %.0f", count, floatOf(a[1])*floatOf(a[2]))
	}
	pixels, err := image.NewPixels(&c.Meter, image.RealOf(a[1]), image.RealOf(a[2]))
	if err != nil {
		return nil, err
	}
	i := 0
	for item := range a[0].Items() {
		given := colorOf(item)
		part := func(full uint8) uint8 { return uint8((int(full)*int(given.A) + 127) / 255) }
		pixels.SetRGBA(i%pixels.Rect.Dx(), i/pixels.Rect.Dx(), color.RGBA{R: part(given.R), G: part(given.G), B: part(given.B), A: given.A})
		i++
	}
	return image.OfPixels(pixels), c.Step(int64(i))
}

func freeze(c *native.Context, a native.Args) (*image.Picture, error) {
	if len(a)%2 == 0 {
		return nil, fault.New(fault.Arity, "arity mismatch;\n the expected number of arguments does not match the given number\n  given: %d", len(a)).
			Plainly("freeze takes 1, 3 or 5 arguments, but was given %d", len(a))
	}
	for i, t := range (native.Types{aReal, aReal, aLength, aLength, anImage})[5-len(a):] {
		if !t.Has(a[i]) {
			return nil, mismatch(c, t, a, i)
		}
	}
	p := pictureOf(a[len(a)-1])
	width, height := p.Width, p.Height
	if len(a) > 1 {
		width, height = image.RealOf(a[len(a)-3]), image.RealOf(a[len(a)-2])
	}
	if len(a) == 5 {
		p = p.Crop(spotOf(a[0], a[1]), width, height)
	}
	pixels, err := p.Render(&c.Meter, width, height)
	if err != nil {
		return nil, err
	}
	return image.OfPixels(pixels), nil
}

func readPicture(c *native.Context, path string) (*image.Picture, error) {
	in, err := port.OpenInputFile(c, port.Complete(c, path))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fault.New(fault.Filesystem, "could not find the file %s", path)
	}
	if err != nil {
		return nil, err
	}
	data, err := in.Peek(maxFileSize + 1)
	file := string(data)
	_ = in.Close() // nothing was written
	if err != nil {
		return nil, err
	}
	if len(file) > maxFileSize {
		return nil, fault.New(fault.Filesystem, "%s is larger than %s, the limit for a picture", path, meter.Size(maxFileSize))
	}
	pixels, err := image.Decode(&c.Meter, file)
	if err != nil {
		return nil, err
	}
	return image.OfPixels(pixels), nil
}

// sheetSize gives the size that save-image's arguments ask for.
func sheetSize(a native.Args) (width, height image.Real) {
	if width, height = pictureOf(a[0]).Width, pictureOf(a[0]).Height; a.Has(2) {
		width = image.RealOf(a[2])
	}
	if a.Has(3) {
		height = image.RealOf(a[3])
	}
	return width, height
}

func savePNG(c *native.Context, a native.Args) (value.Value, error) {
	width, height := sheetSize(a)
	if width.Round() == 0 {
		return value.Void, fault.Violation("the width must not be zero, got 0")
	}
	if height.Round() == 0 {
		return value.Void, fault.Violation("the height must not be zero, got 0")
	}
	pixels, err := pictureOf(a[0]).Render(&c.Meter, width, height)
	if err != nil {
		return value.Void, err
	}
	file, err := image.PNG(&c.Meter, pixels)
	if err != nil {
		return value.Void, err
	}
	return value.True, writeFile(c, a[1], file)
}

func saveSVG(c *native.Context, a native.Args) (value.Value, error) {
	width, height := sheetSize(a)
	sheet, err := pictureOf(a[0]).Crop(image.Spot{}, width, height).Drawing(&c.Meter)
	if err != nil {
		return value.Void, err
	}
	return value.Void, writeFile(c, a[1], []byte(sheet.SVG()))
}

func writeFile(c *native.Context, path value.Value, content []byte) error {
	out, err := port.OpenOutputFile(c, port.Resolve(c, path), os.O_CREATE|os.O_TRUNC)
	if err != nil {
		return err
	}
	_, err = out.Write(content)
	if closing := out.Close(); err == nil {
		return closing
	}
	return err
}
