package shido

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"

	"github.com/shido-scheme/shido/internal/data/number"
	"github.com/shido-scheme/shido/internal/data/table"
	"github.com/shido-scheme/shido/internal/data/value"
)

// MarshalJSON writes a value as JSON:
//
//	object   a hash or a struct; an association list with a dotted pair in it
//	array    any other list, a vector, a set, multiple values
//	string   a string, a symbol, a character; a byte string, in base64
//	number   an integer, or the float that is nearest to a real number
//	null     void, the symbol null
//
// Anything else but a boolean is an error, as is a key that is no string or
// symbol. For the other way, see [Expose]: as in Racket's json library, an
// object is then a hash with symbols for keys, and null is the symbol null.
func (v Value) MarshalJSON() ([]byte, error) {
	inner, owner := v.open()
	var text json.RawMessage
	exporter := newExporter(owner, nil, inner)
	defer exporter.settle()
	if err := exporter.json(inner, reflect.ValueOf(&text).Elem()); err != nil {
		return nil, fmt.Errorf("shido: %w", err)
	}
	return text, nil
}

const jsonNull = "null"

func (ex *exporter) json(v value.Value, target reflect.Value) error {
	var data any
	ex.forJSON = true
	err := ex.convert(v, reflect.ValueOf(&data).Elem())
	if ex.forJSON = false; err != nil {
		return err
	}
	text, err := json.Marshal(data)
	target.SetBytes(text)
	return err
}

// jsonType is naturalType for data on its way to JSON.
func (ex *exporter) jsonType(v value.Value) (reflect.Type, error) {
	_, isHash := table.AsHash(v)
	switch {
	case v.IsChar():
		return reflect.TypeFor[string](), nil
	case v.IsFloat() && number.IsRational(v), v.Is(value.KindRatio):
		return reflect.TypeFor[float64](), nil
	case v.IsFloat(), v.Is(value.KindComplex):
	case isHash, v.Is(value.KindStruct), isDottedTable(v):
		return reflect.TypeFor[map[string]any](), nil
	default:
		if t, err := ex.naturalType(v); t != reflect.TypeFor[Value]() || err != nil {
			return t, err
		}
	}
	return nil, &mismatch{v, "data that JSON can hold"}
}

// chargeWritten charges for text as JSON, which may be far longer than its copy: symbols are shared, and escapes are wide.
func (ex *exporter) chargeWritten(name value.Value) error {
	const widestEscape = len(`\u0000`)
	if name.Is(value.KindSymbol) {
		return ex.charge(len(name.Symbol().String()), uintptr(widestEscape))
	}
	return ex.charge(len(name.Str().Runes), uintptr(widestEscape))
}

// isDottedTable reports whether a list can only be meant as an association list.
func isDottedTable(v value.Value) (dotted bool) {
	if _, proper := v.Length(); !proper {
		return false
	}
	for item := range v.Items() {
		if !item.IsPair() || !isName(item.Pair().Car) {
			return false
		}
		rest := item.Pair().Cdr
		dotted = dotted || !rest.IsPair() && rest != value.Null
	}
	return dotted
}

func (im *importer) json(v reflect.Value) (value.Value, error) {
	text := v.Bytes()
	if len(text) == 0 {
		return value.Intern(jsonNull).Value(), nil // as Go writes it
	}
	// This finds every fault of syntax, and nesting too deep for Go's stack.
	if !json.Valid(text) {
		return value.Void, fmt.Errorf("the JSON is faulty: %w", json.Unmarshal(text, new(any)))
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	return im.jsonValue(decoder)
}

func (im *importer) jsonValue(decoder *json.Decoder) (value.Value, error) {
	token, err := decoder.Token()
	if err == nil {
		err = im.meter().AllocateEach(2, value.PairSize)
	}
	if err != nil {
		return value.Void, err
	}
	switch token := token.(type) {
	case bool:
		return value.Bool(token), nil
	case string:
		return im.text(token)
	case json.Number:
		return number.Read(im.meter(), token.String(), 10)
	case json.Delim:
		if token == '{' {
			return im.jsonObject(decoder)
		}
		return im.jsonArray(decoder)
	}
	return value.Intern(jsonNull).Value(), nil
}

func (im *importer) jsonArray(decoder *json.Decoder) (value.Value, error) {
	var list value.ListBuilder
	for decoder.More() {
		item, err := im.jsonValue(decoder)
		if err != nil {
			return value.Void, err
		}
		list.Add(item)
	}
	_, err := decoder.Token()
	return list.List(), err
}

func (im *importer) jsonObject(decoder *json.Decoder) (value.Value, error) {
	hash := table.New(table.Flavor{})
	for decoder.More() {
		key, err := im.jsonValue(decoder)
		if err != nil {
			return value.Void, err
		}
		item, err := im.jsonValue(decoder)
		if err == nil {
			err = hash.Put(im.meter(), value.Intern(key.Text()).Value(), item)
		}
		if err != nil {
			return value.Void, err
		}
	}
	_, err := decoder.Token()
	return value.Of(hash), err
}
