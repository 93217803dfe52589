package why

import (
	"slices"

	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/inspect"
)

// mostCalls is how many calls are kept, and how many uses of lambdas.
const mostCalls = 200_000

// A call is a node of the tree: a call of a function, or else a constant or the expression.
// A use of a lambda is one too, but has no definition and is not in the tree.
type call struct {
	of        *definition
	procedure value.Value
	lambda    *core.Lambda // nil for a constant or the expression
	args      []value.Value
	outcome

	calls  []*call
	missed []*definition // of the calls inside it that were not kept
	size   int           // the calls inside it, as they were recorded
	// isLent says that it was made through a procedure that was passed around, so it is not its caller's own doing.
	isLent bool

	verdict  verdict
	doubt    doubt
	evidence *evidence // that it is wrong
	isSure   bool      // it has been seen to end in the same way again
	walk     int       // the last that passed it

	began    int64 // steps
	parent   *call
	replaced *call // whose tail call it was
}

// arguments gives the arguments as they were written. Keywords is as in a core.Call.
func (c *call) arguments() (args []value.Value, keywords []value.Symbol) {
	hasKeyword := false
	for i, param := range c.lambda.Params {
		if !c.args[i].IsAbsent() {
			args, keywords = append(args, c.args[i]), append(keywords, param.Keyword)
			hasKeyword = hasKeyword || param.IsKeyword()
		}
	}
	if c.lambda.Rest != nil {
		for arg := range c.args[len(c.args)-1].Items() {
			args, keywords = append(args, arg), append(keywords, value.Symbol{})
		}
	}
	if !hasKeyword {
		keywords = nil
	}
	return args, keywords
}

// A recording is what all the recorders of an inquiry share.
type recording struct {
	callCount, useCount int

	uses   map[value.Value][]*call // of each procedure that is no definition's
	forced map[value.Value]bool    // promises, whether or not they came to a value
}

// A recorder is the machine's inspect.Tracer.
type recorder struct {
	*Inquiry
	frames []frame // in progress, outermost first
	lastID inspect.CallID
	kept   []*call
}

// A frame follows a call in progress, and then the tail calls that replace it.
type frame struct {
	id      inspect.CallID
	owner   *call       // of the calls that are made here
	waiting *call       // for the result, with those that it replaced
	inside  bool        // a lambda is running, and not the owner's own body
	home    *definition // of that lambda; may be nil
}

// record evaluates the code of a constant or the expression, and hangs its calls under it.
func (q *Inquiry) record(root *call) {
	r := &recorder{Inquiry: q, frames: []frame{{owner: root}}}
	start := q.session.Context().Steps()
	q.session.Machine().Trace(r)
	root.outcome = q.evaluate(root.of.code)
	q.session.Machine().Trace(nil)
	// A call that had most of an endless run is endless itself. A later one was only in the way.
	halfway := (start + q.session.Context().Steps()) / 2
	for _, f := range r.frames {
		for c := f.waiting; c != nil && root.err != nil; c = c.replaced {
			if !root.isEndless() || c.began < halfway {
				c.err, c.isSure = root.err, root.isEndless()
			}
		}
	}
	for _, c := range slices.Backward(r.kept) {
		c.parent.size += c.size + 1
	}
}

// Enter implements inspect.Tracer.
func (r *recorder) Enter(event *inspect.Call) inspect.CallID {
	f, function := r.resume(event.Parent), r.functionOf(event)
	_, isFollowed := r.uses[event.Procedure]
	switch {
	case function == nil && !isFollowed && !event.Lambda.Span.InProgram():
		if event.Procedure.Procedure().Name() == "%run-promise" {
			r.forced[event.Args[0]] = true
		}
		return 0
	case function != nil && r.callCount == mostCalls:
		if !slices.Contains(f.owner.missed, function) {
			f.owner.missed = append(f.owner.missed, function)
		}
		return 0
	}
	caller := *f
	if !event.Replaces || f.id != event.Parent {
		r.lastID++
		r.frames = append(r.frames, frame{id: r.lastID, owner: caller.owner})
		f = &r.frames[len(r.frames)-1]
	}
	if f.inside = function == nil; f.inside {
		f.home = r.homeOf(event.Lambda)
		if (isFollowed || !event.Lambda.Generated) && r.useCount < mostCalls {
			r.useCount++
			r.uses[event.Procedure] = append(r.uses[event.Procedure], r.start(f, event))
		}
		return f.id
	}
	c := r.start(f, event)
	c.of, c.parent, c.isLent = function, caller.owner, caller.inside || !isByName(event, function)
	if caller.inside && caller.home != nil {
		caller.home.deferred = append(caller.home.deferred, c)
	}
	r.callCount++
	f.owner, c.parent.calls, r.kept = c, append(c.parent.calls, c), append(r.kept, c)
	return f.id
}

func (r *recorder) start(f *frame, event *inspect.Call) *call {
	f.waiting = &call{
		procedure: event.Procedure, lambda: event.Lambda, args: slices.Clone(event.Args), outcome: outcome{err: errLeft},
		began: r.session.Context().Steps(), replaced: f.waiting,
	}
	return f.waiting
}

func isByName(event *inspect.Call, function *definition) bool {
	if site, ok := event.Site.(*core.Call); ok {
		ref, ok := site.Procedure.(*core.GlobalRef)
		return ok && ref.Global == function.global
	}
	return false
}

// Return implements inspect.Tracer.
func (r *recorder) Return(id inspect.CallID, result value.Value) {
	f := r.resume(id)
	if f.id != id {
		return
	}
	for c := f.waiting; c != nil; c = c.replaced {
		c.outcome = outcome{result: result}
	}
	// A procedure is judged by what it goes on to give, even if the library made it, as compose does.
	if result.Is(value.KindClosure) && f.waiting != nil && r.byValue[result] == nil && r.uses[result] == nil {
		r.uses[result] = []*call{}
	}
	r.frames = r.frames[:len(r.frames)-1]
}

// resume makes a call's frame the innermost, after whatever jumps the program has made.
func (r *recorder) resume(id inspect.CallID) *frame {
	for r.frames[len(r.frames)-1].id > id {
		r.frames = r.frames[:len(r.frames)-1]
	}
	return &r.frames[len(r.frames)-1]
}
