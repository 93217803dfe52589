package step

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/native"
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
		return (o.effect == changesValue || o.effect == keepsState) && !v.IsProcedure()
	}
	return holds(v, o.objects)
}

// orAt places an obstacle that has no place yet. It may be nil.
func (o *obstacle) orAt(at core.At) *obstacle {
	if o != nil && !o.at.Known() {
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
	keepsState   = "keeps a state of its own"
	seesCopies   = "tells a value from a copy of it"
)

// obstacleOf words the plainest of some effects, or gives nil if there are none.
func obstacleOf(name string, effects native.Effects) *obstacle {
	var effect string
	switch {
	case effects.Has(native.World):
		effect = "depends on files, input, the clock or chance"
	case effects.Has(native.Output):
		effect = "writes output"
	case effects.Has(native.Control):
		effect = "takes hold of the rest of the computation"
	case effects.Has(native.Mutation) && strings.HasSuffix(name, "!"):
		effect = changesValue
	case effects.Has(native.Mutation):
		effect = keepsState
	default:
		return nil
	}
	return cannotModel(core.At{}, cmp.Or(name, "this function"), effect)
}

// obstacleTo tells why a call of something that the user did not write cannot be a step, or gives nil.
func (s *stepper) obstacleTo(a application) *obstacle {
	effects, _ := s.effectsOf(a.procedure)
	if value.IsA[*value.Parameter](a.procedure) && len(a.args) > 0 {
		effects = native.Mutation
	}
	blocked := obstacleOf(a.name(), effects).orAt(a.site)
	if blocked != nil && blocked.effect == changesValue {
		blocked.objects = a.args
	} else if object, shared := s.sharedObject(a); shared {
		blocked = cannotModel(a.site, a.name(), seesCopies)
		blocked.objects = []value.Value{object}
	}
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
	search.wanted = native.Mutation
	for _, waiting := range append(s.frames, current) {
		if b, isBlock := waiting.node.(*block); isBlock {
			waiting.node = b.Let
		}
		if found := search.inNode(waiting.node, waiting.env); found != nil {
			return found
		}
	}
	return nil
}
