package parser

import (
	"math"
	"strconv"

	"github.com/shido-scheme/shido/internal/base/english"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/table"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/read/syntax"
	"github.com/shido-scheme/shido/internal/read/token"
)

// literal makes what a list stands for when a prefix such as # or #hash comes before its bracket.
func (r *formReader) literal(prefix string, list *syntax.Node) (*syntax.Node, error) {
	switch prefix {
	case "#u8", "#vu8":
		return r.bytevector(list)
	case "#hash", "#hasheq", "#hasheqv":
		return r.hash(prefix, list)
	case "#hashalw":
		return nil, source.Errorf(list.Span, "shido does not have equal-always? tables, written #hashalw(...)")
	case "#s":
		return nil, source.Errorf(list.Span, "shido does not have prefab structs, written #s(...)")
	case "#fl", "#fx":
		return nil, source.Errorf(list.Span, "shido does not have %svectors, written %s(...)", prefix[1:], prefix)
	case "#":
	default:
		if err := r.fill(list, prefix[1:]); err != nil {
			return nil, err
		}
	}
	list.Kind = syntax.Vector
	if r.labels == nil {
		return list, nil
	}
	// What read gives can be changed, unlike a program's constants.
	vector := list.Datum()
	vector.Vector().Immutable = false
	return atomNode(list.Span, vector), nil
}

// fill repeats the last item of #3(a) up to the length that it states.
func (r *formReader) fill(vector *syntax.Node, digits string) error {
	length, err := strconv.Atoi(digits)
	if err != nil || length > maxRepeats-r.repeats {
		return source.Errorf(vector.Span, "a form can repeat at most %s items by stating a vector's length", english.Number(maxRepeats))
	}
	if length < len(vector.Items) {
		return source.Errorf(vector.Span, "this vector has %d items, but its length is given as %d", len(vector.Items), length)
	}
	if r.repeats += length; len(vector.Items) == length {
		return nil
	}
	last := atomNode(vector.Span, value.Fixnum(0))
	if n := len(vector.Items); n > 0 {
		// As one constant, the item is shared instead of copied, however deep such vectors nest.
		last = atomNode(vector.Items[n-1].Span, vector.Items[n-1].Datum())
		vector.Items[n-1] = last
	}
	for len(vector.Items) < length {
		vector.Items = append(vector.Items, last)
	}
	return r.meter.Allocate(int64(length) * value.PairSize)
}

// maxRepeats keeps a few characters of text from asking for all of memory.
const maxRepeats = 1_000_000

func (r *formReader) bytevector(list *syntax.Node) (*syntax.Node, error) {
	data := make([]byte, len(list.Items))
	for i, item := range list.Items {
		n := item.Value.Fixnum()
		if item.Kind != syntax.Atom || !item.Value.IsFixnum() || n < 0 || n > math.MaxUint8 {
			return nil, source.Errorf(item.Span, "a bytevector holds whole numbers from 0 to 255")
		}
		data[i] = byte(n)
	}
	return atomNode(list.Span, (&value.Bytes{Data: data, Immutable: r.labels == nil}).Value()), nil
}

func (r *formReader) hash(prefix string, list *syntax.Node) (*syntax.Node, error) {
	if r.labels.referredToIn(list.Span) {
		return nil, source.Errorf(list.Span, "shido cannot read a reference such as #0# inside a hash table")
	}
	entries := make([]table.Entry, len(list.Items))
	for i, item := range list.Items {
		if !isDottedPair(item) {
			return nil, source.Errorf(item.Span, "each entry of %s(...) is a pair, as in (key . value)", prefix)
		}
		pair := item.Datum().Pair()
		entries[i] = table.Entry{Key: pair.Car, Value: pair.Cdr}
	}
	var flavor table.Flavor
	switch prefix {
	case "#hasheq":
		flavor.By = table.ByEq
	case "#hasheqv":
		flavor.By = table.ByEqv
	}
	hash, err := table.Of(r.meter, flavor, entries)
	if err != nil {
		return nil, err
	}
	return atomNode(list.Span, value.Of(hash)), nil
}

// isDottedPair reports whether a node was written (a . b). Only its text can
// tell (a . (b)) from (a b).
func isDottedPair(node *syntax.Node) bool {
	if node.Kind != syntax.List || len(node.Items) == 0 {
		return false
	}
	afterKey := node.Span
	afterKey.Start = node.Items[0].Span.End
	return token.NewScanner(afterKey).NextCode().Kind == token.Dot
}
