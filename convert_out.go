package shido

import (
	"fmt"
	"math"
	"math/big"
	"reflect"
	"slices"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/data/number"
	"github.com/shido-scheme/shido/internal/data/printer"
	"github.com/shido-scheme/shido/internal/data/table"
	"github.com/shido-scheme/shido/internal/data/value"
)

// An exporter turns Scheme values into Go values.
type exporter struct {
	in    *Interpreter // nil for the zero Value
	meter *meter.Meter // nil for As, which takes no turn
	path  ancestry[value.Value]

	exposed map[reflect.Type]exposure
	forJSON bool

	// A copy shares nothing, so it can be far bigger than the original.
	originals []value.Value
	made      int64
	steps     int64
	allowance int64 // 0 until the original has been weighed
}

// A copy may take freeCopy bytes, or maxGrowth times the original's, within the memory limit.
const (
	freeCopy  = 64 << 20
	maxGrowth = 16
	smallCopy = 64 << 10 // is made without weighing the original
)

func newExporter(in *Interpreter, m *meter.Meter, originals ...value.Value) exporter {
	ex := exporter{in: in, meter: m, originals: originals}
	if in != nil {
		ex.exposed = in.exposed
	}
	return ex
}

// settle leaves the steps of a copy that had no meter to the run, if any, that waits for it.
func (ex *exporter) settle() {
	if ex.in != nil && !ex.in.turns.isIdle() {
		ex.in.owed.Add(ex.steps)
	}
}

func (ex *exporter) step(n int64) error {
	ex.steps += n
	return ex.meter.Step(n)
}

// charge counts n items of a size, before they are made.
func (ex *exporter) charge(n int, size uintptr) error {
	bytes := int64(n) * int64(size)
	if ex.made += bytes; ex.made > smallCopy {
		if ex.allowance == 0 {
			var census value.Census
			census.Add(0, ex.originals...)
			weight, err := census.Total(ex.meter.Check)
			if err != nil {
				return err
			}
			ex.allowance = min(max(freeCopy, maxGrowth*weight), ex.in.session.MemoryLimit())
		}
		if ex.made > ex.allowance {
			return meter.Stopf(meter.ErrMemory, "out of memory: a copy of the data for Go would take more than %s", meter.Size(ex.allowance))
		}
	}
	return ex.step(1 + bytes/value.Size)
}

// A mismatch is a value that a Go type cannot hold.
type mismatch struct {
	given  value.Value
	wanted string
}

func (ex *exporter) mismatch(given value.Value, wanted reflect.Type) *mismatch {
	return &mismatch{given, ex.in.nounFor(wanted)}
}

func (m *mismatch) Error() string {
	return fmt.Sprintf("expected %s, but got %s", m.wanted, brief(m.given))
}

func brief(v value.Value) string {
	return printer.Sprint(v, printer.Options{Mode: printer.Write, MaxLength: 60})
}

// nounFor says, for someone who writes Scheme, what converts to a type.
func (in *Interpreter) nounFor(t reflect.Type) string {
	switch zero := reflect.Zero(t); {
	case in != nil && in.exposed[t].members != nil:
		return "a Go " + t.String()
	case t.Kind() == reflect.Bool:
		return "#t or #f"
	case zero.CanInt():
		least := int64(-1) << (t.Bits() - 1)
		return fmt.Sprintf("an integer from %d to %d", least, -(least + 1))
	case zero.CanUint():
		return fmt.Sprintf("an integer from 0 to %d", uint64(math.MaxUint64)>>(64-t.Bits()))
	case zero.CanFloat(), zero.CanComplex():
		return "a number that fits a " + t.Kind().String()
	case t == reflect.TypeFor[*big.Int]():
		return "an integer"
	case t == reflect.TypeFor[*big.Rat]():
		return "a rational number"
	case t.Kind() == reflect.String:
		return "a string"
	case t.Kind() == reflect.Slice:
		return "a list"
	case t.Kind() == reflect.Array:
		return fmt.Sprintf("a list of %d items", t.Len())
	case t.Kind() == reflect.Map, t.Kind() == reflect.Struct && len(fieldsOf(t)) > 0:
		return "a hash table"
	case t.Kind() == reflect.Func:
		return "a procedure"
	}
	return "a Go " + t.String()
}

