package macros

import (
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/expand"
	"github.com/shido-scheme/shido/internal/read/syntax"
)

// A loopKind is one member of the for family. It has a for* twin, whose clauses nest.
type loopKind struct {
	suffix, before, help string
	example              string // what follows the name
	expand               func(l *loop) (*syntax.Node, error)
}

var loopKinds = []loopKind{
	{"", "", "Runs the body for each item of the sequences.", "([i 3]) (* i i)) => #<void>", eachForEffect},
	{"/list", "", "The list of the body's values.", "([i (in-range 4)] #:when (odd? i)) (* i i)) => (1 9)", collectList},
	{"/vector", "[#:length n [#:fill v]] ", "The vector of the body's values.", "([i 3]) (- i)) => #(0 -1 -2)", collectVector},
	{"/hash", "", "A hash table of the keys and values that the body gives.", "([i '(2)]) (values i 'b)) => #hash((2 . b))", collectHash},
	{"/hasheq", "", "Like for/hash, comparing keys with eq?.", "([i '(2)]) (values i 'b)) => #hasheq((2 . b))", collectHash},
	{"/hasheqv", "", "Like for/hash, comparing keys with eqv?.", "([i '(2)]) (values i 'b)) => #hasheqv((2 . b))", collectHash},
	{"/set", "", "The set of the body's values.", "([i 3]) 7) => #<set: 7>", collectSet},
	{"/seteq", "", "Like for/set, comparing with eq?.", "([i 3]) 7) => #<seteq: 7>", collectSet},
	{"/seteqv", "", "Like for/set, comparing with eqv?.", "([i 3]) 7) => #<seteqv: 7>", collectSet},
	{"/mutable-set", "", "Like for/set, for a mutable set.", "([i 3]) 7) => #<mutable-set: 7>", collectSet},
	{"/sum", "", "The sum of the body's values.", "([i 101]) i) => 5050", addUp},
	{"/product", "", "The product of the body's values.", "([i (in-range 1 6)]) i) => 120", multiplyUp},
	{"/and", "", "Stops at the first value that is #f, or else gives the last.", "([i '(1 3)]) (odd? i)) => #t", whileTrue},
	{"/or", "", "The first of the body's values that is not #f.", "([i '(1 4 6)]) (and (even? i) i)) => 4", untilTrue},
	{"/first", "", "The body's first value, or #f if it never runs.", "([i (in-naturals 5)] #:when (even? i)) i) => 6", keepFirst},
	{"/last", "", "The body's last value, or #f if it never runs.", "([x '(a b c)]) x) => c", keepLast},
	{"/fold", "([name initial] ... [#:result result]) ", "Gives the names the body's values on each turn, and then gives them.",
		"([sum 0]) ([i '(1 2 3)]) (+ sum i)) => 6", foldLeft},
	{"/foldr", "([name initial] ... [#:result result]) ", "Like for/fold, from the last item to the first.",
		"([items '()]) ([i 3]) (cons i items)) => (0 1 2)", foldRight},
	{"/lists", "(name ... [#:result result]) ", "One list for each of the body's values.",
		"(ups downs #:result (list ups downs)) ([i '(1 2)]) (values i (- i))) => ((1 2) (-1 -2))", collectLists},
	{"/stream", "", "The stream of the body's values, each computed when it is needed.", "([i (in-naturals)]) i) => #<stream>", collectStream},
}

func loopMacros() []expand.Macro {
	macros := make([]expand.Macro, 0, 2*len(loopKinds))
	for _, kind := range loopKinds {
		for _, stem := range []string{"for", "for*"} {
			name, help, nested := stem+kind.suffix, kind.help, stem == "for*"
			if nested {
				help = "Like for" + kind.suffix + ", with each clause's loop inside the one before."
			}
			macros = append(macros, expand.Macro{
				Name: name, Usage: "(" + name + " " + kind.before + "([name sequence] ...) body ...)",
				Help: help, Example: "(" + name + " " + kind.example,
				Expand: func(u *expand.Use) (*syntax.Node, error) {
					return kind.expand(&loop{Use: u, parts: u.Args, nested: nested})
				},
			})
		}
	}
	return macros
}

func eachForEffect(l *loop) (*syntax.Node, error) {
	l.finish = l.Literal(value.Void)
	l.onItem = func(body, next *syntax.Node) *syntax.Node { return call(l.Use, "begin", body, next) }
	return l.compile()
}

