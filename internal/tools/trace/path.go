package trace

import (
	"errors"
	"slices"

	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/inspect"
)

// pathEnd is how many of the innermost calls are added to the tree after a failure.
const pathEnd = 4

// showPath marks the calls that were in progress when the run failed. It adds
// the last of them even if they were folded or left out, and gives the innermost.
func (r *recorder) showPath(err error) *Call {
	failure := new(inspect.Failure)
	if errors.As(err, &failure) {
		r.dropEscaped(failure)
	}
	var missing []*frame
	stopped := r.top
	for i := range r.frames {
		switch f := &r.frames[i]; {
		case f.shown != nil && !f.shown.cut:
			stopped, missing = r.failLoops(f, failure), nil
		case len(missing) == 0:
			stopped = f.holder.nearest()
			fallthrough
		default:
			missing = append(missing, f)
		}
	}
	counted, first := stopped, len(missing)-pathEnd
	if len(r.frames) > maxFrames {
		missing = r.innermost(failure, missing)
		first = len(missing) - 1
	}
	for i, f := range missing {
		counted.uncount(f)
		if i < first {
			counted.Omitted++
			continue
		}
		r.show(f, stopped)
		stopped = f.shown
		stopped.Failed, stopped.gapped = true, true
	}
	r.top.Failed = true
	for _, f := range r.frames {
		for _, c := range f.waiting {
			c.Failed = true
		}
	}
	return stopped
}

// failLoops marks the loops that a frame was in. It gives the innermost turn, or else the frame's call.
func (r *recorder) failLoops(f *frame, failure *inspect.Failure) *Call {
	if f == &r.frames[len(r.frames)-1] && len(failure.Frames) > 0 {
		r.reach(f, failure.Frames[0].Node)
	}
	innermost := f.shown
	for _, in := range f.loops {
		if in.table != nil && len(in.table.Calls) > 0 && !in.table.cut {
			innermost = in.table.Calls[len(in.table.Calls)-1]
			in.table.Failed, innermost.Failed = true, true
		}
	}
	r.leaveLoops(f, nil)
	return innermost
}

// innermost adds the call that failed, which was too deep to be followed.
func (r *recorder) innermost(failure *inspect.Failure, missing []*frame) []*frame {
	for _, f := range failure.Frames {
		if r.authors.known[f.Lambda] == user && f.Lambda.Name != (value.Symbol{}) {
			return append(missing, &frame{latest: event{procedure: value.Absent, lambda: f.Lambda, args: f.Args}})
		}
	}
	return missing
}

// uncount takes a call out of c's counts.
func (c *Call) uncount(f *frame) {
	switch {
	case f.latest.library && !f.muted && f.shown == nil: // it was never counted
	case f.latest.lambda == c.lambda && c.Folded > 0:
		c.Folded--
	case c.Omitted > 0:
		c.Omitted--
	}
}

// dropEscaped forgets the calls that a continuation left just before the failure.
func (r *recorder) dropEscaped(failure *inspect.Failure) {
	for last := len(r.frames) - 1; last > 0 && len(failure.Frames) > 0; last-- {
		e := r.frames[last].latest
		inProgress := slices.ContainsFunc(failure.Frames, func(f inspect.Frame) bool {
			span := f.Node.Place().Span
			return f.Skipped > 0 || e.lambda.Span.Contains(span) || e.library && span.InLibrary()
		})
		if inProgress {
			return
		}
		r.leaveLoops(&r.frames[last], nil)
		r.frames = r.frames[:last]
	}
}
