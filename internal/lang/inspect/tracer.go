package inspect

import (
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
)

// A Tracer watches the calls of procedures written in Scheme, the library's too.
// A named let that only loops makes no calls.
type Tracer interface {
	// Enter is told of a call as it starts. To hear of its result, and to have it
	// be the Parent of the calls that it makes, it gives an ID other than 0.
	Enter(call *Call) CallID
	// Return gives the result of a call, which is also that of each call that
	// Replaces it. A call that is left by an error or a continuation has none.
	Return(id CallID, result value.Value)
}

// A Watcher is a Tracer that also hears of the program's local variables.
type Watcher interface {
	Tracer
	// Bind tells that a let, an inner define or a turn of a loop has given a variable
	// a value, inside the innermost traced call. Parameters are told by Enter.
	Bind(in CallID, variable *core.Var, v value.Value)
}

// A CallID is a tracer's name for a call.
type CallID int64

// A Call is valid only during Enter.
type Call struct {
	Procedure value.Value
	Lambda    *core.Lambda
	Args      []value.Value // one for each of Lambda.Params, Absent if left out, then the rest list
	Site      core.Node     // the expression that made the call; may be nil
	Parent    CallID        // the innermost traced call in progress, or 0
	Replaces  bool          // it is Parent's tail call, so one Return serves both
}
