package builtins

import (
	"errors"
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/pattern"
	"github.com/shido-scheme/shido/internal/data/value"
)

const stringOrBytes = 1<<value.KindString | 1<<value.KindBytes

var (
	regexpTextType    = &native.Type{Contract: "(or/c bytes? string?)", Noun: "a string or a byte string", Kinds: stringOrBytes}
	regexpPatternType = &native.Type{
		Contract: "(or/c regexp? byte-regexp? string? bytes?)", Noun: "a regular expression or a string",
		Kinds: stringOrBytes, Test: value.IsA[*pattern.Regexp],
	}
	regexpCallbackType = &native.Type{
		Contract: "(or/c procedure? #f)", Noun: "a procedure or #f",
		Test: func(v value.Value) bool { return !v.IsTrue() || v.IsProcedure() },
	}
)

var regexpPrimitives = []native.Primitive{
	{
		Signature: "(regexp source [on-error])", Effects: native.Calls, Types: native.Types{native.String, regexpCallbackType},
		Help:    "The regular expression that source spells, as after #rx.",
		Example: `(regexp "a+") => #rx"a+"`,
		Fn:      regexpCompiler(false),
	},
	{
		Signature: "(pregexp source [on-error])", Effects: native.Calls, Types: native.Types{native.String, regexpCallbackType},
		Help:    "The regular expression that source spells, as after #px: with \\d, \\w, {n} and the like.",
		Example: `(pregexp "a{2}") => #px"a{2}"`,
		Fn:      regexpCompiler(true),
	},
	{
		Signature: "(byte-regexp source [on-error])", Effects: native.Calls, Types: native.Types{native.Bytes, regexpCallbackType},
		Help:    "Like regexp, but matches bytes.",
		Example: `(byte-regexp #"a+") => #rx#"a+"`,
		Fn:      regexpCompiler(false),
	},
	{
		Signature: "(byte-pregexp source [on-error])", Effects: native.Calls, Types: native.Types{native.Bytes, regexpCallbackType},
		Help:    "Like pregexp, but matches bytes.",
		Example: `(byte-pregexp #"a{2}") => #px#"a{2}"`,
		Fn:      regexpCompiler(true),
	},
	{
		Signature: "(regexp? v)",
		Help:      "Whether v is a regular expression that matches characters.",
		Example:   `(regexp? "a+") => #f`,
		Fn:        regexpTest(func(r *pattern.Regexp) bool { return !r.IsBytes() }),
	},
	{
		Signature: "(pregexp? v)",
		Help:      "Whether v is a regular expression from #px or pregexp.",
		Example:   `(pregexp? #rx"a") => #f`,
		Fn:        regexpTest(func(r *pattern.Regexp) bool { return !r.IsBytes() && r.IsPx() }),
	},
	{
		Signature: "(byte-regexp? v)",
		Help:      "Whether v is a regular expression that matches bytes.",
		Example:   `(byte-regexp? #rx#"a") => #t`,
		Fn:        regexpTest((*pattern.Regexp).IsBytes),
	},
	{
		Signature: "(byte-pregexp? v)",
		Help:      "Whether v is a regular expression from #px# or byte-pregexp.",
		Example:   `(byte-pregexp? #px#"a") => #t`,
		Fn:        regexpTest(func(r *pattern.Regexp) bool { return r.IsBytes() && r.IsPx() }),
	},
	{
		Signature: "(regexp-quote text [case-sensitive?])", Types: native.Types{regexpTextType},
		Help:    "A pattern that matches text and nothing else.",
		Example: `(regexp-quote "1+1") => "1\\+1"`,
		Fn:      regexpQuote,
	},
	{
		Signature: "(regexp-replace-quote text)", Types: native.Types{regexpTextType},
		Help:    "An insert for regexp-replace that stands for text as it is.",
		Example: `(regexp-replace-quote "R&D") => "R\\&D"`,
		Fn:      regexpReplaceQuote,
	},
}

func isCharRegexp(v value.Value) bool {
	rx, ok := value.As[*pattern.Regexp](v)
	return ok && !rx.IsBytes()
}

