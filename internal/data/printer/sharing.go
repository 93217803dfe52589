package printer

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/shido-scheme/shido/internal/base/order"
	"github.com/shido-scheme/shido/internal/data/value"
)

func sharedName(number int) string { return "-" + strconv.Itoa(number) + "-" }

// identity gives one value for all literal strings with the same text, which Racket makes one object.
func (b *builder) identity(v value.Value) value.Value {
	if b.texts == nil || !v.Is(value.KindString) || !v.Str().Immutable {
		return v
	}
	text := v.Text()
	if _, found := b.texts[text]; !found {
		b.texts[text] = v
	}
	return b.texts[text]
}

// nameShared numbers the parts of a value in the order that they are met. If any
// is met twice, it puts (shared ((-1- ...)) round what is to be printed.
func (b *builder) nameShared(root value.Value) error {
	const bytesPerPart, mostForAMessage = 64, 1000
	numbers := map[value.Value]int{}
	b.names, b.texts = map[value.Value]int{}, map[string]value.Value{}
	for waiting := []value.Value{root}; len(waiting) > 0 && (b.MaxLength == 0 || len(numbers) < mostForAMessage); {
		v := b.identity(waiting[len(waiting)-1])
		waiting = waiting[:len(waiting)-1]
		if number, isKnown := numbers[v]; isKnown {
			b.names[v] = number
			continue
		}
		if b.survey.isContainer(v) {
			parts, err := b.survey.partsOf(v)
			if err = cmp.Or(err, b.Meter.Step(int64(len(parts))), b.Meter.Allocate(bytesPerPart)); err != nil {
				return err
			}
			for _, part := range slices.Backward(parts) {
				waiting = append(waiting, part)
			}
		} else if !v.IsProcedure() && (!v.Is(value.KindString) || len(v.Str().Runes) == 0) {
			continue
		}
		numbers[v] = len(numbers)
	}
	if len(b.names) == 0 {
		return nil
	}
	var pieces []piece
	opening := "(shared (("
	named := slices.Collect(maps.Keys(b.names))
	order.Sort(named, func(x, y value.Value) int { return b.names[x] - b.names[y] })
	for _, v := range named {
		pieces, opening = append(pieces, piece{opening + sharedName(b.names[v]) + " ", v, definition}), ") ("
	}
	b.pieces = nil
	return b.then(append(pieces, piece{text: ")) ", v: root}, text(")"))...)
}
