package shido

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/shido-scheme/shido/internal/base/meter"
)

var (
	errCircular = errors.New("the data is circular")
	errTooDeep  = fmt.Errorf("the data is nested more than %d deep", meter.MaxNesting)
)

// shallow is the depth down to which nobody looks for a cycle, so that everyday data costs no table.
const shallow = 16

// An ancestry is the containers that a conversion is inside of. It ends a
// cycle, and bounds Go's stack.
type ancestry[Identity comparable] struct {
	depth  int
	inside map[Identity]bool
}

// enter goes into a container. The zero Identity is for one that cannot contain itself.
func (a *ancestry[Identity]) enter(container Identity) error {
	var none Identity
	switch {
	case a.depth == meter.MaxNesting:
		return errTooDeep
	case a.depth < shallow || container == none:
	case a.inside[container]:
		return errCircular
	case a.inside == nil:
		a.inside = map[Identity]bool{container: true}
	default:
		a.inside[container] = true
	}
	a.depth++
	return nil
}

func (a *ancestry[Identity]) leave(container Identity) {
	a.depth--
	delete(a.inside, container)
}

// A located error says where in the data a conversion failed, as in items[2].price.
type located struct {
	path string
	err  error
}

func (l *located) Error() string {
	return "at " + strings.TrimPrefix(l.path, ".") + ": " + l.err.Error()
}
func (l *located) Unwrap() error { return l.err }

// maxPath is about how many bytes of a path are shown, from its inner end.
const maxPath = 120

// under adds an outer step to an error's path. A limit or a cycle has no one place.
func under(step string, err error) error {
	inner, isLocated := err.(*located) //nolint:errorlint // it is never wrapped on its way out
	switch {
	case !isLocated && (errors.Is(err, errCircular) || errors.Is(err, errTooDeep) || errors.As(err, new(*meter.Stop))):
		return err
	case !isLocated:
		return &located{step, err}
	case len(inner.path) < maxPath:
		inner.path = step + inner.path
	case !strings.HasPrefix(inner.path, "…"):
		inner.path = "…" + inner.path
	}
	return inner
}

func atField(key string, err error) error { return under("."+key, err) }
func atIndex(i int, err error) error      { return under(fmt.Sprintf("[%d]", i), err) }

func atKey(key reflect.Value, err error) error {
	if key.Kind() == reflect.Interface {
		key = key.Elem()
	}
	switch {
	case key.Kind() == reflect.String:
		return under(fmt.Sprintf("[%.40q]", key), err)
	case key.CanInt(), key.CanUint():
		return under(fmt.Sprintf("[%v]", key), err)
	}
	return under("[…]", err)
}

// A field is one that Scheme sees of a Go struct.
type field struct {
	key   string
	index []int
}

var fieldCache sync.Map // reflect.Type → []field

// fieldsOf gives the exported fields, with those of embedded structs in line.
func fieldsOf(t reflect.Type) []field {
	if cached, ok := fieldCache.Load(t); ok {
		return cached.([]field)
	}
	var own, promoted []field
	for f := range t.Fields() {
		tag := f.Tag.Get("shido")
		switch {
		case tag == "-":
		case tag == "" && f.Anonymous && f.Type.Kind() == reflect.Struct && len(fieldsOf(f.Type)) > 0:
			for _, inner := range fieldsOf(f.Type) {
				promoted = append(promoted, field{inner.key, slices.Concat(f.Index, inner.index)})
			}
		case f.IsExported():
			own = append(own, field{keyOf(f), f.Index})
		}
	}
	for _, f := range promoted {
		if !slices.ContainsFunc(own, func(outer field) bool { return outer.key == f.key }) {
			own = append(own, f)
		}
	}
	fieldCache.Store(t, own)
	return own
}

// fieldsBehindPointers gives the fields that Go promotes through embedded
// pointers to plain data. They can be filled, though Scheme never sees them.
func fieldsBehindPointers(t reflect.Type) (fields []field) {
	for _, f := range reflect.VisibleFields(t) {
		fillable := len(f.Index) > 1 && f.IsExported() && keyOf(f) != "-"
		for depth := 1; depth < len(f.Index); depth++ {
			outer := t.FieldByIndex(f.Index[:depth])
			isSealed := outer.Type.Kind() == reflect.Pointer && (!outer.IsExported() || !isPlainData(outer.Type.Elem()))
			fillable = fillable && !isSealed && outer.Tag.Get("shido") == ""
		}
		if fillable {
			fields = append(fields, field{keyOf(f), f.Index})
		}
	}
	return fields
}

func keyOf(f reflect.StructField) string { return cmp.Or(f.Tag.Get("shido"), hyphenate(f.Name)) }

// hyphenate spells a Go name as Scheme would: UserID is user-id, and HTTPCode is http-code.
func hyphenate(name string) string {
	var spelled strings.Builder
	letters := []rune(name)
	for i, letter := range letters {
		if i > 0 && unicode.IsUpper(letter) {
			endsAcronym := i+1 < len(letters) && unicode.IsLower(letters[i+1])
			if endsAcronym || !unicode.IsUpper(letters[i-1]) {
				spelled.WriteByte('-')
			}
		}
		spelled.WriteRune(unicode.ToLower(letter))
	}
	return spelled.String()
}

// fieldFor finds the field for a key, which may also be spelled as in Go.
func fieldFor(fields []field, key string) (field, bool) {
	i := slices.IndexFunc(fields, func(f field) bool { return f.key == key })
	if i < 0 {
		key = hyphenate(key)
		i = slices.IndexFunc(fields, func(f field) bool { return f.key == key })
	}
	if i < 0 {
		return field{}, false
	}
	return fields[i], true
}
