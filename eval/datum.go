package eval

import (
	"slices"

	"github.com/shido-scheme/shido/internal/data/table"
	"github.com/shido-scheme/shido/internal/data/value"
)

// isMutable reports whether a program could change a constant, or a part of it.
func isMutable(v value.Value) bool {
	return v.IsPair() || v.Is(value.KindVector) || v.Is(value.KindBox) || value.IsA[*table.Table](v)
}

// copyDatum copies a constant, so that machines that share code share no data.
// A constant nests no deeper than source text may.
func (m *Machine) copyDatum(v value.Value) value.Value {
	switch {
	case v.IsPair():
		var list value.ListBuilder
		for ; v.IsPair(); v = v.Pair().Cdr {
			m.context.Allocated += value.PairSize
			list.Add(m.copyDatum(v.Pair().Car))
		}
		return list.WithTail(m.copyDatum(v))
	case v.Is(value.KindVector) && v.Vector().Immutable:
		vector := &value.Vector{Items: slices.Clone(v.Vector().Items), Immutable: true}
		for i, item := range vector.Items {
			m.context.Allocated += value.Size
			vector.Items[i] = m.copyDatum(item)
		}
		return vector.Value()
	case v.Is(value.KindBox) && v.Box().Immutable:
		return (&value.Box{Item: m.copyDatum(v.Box().Item), Immutable: true}).Value()
	}
	if literal, ok := value.As[*table.Table](v); ok && !literal.Mutable {
		// It fails only for keys that compare themselves. Such a table came through eval, so no other machine has it.
		if copied, err := literal.Map(nil, func(part value.Value) (value.Value, error) { return m.copyDatum(part), nil }); err == nil {
			return value.Of(copied)
		}
	}
	return v
}
