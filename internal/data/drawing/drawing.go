// Package drawing is the form in which a picture leaves the interpreter. It is
// apart from package image so that a host can name it without linking fonts and codecs.
package drawing

// A Drawing is a picture as plain data, for a page to paint on a canvas or to
// write as SVG. All its measures are in the picture's pixels.
type Drawing struct {
	Width  int    `json:"width"`
	Height int    `json:"height"`
	Steps  []Step `json:"steps"` // from the back to the front
	// Bitmaps has a data URL for each PNG file that the steps use.
	Bitmaps []string `json:"bitmaps,omitempty"`
}

// A Step is one thing to do, with the fields that its Op needs.
type Step struct {
	Op    Op     `json:"op"`
	Path  string `json:"path,omitempty"`  // as SVG and Path2D take it
	Color string `json:"color,omitempty"` // #rrggbb or #rrggbbaa

	Width  float64   `json:"width,omitempty"` // of the pen, the text or the bitmap
	Cap    string    `json:"cap,omitempty"`
	Join   string    `json:"join,omitempty"`
	Dashes []float64 `json:"dashes,omitempty"`

	// Matrix takes the origin to the start of a text's baseline, or to a bitmap's top left corner.
	Matrix []float64 `json:"matrix,omitempty"`
	Text   string    `json:"text,omitempty"` // to be stretched to Width
	Font   *Font     `json:"font,omitempty"`
	Bitmap int       `json:"bitmap,omitempty"` // a place in Bitmaps
	Height float64   `json:"height,omitempty"` // of the bitmap
}

// A Font is in the terms of CSS.
type Font struct {
	Family string  `json:"family"`
	Size   float64 `json:"size"`
	Bold   bool    `json:"bold,omitempty"`
	Italic bool    `json:"italic,omitempty"`
}

// MiterLimit is how many widths of the pen a sharp corner may stick out, as on a canvas.
const MiterLimit = 10

// An Op is a kind of step.
type Op string

// The kinds. A clip lasts until its unclip, and they nest.
const (
	Fill   Op = "fill"
	Stroke Op = "stroke"
	Text   Op = "text"
	Bitmap Op = "bitmap"
	Clip   Op = "clip"
	Unclip Op = "unclip"
)
