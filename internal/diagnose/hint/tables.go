package hint

import (
	"context"
	"strings"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/data/printer"
	"github.com/shido-scheme/shido/internal/data/table"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/diagnose/phrase"
)

// This file has the rules for hash tables and sets.

// mutability: (hash-set h 'a 1) on a table from make-hash, or the other way round.
func mutability(m *Mistake) *advice {
	noun, maker := "table", "make-hash"
	t, ok := table.AsHash(m.Value)
	if !ok {
		noun, maker = "set", "mutable-set"
		t, ok = table.AsSet(m.Value)
	}
	switch pure, changes := strings.CutSuffix(m.Name, "!"); {
	case !ok:
	case t.Mutable && m.Offers(m.Name+"!"):
		return m.renaming("this "+noun+" is mutable: change it in place, with %s", m.Name+"!")
	case !t.Mutable && changes && m.Offers(pure):
		return say("this %s is immutable. Make it with %s, or use %s, which gives a new one", noun, maker, pure)
	}
	return nil
}

// maxKeys is as many as are searched for one that looks like the missing key.
const maxKeys = 10_000

// keyOfOtherKind: the table has "1", and the program asks for 1.
func keyOfOtherKind(m *Mistake) *advice {
	if len(m.Args) < 2 {
		return nil
	}
	t, ok := table.AsHash(m.Args[0])
	if !ok || t.Len() > maxKeys {
		return nil
	}
	var budget meter.Meter
	budget.Start(context.Background(), meter.Limits{})
	entries, _ := t.Entries(&budget) // with an error there are none
	looks := func(v value.Value) string {
		return strings.TrimSuffix(printer.Sprint(v, printer.Options{Mode: printer.Display, MaxLength: 100}), ".0")
	}
	key := m.Args[1]
	for _, entry := range entries {
		switch differs := phrase.In(m.at).Value(entry.Key) != phrase.In(m.at).Value(key); {
		case !strings.EqualFold(looks(entry.Key), looks(key)):
		case differs:
			found := say("there is no key %s, but there is %s", phrase.In(m.at).Value(key), describeKey(phrase.In(m.at), entry.Key))
			if m.call != nil && len(m.call.Args) > 1 && isConstant(m.call.Args[1]) {
				found.fixing(spanOf(m.call.Args[1]).Replace(phrase.In(m.at).Expression(entry.Key))).orWords()
			}
			return found
		case t.By != table.ByEqual:
			return say("a key looks the same, but this table asks for the very same object. One from hash or make-hash compares contents")
		}
	}
	return nil
}

func describeKey(in phrase.Voice, key value.Value) string {
	if key.IsNumber() {
		return "the number " + in.Value(key)
	}
	return in.Described(key)
}
