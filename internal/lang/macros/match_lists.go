package macros

import (
	"slices"
	"strconv"
	"strings"

	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// ellipsisMinimum reads ... and ___, and ..k and __k, which ask for at least k items.
func ellipsisMinimum(node *syntax.Node) (minimum int, ok bool) {
	name := node.Name()
	if name == "..." || name == "___" {
		return 0, true
	}
	if !strings.HasPrefix(name, "..") && !strings.HasPrefix(name, "__") {
		return 0, false
	}
	count, err := strconv.ParseUint(name[2:], 10, 31)
	return int(count), err == nil
}

func isEllipsis(node *syntax.Node) bool {
	_, ok := ellipsisMinimum(node)
	return ok
}

// list plans the items of a list, and then its tail, which if nil must be empty.
func (p *plan) list(items syntax.Nodes, tail, subject *syntax.Node) error {
	for i, item := range items {
		subject = p.hold(subject)
		if i+1 < len(items) && isEllipsis(items[i+1]) {
			minimum, _ := ellipsisMinimum(items[i+1])
			return p.repeat(item, minimum, items[i+2:], tail, subject)
		}
		p.testWith("pair?", subject)
		if err := p.match(item, call(p.Use, "car", subject)); err != nil {
			return err
		}
		subject = call(p.Use, "cdr", subject)
	}
	if tail == nil {
		p.testWith("null?", subject)
		return nil
	}
	return p.match(tail, subject)
}

// repeat plans item ..., and the items and tail after it.
func (p *plan) repeat(item *syntax.Node, minimum int, after syntax.Nodes, tail, subject *syntax.Node) error {
	endsList := len(after) == 0 && tail == nil
	if endsList {
		p.testWith("list?", subject)
		if minimum > 0 {
			p.testWith(">=", call(p.Use, "length", subject), integer(p.Use, minimum))
		}
		if item.IsIdentifier() {
			return p.match(item, subject)
		}
	}
	r := &repetition{plan: newPlan(p.Use), subject: subject, label: p.Fresh("repeat"), rest: p.Fresh("rest")}
	if err := r.match(item, call(p.Use, "car", r.rest)); err != nil {
		return err
	}
	r.collected = freshNames(p.Use, "collected", len(r.variables))
	if endsList {
		p.wrap(r.toEnd)
	} else {
		r.backtrackIn(p, minimum)
		if err := p.list(after, tail, r.rest); err != nil {
			return err
		}
	}
	for i, name := range r.variables {
		p.variable(name, call(p.Use, "reverse", r.collected[i]))
	}
	return nil
}

// A repetition is a loop that matches one item at a time, and collects the
// values of each variable in reverse.
type repetition struct {
	*plan
	subject, label, rest *syntax.Node
	collected            syntax.Nodes
}

// loop makes the loop, which may have more variables after the usual ones.
func (r *repetition) loop(body *syntax.Node, more, moreInits syntax.Nodes) *syntax.Node {
	empty := slices.Repeat(syntax.Nodes{r.Literal(value.Null)}, len(r.collected))
	return namedLet(r.Use, r.label,
		slices.Concat(syntax.Nodes{r.rest}, r.collected, more), slices.Concat(syntax.Nodes{r.subject}, empty, moreInits), body)
}

// advance goes on to the next item.
func (r *repetition) advance(more ...*syntax.Node) *syntax.Node {
	args := syntax.Nodes{call(r.Use, "cdr", r.rest)}
	for i, name := range r.variables {
		args = append(args, call(r.Use, "cons", name, r.collected[i]))
	}
	return jump(r.Use, r.label, args, more)
}

// toEnd matches every item.
func (r *repetition) toEnd(success, failure *syntax.Node) *syntax.Node {
	return r.loop(call(r.Use, "if", call(r.Use, "null?", r.rest), success, r.emit(r.advance(), failure)), nil, nil)
}

// backtrackIn matches as many items as it can, and gives one back each time
// that a later step of p fails. The trail has the places that it passed.
func (r *repetition) backtrackIn(p *plan, minimum int) {
	u, yes, no := r.Use, r.Literal(value.True), r.Literal(value.False)
	trail, stopped := r.Fresh("trail"), r.Fresh("stopped?")
	stopHere := jump(u, r.label, syntax.Nodes{r.rest}, r.collected, syntax.Nodes{trail, yes})
	// Stopping with no trail at all, not even an empty one, means that no choice is left.
	stopEarlier := call(u, "if", call(u, "null?", trail),
		jump(u, r.label, syntax.Nodes{r.rest}, r.collected, syntax.Nodes{no, yes}),
		jump(u, r.label, syntax.Nodes{call(u, "car", trail)}, callEach(u, "cdr", r.collected), syntax.Nodes{call(u, "cdr", trail), yes}))
	p.choose(stopEarlier, func(success, failure *syntax.Node) *syntax.Node {
		takeItem := r.emit(r.advance(call(u, "cons", r.rest, trail), no), stopHere)
		body := call(u, "if", stopped, call(u, "if", trail, success, failure), call(u, "if", call(u, "pair?", r.rest), takeItem, stopHere))
		return r.loop(body, syntax.Nodes{trail, stopped}, syntax.Nodes{r.Literal(value.Null), no})
	})
	if minimum > 0 {
		p.testWith(">=", call(u, "length", trail), integer(u, minimum))
	}
}

func (p *plan) vector(items syntax.Nodes, subject *syntax.Node) error {
	p.testWith("vector?", subject)
	if slices.ContainsFunc(items, isEllipsis) {
		return p.list(items, nil, p.hold(call(p.Use, "vector->list", subject)))
	}
	p.testWith("=", call(p.Use, "vector-length", subject), integer(p.Use, len(items)))
	parts := make(syntax.Nodes, len(items))
	for i := range items {
		parts[i] = call(p.Use, "vector-ref", subject, integer(p.Use, i))
	}
	return p.matchEach(items, parts)
}

// listInAnyOrder tries each item of the list against each pattern.
func (p *plan) listInAnyOrder(items syntax.Nodes, subject *syntax.Node) error {
	p.testWith("list?", subject)
	for len(items) > 0 && (len(items) != 2 || !isEllipsis(items[1])) {
		list, label, passed, rest := subject, p.Fresh("pick"), p.Fresh("passed"), p.Fresh("rest")
		picked := call(p.Use, "car", rest)
		p.choose(p.List(label, call(p.Use, "cons", picked, passed), call(p.Use, "cdr", rest)),
			func(success, failure *syntax.Node) *syntax.Node {
				return namedLet(p.Use, label, syntax.Nodes{passed, rest}, syntax.Nodes{p.Literal(value.Null), list},
					call(p.Use, "if", call(p.Use, "null?", rest), failure, success))
			})
		if err := p.match(items[0], picked); err != nil {
			return err
		}
		items, subject = items[1:], p.hold(call(p.Use, "append", call(p.Use, "reverse", passed), call(p.Use, "cdr", rest)))
	}
	return p.list(items, nil, subject)
}

// hashTable looks the keys up if all are literals. Otherwise the patterns must cover every entry.
func (p *plan) hashTable(entries syntax.Nodes, subject *syntax.Node) error {
	p.testWith("hash?", subject)
	pairs := make(syntax.Nodes, len(entries))
	literalKeys := true
	for i, entry := range entries {
		switch {
		case isEllipsis(entry), entry.Name() == "_":
			pairs[i], literalKeys = entry, false
		case isListOf(entry, 2):
			key := entry.Items[0]
			pairs[i] = call(p.Use, "cons", entry.Items...)
			literalKeys = literalKeys && (key.Kind == syntax.Atom && !key.IsIdentifier() || operandOf(key, "quote") != nil)
		default:
			return p.Expected(entry, "[key-pattern value-pattern]")
		}
	}
	if !literalKeys {
		return p.listInAnyOrder(pairs, p.hold(call(p.Use, "hash->list", subject)))
	}
	for _, entry := range entries {
		p.testWith("hash-has-key?", subject, entry.Items[0])
		if err := p.match(entry.Items[1], call(p.Use, "hash-ref", subject, entry.Items[0])); err != nil {
			return err
		}
	}
	return nil
}
