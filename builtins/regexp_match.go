package builtins

import (
	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/pattern"
	"github.com/shido-scheme/shido/internal/data/port"
	"github.com/shido-scheme/shido/internal/data/value"
)

var (
	regexpInputType = &native.Type{
		Contract: "(or/c bytes? string? input-port? path?)", Noun: "a string, a byte string or a path",
		Kinds: stringOrBytes, Test: value.IsA[*port.Path],
	}
	regexpEndType = &native.Type{
		Contract: "(or/c #f exact-nonnegative-integer?)", Noun: "an index or #f",
		Test: func(v value.Value) bool { return !v.IsTrue() || native.Index.Has(v) },
	}
)

var regexpMatchPrimitives = []native.Primitive{
	{
		Signature: "(regexp-match pattern input [start] [end])", Types: native.Types{regexpPatternType, regexpInputType, native.Index, regexpEndType},
		Help:    "A list of the first match and each of its groups, or #f.",
		Example: `(regexp-match #px"(\\w+)=(\\d+)" "set size=42") => ("size=42" "size" "42")`,
		Fn:      regexpFirstMatch((*regexpSearch).asText),
	},
	{
		Signature: "(regexp-match-positions pattern input [start] [end])", Types: native.Types{regexpPatternType, regexpInputType, native.Index, regexpEndType},
		Help:    "Like regexp-match, but gives where each part starts and ends.",
		Example: `(regexp-match-positions #rx"b+" "abbc") => ((1 . 3))`,
		Fn:      regexpFirstMatch((*regexpSearch).asPositions),
	},
	{
		Signature: "(regexp-match? pattern input [start] [end])", Types: native.Types{regexpPatternType, regexpInputType, native.Index, regexpEndType},
		Help:    "Whether pattern matches somewhere in input.",
		Example: `(regexp-match? #rx"^ab" "abc") => #t`,
		Fn:      regexpMatches,
	},
	{
		Signature: "(regexp-match-exact? pattern input)", Types: native.Types{regexpPatternType, regexpInputType},
		Help:    "Whether the first match is the whole of input.",
		Example: `(regexp-match-exact? #rx"[0-9]+" "12a") => #f`,
		Fn:      regexpMatchesExactly,
	},
	{
		Signature: "(regexp-match* pattern input [start] [end] [#:match-select select] [#:gap-select? gaps?])", Effects: native.Calls, Types: native.Types{regexpPatternType, regexpInputType, native.Index, regexpEndType, regexpCallbackType},
		Help:    "A list of every match, or of what select makes of each one's groups.",
		Example: `(regexp-match* #rx"[0-9]+" "1 and 22") => ("1" "22")`,
		Fn:      regexpEveryMatch((*regexpSearch).asText),
	},
	{
		Signature: "(regexp-match-positions* pattern input [start] [end] [#:match-select select])", Effects: native.Calls, Types: native.Types{regexpPatternType, regexpInputType, native.Index, regexpEndType, native.Callable},
		Help:    "Like regexp-match*, but gives where each match starts and ends.",
		Example: `(regexp-match-positions* #rx"a" "banana" 2) => ((3 . 4) (5 . 6))`,
		Fn:      regexpEveryMatch((*regexpSearch).asPositions),
	},
	{
		Signature: "(regexp-split pattern input [start] [end])", Types: native.Types{regexpPatternType, regexpTextType, native.Index, regexpEndType},
		Help:    "A list of the pieces of input between the matches.",
		Example: `(regexp-split #rx", *" "a, b,,c") => ("a" "b" "" "c")`,
		Fn:      regexpSplit,
	},
}

func regexpFirstMatch(view regexpView) native.Func {
	return func(c *native.Context, args native.Args) (value.Value, error) {
		search, err := newRegexpSearch(c, args, 2)
		if err != nil {
			return value.Void, err
		}
		match, err := search.first()
		if match == nil {
			return value.False, err
		}
		return search.groups(match, view)
	}
}

func regexpMatches(c *native.Context, args native.Args) (value.Value, error) {
	search, err := newRegexpSearch(c, args, 2)
	if err != nil {
		return value.Void, err
	}
	match, err := search.first()
	return value.Bool(match != nil), err
}

func regexpMatchesExactly(c *native.Context, args native.Args) (value.Value, error) {
	search, err := newRegexpSearch(c, args, 2)
	if err != nil {
		return value.Void, err
	}
	match, err := search.first()
	return value.Bool(match != nil && match[0] == 0 && match[1] == search.end), err
}

func regexpEveryMatch(view regexpView) native.Func {
	return func(c *native.Context, args native.Args) (value.Value, error) {
		search, err := newRegexpSearch(c, args, 2)
		if err != nil {
			return value.Void, err
		}
		gaps := args.Or(5, value.False).IsTrue()
		switch {
		case !args.Has(4):
			return search.collect(gaps, func(match pattern.Match) (value.Value, error) { return view(&search, match[0], match[1]) })
		case !args[4].IsTrue() && gaps:
			return search.collect(gaps, nil)
		case !args[4].IsTrue():
			return value.Void, fault.Violation("one of `match-select' or `gap-select?' must be non-#f")
		}
		found, err := search.collect(gaps, func(match pattern.Match) (value.Value, error) { return search.groups(match, view) })
		if err != nil {
			return value.Void, err
		}
		return c.TailCallLibrary("%regexp-select", args[4], found)
	}
}

func regexpSplit(c *native.Context, args native.Args) (value.Value, error) {
	search, err := newRegexpSearch(c, args, 2)
	if err != nil {
		return value.Void, err
	}
	return search.collect(true, nil)
}

// collect lists what show makes of each match, unless it is nil, and the text
// around the matches, if gaps is set.
func (s *regexpSearch) collect(gaps bool, show func(pattern.Match) (value.Value, error)) (value.Value, error) {
	list, done := textList{c: s.c}, s.start
	err := s.each(true, func(match pattern.Match) (err error) {
		if gaps {
			err = list.add(s.asText(done, match[0]))
		}
		if done = match[1]; show != nil && err == nil {
			err = list.add(show(match))
		}
		return err
	})
	if gaps && err == nil {
		err = list.add(s.asText(done, s.end))
	}
	return list.items.List(), err
}
