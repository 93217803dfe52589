package shido

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/shido-scheme/shido/internal/data/table"
	"github.com/shido-scheme/shido/internal/data/value"
)

// container fills a slice, an array, a map or a struct.
func (ex *exporter) container(v value.Value, target reflect.Value) error {
	if err := ex.path.enter(v); err != nil {
		return err
	}
	defer ex.path.leave(v)
	switch t := target.Type(); {
	case t.Kind() == reflect.Map:
		return ex.goMap(v, target)
	case t.Kind() == reflect.Struct:
		return ex.goStruct(v, target)
	case isBytes(t) && v.Is(value.KindBytes):
		target.SetBytes(slices.Clone(v.Bytes().Data))
		return ex.charge(target.Len(), 1)
	case isBytes(t) && v.Is(value.KindString):
		target.SetBytes([]byte(v.Text()))
		return ex.charge(target.Len(), 1)
	}
	return ex.sequence(v, target)
}

// sequenceLength counts the items of a list, a vector, a set or multiple values.
func sequenceLength(v value.Value) (length int, ok bool) {
	if set, ok := table.AsSet(v); ok {
		return set.Len(), true
	}
	if v.Is(value.KindVector) || v.Is(value.KindValues) {
		return len(v.Vector().Items), true
	}
	return v.Length()
}

func (ex *exporter) itemsOf(sequence value.Value, length int) ([]value.Value, error) {
	if sequence.Is(value.KindVector) || sequence.Is(value.KindValues) {
		return sequence.Vector().Items, nil
	}
	items := make([]value.Value, 0, length)
	set, isSet := table.AsSet(sequence)
	if !isSet {
		return slices.AppendSeq(items, sequence.Items()), nil
	}
	entries, err := set.Sorted(ex.meter)
	for _, entry := range entries {
		items = append(items, entry.Key)
	}
	return items, err
}

func (ex *exporter) sequence(v value.Value, target reflect.Value) error {
	t := target.Type()
	length, ok := sequenceLength(v)
	if !ok || t.Kind() == reflect.Array && length != t.Len() {
		return ex.mismatch(v, t)
	}
	if err := ex.charge(length, value.Size+t.Elem().Size()); err != nil {
		return err
	}
	if t.Kind() == reflect.Slice {
		target.Set(reflect.MakeSlice(t, length, length))
	}
	items, err := ex.itemsOf(v, length)
	if err != nil {
		return err
	}
	for i, item := range items {
		if err := ex.convert(item, target.Index(i)); err != nil {
			return atIndex(i, err)
		}
	}
	return nil
}

// entriesOf reads a hash table, a struct, or a list of (key . value) pairs.
func (ex *exporter) entriesOf(v value.Value, wanted reflect.Type) (entries []table.Entry, err error) {
	if hash, ok := table.AsHash(v); ok {
		return hash.Entries(ex.meter)
	}
	if v.Is(value.KindStruct) {
		for i, name := range v.StructType().Fields {
			entries = append(entries, table.Entry{Key: value.Intern(name).Value(), Value: v.Fields()[i]})
		}
		return entries, nil
	}
	if _, proper := v.Length(); !proper {
		return nil, ex.mismatch(v, wanted)
	}
	for item := range v.Items() {
		if !item.IsPair() {
			return nil, ex.mismatch(v, wanted)
		}
		entries = append(entries, table.Entry{Key: item.Pair().Car, Value: item.Pair().Cdr})
	}
	// The first pair with a key is the one that assoc finds, so it is stored last.
	slices.Reverse(entries)
	return entries, nil
}

// mapOverhead is about what an empty Go map weighs.
const mapOverhead = 256

func (ex *exporter) goMap(v value.Value, target reflect.Value) error {
	t := target.Type()
	entries, err := ex.entriesOf(v, t)
	if err != nil {
		return err
	}
	entrySize := 2 * (1 + t.Key().Size() + t.Elem().Size())
	if err := ex.charge(1, mapOverhead+uintptr(len(entries))*entrySize); err != nil {
		return err
	}
	target.Set(reflect.MakeMapWithSize(t, len(entries)))
	for _, entry := range entries {
		key, item := reflect.New(t.Key()).Elem(), reflect.New(t.Elem()).Elem()
		if err := ex.convert(entry.Key, key); err != nil {
			return err
		}
		if !key.Comparable() {
			return fmt.Errorf("%s cannot be the key of a Go map", brief(entry.Key))
		}
		if err := ex.convert(entry.Value, item); err != nil {
			return atKey(key, err)
		}
		target.SetMapIndex(key, item)
	}
	if _, isHash := table.AsHash(v); isHash && target.Len() < len(entries) {
		return fmt.Errorf("two keys of %s would be one key in a Go %s", brief(v), t)
	}
	return nil
}

func (ex *exporter) goStruct(v value.Value, target reflect.Value) error {
	t := target.Type()
	fields := fieldsOf(t)
	if len(fields) == 0 && t.NumField() > 0 {
		return ex.mismatch(v, t)
	}
	entries, err := ex.entriesOf(v, t)
	if err != nil {
		return err
	}
	if err := ex.charge(len(entries), value.Size); err != nil {
		return err
	}
	for _, entry := range entries {
		var key string
		if err := ex.text(entry.Key, reflect.ValueOf(&key).Elem()); err != nil {
			return err
		}
		f, found := fieldFor(fields, key)
		if !found {
			f, found = fieldFor(fieldsBehindPointers(t), key)
		}
		if !found || ex.in.hides(t, f) {
			return fmt.Errorf("%s has no field %s", t, brief(entry.Key))
		}
		slot, err := ex.slot(target, f)
		if err == nil {
			err = ex.convert(entry.Value, slot)
		}
		if err != nil {
			return atField(f.key, err)
		}
	}
	return nil
}

// slot clears a field for filling. Each embedded pointer on the way gets a new
// struct, since the one that it has may be the host's own.
func (ex *exporter) slot(target reflect.Value, f field) (reflect.Value, error) {
	for _, i := range f.index {
		if target.Kind() == reflect.Pointer {
			if err := ex.charge(1, target.Type().Elem().Size()); err != nil {
				return target, err
			}
			fresh := reflect.New(target.Type().Elem())
			if !target.IsNil() {
				fresh.Elem().Set(target.Elem())
			}
			target.Set(fresh)
			target = fresh.Elem()
		}
		target = target.Field(i)
	}
	target.SetZero()
	return target, nil
}
