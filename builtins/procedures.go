package builtins

import (
	"cmp"
	"slices"
	"sync"

	"github.com/shido-scheme/shido/internal/base/order"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/pattern"
	"github.com/shido-scheme/shido/internal/data/value"
)

// arityAtLeast is the struct type of an arity with no upper bound.
var arityAtLeast = sync.OnceValue(func() *value.StructType {
	t := &value.StructType{Name: "arity-at-least", Fields: []string{"value"}, Transparent: true}
	value.Of(t)
	return t
})

var arityAtLeastType = &native.Type{
	Contract: "arity-at-least?", Noun: "an arity-at-least",
	Test: func(v value.Value) bool { return arityAtLeast().Has(v) },
}

var procedurePrimitives = []native.Primitive{
	{
		Signature: "(procedure? v)",
		Help:      "Whether v can be called.",
		Example:   "(procedure? car) => #t",
		Fn:        dataTest(value.Value.IsProcedure),
	},
	{
		Signature: "(primitive? v)",
		Help:      "Whether v is a procedure that is written in Go.",
		Example:   "(primitive? (lambda (x) x)) => #f",
		Fn:        dataTest(func(v value.Value) bool { return v.Is(value.KindPrimitive) }),
	},
	{
		Signature: "(procedure-arity proc)", Types: native.Types{native.Callable},
		Help:    "How many arguments proc takes: a number, an arity-at-least, or a list of those.",
		Example: "(procedure-arity cons) => 2",
		Fn:      procedureArity,
	},
	{
		Signature: "(procedure-arity-includes? proc n [keywords-ok?])", Types: native.Types{native.Callable, native.Index},
		Help:    "Whether proc can be called with n arguments.",
		Example: "(procedure-arity-includes? cons 3) => #f",
		Fn:      procedureArityIncludes,
	},
	{
		Signature: "(procedure-keywords proc)", Types: native.Types{native.Callable},
		Help:    "Two values: the keywords that proc needs, and all that it takes.",
		Example: "(call-with-values (lambda () (procedure-keywords (lambda (#:a a) a))) list) => ((#:a) (#:a))",
		Fn:      procedureKeywords,
	},
	{
		Signature: "(procedure-rename proc name)", Types: native.Types{native.Callable, native.Symbol},
		Help:    "A procedure that does what proc does, under another name.",
		Example: "(procedure-rename car 'head) => #<procedure:head>",
		Fn:      procedureRename,
	},
	{
		Signature: "(object-name v)",
		Help:      "The name of a procedure, a struct or a struct type, the source of a regexp, or #f.",
		Example:   "(object-name car) => car",
		Fn:        procedureObjectName,
	},
	{
		Signature: "(arity-at-least n)", Types: native.Types{native.Index},
		Help:    "The arity of a procedure that takes n arguments or more.",
		Example: "(equal? (procedure-arity +) (arity-at-least 0)) => #t",
		Fn: func(c *native.Context, args native.Args) (value.Value, error) {
			return arityAtLeast().New(args[0]), c.Allocate(2 * value.Size)
		},
	},
	{
		Signature: "(arity-at-least? v)",
		Help:      "Whether v is an arity with no upper bound.",
		Example:   "(arity-at-least? (procedure-arity list)) => #t",
		Fn:        dataTest(arityAtLeastType.Has),
	},
	{
		Signature: "(arity-at-least-value arity)", Types: native.Types{arityAtLeastType},
		Help:    "The fewest arguments that such an arity allows.",
		Example: "(arity-at-least-value (procedure-arity max)) => 1",
		Fn: func(_ *native.Context, args native.Args) (value.Value, error) {
			return args[0].Fields()[0], nil
		},
	},
	{
		Signature: "(%most-arguments proc)", Types: native.Types{native.Callable},
		Help: "The most arguments that proc takes, or #f if there is no most.",
		Fn:   procedureMostArguments,
	},
}

// procedureArities also sees through a struct that can be called.
func procedureArities(proc value.Value) []value.Arity {
	const maxWrappers = 100 // a struct may hold itself
	selves := 0
	for i := 0; i < maxWrappers && proc.Is(value.KindStruct) && proc.IsProcedure(); i++ {
		if call := proc.StructType().Call; call.IsFixnum() {
			proc = proc.Fields()[call.Fixnum()]
		} else {
			proc, selves = call, selves+1
		}
	}
	if proc.Procedure() == nil {
		return nil
	}
	var arities []value.Arity
	for _, arity := range proc.Procedure().Arities() {
		if arity.Max != value.Many {
			arity.Max -= selves
		}
		if arity.Min = max(arity.Min-selves, 0); arity.Max >= 0 {
			arities = append(arities, arity)
		}
	}
	return arities
}

