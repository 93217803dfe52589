package fault

import (
	"sync"

	"github.com/shido-scheme/shido/internal/data/value"
)

// Kind is one of Racket's exception types.
type Kind uint8

// The kinds, each after its parent.
const (
	Exn Kind = iota
	Fail
	Contract
	Arity
	DivideByZero
	Continuation
	Variable
	Syntax
	Read
	ReadEOF
	Filesystem
	FileExists
	OutOfMemory
	Unsupported
	User
	Match
	Blame
	TestFailure
	Break
	KindCount
)

var hierarchy = [KindCount]struct {
	name   string
	parent Kind
}{
	Exn:          {"exn", Exn},
	Fail:         {"exn:fail", Exn},
	Contract:     {"exn:fail:contract", Fail},
	Arity:        {"exn:fail:contract:arity", Contract},
	DivideByZero: {"exn:fail:contract:divide-by-zero", Contract},
	Continuation: {"exn:fail:contract:continuation", Contract},
	Variable:     {"exn:fail:contract:variable", Contract},
	Syntax:       {"exn:fail:syntax", Fail},
	Read:         {"exn:fail:read", Fail},
	ReadEOF:      {"exn:fail:read:eof", Read},
	Filesystem:   {"exn:fail:filesystem", Fail},
	FileExists:   {"exn:fail:filesystem:exists", Filesystem},
	OutOfMemory:  {"exn:fail:out-of-memory", Fail},
	Unsupported:  {"exn:fail:unsupported", Fail},
	User:         {"exn:fail:user", Fail},
	Match:        {"exn:misc:match", Fail},
	Blame:        {"exn:fail:contract:blame", Contract},
	TestFailure:  {"exn:test:check", Fail},
	Break:        {"exn:break", Exn},
}

var structTypes = sync.OnceValue(func() (types [KindCount]*value.StructType) {
	for kind, entry := range hierarchy {
		types[kind] = &value.StructType{
			Name:        entry.name,
			Parent:      types[entry.parent],
			Fields:      []string{"message", "continuation-marks"},
			Transparent: true,
		}
		value.Of(types[kind])
	}
	return types
})

func (k Kind) String() string { return hierarchy[k].name }

// StructType gives the struct type, which all interpreters share.
func (k Kind) StructType() *value.StructType { return structTypes()[k] }

// Instance makes an exception of this kind. The cause may be nil.
func (k Kind) Instance(message string, cause error) value.Value {
	return k.StructType().New(value.ImmutableString(message), value.Of(&Marks{Cause: cause}))
}

// Marks is a set of continuation marks, as every exception has.
type Marks struct {
	value.Header
	// Frames is the machine's list of marks, or the zero Value until the exception is raised.
	Frames value.Value
	// Parts is a list of the message and the irritants, if error made the exception from those.
	Parts value.Value
	// Cause is the Go error behind the exception, which it keeps if it is raised again.
	Cause error
}

// MarksOf gives the marks of a raised value, or nil if it is no exception.
func MarksOf(raised value.Value) (marks *Marks) {
	if Exn.StructType().Has(raised) {
		marks, _ = value.As[*Marks](raised.Fields()[1])
	}
	return marks
}

// CauseOf gives the Go error behind a raised value, or nil.
func CauseOf(raised value.Value) error {
	if marks := MarksOf(raised); marks != nil {
		return marks.Cause
	}
	return nil
}

// TypeName implements value.Object.
func (*Marks) TypeName() string { return "continuation-mark-set" }

// Weigh implements value.Object.
func (m *Marks) Weigh(c *value.Census) { c.Add(64, m.Frames, m.Parts) }
