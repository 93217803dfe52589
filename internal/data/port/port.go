// Package port holds Scheme's ports and paths, and each interpreter's current
// ports and open files.
package port

import (
	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
)

// The types of port parameters.
var (
	InputType  = &native.Type{Contract: "input-port?", Noun: "an input port", Test: value.IsA[*Input]}
	OutputType = &native.Type{Contract: "output-port?", Noun: "an output port", Test: value.IsA[*Output]}
	Type       = &native.Type{Contract: "port?", Noun: "a port", Test: value.IsA[Port]}
)

// A Port is an *Input or an *Output.
type Port interface {
	value.Object
	Name() string
	Medium() Medium
	Closed() bool
	Close() error
	// Position counts the bytes before the next one.
	Position() int64
	SetPosition(position int64) error
}

// Medium is what lies behind a port.
type Medium uint8

// The media.
const (
	Memory   Medium = iota // a string or a byte string
	Standard               // one of the host's three streams
	File
	Other
)

// common is the part that both directions share.
type common struct {
	value.Header
	c        *native.Context
	name     string
	medium   Medium
	closed   bool
	position int64
}

func (p *common) Name() string    { return p.name }
func (p *common) Medium() Medium  { return p.medium }
func (p *common) Closed() bool    { return p.closed }
func (p *common) Position() int64 { return p.position }

// portSize is the memory charged for a port, beside its buffer.
const portSize = 192

func closedError(direction string, p Port) error {
	return fault.New(fault.Fail, "%s port is closed", direction).With(direction+" port", value.Of(p)).
		Plainly("this %s port has been closed", direction)
}

func cannotSeek(p Port) error {
	return fault.Violation("setting position allowed for file-stream and string ports only").With("port", value.Of(p))
}