func regexpTest(test func(*pattern.Regexp) bool) native.Func {
	return func(_ *native.Context, args native.Args) (value.Value, error) {
		rx, ok := value.As[*pattern.Regexp](args[0])
		return value.Bool(ok && test(rx)), nil
	}
}

func regexpCompiler(px bool) native.Func {
	return func(c *native.Context, args native.Args) (value.Value, error) {
		rx, err := regexpFromSource(c, args[0], px)
		var problem *fault.Error
		if errors.As(err, &problem) && args.Or(1, value.False).IsTrue() {
			return c.TailCall(args[1], value.NewString(problem.Problem))
		}
		if err != nil {
			return value.Void, err
		}
		return value.Of(rx), nil
	}
}

func regexpFromSource(c *native.Context, source value.Value, px bool) (*pattern.Regexp, error) {
	if source.Is(value.KindBytes) {
		return cachedRegexp(c, regexpKey{string(source.Bytes().Data), px, true})
	}
	return cachedRegexp(c, regexpKey{source.Text(), px, false})
}

type regexpKey struct {
	source    string
	px, bytes bool
}

// A regexpCache keeps the latest small patterns, since a loop that gives a
// string as its pattern would otherwise compile it on every turn.
type regexpCache struct {
	keys    [8]regexpKey
	regexps [8]*pattern.Regexp
	next    int
}

const maxCachedRegexpSize = 32 << 10

func (cache *regexpCache) Weigh(c *value.Census) {
	for _, rx := range cache.regexps {
		if rx != nil {
			c.Add(0, value.Of(rx))
		}
	}
}

// cachedRegexp charges the same steps whether or not it must compile, so that counts repeat.
func cachedRegexp(c *native.Context, key regexpKey) (*pattern.Regexp, error) {
	if err := c.Step(int64(len(key.source))); err != nil {
		return nil, err
	}
	cache := native.State[regexpCache](c)
	if i := slices.Index(cache.keys[:], key); i >= 0 && cache.regexps[i] != nil {
		return cache.regexps[i], c.Step(int64(cache.regexps[i].Footprint() / 256))
	}
	rx, err := key.compile()
	if err != nil {
		return nil, err
	}
	if rx.Footprint() <= maxCachedRegexpSize {
		cache.keys[cache.next], cache.regexps[cache.next] = key, rx
		cache.next = (cache.next + 1) % len(cache.keys)
	}
	if err := c.Allocate(int64(rx.Footprint())); err != nil {
		return nil, err
	}
	return rx, c.Step(int64(rx.Footprint() / 256))
}

func (key regexpKey) compile() (rx *pattern.Regexp, err error) {
	var compiled value.Value
	if key.bytes {
		compiled, err = pattern.CompileBytes([]byte(key.source), key.px)
	} else {
		compiled, err = pattern.Compile(key.source, key.px)
	}
	rx, _ = value.As[*pattern.Regexp](compiled)
	return rx, err
}

func regexpQuote(c *native.Context, args native.Args) (value.Value, error) {
	const special = `\.*?+|(){}[]^$`
	if args.Or(1, value.True).IsTrue() {
		return regexpEscape(c, args[0], special, "", "")
	}
	return regexpEscape(c, args[0], special, "(?i:", ")")
}

func regexpReplaceQuote(c *native.Context, args native.Args) (value.Value, error) {
	return regexpEscape(c, args[0], `\&`, "", "")
}

// regexpEscape puts a backslash before each special character of a string or byte string.
func regexpEscape(c *native.Context, text value.Value, special, opening, closing string) (value.Value, error) {
	isBytes := text.Is(value.KindBytes)
	units, err := regexpUnits(c, text, isBytes)
	if err != nil {
		return value.Void, err
	}
	escaped := textBuilder{c: c}
	escaped.add([]rune(opening)...)
	for _, unit := range units {
		if strings.ContainsRune(special, unit) {
			escaped.add('\\')
		}
		escaped.add(unit)
	}
	escaped.add([]rune(closing)...)
	if escaped.err != nil {
		return value.Void, escaped.err
	}
	return regexpText(c, escaped.runes, isBytes)
}
