package shido

import (
	"context"
	"reflect"

	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
)

// Reflection is most of the cost of calling a small func. So one that takes one
// or two plain values of one type, and gives another, is called directly. So is
// a procedure that Go calls with one.
type plain interface {
	bool | int | int64 | float64 | string
}

// entry gives the quickest way to call a func.
func (f *hostFunction) entry(body any) native.Func {
	for _, try := range [...]func(*hostFunction, any) native.Func{taking[int], taking[float64], taking[string], taking[int64], taking[bool]} {
		if call := try(f, body); call != nil {
			return call
		}
	}
	return f.call
}

func taking[A plain](f *hostFunction, body any) native.Func {
	for _, try := range [...]func(*hostFunction, any) native.Func{direct[A, int], direct[A, float64], direct[A, string], direct[A, int64], direct[A, bool]} {
		if call := try(f, body); call != nil {
			return call
		}
	}
	return nil
}

// direct gives nil unless the func takes A and gives R.
//
//nolint:unparam // each adapter must have the one type
func direct[A, R plain](f *hostFunction, body any) native.Func {
	var call func(first, last A) (R, error)
	switch body := body.(type) {
	case func(A) R:
		call = func(a, _ A) (R, error) { return body(a), nil }
	case func(A) (R, error):
		call = func(a, _ A) (R, error) { return body(a) }
	case func(A, A) R:
		call = func(a, b A) (R, error) { return body(a, b), nil }
	case func(A, A) (R, error):
		call = body
	default:
		return nil
	}
	return func(c *native.Context, args native.Args) (value.Value, error) {
		var first, last A
		if !getPlain(args[0], &first) || len(args) > 1 && !getPlain(args[1], &last) {
			return f.call(c, args)
		}
		var result R
		if err := f.await(c, func() (err error) { result, err = call(first, last); return err }); err != nil {
			return value.Void, err
		}
		v, _, err := f.in.importPlain(result)
		return v, err
	}
}

// direct gives a func of the given type that calls without reflection, or nil.
func (cb *callback) direct(t any) any {
	for _, try := range [...]func(*callback, any) any{passing[int], passing[float64], passing[string], passing[int64], passing[bool]} {
		if call := try(cb, t); call != nil {
			return call
		}
	}
	return nil
}

func passing[A plain](cb *callback, t any) any {
	for _, try := range [...]func(*callback, any) any{directBack[A, int], directBack[A, float64], directBack[A, string], directBack[A, int64], directBack[A, bool]} {
		if call := try(cb, t); call != nil {
			return call
		}
	}
	return nil
}

func directBack[A, R plain](cb *callback, t any) any {
	switch t.(type) {
	case func(A) (R, error):
		return func(a A) (R, error) { return callBack[A, R](context.Background(), cb, a) }
	case func(context.Context, A) (R, error):
		return func(ctx context.Context, a A) (R, error) {
			if ctx == nil {
				ctx = context.Background()
			}
			return callBack[A, R](ctx, cb, a)
		}
	}
	return nil
}

func callBack[A, R plain](ctx context.Context, cb *callback, a A) (result R, err error) {
	err = cb.in.do(ctx, func() error {
		outcome, _, err := cb.in.importPlain(a)
		if err == nil {
			outcome, err = cb.in.session.Machine().Call(cb.procedure, outcome)
		}
		if err != nil || getPlain(outcome, &result) {
			return err
		}
		converted := new(R)
		if err = cb.receive(outcome, []reflect.Value{reflect.ValueOf(converted).Elem()}); err == nil {
			result = *converted
		}
		return err
	})
	return result, err
}

// shortText is the most characters that getPlain copies, since it charges nothing.
const shortText = 64

// getPlain stores v through a pointer to a plain type, if that needs no
// conversion and no meter. It leaves all else to the exporter.
func getPlain(v value.Value, target any) (ok bool) {
	switch target := target.(type) {
	case *int:
		if ok = v.IsFixnum() && int64(int(v.Fixnum())) == v.Fixnum(); ok {
			*target = int(v.Fixnum())
		}
	case *int64:
		if ok = v.IsFixnum(); ok {
			*target = v.Fixnum()
		}
	case *float64:
		if ok = v.IsFloat() || v.IsFixnum(); ok {
			*target, _ = floatOf(v)
		}
	case *bool:
		if ok = v.Kind() == value.KindBoolean; ok {
			*target = v.IsTrue()
		}
	case *string:
		if ok = v.Is(value.KindString) && len(v.Str().Runes) <= shortText; ok {
			*target = v.Text()
		}
	}
	return ok
}

// importPlain converts a value of a plain type, and leaves all else to the importer.
func (in *Interpreter) importPlain(v any) (converted value.Value, ok bool, err error) {
	switch v := v.(type) {
	case int:
		return value.Int(v), true, nil
	case int64:
		return value.Int(v), true, nil
	case float64:
		return value.Float(v), true, nil
	case bool:
		return value.Bool(v), true, nil
	case string:
		converted, err = (&importer{in: in}).text(v)
		return converted, true, err
	}
	return value.Void, false, nil
}
