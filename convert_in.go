package shido

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/big"
	"reflect"
	"slices"

	"github.com/shido-scheme/shido/internal/base/english"
	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/data/table"
	"github.com/shido-scheme/shido/internal/data/value"
)

// An importer turns Go values into Scheme values. It works inside a run, and
// charges what it makes to the interpreter.
type importer struct {
	in   *Interpreter
	name string // for the funcs that it meets
	path ancestry[goIdentity]

	follows bool // pointers to anything but a struct, as in an exposed member
}

// A goIdentity tells one slice, map or pointer from another.
type goIdentity struct {
	address uintptr
	length  int
	of      reflect.Type
}

func (im *importer) meter() *meter.Meter { return &im.in.session.Context().Meter }

func (im *importer) convert(v reflect.Value) (value.Value, error) {
	if !v.IsValid() {
		return value.Void, nil
	}
	if im.in.exposed == nil {
		return im.usual(v)
	}
	switch exposed := im.in.exposed[v.Type()]; exposed.as {
	case asHandle:
		return im.handle(v)
	case asPointee:
		return im.follow(v)
	case asCounterpart:
		escaping := *im // so that im can stay on the stack
		result, err := exposed.in(&escaping, v)
		*im = escaping
		return result, err
	}
	return im.usual(v)
}

func (im *importer) usual(v reflect.Value) (value.Value, error) {
	switch v.Kind() {
	case reflect.Interface:
		return im.convert(v.Elem())
	case reflect.Bool:
		return value.Bool(v.Bool()), nil
	case reflect.Int, reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64:
		return value.Int(v.Int()), nil
	case reflect.Uint, reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64, reflect.Uintptr:
		if v.Uint() <= math.MaxInt64 {
			return value.Int(int64(v.Uint())), nil
		}
		return value.BigInt(new(big.Int).SetUint64(v.Uint())), nil
	case reflect.Float32, reflect.Float64:
		return value.Float(v.Float()), nil
	case reflect.Complex64, reflect.Complex128:
		parts := value.Complex{Real: value.Float(real(v.Complex())), Imaginary: value.Float(imag(v.Complex()))}
		return parts.Value(), im.meter().Allocate(value.PairSize)
	case reflect.String:
		return im.text(v.String())
	case reflect.Slice, reflect.Map:
		return im.nested(v, goIdentity{v.Pointer(), v.Len(), v.Type()})
	case reflect.Array:
		return im.nested(v, goIdentity{})
	case reflect.Struct:
		return im.structure(v)
	case reflect.Func:
		return im.function(v)
	case reflect.Pointer:
		return im.pointer(v)
	default:
		return im.opaque(v)
	}
}

func (im *importer) text(s string) (value.Value, error) {
	const header = 8 // in characters
	if err := im.meter().AllocateEach(int64(len(s))+header, value.CharSize); err != nil {
		return value.Void, err
	}
	return value.NewString(s), nil
}

func (im *importer) pointer(v reflect.Value) (value.Value, error) {
	if v.IsNil() {
		return value.False, nil
	}
	switch n := v.Interface().(type) {
	case *big.Int:
		if err := im.chargeBits(n.BitLen()); err != nil {
			return value.Void, err
		}
		return value.BigInt(new(big.Int).Set(n)), nil
	case *big.Rat:
		if err := im.chargeBits(n.Num().BitLen() + n.Denom().BitLen()); err != nil {
			return value.Void, err
		}
		return value.Ratio(new(big.Rat).Set(n)), nil
	}
	if im.follows && v.Elem().Kind() != reflect.Struct {
		return im.follow(v)
	}
	return im.opaque(v)
}

// follow converts what a pointer points to.
func (im *importer) follow(v reflect.Value) (value.Value, error) {
	if v.IsNil() {
		return value.False, nil
	}
	identity := goIdentity{v.Pointer(), 0, v.Type()}
	if err := im.path.enter(identity); err != nil {
		return value.Void, err
	}
	defer im.path.leave(identity)
	return im.convert(v.Elem())
}

func (im *importer) chargeBits(bits int) error {
	if bits > meter.MaxIntegerBits {
		return meter.Stopf(meter.ErrMemory, "a number may have at most %s bits", english.Number(meter.MaxIntegerBits))
	}
	return im.meter().AllocateEach(int64(bits/64+4), 8)
}

