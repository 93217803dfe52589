package trace

import (
	"slices"

	"github.com/shido-scheme/shido/internal/base/term"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/lang/inspect"
)

// A run is a loop in progress.
type run struct {
	*loop
	table  *Call         // nil if the loop is folded
	spare  *Call         // stands for the latest turn, once the table is full
	latest []value.Value // the columns' values in that turn
	bound  []value.Value // and those for the next, so far

	holder *Call // the frame's, outside the loop
}

// Bind implements inspect.Watcher.
func (r *recorder) Bind(in inspect.CallID, variable *core.Var, v value.Value) {
	f := r.resume(in)
	if f.id != in || f.shown == nil || f.shown.cut || f.latest.library {
		return
	}
	about, isOwn := r.bodyOf(f).variables[variable]
	if !isOwn {
		return
	}
	r.leaveLoops(f, about.loop)
	if about.column < 0 {
		if !f.muted && !about.loop.isFoldedIn(f) {
			r.addLocal(f.holder, variable, about.isAssigned, v)
		}
		return
	}
	if len(f.loops) == 0 || f.loops[len(f.loops)-1].loop != about.loop {
		r.startLoop(f, about.loop)
	}
	current := f.loops[len(f.loops)-1]
	if current.bound[about.column] = v; variable == about.loop.last {
		r.startTurn(f, current)
	}
}

func (r *recorder) bodyOf(f *frame) *body {
	var root core.Node = f.latest.lambda
	if f.latest.lambda == nil {
		root = r.form
	}
	if r.bodies[root] == nil {
		r.bodies[root] = readBody(root)
	}
	return r.bodies[root]
}

func (l *loop) isFoldedIn(f *frame) bool {
	return l != nil && (len(f.loops) == 0 || f.loops[len(f.loops)-1].table == nil)
}

func (r *recorder) addLocal(c *Call, variable *core.Var, isAssigned bool, v value.Value) {
	name := term.Safe(variable.Name.String())
	if isAssigned {
		name += " (at first)"
	}
	if len(c.Locals) < maxArguments && !slices.Contains(c.variables, variable) {
		c.Locals, c.variables = append(c.Locals, Argument{Parameter: name, Value: r.album.take(v)}), append(c.variables, variable)
	}
}

func (r *recorder) startLoop(f *frame, l *loop) {
	started := &run{loop: l, holder: f.holder, bound: make([]value.Value, len(l.columns))}
	for i := range started.bound {
		started.bound[i] = value.Void
	}
	f.loops = append(f.loops, started)
	wanted := r.Large || r.All || len(r.Only) > 0 || f.shown.asked || f.shown.IsExpression
	if wanted && !f.muted && r.hasRoomIn(f.holder) && r.turns < r.calls {
		started.table = f.holder.addPart(&Call{Name: l.name, IsLoop: true, Site: l.span})
	}
}

// addPart adds a loop or a turn, which is part of its call and no level of its own.
func (c *Call) addPart(part *Call) *Call {
	part.parent, part.depth, part.lambda, part.asked, part.Definition = c, c.depth, c.lambda, c.asked, c.Definition
	c.Calls = append(c.Calls, part)
	return part
}

func (r *recorder) startTurn(f *frame, current *run) {
	table, rows := current.table, r.width
	if table == nil || table.cut {
		if !f.muted {
			f.holder.nearest().FoldedTurns++
		}
		return
	}
	if len(f.loops) > 1 {
		rows /= 5 // an inner loop must leave room for the turns of the one around it
	}
	current.latest = append(current.latest[:0], current.bound...)
	if current.spare == nil && len(table.Calls) < rows && r.turns < r.calls {
		r.turns++
		f.holder = table.addPart(&Call{IsTurn: true, Site: table.Site, Args: r.columns(current)})
		return
	}
	if current.spare == nil {
		current.spare = table.addPart(&Call{IsTurn: true, Site: table.Site})
	} else {
		table.Skipped, table.Omitted, current.spare.Omitted = table.Skipped+1, table.Omitted+current.spare.Omitted, 0
	}
	f.holder, f.muted = current.spare, true
}

func (r *recorder) columns(current *run) []Argument {
	columns := make([]Argument, len(current.columns))
	for i, name := range current.columns {
		columns[i] = Argument{Parameter: name, Value: r.album.take(current.latest[i])}
	}
	return columns
}

// leaveLoops ends a frame's loops that are not around a place, whose innermost loop is given.
func (r *recorder) leaveLoops(f *frame, inside *loop) {
	for len(f.loops) > 0 && !f.loops[len(f.loops)-1].encloses(inside) {
		left := f.loops[len(f.loops)-1]
		if left.spare != nil {
			left.spare.Args, f.muted = r.columns(left), false
		}
		if table := left.table; table != nil && len(table.Calls) == 0 && !table.cut {
			left.holder.Calls = slices.DeleteFunc(left.holder.Calls, func(c *Call) bool { return c == table })
		}
		f.holder, f.loops = left.holder, f.loops[:len(f.loops)-1]
	}
}

// reach tells that a frame has come to a node, which may be past its loops.
func (r *recorder) reach(f *frame, node core.Node) {
	if len(f.loops) > 0 {
		if inside, isOwn := r.bodyOf(f).loopAt[node]; isOwn {
			r.leaveLoops(f, inside)
		}
	}
}
