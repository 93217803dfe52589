package value

// A Procedure describes something that can be called.
type Procedure interface {
	Object
	// Name is empty for an anonymous procedure.
	Name() string
	// Arities has one entry, or one for each clause of a case-lambda.
	Arities() []Arity
}

// Arity is the arguments that a procedure takes.
type Arity struct {
	Min, Max int      // by position; Max is Many if there is no most
	Names    []string // of the positional parameters, the rest parameter last
	Keywords []KeywordParameter
}

// Many is the Max of a procedure with a rest parameter.
const Many = 1<<31 - 1

// A KeywordParameter is one #:name of an Arity.
type KeywordParameter struct {
	Name     Symbol
	Required bool
}

// Accepts reports whether n positional arguments fit.
func (a Arity) Accepts(n int) bool { return a.Min <= n && n <= a.Max }

// Procedure describes v, or gives nil if v cannot be called.
func (v Value) Procedure() Procedure {
	switch {
	case v.Is(KindClosure):
		return v.code().Procedure()
	case v.Is(KindPrimitive), v.Is(KindObject):
		procedure, _ := v.Object().(Procedure)
		return procedure
	}
	return nil
}

// IsProcedure is procedure?, which also holds for a struct with prop:procedure.
func (v Value) IsProcedure() bool {
	if v.Is(KindStruct) {
		return v.StructType().Applicable
	}
	return v.Is(KindClosure) || v.Procedure() != nil
}

// A closure and a struct are both records: one array, whose first slot holds
// the type and the number of slots that follow.
func newRecord[T any](kind Kind, head *T, fields int) Value {
	// Go allocates an array of a known size faster than a slice.
	var first *Value
	switch fields {
	case 1:
		first = &new([2]Value)[0]
	case 2:
		first = &new([3]Value)[0]
	case 3:
		first = &new([4]Value)[0]
	case 4:
		first = &new([5]Value)[0]
	default:
		first = &make([]Value, fields+1)[0]
	}
	*first = Raw(head, int64(fields))
	return Wrap(kind, first)
}

// Fields gives a struct's fields, its ancestors' first, or a closure's captured values.
func (v Value) Fields() []Value {
	head := Unwrap[Value](v)
	return Span(head, int(head.bits)+1)[1:]
}

// NewClosure makes a closure with room for its captured values. The machine's
// code must start with a Value that holds the Procedure.
func NewClosure[Code any](code *Code, captured int) Value {
	return newRecord(KindClosure, code, captured)
}

func (v Value) code() Value { return *Unwrap[Value](*Unwrap[Value](v)) }

// A Parameter is what make-parameter makes.
type Parameter struct {
	Header
	Label   string
	Default Value // its value outside every parameterize
	Guard   Value // a procedure that converts each new value, or False

	WasBound bool // by some parameterize; until then there is no binding to search for
}

// TypeName implements Object.
func (p *Parameter) TypeName() string { return "procedure" }

// Weigh implements Object.
func (p *Parameter) Weigh(c *Census) { c.Add(64, p.Default, p.Guard) }

// Name implements Procedure.
func (p *Parameter) Name() string { return p.Label }

// Arities implements Procedure.
func (p *Parameter) Arities() []Arity { return []Arity{{Max: 1, Names: []string{"new-value"}}} }
