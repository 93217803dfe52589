package value

// An Object is a value whose type lives in another package: a port, a hash
// table, a regular expression. Its struct embeds Header.
type Object interface {
	// TypeName names the type as #<...> prints it.
	TypeName() string
	// Weigh tells the census the object's own bytes and the values that it holds.
	Weigh(c *Census)
	header() *Header
}

// Header lets a Value, which has room for one pointer, find an Object's type.
type Header struct{ self Object }

func (h *Header) header() *Header { return h }

// Of makes an Object a Value. The first call writes to the object, so make it
// before the object is shared between interpreters.
func Of(object Object) Value {
	h := object.header()
	if h.self == nil {
		h.self = object
	}
	return Wrap(KindObject, h)
}

// Init is Of for an object that has just been made, and is quicker.
func (h *Header) Init(self Object) Value {
	h.self = self
	return Wrap(KindObject, h)
}

// Object gives the object in a KindObject or a KindPrimitive.
func (v Value) Object() Object { return Unwrap[Header](v).self }

// As gives the object in v, if it is a T.
func As[T Object](v Value) (object T, ok bool) {
	if v.Is(KindObject) {
		object, ok = v.Object().(T)
	}
	return object, ok
}

// IsA reports whether v is an object of type T.
func IsA[T Object](v Value) bool {
	_, ok := As[T](v)
	return ok
}
