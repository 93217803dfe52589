package shido

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math/big"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
)

// Expose lets an interpreter's programs see into a Go type. Call it before
// values of the type cross.
//
// For a struct, name the fields and methods that programs may use:
//
//	shido.Expose[Order](in, "Total", "Customer", "HasItem")
//
// defines order?, order-total, order-customer and order-has-item. An Order and
// an *Order then arrive as handles, which a program can neither change nor
// forge, and in which it reaches nothing else. A member is read when it is asked
// for, so cycles do no harm. If it is a pointer to anything but a struct, such as
// a *string, it gives what that points to. A nil pointer is #f.
//
// These types take no members, and convert both ways, as do pointers to them:
//
//	time.Time        exact seconds since 1970, which come back in UTC
//	time.Duration    exact seconds
//	json.RawMessage  the data that it spells: see [Value.MarshalJSON]
//
// So does a pointer to anything but a struct: after Expose[*string](in), every
// *string arrives as a string.
func Expose[T any](in *Interpreter, members ...string) error {
	t := reflect.TypeFor[T]()
	if err := in.aside(func() error { return in.expose(t, members) }); err != nil {
		return fmt.Errorf("shido: exposing %s: %w", t, err)
	}
	return nil
}

// An exposure is how the values of one type cross, in the place of the usual way.
type exposure struct {
	as      crossing
	members []string // of a handle

	// To and from a counterpart.
	in  func(*importer, reflect.Value) (value.Value, error)
	out func(*exporter, value.Value, reflect.Value) error
}

type crossing uint8

const (
	asUsual crossing = iota
	asHandle
	asPointee
	asCounterpart
)

// counterpartOf gives the way to cross for a type that has a counterpart in Scheme. Only
// Expose leads here, so a binary that never calls it does without the JSON coders.
func counterpartOf(t reflect.Type) exposure {
	switch t {
	case reflect.TypeFor[time.Time]():
		return exposure{as: asCounterpart, in: (*importer).moment, out: (*exporter).moment}
	case reflect.TypeFor[time.Duration]():
		return exposure{as: asCounterpart, in: (*importer).duration, out: (*exporter).duration}
	case reflect.TypeFor[json.RawMessage]():
		return exposure{as: asCounterpart, in: (*importer).json, out: (*exporter).json}
	}
	return exposure{}
}

func (in *Interpreter) expose(t reflect.Type, members []string) error {
	if in.exposed == nil {
		in.exposed, in.origins = map[reflect.Type]exposure{}, map[string]origin{}
	}
	target := t
	if t.Kind() == reflect.Pointer {
		target = t.Elem()
	}
	switch isStruct := target.Kind() == reflect.Struct; {
	case target == reflect.TypeFor[Value](), target == reflect.TypeFor[big.Int](), target == reflect.TypeFor[big.Rat]():
		return errors.New("it converts already")
	case isStruct && len(members) > 0:
		return in.exposeStruct(target, members)
	case len(members) > 0:
		return errors.New("only a struct has members to name")
	case counterpartOf(target).as != asUsual:
		in.exposed[target] = counterpartOf(target)
	case isStruct:
		return errors.New("name the fields and methods that programs may use")
	case t == target:
		return errors.New("it is neither a struct nor a pointer")
	}
	in.exposed[reflect.PointerTo(target)] = exposure{as: asPointee}
	return nil
}

// A handleType is a struct type that is being exposed.
type handleType struct {
	in     *Interpreter
	of     reflect.Type
	prefix string
}

// An origin is what a procedure is named after. Order.ItemName and OrderItem.Name would share a name.
type origin struct {
	of     reflect.Type
	member string // with its dot, or empty for the predicate
}

func (in *Interpreter) exposeStruct(t reflect.Type, members []string) error {
	typeName, _, _ := strings.Cut(t.Name(), "[")
	h := handleType{in, t, hyphenate(typeName)}
	if h.prefix == "" {
		return errors.New("the type has no name to give its procedures")
	}
	procedures, origins := []*native.Procedure{h.predicate()}, []origin{{of: t}}
	for _, name := range members {
		procedure, err := h.member(name)
		if err != nil {
			return err
		}
		procedures, origins = append(procedures, procedure), append(origins, origin{t, "." + name})
	}
	claimed := map[string]origin{}
	for i, procedure := range procedures {
		name := procedure.Label
		if other := cmp.Or(claimed[name], in.origins[name], origins[i]); other != origins[i] {
			return fmt.Errorf("%s%s has taken the name %s", other.of, other.member, name)
		}
		claimed[name] = origins[i]
	}
	maps.Copy(in.origins, claimed)
	handle := exposure{as: asHandle, members: slices.Concat(in.exposed[t].members, members)}
	in.exposed[t], in.exposed[reflect.PointerTo(t)] = handle, handle
	for _, procedure := range procedures {
		if err := in.session.Provide(procedure.Label, procedure.Value()); err != nil {
			return err
		}
	}
	return nil
}

