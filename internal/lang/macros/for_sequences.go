package macros

import (
	"strings"

	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/expand"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// A walk is the code with which a loop goes through one sequence.
type walk struct {
	*expand.Use
	setup                 syntax.Nodes // bindings made before the loop
	position, start, step *syntax.Node
	// The tests say whether an item is left. Slow ones may run the program's
	// code or read input, so they wait until every quick one has passed.
	quickTests, slowTests syntax.Nodes
	item                  *syntax.Node
	names                 *syntax.Node // one, or a list
}

// readClause reads [name sequence] or [(name ...) sequence].
func readClause(u *expand.Use, clause *syntax.Node, inCompany bool) (*walk, error) {
	if !isListOf(clause, 2) {
		return nil, u.Expected(clause, "[name sequence]")
	}
	names, sequence := clause.Items[0], clause.Items[1]
	if !names.IsIdentifier() && (!names.IsList() || !areIdentifiers(names.Items)) {
		return nil, u.Expected(names, "a name, or several in brackets")
	}
	w := &walk{Use: u, position: u.Fresh("position"), names: names}
	if !w.known(sequence) {
		w.anySequence(sequence, inCompany)
	}
	return w, u.Charge(1)
}

// hold gives a variable for a value that is computed before the loop.
func (w *walk) hold(name string, init *syntax.Node) *syntax.Node {
	if isFixnum(init) {
		return init
	}
	variable := w.Fresh(name)
	w.setup = append(w.setup, w.List(variable, init))
	return variable
}

func isFixnum(node *syntax.Node) bool { return node.Kind == syntax.Atom && node.Value.IsFixnum() }

// known plans a sequence whose kind is plain from how it is written, and reports whether it did.
func (w *walk) known(sequence *syntax.Node) bool {
	if isFixnum(sequence) && sequence.Value.Fixnum() >= 0 {
		w.count(integer(w.Use, 0), sequence)
		return true
	}
	if !sequence.IsList() || sequence.Head() == nil {
		return false
	}
	name, args := w.LibraryName(sequence.Head()), sequence.Items[1:]
	for _, arg := range args {
		if arg.IsKeyword() {
			return false
		}
	}
	// The check keeps the place of the sequence, for its errors.
	checked := func() *syntax.Node {
		check := call(w.Use, "%check-"+name, args[:min(len(args), 1)]...)
		check.Span = sequence.Span
		return check
	}
	switch {
	case name == "in-range" && len(args) >= 1 && len(args) <= 3:
		w.inRange(name, args, "<", ">")
	case name == "in-inclusive-range" && len(args) >= 2 && len(args) <= 3:
		w.inRange(name, args, "<=", ">=")
	case name == "in-naturals" && len(args) <= 1:
		w.start, w.step, w.item = w.hold("start", checked()), call(w.Use, "add1", w.position), w.position
	case (name == "in-vector" || name == "in-string" || name == "in-bytes") && len(args) >= 1 && len(args) <= 4:
		w.inIndexed(name, w.hold("container", checked()), args[1:])
	case len(args) != 1:
		return false
	case name == "in-list":
		w.start, w.step, w.item = w.hold("list", checked()), call(w.Use, "cdr", w.position), call(w.Use, "car", w.position)
		w.quickTests = syntax.Nodes{call(w.Use, "pair?", w.position)}
	case name == "in-value":
		w.count(integer(w.Use, 0), integer(w.Use, 1))
		w.item = w.hold("value", args[0])
	case name == "in-stream":
		// No variable holds the stream's start, so the items that are passed can be freed.
		w.start, w.step, w.item = checked(), call(w.Use, "stream-rest", w.position), w.streamItem()
		w.slowTests = syntax.Nodes{call(w.Use, "not", call(w.Use, "stream-empty?", w.position))}
	default:
		return false
	}
	return true
}

// streamItem gives a stream's first item, which may be several values only if there are several names.
func (w *walk) streamItem() *syntax.Node {
	item := call(w.Use, "stream-first", w.position)
	if !w.names.IsIdentifier() {
		return item
	}
	only := w.Fresh("item")
	return call(w.Use, "let-values", w.List(w.List(w.List(only), item)), only)
}

func (w *walk) count(start, end *syntax.Node) {
	w.start, w.step, w.item = start, call(w.Use, "add1", w.position), w.position
	w.quickTests = syntax.Nodes{call(w.Use, "<", w.position, end)}
}

// inRange plans in-range, with the comparisons for going up and for going down.
func (w *walk) inRange(name string, args syntax.Nodes, up, down string) {
	bounds := syntax.Nodes{integer(w.Use, 0), nil, integer(w.Use, 1)}
	first := 0
	if len(args) == 1 {
		first = 1
	}
	for i, arg := range args {
		if !isFixnum(arg) {
			arg = call(w.Use, "%check-bound", quotedName(w.Use, name), arg)
			arg.Span = args[i].Span
		}
		bounds[first+i] = w.hold("bound", arg)
	}
	w.countBy(bounds[0], bounds[1], bounds[2], up, down)
}

// inIndexed plans in-vector and its kin. The options are the start, the stop and the step.
func (w *walk) inIndexed(name string, container *syntax.Node, options syntax.Nodes) {
	kind := strings.TrimPrefix(name, "in-")
	bounds := syntax.Nodes{integer(w.Use, 0), w.Literal(value.False), integer(w.Use, 1)}
	for i, option := range options {
		bounds[i] = w.hold("bound", option)
	}
	end := call(w.Use, kind+"-length", container)
	if len(options) > 0 {
		end = call(w.Use, "%part-end", append(syntax.Nodes{quotedName(w.Use, name), container}, bounds...)...)
	}
	w.countBy(bounds[0], w.hold("end", end), bounds[2], "<", ">")
	w.item = call(w.Use, kind+"-ref", container, w.position)
}

func (w *walk) countBy(start, end, step *syntax.Node, up, down string) {
	w.start, w.step, w.item = start, call(w.Use, "+", w.position, step), w.position
	test := call(w.Use, up, w.position, end)
	switch backwards := call(w.Use, down, w.position, end); {
	case !isFixnum(step):
		test = call(w.Use, "if", call(w.Use, "<", step, integer(w.Use, 0)), backwards, test)
	case step.Value.Fixnum() < 0:
		test = backwards
	}
	w.quickTests = syntax.Nodes{test}
}

// anySequence plans a sequence whose kind is known only at run time. Its end
// tells the kinds apart: '() for a list, a number for whatever has an index,
// and #f for the rest, which are walked as streams.
func (w *walk) anySequence(expression *syntax.Node, inCompany bool) {
	source := call(w.Use, "%sequence-source", expression, call(w.Use, "quote", w.names))
	source.Span = expression.Span
	sequence := w.hold("sequence", source)
	end := w.hold("end", call(w.Use, "%sequence-end", sequence))
	// The loop itself must not use sequence, which may be the head of a stream.
	container := w.hold("container", call(w.Use, "and", end, sequence))
	at := func(name string) *syntax.Node { return call(w.Use, name, w.position) }
	// The stream comes first, so that the others need no jump after them.
	ifStream := func(stream, other *syntax.Node) *syntax.Node {
		return call(w.Use, "if", call(w.Use, "not", end), stream, other)
	}

	w.start, w.step = call(w.Use, "%sequence-start", sequence), ifStream(at("stream-rest"), at("%sequence-next"))
	w.item = ifStream(w.streamItem(), call(w.Use, "%sequence-item", container, w.position))
	inStream := call(w.Use, "not", at("stream-empty?"))
	if inCompany {
		w.slowTests, inStream = syntax.Nodes{call(w.Use, "or", end, inStream)}, w.Literal(value.True)
	}
	w.quickTests = syntax.Nodes{ifStream(inStream, call(w.Use, "%sequence-more?", w.position, end))}
}
