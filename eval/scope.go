package eval

import "github.com/shido-scheme/shido/internal/lang/core"

// A variable is what is known about one core.Var.
type variable struct {
	name *core.Var // nil for one that lowering made up

	// Counting the uses finds these.
	uses      int
	assigned  bool
	candidate *candidate
	isLoop    bool // it names a named let that becomes a loop

	// Lowering finds these.
	owner   *scope
	ready   bool      // its definition comes before the place that lowering has reached
	early   bool      // it may be used before its definition has run
	captors int       // how many procedures capture it
	private bool      // to one closure, which can hold it with no box
	exposed bool      // to its owner, which uses it too
	strays  bool      // it may hold something else than a number
	reads   int       // so far
	alias   *variable // whose register it shares
	loop    *loop

	register register // set by the compiler
}

// A scope holds the variables of a procedure, and of the loops inside it.
type scope struct {
	outer      *scope
	self       *variable    // that always holds this very closure
	defining   *core.Global // that it is being defined as
	free       []*variable
	freeIndex  map[*variable]int
	makesCalls bool

	repeatable []*variable // the parameters, if a call of itself can simply refill them
	innermost  *loop       // of those that lowering is in
	receivers  int         // how many receivers of call/cc lowering is in
	effects    int         // how many things so far could assign a global
}

// boxed reports whether the variable needs a box. Closures and continuations
// copy registers, so a variable that changes must live outside them.
func (v *variable) boxed() bool {
	return v.early || v.assigned && !v.private && (v.captors > 0 || v.owner.makesCalls)
}

func (v *variable) keepsSeveral() bool { return v.name != nil && v.name.KeepsSeveral }

func (l *lowerer) of(name *core.Var) *variable {
	v := l.variables[name]
	if v == nil {
		v = &variable{name: name}
		l.variables[name] = v
	}
	return v
}

func (l *lowerer) declare(names []*core.Var, ready bool) []*variable {
	variables := make([]*variable, len(names))
	for i, name := range names {
		variables[i] = l.of(name)
		variables[i].owner, variables[i].ready = l.scope, ready
	}
	return variables
}

// use refers to a variable, which each procedure between here and its owner must capture.
func (l *lowerer) use(v *variable, node core.Node) *local {
	v.early = v.early || !v.ready
	v.reads++
	// A receiver counts too: redefining call/cc makes it a second closure, and must not change the first one's layout.
	if l.scope == v.owner || l.scope.receivers > 0 {
		v.exposed = true
	}
	if v.alias != nil {
		v.alias.reads++
	}
	for in := l.scope; in != v.owner && in.self != v; in = in.outer {
		if _, known := in.freeIndex[v]; known {
			break
		}
		if in.freeIndex == nil {
			in.freeIndex = map[*variable]int{}
		}
		v.captors++
		in.freeIndex[v] = len(in.free)
		in.free = append(in.free, v)
	}
	return &local{from{node}, v}
}

// locate gives where a variable, or its box, is: a register, or the negated
// offset of a captured value.
func (s *scope) locate(v *variable) (place register, boxed bool) {
	for in := s; in != v.owner; in = in.outer {
		if in.self == v {
			// Inside a procedure its own name is the running closure, never a box.
			if in == s {
				return closureRegister, false
			}
			return -slotOffset(s.freeIndex[v]), false
		}
	}
	if v.owner == s {
		return v.register, v.boxed()
	}
	return -slotOffset(s.freeIndex[v]), v.boxed()
}
