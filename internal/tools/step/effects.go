package step

import (
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
)

// An obstacle is something that substitution cannot model.
type obstacle struct {
	at      source.Span
	message string
	effect  string
	objects []value.Value // that it changes, or tells from their copies
}

func cannotModel(at core.At, name, effect string) *obstacle {
	return &obstacle{at: at.Span, message: "substitution can't model " + name + ", which " + effect, effect: effect}
}

func (o *obstacle) Error() string { return o.message }

func (o *obstacle) report() *source.Diagnostic {
	return source.Errorf(o.at, "%s", o.message).WithHint("trace shows the calls of any program: use it in place of step")
}

// concerns reports whether the obstacle might need v itself, and not a copy.
func (o *obstacle) concerns(v value.Value) bool {
	if o.objects == nil {
		return (o.effect == changesValue || o.effect == seesCopies) && !v.IsProcedure()
	}
	return holds(v, o.objects)
}

// orAt places an obstacle that has no place yet.
func (o *obstacle) orAt(at core.At) *obstacle {
	if !o.at.Known() {
		o.at = at.Span
	}
	return o
}

func assignment(set core.Node) *obstacle {
	return cannotModel(set.Place(), "set!", "changes a variable")
}

// assignmentTo finds a set! inside a node of a variable for which chosen holds.
func assignmentTo(node core.Node, chosen func(*core.Var) bool) (found core.Node) {
	core.Walk(node, func(inner core.Node) bool {
		if set, isSet := inner.(*core.SetLocal); isSet && found == nil && chosen(set.Var) {
			found = set
		}
		return found == nil
	})
	return found
}

// The effects that make an earlier substitution untrue.
const (
	changesValue = "changes a value in place"
	seesCopies   = "tells a value from a copy of it"
)

// effectOf says what a procedure or form of the library does besides giving a value, or gives "".
func effectOf(name string) string {
	startsWith := func(prefixes ...string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return name == prefix || strings.HasPrefix(name, prefix+"-") })
	}
	switch name {
	case "call/cc", "call-with-current-continuation", "call/ec", "call-with-escape-continuation", "let/cc", "dynamic-wind", "generator", "amb":
		return "takes hold of the rest of the computation"
	case "displayln", "writeln", "println", "printf", "eprintf", "fprintf", "newline", "pretty-print", "pretty-write", "pretty-display", "time":
		return "writes output"
	case "flrandom", "shuffle", "gensym", "runtime", "real-time", "current-seconds", "current-milliseconds", "current-inexact-milliseconds":
		return "gives a different value each time"
	case "eval", "load", "exit", "putenv", "delete-file", "copy-file", "rename-file-or-directory", "with-output-to-file", "call-with-output-file":
		return "acts outside the expression"
	case "make-parameter":
		return "makes something that no copy can stand for"
	case "write-shared", "print-graph":
		return seesCopies
	case "read-error?":
		return ""
	}
	switch {
	case strings.Contains(name, "!"):
		return changesValue
	case startsWith("display", "write", "print"):
		return "writes output"
	case startsWith("read", "peek", "open", "close"):
		return "works on a port"
	case startsWith("random"):
		return "gives a different value each time"
	}
	return ""
}

// effectOfProcedure is effectOf for a procedure that the user did not write.
func (p *program) effectOfProcedure(procedure value.Value) string {
	name := nameOf(procedure)
	if strings.Contains(name, "!") || p.libraryProcedure(procedure) != "" {
		return effectOf(name)
	}
	if answer, err := p.session.Machine().Call(p.library("generator?"), procedure); err == nil && answer.IsTrue() {
		return "gives a different value each time"
	}
	return ""
}

// obstacleTo tells why a call of something that the user did not write cannot be a step, or gives nil.
func (s *stepper) obstacleTo(a application) *obstacle {
	effect := s.effectOfProcedure(a.procedure)
	switch described := a.procedure.Procedure(); {
	case described != nil && strings.Contains(described.TypeName(), "continuation"):
		return cannotModel(a.site, "a continuation", "jumps out of the expression")
	case value.IsA[*value.Parameter](a.procedure) && len(a.args) > 0:
		effect = "changes a parameter"
	}
	var objects []value.Value
	if effect == changesValue || effect == seesCopies {
		objects = a.args
	} else if object, shared := s.sharedObject(a); shared {
		effect, objects = seesCopies, []value.Value{object}
	}
	if effect == "" {
		return nil
	}
	blocked := cannotModel(a.site, a.name(), effect)
	blocked.objects = objects
	return blocked
}

// sharedObject finds the object that eq? or its kin would meet twice, where the
// written step has two copies.
func (s *stepper) sharedObject(a application) (value.Value, bool) {
	if len(a.args) != 2 || !hasIdentity(a.args[0]) || s.goesByName(a.args[0]) {
		return value.Void, false
	}
	switch s.libraryProcedure(a.procedure) {
	case "eq?", "eqv?":
		return a.args[0], a.args[0] == a.args[1]
	case "equal?":
		isOpaque := a.args[0].IsProcedure() || a.args[0].Is(value.KindStruct) && !a.args[0].StructType().FullyTransparent()
		return a.args[0], isOpaque && a.args[0] == a.args[1]
	case "memq", "memv", "assq", "assv", "remq", "remv":
		return a.args[0], holds(a.args[1], a.args[:1])
	}
	return value.Void, false
}

