package outline

import (
	"github.com/shido-scheme/shido/internal/base/term"
	"github.com/shido-scheme/shido/internal/diagnose/program"
	"github.com/shido-scheme/shido/internal/lang/core"
)

// A Datatype is what define-datatype, define-type or a grammar defines.
type Datatype struct {
	Name     string    `json:"name"`
	Line     int       `json:"line"`
	Variants []Variant `json:"variants"`
}

// A Variant is one case of a Datatype.
type Variant struct {
	Name   string   `json:"name"`
	Fields []string `json:"fields"`
}

func (o *Outline) findDatatypes(code *program.Program, space core.Space) {
	var last *Datatype
	for made, form := range code.Variants() {
		if form.Space != space {
			continue
		}
		if name := term.Safe(made.VariantOf); last == nil || last.Name != name {
			last = &Datatype{Name: name, Line: form.Node.Place().From.Form.Span.Line()}
			o.Datatypes = append(o.Datatypes, last)
		}
		variant := Variant{Name: term.Safe(made.Name), Fields: []string{}}
		for _, field := range made.Fields {
			variant.Fields = append(variant.Fields, term.Safe(field))
		}
		last.Variants = append(last.Variants, variant)
	}
}

func (w *textWriter) addDatatype(d *Datatype) {
	w.rows = append(w.rows, row{}, row{signature: w.Paint(term.Bold, d.Name), words: "(datatype)"})
	for i, variant := range d.Variants {
		lead, _ := term.Branch(i == len(d.Variants)-1)
		constructor := &Definition{Name: variant.Name, IsFunction: true, Parameters: variant.Fields}
		w.rows = append(w.rows, row{lead: lead, signature: w.signature(constructor)})
	}
}
