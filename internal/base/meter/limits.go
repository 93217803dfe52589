package meter

import (
	"errors"
	"fmt"
)

// Limits bound a run. A zero field means the default.
type Limits struct {
	Steps  int64 // calls and loop turns; no limit by default
	Memory int64 // live bytes
	Output int64 // bytes written; no limit by default
	Depth  int64 // calls waiting for a result
}

// The default limits, and those that cannot be changed.
const (
	DefaultMemory  = 2 << 30
	DefaultDepth   = 5_000_000
	MaxNesting     = 10_000   // brackets in source text
	MaxSourceSize  = 64 << 20 // bytes in a source file
	MaxIntegerBits = 1 << 24  // bits in an integer
)

// The causes of a Stop, beside a context's errors.
var (
	ErrSteps  = errors.New("too many steps")
	ErrMemory = errors.New("out of memory")
	ErrDepth  = errors.New("recursion too deep")
	ErrOutput = errors.New("too much output")
	ErrExit   = errors.New("the program called exit")
)

// ErrText is the cause of the error for source text past MaxNesting or MaxSourceSize.
var ErrText = errors.New("the text is past a limit")

// A Stop is an error that ends the run. No Scheme handler sees it.
type Stop struct {
	Cause   error
	Message string
}

// Stopf makes a Stop.
func Stopf(cause error, format string, args ...any) *Stop {
	return &Stop{cause, fmt.Sprintf(format, args...)}
}

func (s *Stop) Error() string { return s.Message }
func (s *Stop) Unwrap() error { return s.Cause }

// An Exit is the cause of the Stop that Scheme's exit makes.
type Exit struct{ Status int }

func (e *Exit) Error() string { return fmt.Sprintf("the program called (exit %d)", e.Status) }
func (e *Exit) Unwrap() error { return ErrExit }

// Size writes a number of bytes in the largest unit that suits it.
func Size(bytes int64) string {
	size, units := float64(bytes), []string{"bytes", "KB", "MB", "GB"}
	for size >= 1024 && len(units) > 1 {
		size, units = size/1024, units[1:]
	}
	return fmt.Sprintf("%.4g %s", size, units[0])
}
