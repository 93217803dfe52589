package value

// A StructType is what one struct form defines.
type StructType struct {
	Header
	Name        string
	Parent      *StructType
	Fields      []string // the names of all fields, the ancestors' first
	Transparent bool
	Applicable  bool  // instances can be called, through Call
	Call        Value // a field's index, or a procedure that gets the instance first

	Prefab     bool  // instances print as #s(name field ...)
	Variant    bool  // it is one case of a datatype, so its guard checks the fields and changes none
	Guard      Value // if it is a procedure, it checks and converts the constructor's arguments
	AutoFields int   // how many of the type's own fields, the last ones, start as AutoValue
	AutoValue  Value

	Sequence Value // if it is a procedure, it gives the sequence of an instance

	Writer      *Method // takes an instance, a port and a mode, or #f for the port to give the text; may be nil
	Unquotable  bool    // that text cannot stand inside a quote
	Equal, Hash *Method // replace equal? and its hash code; may be nil
}

// TypeName implements Object.
func (t *StructType) TypeName() string { return "struct-type:" + t.Name }

// Weigh implements Object.
func (t *StructType) Weigh(c *Census) {
	c.Add(208+16*len(t.Fields), t.Call, t.Guard, t.AutoValue, t.Sequence)
	for _, method := range []*Method{t.Writer, t.Equal, t.Hash} {
		if method != nil {
			c.Add(32, method.Procedure)
		}
	}
	if t.Parent != nil {
		c.Add(0, Of(t.Parent))
	}
}

// New makes an instance, with a copy of the fields.
func (t *StructType) New(fields ...Value) Value {
	instance := newRecord(KindStruct, t, len(fields))
	for i, field := range fields { // quicker than copy, for so few
		Offset(Unwrap[Value](instance), int32(i+1)*Size).Set(field)
	}
	return instance
}

// Has reports whether v is an instance of t or of a type that extends it.
func (t *StructType) Has(v Value) bool { return v.Is(KindStruct) && v.StructType().Extends(t) }

// IsInstance reports whether v is an instance of t itself.
func (v Value) IsInstance(t *StructType) bool { return v.Is(KindStruct) && v.StructType() == t }

// Extends reports whether t is ancestor, or descends from it.
func (t *StructType) Extends(ancestor *StructType) bool {
	for ; t != nil; t = t.Parent {
		if t == ancestor {
			return true
		}
	}
	return false
}

// StructType gives the type of a KindStruct.
func (v Value) StructType() *StructType { return Unwrap[StructType](*Unwrap[Value](v)) }

// FullyTransparent reports whether t and all its ancestors are transparent.
func (t *StructType) FullyTransparent() bool {
	for t != nil && t.Transparent {
		t = t.Parent
	}
	return t == nil
}
