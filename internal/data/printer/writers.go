package printer

import "github.com/shido-scheme/shido/internal/data/value"

// printsItself reports whether v is a struct with gen:custom-write.
func printsItself(v value.Value) bool {
	return v.Is(value.KindStruct) && v.StructType().Writer != nil
}

// ownText prints the text that a struct's method gave. While that is not known,
// it notes the question and prints the struct as an opaque one.
func (p *printer) ownText(v value.Value, quoted bool) error {
	question := value.Question{Method: v.StructType().Writer, A: v, B: value.Bool(p.Mode != Display)}
	switch {
	case p.expressions && quoted:
		question.B = value.Fixnum(1)
	case p.expressions:
		question.B = value.Fixnum(0)
	}
	text, known := question.Answer()
	if known {
		p.emit(text.Text())
		return p.Meter.Allocate(int64(len(text.Str().Runes)))
	}
	p.emit("#<" + v.StructType().Name + ">")
	if p.Unanswered == nil {
		return nil
	}
	*p.Unanswered = append(*p.Unanswered, question)
	return p.Meter.Allocate(3 * value.Size)
}