func procedureArity(c *native.Context, args native.Args) (value.Value, error) {
	arities := procedureArities(args[0])
	highest, open := -1, false
	for _, arity := range arities {
		if arity.Max == value.Many {
			highest, open = max(highest, arity.Min), true
		} else {
			highest = max(highest, arity.Max)
		}
	}
	var counts []value.Value
	for n := range highest + 1 {
		if slices.ContainsFunc(arities, func(a value.Arity) bool { return a.Accepts(n) }) {
			counts = append(counts, value.Int(n))
		}
	}
	if open {
		// The unbroken run of counts at the top joins the open end.
		for ; len(counts) > 0 && counts[len(counts)-1] == value.Int(highest); highest-- {
			counts = counts[:len(counts)-1]
		}
		counts = append(counts, arityAtLeast().New(value.Int(highest+1)))
	}
	if len(counts) == 1 {
		return counts[0], nil
	}
	return listOfItems(c, counts, value.Null)
}

func procedureArityIncludes(_ *native.Context, args native.Args) (value.Value, error) {
	keywordsOK := args.Or(2, value.False).IsTrue()
	for _, arity := range procedureArities(args[0]) {
		needsKeyword := slices.ContainsFunc(arity.Keywords, func(k value.KeywordParameter) bool { return k.Required })
		if arity.Accepts(min(args.Int(1), value.Many)) && (keywordsOK || !needsKeyword) {
			return value.True, nil
		}
	}
	return value.False, nil
}

// procedureHull gives one arity that covers all those of proc, with its keywords sorted.
func procedureHull(proc value.Value) value.Arity {
	var hull value.Arity
	for i, arity := range procedureArities(proc) {
		if i == 0 || arity.Min < hull.Min {
			hull.Min = arity.Min
		}
		hull.Max = max(hull.Max, arity.Max)
		hull.Keywords = append(hull.Keywords, arity.Keywords...)
	}
	order.Sort(hull.Keywords, compareKeywordParameters)
	return hull
}

func compareKeywordParameters(a, b value.KeywordParameter) int {
	return cmp.Compare(a.Name.String(), b.Name.String())
}

// splitArguments turns the arguments that p's body gets into the three lists that keyword-apply takes.
func splitArguments(p *native.Procedure, args native.Args) (keywords, keywordValues, positional value.Value) {
	var names, values, others value.ListBuilder
	firstKeyword := p.Fixed - len(p.Arity.Keywords)
	for i, arg := range args {
		switch {
		case arg.IsAbsent():
		case firstKeyword <= i && i < p.Fixed:
			names.Add(p.Arity.Keywords[i-firstKeyword].Name.Keyword())
			values.Add(arg)
		default:
			others.Add(arg)
		}
	}
	return names.List(), values.List(), others.List()
}

func procedureMostArguments(_ *native.Context, args native.Args) (value.Value, error) {
	if most := procedureHull(args[0]).Max; most != value.Many {
		return value.Int(most), nil
	}
	return value.False, nil
}

func procedureKeywords(c *native.Context, args native.Args) (value.Value, error) {
	var required, all value.ListBuilder
	keywords := procedureHull(args[0]).Keywords
	for _, keyword := range keywords {
		if all.Add(keyword.Name.Keyword()); keyword.Required {
			required.Add(keyword.Name.Keyword())
		}
	}
	return value.Values(required.List(), all.List()), c.AllocateEach(int64(len(keywords)), 2*value.PairSize)
}

func procedureRename(c *native.Context, args native.Args) (value.Value, error) {
	const procedureSize = 256
	original, arity := args[0], procedureHull(args[0])
	var renamed *native.Procedure
	renamed = native.NewProcedure(args[1].Symbol().String(), arity, nil, func(c *native.Context, args native.Args) (value.Value, error) {
		if len(arity.Keywords) == 0 && !slices.Contains(args, value.Absent) {
			return c.TailCall(original, args...)
		}
		keywords, keywordValues, positional := splitArguments(renamed, args)
		if keywords.IsNull() {
			return c.TailCall(original, slices.Collect(positional.Items())...)
		}
		return c.TailCallLibrary("keyword-apply", original, keywords, keywordValues, positional)
	})
	renamed.Holds = []value.Value{original}
	return renamed.Value(), c.Allocate(procedureSize)
}

func procedureObjectName(_ *native.Context, args native.Args) (value.Value, error) {
	if regexp, ok := value.As[*pattern.Regexp](args[0]); ok {
		return regexp.Source(), nil
	}
	var name string
	if procedure := args[0].Procedure(); procedure != nil {
		name = procedure.Name()
	} else if structType, ok := value.As[*value.StructType](args[0]); ok {
		name = structType.Name
	} else if args[0].Is(value.KindStruct) {
		name = args[0].StructType().Name
	}
	if name == "" {
		return value.False, nil
	}
	return value.Intern(name).Value(), nil
}
