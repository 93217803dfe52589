package printer

import (
	"errors"

	"github.com/shido-scheme/shido/internal/data/value"
)

// printsItself reports whether v is a struct with gen:custom-write.
func printsItself(v value.Value) bool {
	return v.Is(value.KindStruct) && v.StructType().Writer != nil
}

// ownText has a struct's method print it. Outside a running program, the struct
// prints as an opaque one.
func (p *printer) ownText(v value.Value, quoted bool) error {
	mode := value.Bool(p.Mode != Display)
	switch {
	case p.expressions && quoted:
		mode = value.Fixnum(1)
	case p.expressions:
		mode = value.Fixnum(0)
	}
	// The method writes straight to a port, so that nested structs' text is not copied at each level.
	out := value.False
	if port, isPort := p.out.(value.Object); isPort && p.MaxLength == 0 {
		if err := p.flush(); err != nil {
			return err
		}
		out = value.Of(port)
	}
	switch text, err := v.StructType().Writer.Call(v, out, mode); {
	case errors.Is(err, value.ErrNotRunning):
		p.emit("#<" + v.StructType().Name + ">")
		return nil
	case err != nil || out.IsTrue():
		return err
	default:
		p.emit(text.Text())
		return p.Meter.Allocate(int64(len(text.Str().Runes)))
	}
}
