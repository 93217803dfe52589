package editor

import (
	"context"
	"errors"

	_ "github.com/shido-scheme/shido/builtins/pictures" // sets native.Pictures
	"github.com/shido-scheme/shido/internal/base/charset"
	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/image"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/read/wxme"
	"github.com/shido-scheme/shido/lexer"
)

// A File is one of the folder's, with its name from the top.
type File struct {
	Name  string `json:"name"`
	Bytes []byte `json:"bytes"`
}

// decoded is the text of a file that is not plain UTF-8.
type decoded struct {
	Text    string   `json:"text"`
	IsWXME  bool     `json:"isWXME"`
	Objects []object `json:"objects"` // one for each placeholder in the text
}

type object struct {
	Noun string `json:"noun"`
	PNG  []byte `json:"png,omitempty"`
}

func decode(f File) (decoded, error) {
	file, err := lexer.Decode(f.Name, f.Bytes)
	if refusal, refused := errors.AsType[*source.Diagnostic](err); refused {
		return decoded{}, errors.New(refusal.Message)
	} else if err != nil {
		return decoded{}, err
	}
	result := decoded{Text: file.Text, IsWXME: wxme.Detect(charset.Decode(f.Bytes)), Objects: []object{}}
	var m meter.Meter
	m.Start(context.Background(), meter.Limits{Steps: 100_000_000, Memory: 256 << 20})
	for _, each := range file.Objects {
		result.Objects = append(result.Objects, object{each.Noun, pngOf(&m, each)})
	}
	return result, nil
}

// pngOf gives nil for what is no picture, or too costly to draw.
func pngOf(m *meter.Meter, o source.Object) []byte {
	if o.PNG != "" && o.Scale <= 1 {
		return []byte(o.PNG)
	}
	pasted, _ := native.Pictures.Pasted(o)
	picture, isPicture := value.As[*image.Picture](pasted)
	if !isPicture {
		return nil
	}
	pixels, err := picture.Render(m, picture.Width, picture.Height)
	if err != nil {
		return nil
	}
	png, _ := image.PNG(m, pixels)
	return png
}