// accumulate compiles a loop with one accumulator. It stops early once enough, if given, is true.
func (l *loop) accumulate(init *syntax.Node, combine func(soFar, body *syntax.Node) *syntax.Node,
	enough func(soFar *syntax.Node) *syntax.Node) (*syntax.Node, error) {
	soFar := l.Fresh("so-far")
	l.accumulators, l.finish = syntax.Nodes{soFar}, soFar
	l.onItem = func(body, next *syntax.Node) *syntax.Node {
		if enough != nil {
			next = call(l.Use, "if", enough(soFar), soFar, next)
		}
		return bind(l.Use, soFar, combine(soFar, body), next)
	}
	code, err := l.compile()
	if err != nil {
		return nil, err
	}
	return bind(l.Use, soFar, init, code), nil
}

func (l *loop) accumulateWith(operator string, init value.Value) (*syntax.Node, error) {
	return l.accumulate(l.Literal(init), func(soFar, body *syntax.Node) *syntax.Node { return call(l.Use, operator, soFar, body) }, nil)
}

func addUp(l *loop) (*syntax.Node, error)      { return l.accumulateWith("+", value.Int(0)) }
func multiplyUp(l *loop) (*syntax.Node, error) { return l.accumulateWith("*", value.Int(1)) }

func latest(_, body *syntax.Node) *syntax.Node { return body }

func whileTrue(l *loop) (*syntax.Node, error) {
	return l.accumulate(l.Literal(value.True), latest, func(soFar *syntax.Node) *syntax.Node { return call(l.Use, "not", soFar) })
}

func untilTrue(l *loop) (*syntax.Node, error) {
	return l.accumulate(l.Literal(value.False), latest, func(soFar *syntax.Node) *syntax.Node { return soFar })
}

func keepLast(l *loop) (*syntax.Node, error) {
	return l.accumulate(l.Literal(value.False), latest, nil)
}

func keepFirst(l *loop) (*syntax.Node, error) {
	l.finish = l.Literal(value.False)
	only := l.Fresh("first") // several values are an error
	l.onItem = func(body, _ *syntax.Node) *syntax.Node { return bind(l.Use, only, body, only) }
	return l.compile()
}

// collect gives the list of the body's values to the library procedures, one after another.
func (l *loop) collect(converters ...string) (*syntax.Node, error) {
	code, err := l.accumulate(l.Literal(value.Null), func(soFar, body *syntax.Node) *syntax.Node { return call(l.Use, "cons", body, soFar) }, nil)
	if err != nil {
		return nil, err
	}
	code = call(l.Use, "reverse", code)
	for _, converter := range converters {
		code = call(l.Use, converter, code)
	}
	return code, nil
}

// collection gives "set" for for/set, which is also the name of its constructor.
func (l *loop) collection() string {
	_, name, _ := strings.Cut(formName(l.Use), "/")
	return name
}

func collectList(l *loop) (*syntax.Node, error) { return l.collect() }
func collectSet(l *loop) (*syntax.Node, error)  { return l.collect("list->" + l.collection()) }

func collectHash(l *loop) (*syntax.Node, error) {
	entry := syntax.Nodes{l.Fresh("key"), l.Fresh("value")}
	return l.accumulate(call(l.Use, l.collection()), func(soFar, body *syntax.Node) *syntax.Node {
		return bindValues(l.Use, entry, body, call(l.Use, "hash-set", soFar, entry[0], entry[1]))
	}, nil)
}

// takeOption removes a keyword and its value from the front of the form, or gives nil.
func (l *loop) takeOption(name string) *syntax.Node {
	if len(l.parts) < 2 || keyword(l.parts[0]) != name {
		return nil
	}
	option := l.parts[1]
	l.parts = l.parts[2:]
	return option
}

func collectVector(l *loop) (*syntax.Node, error) {
	length := l.takeOption("length")
	if length == nil {
		return l.collect("list->vector")
	}
	fill := l.takeOption("fill")
	if fill == nil {
		fill = integer(l.Use, 0)
	}
	vector := l.Fresh("vector")
	code, err := l.accumulate(integer(l.Use, 0), func(index, body *syntax.Node) *syntax.Node {
		return l.Build("(begin (vector-set! $1 $2 $3) (add1 $2))", vector, index, body)
	}, func(index *syntax.Node) *syntax.Node { return l.Build("(= $2 (vector-length $1))", vector, index) })
	if err != nil {
		return nil, err
	}
	return l.Build("(let ([$1 (make-vector $2 $3)]) (unless (zero? (vector-length $1)) $4) $1)", vector, length, fill, code), nil
}

