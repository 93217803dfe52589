package builtins

import (
	"runtime/debug"
	"time"

	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/number"
	"github.com/shido-scheme/shido/internal/data/value"
)

// clockStart is where the clocks that never go back count from.
var clockStart = time.Now()

var clockSeconds = &native.Type{Contract: "(>=/c 0)", Noun: "a number of seconds, 0 or more", Test: func(v value.Value) bool {
	return native.Real.Has(v) && !number.IsNaN(v) && number.Sign(v) >= 0
}}

var clockPrimitives = []native.Primitive{
	{
		Signature: "(current-seconds)",
		Help:      "The whole seconds since the start of 1970, UTC.",
		Example:   `(exact-integer? (current-seconds)) => #t`,
		Fn:        clockWhole(clockSinceEpoch, time.Second),
	},
	{
		Signature: "(current-milliseconds)",
		Help:      "The whole milliseconds since the start of 1970, UTC.",
		Example:   `(exact-integer? (current-milliseconds)) => #t`,
		Fn:        clockWhole(clockSinceEpoch, time.Millisecond),
	},
	{
		Signature: "(current-inexact-milliseconds)",
		Help:      "The milliseconds since the start of 1970, UTC, with a fraction.",
		Example:   `(inexact? (current-inexact-milliseconds)) => #t`,
		Fn:        clockInexact(clockSinceEpoch, time.Millisecond),
	},
	{
		Signature: "(current-inexact-monotonic-milliseconds)",
		Help:      "The milliseconds on a clock that never goes back.",
		Example:   `(inexact? (current-inexact-monotonic-milliseconds)) => #t`,
		Fn:        clockInexact(clockSinceStart, time.Millisecond),
	},
	{
		Signature: "(current-process-milliseconds)",
		Help:      "The milliseconds of processor time used so far.",
		Example:   `(exact-integer? (current-process-milliseconds)) => #t`,
		Fn:        clockWhole(clockProcessor, time.Millisecond),
	},
	{
		Signature: "(current-gc-milliseconds)",
		Help:      "The milliseconds spent paused for garbage collection so far.",
		Example:   `(exact-integer? (current-gc-milliseconds)) => #t`,
		Fn:        clockWhole(clockCollector, time.Millisecond),
	},
	{
		Signature: "(runtime)",
		Help:      "SICP's clock: the whole microseconds since shido started.",
		Example:   `(exact-integer? (runtime)) => #t`,
		Fn:        clockWhole(clockSinceStart, time.Microsecond),
	},
	{
		Signature: "(real-time)",
		Help:      "A textbook name for current-inexact-monotonic-milliseconds.",
		Example:   `(inexact? (real-time)) => #t`,
		Fn:        clockInexact(clockSinceStart, time.Millisecond),
	},
	{
		Signature: "(current-second)",
		Help:      "The seconds since the start of 1970, UTC, with a fraction.",
		Example:   `(inexact? (current-second)) => #t`,
		Fn:        clockInexact(clockSinceEpoch, time.Second),
	},
	{
		Signature: "(current-jiffy)",
		Help:      "The ticks of R7RS's clock since shido started.",
		Example:   `(exact-integer? (current-jiffy)) => #t`,
		Fn:        clockWhole(clockSinceStart, time.Microsecond),
	},
	{
		Signature: "(jiffies-per-second)",
		Help:      "How often current-jiffy ticks.",
		Example:   `(jiffies-per-second) => 1000000`,
		Fn:        dataConstant(value.Fixnum(int64(time.Second / time.Microsecond))),
	},
	{
		Signature: "(sleep [seconds])", Types: native.Types{clockSeconds},
		Help:    "Waits for some seconds. Each microsecond counts as a step.",
		Example: `(begin (sleep 0.001) 'awake) => awake`,
		Fn:      clockSleep,
	},
}

func clockSinceEpoch() time.Duration { return time.Duration(time.Now().UnixNano()) }
func clockSinceStart() time.Duration { return time.Since(clockStart) }

func clockCollector() time.Duration {
	var stats debug.GCStats
	debug.ReadGCStats(&stats)
	return stats.PauseTotal
}

func clockWhole(read func() time.Duration, unit time.Duration) native.Func {
	return func(*native.Context, native.Args) (value.Value, error) { return value.Int(int64(read() / unit)), nil }
}

func clockInexact(read func() time.Duration, unit time.Duration) native.Func {
	return func(*native.Context, native.Args) (value.Value, error) {
		return value.Float(float64(read()) / float64(unit)), nil
	}
}

// clockSleep charges for the wait, so that a limit on steps also bounds time.
func clockSleep(c *native.Context, args native.Args) (value.Value, error) {
	const longest = 1e9 // seconds, which a Duration can still hold
	wait := time.Duration(min(number.ToFloat(args.Or(0, value.Fixnum(0))), longest) * float64(time.Second))
	if err := c.Step(wait.Microseconds()); err != nil {
		return value.Void, err
	}
	if c.Flush != nil {
		_ = c.Flush() // the next write reports a broken stream
	}
	select {
	case <-time.After(wait):
	case <-c.Context().Done():
	}
	return value.Void, c.Check()
}
