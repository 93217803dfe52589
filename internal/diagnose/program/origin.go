package program

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/data/printer"
	"github.com/shido-scheme/shido/internal/data/table"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/core"
)

// This file finds where a value came from, once a run has failed on it. It goes
// backwards through the text, along every way that a value could have taken, and
// leaves out those that can't give this one. Nothing is run, or recorded in a run.

// An Origin is what is sure about the way that a value took.
type Origin struct {
	Maker  core.Node // the one expression that can have made it; may be nil
	Branch core.Node // the one branch of a choice that can have given it; may be nil
}

// A Quest asks for the origin of an expression's value.
type Quest struct {
	From  core.Node
	Value value.Value
	IsEnd bool // Value is what follows the dot of From's value
	// Closed says that the run started in this program, so that all the calls of its procedures are in sight.
	Closed bool
}

// A spot is an expression, and where the value lies in that expression's own.
type spot struct {
	node  core.Node
	depth int  // inside so many lists
	isEnd bool // after the dot of the list that is there
}

const (
	maxDepth = 6
	maxTrail = 20
)

type search struct {
	*Program
	Quest
	calls map[core.Node][]core.Node // for each lambda, the node around each mention of it
	takes map[*core.Var]parameter
}

type parameter struct {
	lambda *core.Lambda
	index  int
}

// OriginOf answers a quest.
func (p *Program) OriginOf(quest Quest) (origin Origin) {
	s := &search{Program: p, Quest: quest}
	start := spot{node: quest.From, isEnd: quest.IsEnd}
	if makers, sure := s.makers(start, map[spot]bool{}); len(makers) == 1 && (sure || quest.Value == value.Void) {
		origin.Maker = makers[0]
	}
	origin.Branch = s.branch(start)
	return origin
}

// makers gives the expressions that may have made the value, and whether there can be no others.
func (s *search) makers(start spot, seen map[spot]bool) (found []core.Node, sure bool) {
	sure = true
	for pending := []spot{start}; len(pending) > 0; pending = pending[1:] {
		at := pending[0]
		if len(seen) > maxLooks || at.depth > maxDepth {
			return nil, false
		}
		if !seen[at] {
			seen[at] = true
			makes, sources, known := s.step(at)
			if makes && !slices.Contains(found, at.node) {
				found = append(found, at.node)
			}
			pending, sure = append(pending, sources...), sure && known
		}
	}
	return found, sure
}

// branch follows the value for as long as there is just one way, up to the first choice.
func (s *search) branch(at spot) core.Node {
	trail, chosen := map[spot]bool{}, false
	for len(trail) < maxTrail {
		tails := core.Tails(at.node)
		if chosen && tails == nil {
			return at.node
		}
		trail[at], chosen = true, chosen || len(tails) > 1
		makes, sources, known := s.step(at)
		sources = slices.DeleteFunc(sources, func(source spot) bool {
			found, sure := s.makers(source, maps.Clone(trail))
			return found == nil && sure
		})
		if makes || !known || len(sources) != 1 {
			break
		}
		at = sources[0]
	}
	return nil
}

// step tells whether a node may make the value itself, where else it may get it, and whether that is all.
func (s *search) step(at spot) (makes bool, sources []spot, known bool) {
	switch n := at.node.(type) {
	case *core.Const:
		return s.holds(n.Value, at), nil, true
	case *core.LocalRef:
		if s.locals[n.Var] == nil && !s.assigned[n.Var] {
			sources, known = s.arguments(n.Var, at)
			return false, sources, known
		}
	case *core.Call:
		if name := s.LibraryName(n.Procedure); name != "" && !n.Generated {
			return s.libraryStep(name, n.Args, at)
		}
	}
	own, handedOn := s.results(at.node)
	for _, node := range handedOn {
		sources = append(sources, spot{node, at.depth, at.isEnd})
	}
	return own != Anything && at.depth == 0 && own.Has(KindOf(s.Value)), sources, own != Anything
}

// holds reports whether the value lies in a literal, at a spot's place.
func (s *search) holds(datum value.Value, at spot) bool {
	for at.depth == 0 && at.isEnd && datum.IsPair() {
		datum = datum.Pair().Cdr
	}
	if at.depth == 0 { // the literal was read again since the run, so a list is like the value at best
		return table.Eqv(datum, s.Value) || datum.Kind() == s.Value.Kind() && brief(datum) == brief(s.Value)
	}
	inner := spot{depth: at.depth - 1, isEnd: at.isEnd}
	for ; datum.IsPair(); datum = datum.Pair().Cdr {
		if s.holds(datum.Pair().Car, inner) {
			return true
		}
	}
	return slices.ContainsFunc(datum.Slots(), func(item value.Value) bool { return s.holds(item, inner) })
}

func brief(v value.Value) string {
	return printer.Sprint(v, printer.Options{Mode: printer.Write, MaxLength: 200})
}