// convert stores v in target, which is a zero value that can be set.
func (ex *exporter) convert(v value.Value, target reflect.Value) error {
	t := target.Type()
	if t == reflect.TypeFor[Value]() {
		target.Set(reflect.ValueOf(ex.in.hold(v)))
		return nil
	}
	if wrapper, ok := value.As[*opaque](v); ok && !ex.forJSON && wrapper.content.Type().AssignableTo(t) {
		target.Set(wrapper.content)
		return nil
	}
	switch exposed := ex.exposed[t]; exposed.as {
	case asHandle:
		return ex.handle(v, target)
	case asCounterpart:
		escaping := *ex // so that ex can stay on the stack
		err := exposed.out(&escaping, v, target)
		*ex = escaping
		return err
	}
	switch t.Kind() {
	case reflect.Interface:
		return ex.natural(v, target)
	case reflect.String:
		return ex.text(v, target)
	case reflect.Pointer:
		return ex.pointer(v, target)
	case reflect.Func:
		return ex.function(v, target)
	case reflect.Slice, reflect.Array, reflect.Map, reflect.Struct:
		return ex.container(v, target)
	}
	if !setScalar(v, target) {
		return ex.mismatch(v, t)
	}
	return nil
}

// setScalar stores a boolean or a number, and reports whether it fitted.
func setScalar(v value.Value, target reflect.Value) bool {
	switch {
	case target.Kind() == reflect.Bool:
		target.SetBool(v.IsTrue())
		return v.Kind() == value.KindBoolean
	case target.Kind() == reflect.Int32 && v.IsChar():
		target.SetInt(int64(v.Char()))
		return true
	case target.CanInt() && v.IsFixnum():
		target.SetInt(v.Fixnum())
		return !target.OverflowInt(v.Fixnum())
	case target.CanInt() && number.IsInteger(v):
		n := integerOf(v)
		target.SetInt(n.Int64())
		return n.IsInt64() && !target.OverflowInt(n.Int64())
	case target.CanUint() && number.IsInteger(v):
		n := integerOf(v)
		target.SetUint(n.Uint64())
		return n.IsUint64() && !target.OverflowUint(n.Uint64())
	case target.CanFloat() && v.IsNumber() && !v.Is(value.KindComplex):
		f, fits := floatOf(v)
		target.SetFloat(f)
		return fits && !target.OverflowFloat(f)
	case target.CanComplex() && v.IsNumber():
		x, xFits := floatOf(number.RealPart(v))
		y, yFits := floatOf(number.ImaginaryPart(v))
		target.SetComplex(complex(x, y))
		return xFits && yFits && !target.OverflowComplex(complex(x, y))
	}
	return false
}

// integerOf gives a whole number, exact or not, in a form that must not be changed.
func integerOf(v value.Value) *big.Int {
	exact, _ := number.ToExact(v)
	if exact.IsFixnum() {
		return big.NewInt(exact.Fixnum())
	}
	return exact.BigInt()
}

// ratioOf gives a copy of a rational number, exact or not.
func ratioOf(v value.Value) *big.Rat {
	if exact, _ := number.ToExact(v); exact.Is(value.KindRatio) {
		return new(big.Rat).Set(exact.Ratio())
	}
	return new(big.Rat).SetInt(integerOf(v))
}

func floatOf(v value.Value) (f float64, fits bool) {
	f = number.ToFloat(v)
	return f, v.IsFloat() || !math.IsInf(f, 0)
}

func isName(v value.Value) bool { return v.Is(value.KindString) || v.Is(value.KindSymbol) }

func (ex *exporter) text(v value.Value, target reflect.Value) error {
	if ex.forJSON && isName(v) {
		if err := ex.chargeWritten(v); err != nil {
			return err
		}
	}
	switch {
	case v.Is(value.KindString):
		if err := ex.charge(len(v.Str().Runes), 1); err != nil {
			return err
		}
		target.SetString(v.Text())
	case v.Is(value.KindSymbol):
		target.SetString(v.Symbol().String())
		return ex.step(int64(target.Len() / 64)) // it is not copied, but a map or a struct reads it
	case v.IsChar():
		target.SetString(string(v.Char()))
	default:
		return ex.mismatch(v, target.Type())
	}
	return nil
}