// contentOf gives the struct in a handle, which holds either that or a pointer to it.
func contentOf(v value.Value, t reflect.Type) (content reflect.Value, ok bool) {
	wrapper, ok := value.As[*opaque](v)
	if !ok {
		return content, false
	}
	content = reflect.Indirect(wrapper.content)
	return content, content.Type() == t
}

// addressOf points to a struct, or to a copy of one that was passed by value.
func addressOf(content reflect.Value) reflect.Value {
	if content.CanAddr() {
		return content.Addr()
	}
	address := reflect.New(content.Type())
	address.Elem().Set(content)
	return address
}

func (h handleType) predicate() *native.Procedure {
	arity := value.Arity{Min: 1, Max: 1, Names: []string{"v"}}
	return native.NewProcedure(h.prefix+"?", arity, nil, func(_ *native.Context, args native.Args) (value.Value, error) {
		_, ok := contentOf(args[0], h.of)
		return value.Bool(ok), nil
	})
}

// A memberFunc is the body of a procedure whose first argument is a handle.
type memberFunc func(c *native.Context, content reflect.Value, args native.Args) (value.Value, error)

func (h handleType) procedure(key string, rest value.Arity, body memberFunc) *native.Procedure {
	arity := value.Arity{Min: rest.Min + 1, Max: rest.Max, Names: append([]string{h.prefix}, rest.Names...)}
	if rest.Max != value.Many {
		arity.Max++
	}
	return native.NewProcedure(h.prefix+"-"+key, arity, nil, func(c *native.Context, args native.Args) (value.Value, error) {
		content, ok := contentOf(args[0], h.of)
		if !ok {
			return value.Void, fault.WrongType(0, args[0], h.prefix+"?", h.in.nounFor(h.of))
		}
		return body(c, content, args)
	})
}

func (h handleType) member(name string) (*native.Procedure, error) {
	if method, found := reflect.PointerTo(h.of).MethodByName(name); found {
		return h.method(method)
	}
	f, found := h.of.FieldByName(name)
	if !found || !f.IsExported() {
		return nil, fmt.Errorf("it has no exported field or method %s", name)
	}
	if keyOf(f) == "-" {
		return nil, fmt.Errorf(`the field %s has the tag shido:"-"`, name)
	}
	return h.procedure(keyOf(f), value.Arity{}, func(_ *native.Context, content reflect.Value, _ native.Args) (value.Value, error) {
		item, err := content.FieldByIndexErr(f.Index)
		if err != nil {
			return value.False, nil //nolint:nilerr // it lies behind an embedded pointer, and nil is #f
		}
		return (&importer{in: h.in, follows: true}).convert(item)
	}), nil
}

func (h handleType) method(method reflect.Method) (*native.Procedure, error) {
	s, err := signatureOf(reflect.New(h.of).Method(method.Index).Type())
	if err != nil {
		return nil, err
	}
	f := &hostFunction{signature: s, in: h.in, isMethod: true}
	return h.procedure(hyphenate(method.Name), s.arity(), func(c *native.Context, content reflect.Value, args native.Args) (value.Value, error) {
		return f.apply(c, addressOf(content).Method(method.Index), args)
	}), nil
}

func (im *importer) handle(v reflect.Value) (value.Value, error) {
	if v.Kind() == reflect.Pointer && v.IsNil() {
		return value.False, nil
	}
	return im.opaque(v)
}

// handle takes only a handle for an exposed struct, since a program that could
// build one would choose its hidden fields too.
func (ex *exporter) handle(v value.Value, target reflect.Value) error {
	t := target.Type()
	if t.Kind() != reflect.Pointer {
		if content, ok := contentOf(v, t); ok {
			target.Set(content)
			return nil
		}
	} else if content, ok := contentOf(v, t.Elem()); ok {
		target.Set(addressOf(content))
		return nil
	} else if v == value.False {
		return nil
	}
	return ex.mismatch(v, t)
}

// hides reports whether a field of t comes from an embedded struct that is exposed without it.
func (in *Interpreter) hides(t reflect.Type, f field) bool {
	for depth := 1; depth < len(f.index) && in.exposed != nil; depth++ {
		members := in.exposed[t.FieldByIndex(f.index[:depth]).Type].members
		if members != nil && !slices.Contains(members, t.FieldByIndex(f.index).Name) {
			return true
		}
	}
	return false
}