func (im *importer) opaque(v reflect.Value) (value.Value, error) {
	// Going through an interface detaches the content from a variable that the host may change.
	wrapper := &opaque{content: reflect.ValueOf(v.Interface())}
	return value.Of(wrapper), im.meter().Allocate(opaqueSize + int64(v.Type().Size()))
}

func (im *importer) structure(v reflect.Value) (value.Value, error) {
	switch {
	case v.Type() == reflect.TypeFor[Value]():
		return im.own(v.Interface().(Value))
	case len(fieldsOf(v.Type())) == 0 && v.NumField() > 0:
		return im.opaque(v)
	}
	return im.nested(v, goIdentity{})
}

var errForeign = errors.New("the value belongs to another interpreter; copy it with As")

// own takes a Value back, unless two interpreters could then affect each other.
func (im *importer) own(v Value) (value.Value, error) {
	inner, owner := v.open()
	if inner.Is(value.KindValues) {
		return value.Void, errors.New("multiple values cannot stand for one; take them apart with As")
	}
	unchanging := inner.HasIdentityOnly() || inner.IsNumber() || inner.Is(value.KindString) && inner.Str().Immutable
	if owner != im.in && !unchanging {
		return value.Void, errForeign
	}
	return inner, nil
}

func (im *importer) nested(v reflect.Value, identity goIdentity) (value.Value, error) {
	if err := im.path.enter(identity); err != nil {
		return value.Void, err
	}
	defer im.path.leave(identity)
	switch {
	case v.Kind() == reflect.Map:
		return im.hash(v)
	case v.Kind() == reflect.Struct:
		return im.record(v)
	case isBytes(v.Type()):
		if err := im.meter().AllocateEach(int64(v.Len())+value.PairSize, 1); err != nil {
			return value.Void, err
		}
		return (&value.Bytes{Data: slices.Clone(v.Bytes())}).Value(), nil
	}
	return im.list(v)
}

func isBytes(t reflect.Type) bool {
	return t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Uint8
}

func (im *importer) list(v reflect.Value) (value.Value, error) {
	if err := im.meter().AllocateEach(int64(v.Len()), value.PairSize); err != nil {
		return value.Void, err
	}
	var list value.ListBuilder
	for i := range v.Len() {
		item, err := im.convert(v.Index(i))
		if err == nil {
			err = im.meter().Step(1)
		}
		if err != nil {
			return value.Void, atIndex(i, err)
		}
		list.Add(item)
	}
	return list.List(), nil
}

type goEntry struct{ key, item reflect.Value }

func (im *importer) hash(v reflect.Value) (value.Value, error) {
	if err := im.meter().AllocateEach(int64(v.Len()), 2*value.PairSize); err != nil {
		return value.Void, err
	}
	entries := make([]goEntry, 0, v.Len())
	for key, item := range v.Seq2() {
		entries = append(entries, goEntry{key, item})
	}
	// Go's order is random, and a program must do the same on every run.
	slices.SortFunc(entries, func(a, b goEntry) int { return compareKeys(a.key, b.key) })
	hash := table.New(table.Flavor{})
	for _, entry := range entries {
		key, err := im.convert(entry.key)
		if err == nil {
			err = im.put(hash, key, entry.item)
		}
		if err != nil {
			return value.Void, atKey(entry.key, err)
		}
	}
	return value.Of(hash), nil
}

func compareKeys(a, b reflect.Value) int {
	switch {
	case a.Kind() == reflect.String:
		return cmp.Compare(a.String(), b.String())
	case a.CanInt():
		return cmp.Compare(a.Int(), b.Int())
	}
	return cmp.Compare(fmt.Sprintf("%#v", a), fmt.Sprintf("%#v", b))
}

func (im *importer) record(v reflect.Value) (value.Value, error) {
	hash := table.New(table.Flavor{})
	for _, f := range fieldsOf(v.Type()) {
		if im.in.hides(v.Type(), f) {
			continue
		}
		if err := im.put(hash, value.Intern(f.key).Value(), v.FieldByIndex(f.index)); err != nil {
			return value.Void, atField(f.key, err)
		}
	}
	return value.Of(hash), nil
}

func (im *importer) put(hash *table.Table, key value.Value, item reflect.Value) error {
	converted, err := im.convert(item)
	if err != nil {
		return err
	}
	return hash.Put(im.meter(), key, converted)
}
