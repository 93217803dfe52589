package value

import "errors"

// A Method is a procedure that a struct type supplies, to say how its instances
// print or compare.
type Method struct {
	Procedure Value
	Caller    interface {
		// WaitFor suspends the running primitive while a procedure is called.
		WaitFor(procedure Value, args ...Value) (Value, error)
	}
}

// ErrNotRunning is the error of a Method that is called outside a primitive.
var ErrNotRunning = errors.New("only a running program can call a struct's own methods")

// Call calls the method. It may change any data before it returns.
func (m *Method) Call(args ...Value) (Value, error) { return m.Caller.WaitFor(m.Procedure, args...) }
