package expand

import (
	"cmp"

	"github.com/shido-scheme/shido/internal/base/english"
	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/table"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// maxDatumNodes bounds the code given to eval. A part counts each time that it
// occurs, so the bound also ends cycles and exponential sharing.
const maxDatumNodes = 4_000_000

// FromDatum turns run-time data into syntax for eval, placed at the given span.
// It refuses cycles, deep nesting and exponential sharing with a
// *source.Diagnostic, and passes on the meter's error.
func FromDatum(datum value.Value, at source.Span, m *meter.Meter) (*syntax.Node, error) {
	size := datumSize{at: at, meter: m}
	if err := size.add(datum, 0); err != nil {
		return nil, err
	}
	if err := m.AllocateEach(size.nodes, int64(value.SizeOf[syntax.Node]())); err != nil {
		return nil, err
	}
	return datumSyntax(datum, at), nil
}

type datumSize struct {
	at    source.Span
	meter *meter.Meter
	nodes int64
}

func (s *datumSize) add(datum value.Value, depth int) error {
	if s.nodes++; s.nodes > maxDatumNodes {
		return source.Errorf(s.at, "the code given to eval is circular, or has more than %s parts", english.Number(maxDatumNodes))
	}
	if depth > meter.MaxNesting {
		return source.Errorf(s.at, "the code given to eval is circular, or nested more than %s deep", english.Number(meter.MaxNesting))
	}
	switch {
	case datum.Is(value.KindSymbol):
		return s.meter.Step(1 + int64(len(datum.Symbol().String())/16))
	case value.IsA[*object](datum):
		return s.addSyntax(objectIn(datum).node, depth)
	case datum.IsPair():
		for ; datum.IsPair(); datum = datum.Pair().Cdr {
			if err := s.add(datum.Pair().Car, depth+1); err != nil {
				return err
			}
		}
		if !datum.IsNull() {
			return s.add(datum, depth+1)
		}
	case datum.Is(value.KindVector):
		for _, item := range datum.Vector().Items {
			if err := s.add(item, depth+1); err != nil {
				return err
			}
		}
	// These two stay whole in the syntax, but the machine copies them like any constant.
	case datum.Is(value.KindBox) && datum.Box().Immutable:
		return s.add(datum.Box().Item, depth+1)
	case value.IsA[*table.Table](datum):
		return s.addTable(value.Unwrap[table.Table](datum), depth+1)
	}
	return s.meter.Step(1)
}

func (s *datumSize) addSyntax(node *syntax.Node, depth int) (err error) {
	if node == nil {
		return nil
	}
	err = s.add(value.Null, depth)
	for i := 0; i < len(node.Items) && err == nil; i++ {
		err = s.addSyntax(node.Items[i], depth+1)
	}
	if err != nil {
		return err
	}
	return s.addSyntax(node.Tail, depth+1)
}

func (s *datumSize) addTable(t *table.Table, depth int) error {
	if t.Mutable {
		return nil
	}
	entries, err := t.Entries(s.meter)
	for i := 0; i < len(entries) && err == nil; i++ {
		if err = s.add(entries[i].Key, depth); err == nil {
			err = s.add(entries[i].Value, depth)
		}
	}
	return cmp.Or(err, s.meter.Step(stepsPerEntry*int64(len(entries))))
}

// stepsPerEntry is about the work of copying one entry of an immutable table.
const stepsPerEntry = 16

func datumSyntax(datum value.Value, at source.Span) *syntax.Node {
	if held, isSyntax := value.As[*object](datum); isSyntax {
		return held.node
	}
	node := &syntax.Node{Span: at}
	switch {
	case datum.IsPair() || datum.IsNull():
		node.Kind = syntax.List
		for ; datum.IsPair(); datum = datum.Pair().Cdr {
			node.Items = append(node.Items, datumSyntax(datum.Pair().Car, at))
		}
		if !datum.IsNull() {
			node.Tail = datumSyntax(datum, at)
		}
		if tail := node.Tail; tail != nil && tail.Kind == syntax.List {
			node.Items, node.Tail = append(node.Items, tail.Items...), tail.Tail
		}
	case datum.Is(value.KindVector):
		node.Kind = syntax.Vector
		for _, item := range datum.Vector().Items {
			node.Items = append(node.Items, datumSyntax(item, at))
		}
	default:
		node.Value = datum
	}
	return node
}
