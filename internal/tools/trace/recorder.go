package trace

import (
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/base/term"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/inspect"
)

// maxFrames is how deep calls are followed. Deeper ones are only counted.
const maxFrames = 10_000

// A recorder is the machine's inspect.Watcher.
type recorder struct {
	Options
	pruner
	album   *album
	authors *authors
	form    core.Node
	seen    map[string]bool
	bodies  map[core.Node]*body

	frames    []frame // in progress, outermost first; the first is the expression's
	lastID    inspect.CallID
	suspended map[inspect.CallID]frame // left by a jump, and a continuation may come back
}

// A frame follows a call in progress, and then the tail calls that replace it.
type frame struct {
	id      inspect.CallID
	latest  event
	shown   *Call // latest in the tree, or nil if it is not there
	holder  *Call // the nearest call in the tree: shown, or one around it
	muted   bool  // the calls inside are only counted
	waiting []*Call
	loop    *Call  // the first turn, once the tail calls go round
	loops   []*run // in progress, outermost first
}

// standsForItself reports whether f is a user's call that is in the tree, and not one folded into another.
func (f *frame) standsForItself() bool { return len(f.waiting) > 0 && !f.latest.library }

// An event is a call as the machine told it.
type event struct {
	procedure value.Value // Absent if a failure told it
	lambda    *core.Lambda
	args      []value.Value
	site      source.Span
	library   bool
	tail      bool
	recursive bool // its caller is the same function
}

func (e event) name() string {
	if e.procedure.IsAbsent() {
		return term.Safe(e.lambda.Name.String())
	}
	return procedureName(e.procedure)
}

func newRecorder(session *engine.Session, form core.Node, top *Call, options Options) *recorder {
	return &recorder{
		Options: options, pruner: newPruner(top, options), form: form,
		album: newAlbum(session, form, options.Boxes), authors: newAuthors(),
		seen: map[string]bool{}, bodies: map[core.Node]*body{}, suspended: map[inspect.CallID]frame{},
		frames: []frame{{shown: top, holder: top}},
	}
}

// Enter implements inspect.Tracer.
func (r *recorder) Enter(call *inspect.Call) inspect.CallID {
	caller := r.resume(call.Parent)
	r.reach(caller, call.Site)
	who := r.authors.of(call)
	if who == nobody || !r.wants(call) || who == library && caller.latest.library {
		return 0
	}
	if len(r.frames) > maxFrames && !call.Replaces {
		if who == user {
			caller.holder.nearest().Omitted++
		}
		return 0
	}
	if caller.latest.library && caller.shown == nil && !caller.muted {
		r.place(caller) // it has turned out to call the user's code
	}
	e := event{procedure: call.Procedure, lambda: call.Lambda, args: slices.Clone(call.Args), library: who == library}
	if call.Site != nil {
		e.site = call.Site.Place().Span
	}
	e.tail = call.Replaces && who == user && caller.standsForItself()
	e.recursive = caller.latest.lambda == call.Lambda

	f := caller
	if call.Replaces && caller.id == call.Parent {
		r.leaveLoops(f, nil)
	} else {
		r.lastID++
		r.frames = append(r.frames, frame{id: r.lastID, holder: caller.holder, muted: caller.muted})
		f = &r.frames[len(r.frames)-1]
	}
	f.latest, f.shown = e, nil
	if who == user || r.All || len(r.Only) > 0 || r.isStage(f) {
		r.place(f)
	}
	return f.id
}

// isStage reports whether a call of the library is a map, a filter or a fold that the user wrote
// in the function asked about. Its value is part of the story even if it calls only primitives.
func (r *recorder) isStage(f *frame) bool {
	isAsked := f.holder.depth == 0 || f.holder.depth == 1 && f.holder.Site == r.form.Place().Span
	if !isAsked || f.muted || !f.latest.site.InProgram() {
		return false
	}
	name := f.latest.name()
	return name == "map" || strings.HasPrefix(name, "filter") || strings.HasPrefix(name, "fold")
}

// wants applies Options.Only.
func (r *recorder) wants(call *inspect.Call) bool {
	if len(r.Only) == 0 {
		return true
	}
	name := call.Procedure.Procedure().Name()
	if slices.Contains(r.Only, name) {
		r.seen[name] = true
		return true
	}
	return call.Site == r.form && call.Parent == 0
}

func (r *recorder) unseen() []string {
	return slices.DeleteFunc(slices.Clone(r.Only), func(name string) bool { return r.seen[name] })
}

// place puts a frame's latest call in the tree, or folds it, or counts it.
func (r *recorder) place(f *frame) {
	lambda := f.latest.lambda
	if i := slices.IndexFunc(f.waiting, func(c *Call) bool { return c.lambda == lambda }); i >= 0 && f.latest.tail {
		if f.loop == nil {
			f.loop = f.waiting[i]
		}
		f.holder = f.loop
	}
	parent := f.holder
	recurs := f.latest.recursive && parent.lambda == lambda
	switch {
	case f.muted || parent.cut:
	case recurs && !parent.asked && !r.All && len(r.Only) == 0:
		parent.Folded++
		return
	case r.hasRoomIn(parent):
		r.show(f, parent)
		f.shown.asked = parent.depth == 0 || recurs
		r.added()
		return
	}
	f.holder, f.muted = parent.nearest(), true
	f.holder.Omitted++
	r.isFull = r.isFull || f.holder.IsTurn && f.holder.Args == nil // it is past the end of a table
}

// show adds a frame's latest call to the tree, with its arguments as they are now.
func (r *recorder) show(f *frame, parent *Call) {
	e := f.latest
	c := &Call{
		Name: e.name(), Args: r.album.arguments(e.lambda, e.args),
		Tail: e.tail, Library: e.library, Site: e.site, Definition: e.lambda.Span,
		lambda: e.lambda, parent: parent, depth: parent.depth + 1, gapped: len(r.Only) > 0,
	}
	parent.Calls = append(parent.Calls, c)
	f.shown, f.holder, f.waiting = c, c, append(f.waiting, c)
}

// Return implements inspect.Tracer.
func (r *recorder) Return(id inspect.CallID, result value.Value) {
	f := r.resume(id)
	if f.id != id {
		return
	}
	if r.leaveLoops(f, nil); len(f.waiting) > 0 {
		taken := r.album.take(result)
		for _, c := range f.waiting {
			c.Result = taken
		}
	}
	r.frames = r.frames[:len(r.frames)-1]
}

// resume makes a call's frame the innermost, after whatever jumps the program has made.
// For one that is forgotten, it gives the nearest older frame.
func (r *recorder) resume(id inspect.CallID) *frame {
	for last := len(r.frames) - 1; r.frames[last].id > id; last-- {
		if left := &r.frames[last]; len(left.waiting) > 0 {
			r.leaveLoops(left, nil)
			r.suspended[left.id] = *left
		}
		r.frames = r.frames[:last]
	}
	if r.frames[len(r.frames)-1].id != id {
		if back, found := r.suspended[id]; found {
			delete(r.suspended, id)
			r.frames = append(r.frames, back)
		}
	}
	return &r.frames[len(r.frames)-1]
}