// libraryStep is step for a call of a library procedure.
func (s *search) libraryStep(name string, args []core.Node, at spot) (makes bool, sources []spot, known bool) {
	from := func(args []core.Node, deeper int) {
		for _, arg := range args {
			sources = append(sources, spot{arg, at.depth + deeper, at.isEnd})
		}
	}
	first, last := args[:min(len(args), 1)], args[max(len(args)-1, 0):]
	isWhole, gives := at.depth == 0 && !at.isEnd, libraryGives(name, len(args))
	switch {
	case slices.Contains([]string{"car", "cadr", "caddr", "cadddr", "first", "second", "third", "fourth", "last", "list-ref"}, name):
		from(first, 1)
	case name == "cdr" && isWhole && !KindOf(s.Value).Has(List):
		at.isEnd = true
		from(first, 0)
	case at.depth == 0 && at.isEnd && (name == "cons" || name == "append" || name == "cdr"):
		from(last, 0)
	case at.depth == 0:
		return gives.Has(KindOf(s.Value)) && (s.Value != value.Void || gives == Void), nil, true
	case name == "cons":
		from(first, -1)
		from(last, 0)
	case name == "list":
		from(args, -1)
	case name == "append":
		from(args, 0)
	case name == "cdr" || name == "rest" || name == "reverse" || name == "take" || name == "drop" || name == "sort":
		from(first, 0)
	case name == "filter" || name == "member" || name == "remove":
		from(last, 0)
	case strings.HasPrefix(name, "ass") && gives.Has(False):
		from(last, 1)
	default:
		return false, nil, !gives.Has(Pair | Other)
	}
	return false, sources, true
}

// arguments gives what a parameter may have been given.
func (s *search) arguments(v *core.Var, at spot) (sources []spot, known bool) {
	if s.takes == nil {
		s.findCalls()
	}
	param, known := s.takes[v]
	if !known || !s.Closed {
		return nil, false
	}
	isIt := func(node core.Node) bool { return cmp.Or(s.ValueOf(node), node) == param.lambda }
	for _, around := range s.calls[param.lambda] {
		switch name, _ := s.LibraryCall(around); n := around.(type) {
		case *core.NamedLet:
			sources = append(sources, spot{n.Inits[param.index], at.depth, at.isEnd})
		case *core.Call:
			switch {
			case n.Keywords == nil && isIt(n.Procedure) && param.index < len(n.Args):
				sources = append(sources, spot{n.Args[param.index], at.depth, at.isEnd})
			case CallsOnItems(name) && isIt(n.Args[0]) && param.index+1 < len(n.Args):
				sources = append(sources, spot{n.Args[param.index+1], at.depth + 1, at.isEnd})
			default:
				known = false
			}
		default:
			known = false
		}
	}
	return sources, known
}

// Likely is Gives, but for a parameter it goes by what the program's own calls pass, if they show anything.
func (p *Program) Likely(node core.Node) (kinds Kinds) {
	if ref, ok := node.(*core.LocalRef); ok {
		sources, _ := (&search{Program: p, Quest: Quest{Closed: true}}).arguments(ref.Var, spot{})
		for _, passed := range sources {
			if given := p.Gives(passed.node); passed.depth == 0 && given != Anything {
				kinds |= given
			}
		}
	}
	return cmp.Or(kinds, p.Gives(node))
}

// CallsOnItems reports whether a library procedure calls its first argument on the items of the others.
func CallsOnItems(name string) bool {
	return slices.Contains([]string{"map", "for-each", "filter", "andmap", "ormap", "append-map", "count", "findf"}, name)
}

func (s *search) findCalls() {
	s.calls, s.takes = map[core.Node][]core.Node{}, map[*core.Var]parameter{}
	for _, form := range s.Forms {
		Walk(form.Node, func(path Path) bool {
			node, around := path.Node(), path.Outer().Node()
			if lambda, ok := s.ValueOf(node).(*core.Lambda); ok {
				s.calls[lambda] = append(s.calls[lambda], around)
			} else if lambda, ok := node.(*core.Lambda); ok {
				for i, param := range lambda.Params {
					if param.Default == nil && !param.IsKeyword() {
						s.takes[param.Var] = parameter{lambda, i}
					}
				}
				if !s.names(around, lambda) {
					s.calls[lambda] = append(s.calls[lambda], around)
				}
			}
			return true
		})
	}
}

// names reports whether a node does no more with a lambda than give it a name for good.
func (s *search) names(around core.Node, lambda core.Node) bool {
	switch n := around.(type) {
	case *core.Define:
		return len(n.Names) == 1 && s.ValueOf(n.Names[0]) == lambda
	case *core.Let:
		return slices.ContainsFunc(core.Binds(n), func(v *core.Var) bool { return s.locals[v] == lambda && !s.assigned[v] })
	}
	return false
}
