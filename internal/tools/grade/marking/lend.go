package marking

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/english"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
)

// loadLenders runs the teacher's programs that p borrows from, less their own tests.
func (m *Marker) loadLenders(ctx context.Context, s *sitting, p *program) {
	if p.lenders == nil {
		return
	}
	defer s.shareTypes()()
	for _, lender := range p.lenders {
		for _, form := range lender.steps {
			if !form.isTest() {
				_ = s.take(ctx, lender, form, m.rubric.Limits) // they have all run well before
			}
		}
	}
	s.lend(p)
}

func (s *sitting) lend(p *program) {
	for _, lender := range p.lenders {
		for _, name := range p.borrows {
			to, isBound := p.bindings[name]
			if from, isLent := lender.bindings[name]; isBound && isLent {
				s.copyGlobal(to, from)
			}
		}
	}
}

// shareTypes makes a struct that one of the lenders has defined too, by name and number of fields,
// into that lender's struct. So the teacher's functions and the student's can take each other's data.
func (s *sitting) shareTypes() (lendersAreDone func()) {
	type shape struct {
		name   string
		fields int
	}
	maker := core.Global{Space: core.Library, Name: value.Intern("%make-struct-type")}
	original, _ := s.Machine().Lookup(maker) // a primitive is always there
	sharing, lent, isLenders := *value.Unwrap[native.Procedure](original), map[shape]*value.StructType{}, true
	makeType := sharing.Fn
	sharing.Fn = func(c *native.Context, args native.Args) (value.Value, error) {
		made, err := makeType(c, args)
		if t, isType := value.As[*value.StructType](made); isType {
			key := shape{t.Name, len(t.Fields)}
			if first := lent[key]; first != nil {
				first.Transparent = first.Transparent || t.Transparent
				return value.Of(first), nil
			}
			if isLenders {
				lent[key] = t
			}
		}
		return made, err
	}
	_ = s.Machine().Define(maker, sharing.Value()) // a check finds the memory full too
	return func() { isLenders = false }
}

func (s *step) types() []*core.Type {
	if use := s.node.Place().From; use != nil && s.defines != nil {
		return use.Types
	}
	return nil
}

func (p *program) types() (types []*core.Type) {
	for _, s := range p.steps {
		types = append(types, s.types()...)
	}
	return types
}

// whyNoHelp names a struct that keeps the reference's functions from working with the student's, or gives "".
func (m *Marker) whyNoHelp(p *program) string {
	own := p.types()
	for _, wanted := range m.reference.types() {
		fits := func(t *core.Type) bool { return t.Name == wanted.Name && len(t.Fields) == len(wanted.Fields) }
		if own != nil && !slices.ContainsFunc(own, fits) {
			return fmt.Sprintf("The reference's %s could not stand in for yours: it works with a struct %s of %s, and you have none.\n",
				strings.Join(p.borrows, ", "), wanted.Name, english.CountOrNo(len(wanted.Fields), "field"))
		}
	}
	return ""
}
