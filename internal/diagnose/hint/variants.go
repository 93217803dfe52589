package hint

import (
	"maps"
	"slices"

	"github.com/shido-scheme/shido/internal/read/tree"
)

// misspeltVariant: (cases tree t (laef (n) n)), or a slip in the name of the type.
func misspeltVariant(m *Mistake) *advice {
	variants := map[string][]string{}
	for made := range m.Variants() {
		variants[made.VariantOf] = append(variants[made.VariantOf], made.Name)
	}
	if len(variants) == 0 || !m.at.InProgram() || len(m.at.File.Text) > maxTextSize {
		return nil
	}
	name := tree.Read(m.at.File).At(m.at.Start)
	if name.Word() == "" || name.Span != m.at {
		return nil
	}
	var known []string
	switch outer := name.Parent; {
	case choosesByVariant(outer) && outer.Part(1) == name:
		known = slices.Sorted(maps.Keys(variants))
	case choosesByVariant(outer.Parent) && outer.Part(0) == name:
		known = variants[outer.Parent.Part(1).Word()]
	}
	if slices.Contains(known, name.Word()) {
		return nil
	}
	best, nearness := nearest(name.Word(), known, shortestWithOneSlip)
	return suggest(m.at, name.Word(), best, nearness)
}

func choosesByVariant(form *tree.Node) bool {
	return form != nil && (form.Head() == "cases" || form.Head() == "type-case")
}
