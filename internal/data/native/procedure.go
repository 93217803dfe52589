package native

import (
	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/value"
)

// A Procedure is a primitive as a Scheme value. It never changes, so
// interpreters can share it.
type Procedure struct {
	value.Header // first, so that the machine gets from a Value to here without a type switch
	Fn           Func
	Arity        value.Arity
	Types        Types
	Label        string
	Holds        []value.Value // what Fn closes over, for the memory census

	// Fixed is the number of parameters before the rest parameter, keywords included.
	Fixed int

	// The quick tests of a call.
	plainCounts uint32    // a bit for each count of arguments that needs no arranging
	checked     int       // the arguments from here on may be anything
	kinds       [4]uint32 // for each of the first arguments, the kinds that are surely fine

	prints, compares bool // as it was declared

	// Struct is set if a struct form made the procedure.
	Struct StructRole
}

// A StructRole says what a procedure does with a struct type.
type StructRole struct {
	Type      *value.StructType
	Operation StructOperation
	Field     int // of an accessor or a mutator, counting the ancestors' fields
}

// StructOperation is one kind of procedure that a struct form makes.
type StructOperation uint8

// The operations. Construct makes its arguments the fields, as they are;
// ConstructWithCare first checks, converts, reorders or adds to them.
const (
	NoOperation StructOperation = iota
	Construct
	ConstructWithCare
	Recognize
	Access
	Mutate
)

// Procedure prepares a declaration for calling.
func (p *Primitive) Procedure() *Procedure {
	procedure := NewProcedure(p.Name(), p.Arity(), p.Types, p.Fn)
	procedure.prints, procedure.compares = p.Prints, p.Compares
	return procedure
}

// NewProcedure makes a primitive at run time, such as a struct's accessor.
func NewProcedure(name string, arity value.Arity, types Types, fn Func) *Procedure {
	p := &Procedure{Fn: fn, Arity: arity, Types: types, Label: name, Fixed: arity.Max}
	if arity.Max == value.Many {
		p.Fixed = max(arity.Min, len(arity.Names)-1)
	}
	p.Fixed += len(arity.Keywords)
	for count := range 32 {
		if arity.Accepts(count) && len(arity.Keywords) == 0 {
			p.plainCounts |= 1 << count
		}
	}
	for i := range p.kinds {
		p.kinds[i] = p.typeOf(i).Kinds
	}
	for i, t := range types {
		if t != Any {
			p.checked = i + 1
		}
	}
	if p.checked > p.Fixed {
		p.checked = value.Many
	}
	value.Of(p)
	return p
}

// Value makes the Procedure a Value.
func (p *Procedure) Value() value.Value { return value.Wrap(value.KindPrimitive, p) }

// TakesPlainly reports whether so many arguments can be passed to Call as they
// are. For a large count it may say no when they can.
func (p *Procedure) TakesPlainly(count int32) bool { return p.plainCounts>>uint32(count)&1 != 0 }

// Call checks the arguments' types and runs the body. The caller has checked
// their number, and has put keyword arguments in their places.
func (p *Procedure) Call(c *Context, args Args) (value.Value, error) {
	c.Held = 0
	for i, arg := range args[:min(len(args), p.checked)] {
		if i < len(p.kinds) && p.kinds[i]&kindsOf(arg) != 0 {
			continue
		}
		if t := p.typeOf(i); !t.Has(arg) && !arg.IsAbsent() {
			return value.Void, c.chargeFailure(args, p.mismatch(t, args, i))
		}
	}
	if p.compares && c.HasEqualities || p.prints && c.HasWriters {
		result, err := p.callOnWorker(c, args)
		return result, c.stopped(args, err)
	}
	result, err := p.Fn(c, args)
	if err != nil {
		return value.Void, c.stopped(args, err)
	}
	return result, nil
}

func (c *Context) stopped(args Args, err error) error {
	if _, failed := err.(*fault.Error); failed { //nolint:errorlint // a primitive's own fault is never wrapped
		return c.chargeFailure(args, err)
	}
	return err
}

// chargeFailure charges a failed call for its long arguments, which it may have
// walked or copied in finding the fault. Otherwise a loop that catches the error
// would get that work for nothing.
func (c *Context) chargeFailure(args Args, failure error) error {
	const itemsPerStep, charsPerStep = 4, 16
	for _, arg := range args {
		items, _ := arg.Length()
		steps := items / itemsPerStep
		if arg.Is(value.KindString) {
			steps = len(arg.Str().Runes) / charsPerStep
		}
		if err := c.Step(int64(steps)); err != nil {
			return err
		}
	}
	return failure
}

func (p *Procedure) typeOf(argument int) *Type {
	if parameter := min(argument, p.Fixed); parameter < len(p.Types) {
		return p.Types[parameter]
	}
	return Any
}

// TypeName implements value.Object.
func (p *Procedure) TypeName() string { return "procedure" }

// Weigh implements value.Object.
func (p *Procedure) Weigh(c *value.Census) { c.Add(256, p.Holds...) }

// Name implements value.Procedure.
func (p *Procedure) Name() string { return p.Label }

// Arities implements value.Procedure.
func (p *Procedure) Arities() []value.Arity { return []value.Arity{p.Arity} }