func collectStream(l *loop) (*syntax.Node, error) {
	l.finish = l.Name("empty-stream")
	l.onItem = func(body, next *syntax.Node) *syntax.Node { return call(l.Use, "stream-cons", body, next) }
	code, err := l.compile()
	if err != nil {
		return nil, err
	}
	return call(l.Use, "stream-lazy", code), nil
}

// takeAccumulators removes the form's first part. It gives what is in it, and the #:result, or nil.
func (l *loop) takeAccumulators() (list, result *syntax.Node, err error) {
	if len(l.parts) < 3 {
		return nil, nil, l.Malformed()
	}
	list, l.parts = l.parts[0], l.parts[1:]
	if !list.IsList() {
		return nil, nil, l.Expected(list, "the accumulators, in brackets")
	}
	if n := len(list.Items); n >= 2 && keyword(list.Items[n-2]) == "result" {
		return l.List(list.Items[:n-2]...), list.Items[n-1], nil
	}
	return list, nil, nil
}

// takeFoldBindings is takeAccumulators for those that have initial values.
func (l *loop) takeFoldBindings() (names, inits syntax.Nodes, result *syntax.Node, err error) {
	list, result, err := l.takeAccumulators()
	if err != nil {
		return nil, nil, nil, err
	}
	if names, inits, err = splitBindings(l.Use, list, "[name initial]"); err != nil {
		return nil, nil, nil, err
	}
	return names, inits, result, checkNames(l.Use, names)
}

// fold compiles a loop whose accumulators the body sees by the given names.
func (l *loop) fold(names, inits syntax.Nodes, result *syntax.Node) (*syntax.Node, error) {
	l.visible = names
	code, err := l.compile()
	if err != nil {
		return nil, err
	}
	return withResult(l.Use, names, call(l.Use, "let", bindingList(l.Use, l.accumulators, inits), code), result), nil
}

func withResult(u *expand.Use, names syntax.Nodes, code, result *syntax.Node) *syntax.Node {
	if result == nil {
		return code
	}
	return bindValues(u, names, code, result)
}

func valuesOf(u *expand.Use, expressions syntax.Nodes) *syntax.Node {
	if len(expressions) == 1 {
		return expressions[0]
	}
	return call(u, "values", expressions...)
}

func foldLeft(l *loop) (*syntax.Node, error) {
	names, inits, result, err := l.takeFoldBindings()
	if err != nil {
		return nil, err
	}
	l.accumulators = freshNames(l.Use, "so-far", len(names))
	l.finish = valuesOf(l.Use, l.accumulators)
	l.onItem = func(body, next *syntax.Node) *syntax.Node { return bindValues(l.Use, l.accumulators, body, next) }
	return l.fold(names, inits, result)
}

func collectLists(l *loop) (*syntax.Node, error) {
	list, result, err := l.takeAccumulators()
	if err != nil {
		return nil, err
	}
	names := list.Items
	if err := checkNames(l.Use, names); err != nil {
		return nil, err
	}
	l.accumulators = freshNames(l.Use, "so-far", len(names))
	l.finish = valuesOf(l.Use, callEach(l.Use, "reverse", l.accumulators))
	items := freshNames(l.Use, "item", len(names))
	l.onItem = func(body, next *syntax.Node) *syntax.Node {
		return bindValues(l.Use, items, body, l.Build("(let ([$1 (cons $2 $1)] ...) $3)", l.accumulators, items, next))
	}
	return l.fold(names, slices.Repeat(syntax.Nodes{l.Literal(value.Null)}, len(names)), result)
}

// foldRight makes each turn's body a procedure of the accumulators, and then runs them from the last.
func foldRight(l *loop) (*syntax.Node, error) {
	names, inits, result, err := l.takeFoldBindings()
	if err != nil {
		return nil, err
	}
	turns, err := l.accumulate(l.Literal(value.Null), func(later, body *syntax.Node) *syntax.Node {
		return call(l.Use, "cons", call(l.Use, "lambda", l.List(names...), body), later)
	}, nil)
	if err != nil {
		return nil, err
	}
	code := l.Build(`(let run ([turns $1] [$2 $3] ...)
	                   (if (null? turns)
	                       (values $2 ...)
	                       (let-values ([($2 ...) ((car turns) $2 ...)]) (run (cdr turns) $2 ...))))`,
		turns, freshNames(l.Use, "so-far", len(names)), inits)
	return withResult(l.Use, names, code, result), nil
}