func (ex *exporter) pointer(v value.Value, target reflect.Value) error {
	t := target.Type()
	switch {
	case v == value.False && t.Elem().Kind() != reflect.Bool:
		return nil
	case t == reflect.TypeFor[*big.Int]() && number.IsInteger(v):
		n := new(big.Int).Set(integerOf(v))
		target.Set(reflect.ValueOf(n))
		return ex.charge(n.BitLen()/8+value.PairSize, 1)
	case t == reflect.TypeFor[*big.Rat]() && number.IsRational(v):
		r := ratioOf(v)
		target.Set(reflect.ValueOf(r))
		return ex.charge((r.Num().BitLen()+r.Denom().BitLen())/8+2*value.PairSize, 1)
	case t.Elem().Kind() == reflect.Pointer, t.Elem().Kind() == reflect.Struct && !isPlainData(t.Elem()) && ex.exposed[t.Elem()].as == asUsual:
		// A program must not forge a handle, such as an empty *os.File.
		return ex.mismatch(v, t)
	}
	if err := ex.charge(1, t.Elem().Size()); err != nil {
		return err
	}
	target.Set(reflect.New(t.Elem()))
	return ex.convert(v, target.Elem())
}

// isPlainData reports whether all of a struct's fields are exported.
func isPlainData(t reflect.Type) bool {
	for f := range t.Fields() {
		if !f.IsExported() {
			return false
		}
	}
	return true
}

// natural stores v in an interface, as the Go type that suits it best.
func (ex *exporter) natural(v value.Value, target reflect.Value) error {
	if v == value.Void || ex.forJSON && v.Is(value.KindSymbol) && v.Symbol().String() == jsonNull {
		return nil
	}
	typeOf := ex.naturalType
	if ex.forJSON {
		typeOf = ex.jsonType
	}
	t, err := typeOf(v)
	if err != nil {
		return err
	}
	if !t.AssignableTo(target.Type()) {
		return ex.mismatch(v, target.Type())
	}
	if err := ex.charge(1, t.Size()); err != nil {
		return err
	}
	converted := reflect.New(t).Elem()
	if err := ex.convert(v, converted); err != nil {
		return err
	}
	target.Set(converted)
	return nil
}

func (ex *exporter) naturalType(v value.Value) (reflect.Type, error) {
	switch v.Kind() {
	case value.KindBoolean:
		return reflect.TypeFor[bool](), nil
	case value.KindFixnum, value.KindBigInt:
		if n := integerOf(v); n.IsInt64() && !reflect.TypeFor[int]().OverflowInt(n.Int64()) {
			return reflect.TypeFor[int](), nil
		}
		return reflect.TypeFor[*big.Int](), nil
	case value.KindRatio:
		return reflect.TypeFor[*big.Rat](), nil
	case value.KindFloat:
		return reflect.TypeFor[float64](), nil
	case value.KindComplex:
		return reflect.TypeFor[complex128](), nil
	case value.KindChar:
		return reflect.TypeFor[rune](), nil
	case value.KindString, value.KindSymbol:
		return reflect.TypeFor[string](), nil
	case value.KindBytes:
		return reflect.TypeFor[[]byte](), nil
	}
	if hash, ok := table.AsHash(v); ok {
		entries, err := hash.Entries(ex.meter)
		if slices.ContainsFunc(entries, func(entry table.Entry) bool { return !isName(entry.Key) }) {
			return reflect.TypeFor[map[any]any](), err
		}
		return reflect.TypeFor[map[string]any](), err
	}
	length, isSequence := sequenceLength(v)
	if isSequence {
		return reflect.TypeFor[[]any](), nil
	}
	// Finding that a list is improper was work too.
	return reflect.TypeFor[Value](), ex.step(int64(length / 4))
}