func hasIdentity(v value.Value) bool { return v.Kind() >= value.KindPair }

// holds reports whether v is one of the objects, or has one near its top.
func holds(v value.Value, objects []value.Value) bool {
	queue := []value.Value{v}
	for i := 0; i < len(queue) && i < maxParts; i++ {
		if hasIdentity(queue[i]) && slices.Contains(objects, queue[i]) {
			return true
		}
		slots := queue[i].Slots()
		queue = append(queue, slots[:min(len(slots), maxParts)]...)
	}
	return false
}

// copied records that the step after the first few wrote a value in a variable's place.
type copied struct {
	value value.Value
	steps int
}

func (s *stepper) noteCopy(values ...value.Value) {
	for _, v := range values {
		if hasIdentity(v) && !s.isPastLimit() {
			s.copies = append(s.copies, copied{v, len(s.steps)})
		}
	}
}

// noteCopies is noteCopy for what inner binds beyond outer.
func (s *stepper) noteCopies(inner, outer *environment) {
	for e := inner; e != outer && e.variable != nil && !s.isPastLimit(); e = e.outer {
		s.noteCopy(e.value)
	}
}

// stopAt ends the steps at an obstacle. If that needs an object itself, the
// steps since the object was first copied were not true, and are taken back.
func (s *stepper) stopAt(node core.Node, env *environment, blocked *obstacle) error {
	const rule = "substitution stops here"
	for _, reason := range []*obstacle{blocked, s.changeToCome(frame{node, env})} {
		for _, first := range s.copies {
			if reason != nil && first.steps > 0 && first.steps <= len(s.steps) && reason.concerns(first.value) {
				s.steps = s.steps[:first.steps]
				s.steps[first.steps-1].Rule = rule
				return reason
			}
		}
	}
	if err := s.reduce(node, env, rule); err != nil {
		return err
	}
	return blocked
}

// changeToCome looks for a change to a value in the work that is left, which the steps will not reach.
func (s *stepper) changeToCome(current frame) *obstacle {
	search := s.newEffectSearch()
	search.only = changesValue
	for _, waiting := range append(s.frames, current) {
		if b, isBlock := waiting.node.(*block); isBlock {
			waiting.node = b.Let
		}
		search.inNode(waiting.node, waiting.env)
	}
	return search.found
}

// onlyStores reports whether a procedure never calls those that it is given.
func (p *program) onlyStores(procedure value.Value) bool {
	return procedure.Is(value.KindPrimitive) && !slices.Contains(
		[]string{"apply", "keyword-apply", "call-with-values", "hash-ref", "member", "assoc", "remove", "with-exception-handler"}, nameOf(procedure))
}

// An effectSearch looks through all the code that one step of the machine might run.
type effectSearch struct {
	*program
	seen  map[value.Value]bool
	only  string // if not empty, the one effect to look for
	found *obstacle
}

func (e *effectSearch) meet(blocked *obstacle) {
	if e.found == nil && (e.only == "" || e.only == blocked.effect) {
		e.found = blocked
	}
}

func (p *program) newEffectSearch() *effectSearch {
	return &effectSearch{program: p, seen: map[value.Value]bool{}}
}

func (e *effectSearch) inValue(v value.Value) {
	if e.found != nil || !v.IsProcedure() || e.seen[v] || len(e.seen) > maxParts {
		return
	}
	e.seen[v] = true
	if code, env := e.source(v); code != nil {
		e.inNode(code, env)
	} else if effect := e.effectOfProcedure(v); effect != "" {
		e.meet(cannotModel(core.At{}, nameOf(v), effect))
	} else if v.Is(value.KindClosure) {
		for _, slot := range capturedSlots(v) {
			e.inValue(*slot)
		}
	}
}

func (e *effectSearch) inNode(node core.Node, env *environment) {
	core.Walk(node, func(inner core.Node) bool {
		switch n := inner.(type) {
		case *core.SetGlobal:
			e.meet(assignment(n))
		case *core.SetLocal:
			if env.bindsValue(n.Var) {
				e.meet(assignment(n))
			}
		case *core.LocalRef:
			if bound := env.find(n.Var); bound != nil {
				e.inValue(bound.value)
			}
		case *core.GlobalRef:
			// What the library's macros do inside is their own affair.
			if v, err := e.lookUp(n.Global, env); err == nil && (!n.Generated || n.Global.Space != core.Library) {
				e.inValue(v)
			}
		}
		if e.found != nil {
			e.found = e.found.orAt(inner.Place())
		}
		return e.found == nil
	})
}
