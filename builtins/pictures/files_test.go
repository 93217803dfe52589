package pictures_test

import (
	"bytes"
	"encoding/xml"
	"errors"
	goimage "image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/shido-scheme/shido/internal/base/files"
	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/image"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/lexer"
)

func pictureFiles(t *testing.T) engine.Config {
	t.Helper()
	black := goimage.NewPaletted(goimage.Rect(0, 0, 6, 4), color.Palette{color.Black})
	var asPNG, asJPEG, asGIF bytes.Buffer
	if err := errors.Join(png.Encode(&asPNG, black), jpeg.Encode(&asJPEG, black, nil), gif.Encode(&asGIF, black, nil)); err != nil {
		t.Fatal(err)
	}
	huge := bytes.Clone(asGIF.Bytes())
	copy(huge[len("GIF89a"):], "\xff\xff\xff\xff") // its width and height
	return engine.Config{Host: native.Host{Files: files.ReadOnly(fstest.MapFS{
		"a.png": {Data: asPNG.Bytes()}, "a.jpg": {Data: asJPEG.Bytes()}, "a.gif": {Data: asGIF.Bytes()}, "art/b.png": {Data: asPNG.Bytes()},
		"cut.png": {Data: asPNG.Bytes()[:asPNG.Len()-20]}, "words.png": {Data: []byte("words")}, "huge.gif": {Data: huge},
	})}}
}

func TestReadingFiles(t *testing.T) {
	t.Parallel()
	config := pictureFiles(t)
	for _, read := range []string{`(bitmap/file "a.png")`, `(bitmap/file "a.jpg")`, `(bitmap "a.gif")`, `(bitmap art/b.png)`} {
		expect(t, config, `(equal? `+read+` (rectangle 6 4 "solid" "black"))`, "#t")
	}
	if got, _ := runFile(t.Context(), config, &source.File{Name: "art/main.rkt", Text: header + `(image-width (bitmap "b.png"))`}); got != "6" {
		t.Errorf("bitmap should look beside the program, but gave %s", got)
	}
	for name, want := range map[string]string{
		"cut.png": "damaged or cut short", "words.png": "not a PNG, JPEG or GIF", "huge.gif": "65535 by 65535", "none.png": "could not find the file none.png",
	} {
		expectFailure(t, config, `(bitmap/file "`+name+`")`, want)
	}
}

func TestFilesNeedRights(t *testing.T) {
	t.Parallel()
	expectFailure(t, engine.Config{}, `(bitmap/file "a.png")`, "not allowed")
	expectFailure(t, pictureFiles(t), `(save-image (square 1 "solid" "red") "new.png")`, "not allowed")
	expectFailure(t, pictureFiles(t), `(save-svg-image (square 1 "solid" "red") "new.svg")`, "not allowed")
}

func TestTextInSVGStaysText(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	system, err := files.Writable(files.None(), folder)
	if err != nil {
		t.Fatal(err)
	}
	expect(t, engine.Config{Host: native.Host{Files: system}}, samples+`
		(save-svg-image (above (text "</text><b>\"&\u0001" 9 "red") (rotate 9 (chain 3)) (freeze flag) (line 9 9 (pen "red" 2 'dot 'butt 'bevel))) "a.svg")`, "")
	svg, err := os.ReadFile(filepath.Join(folder, "a.svg"))
	if err != nil {
		t.Fatal(err)
	}
	var text string
	elements := map[string]int{}
	for decoder := xml.NewDecoder(bytes.NewReader(svg)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			t.Fatal(err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			elements[token.Name.Local]++
		case xml.CharData:
			text += strings.TrimSpace(string(token))
		}
	}
	if text != `</text><b>"&` || elements["b"] != 0 || elements["image"] != 1 || elements["clipPath"] != 2 {
		t.Errorf("got the text %q and the elements %v", text, elements)
	}
}

// Racket's editor saved testdata/pasted.rkt, and Racket printed its .out; see make-pasted.rkt.
func TestPastedPicturesAreValues(t *testing.T) {
	t.Parallel()
	saved, err := os.ReadFile("testdata/pasted.rkt")
	want, otherErr := os.ReadFile("testdata/pasted.out")
	file, thirdErr := lexer.Decode("pasted.rkt", saved)
	if err := errors.Join(err, otherErr, thirdErr); err != nil {
		t.Fatal(err)
	}
	if got, _ := runFile(t.Context(), engine.Config{}, file); got != strings.TrimSpace(string(want)) {
		t.Errorf(" got %s\nwant %s", got, want)
	}
}

func FuzzSavedShapes(f *testing.F) {
	saved, err := os.ReadFile("testdata/pasted.rkt")
	file, otherErr := lexer.Decode("pasted.rkt", saved)
	if err := errors.Join(err, otherErr); err != nil {
		f.Fatal(err)
	}
	for _, object := range file.Objects {
		f.Add(object.Shapes)
	}
	f.Fuzz(func(t *testing.T, shapes string) {
		v, ok := native.Pictures.Pasted(source.Object{Shapes: shapes})
		if !ok {
			return
		}
		var m meter.Meter
		m.Start(t.Context(), meter.Limits{Steps: 100_000})
		picture, _ := value.As[*image.Picture](v)
		_, _ = picture.Render(&m, image.Exact(20), image.Exact(20)) // it may refuse, but must not panic
		if drawing, err := picture.Drawing(&m); err == nil {
			if err := xml.Unmarshal([]byte(drawing.SVG()), new(struct{})); err != nil {
				t.Error(err)
			}
		}
	})
}
