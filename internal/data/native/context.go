package native

import (
	"errors"
	"io"
	"reflect"

	"github.com/shido-scheme/shido/internal/base/files"
	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/printer"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/data/world"
)

// A Context is all that a primitive can see of the interpreter that calls it.
type Context struct {
	meter.Meter
	Host
	Style printer.Style // of the main program's language

	// Bindings is the innermost parameterize. The machine keeps it.
	Bindings *Binding
	// Request is the call that the last primitive asked for with TailCall.
	Request Request
	// CallSite gives the place in the user's program that the running primitive serves.
	CallSite func() source.Span
	// Depth gives the number of calls that are waiting, as the depth limit counts them.
	Depth func() int
	// Note tells the user something outside the program's own output, if the host shows notes.
	Note func(*source.Diagnostic)

	// HasPorts is set once the program has used a port.
	HasPorts bool
	// HasWriters is set once the program has a struct that prints itself.
	HasWriters bool
	// HasEqualities is set once the program has a struct that compares itself.
	HasEqualities bool
	// Workers run the primitives that may call such structs' methods. The machine keeps them.
	Workers Workers

	states map[reflect.Type]Weigher
}

// Host is what the embedder grants. The three streams and Files are never nil.
type Host struct {
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	Flush          func() error // empties the buffer behind Stdout, if there is one
	Files          files.System
	LookupEnv      func(name string) (string, bool) // nil: no environment
	Arguments      []string
	Screen         world.Screen             // nil: big-bang gives its first world
	Substitute     func(value.Value) string // as a printer's, for what goes to Stdout; may be nil
	Seed           uint64                   // chooses the sequence of random, until a program calls random-seed
}

// A Request is a call for the machine to make in a primitive's place.
type Request struct {
	Procedure value.Value
	Library   string // if set, the name of a library procedure to call instead
	Args      []value.Value
	Then      value.Value // if it is a primitive, it is called with the results
}

// ErrTailCall tells the machine to look at Context.Request.
var ErrTailCall = errors.New("tail call")

// TailCall ends a primitive with a call, whose result is the primitive's.
// The machine never waits in Go for Scheme, so continuations and limits need no special case.
func (c *Context) TailCall(procedure value.Value, args ...value.Value) (value.Value, error) {
	c.Request = Request{Procedure: procedure, Args: append(c.Request.Args[:0], args...)}
	return value.Void, ErrTailCall
}

// TailCallLibrary is TailCall for a procedure of the prelude. It lets a primitive
// do the common case in Go, and leave one that needs a callback to Scheme.
func (c *Context) TailCallLibrary(name string, args ...value.Value) (value.Value, error) {
	c.Request = Request{Library: name, Args: append(c.Request.Args[:0], args...)}
	return value.Void, ErrTailCall
}

// A Weigher tells the memory census what it holds.
type Weigher interface{ Weigh(c *value.Census) }

// State gives this interpreter's one T, which starts as the zero T. A family of
// primitives keeps in it what would otherwise be a package variable.
func State[T any, P interface {
	*T
	Weigher
}](c *Context) P {
	key := reflect.TypeFor[T]()
	state, ok := c.states[key].(P)
	if !ok {
		if c.states == nil {
			c.states = map[reflect.Type]Weigher{}
		}
		state = new(T)
		c.states[key] = state
	}
	return state
}

// Weigh adds the states and the parameters' values to a census.
func (c *Context) Weigh(census *value.Census) {
	for _, state := range c.states {
		state.Weigh(census)
	}
	c.Bindings.Weigh(census)
}
