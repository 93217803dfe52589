package builtins

import (
	"slices"
	"strconv"
	"strings"

	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
)

var symbolStemType = &native.Type{
	Contract: "(or/c symbol? string?)", Noun: "a symbol or a string",
	Kinds: 1<<value.KindSymbol | 1<<value.KindString,
}

var symbolPrimitives = []native.Primitive{
	{
		Signature: "(symbol? v)",
		Help:      "Whether v is a symbol.",
		Example:   `(symbol? 'apple) => #t`,
		Fn:        dataTest(native.Symbol.Has),
	},
	{
		Signature: "(symbol->string sym)", Types: native.Types{native.Symbol},
		Help:    "The name of sym, as a new string.",
		Example: `(symbol->string 'apple) => "apple"`,
		Fn:      symbolToString,
	},
	{
		Signature: "(symbol->immutable-string sym)", Types: native.Types{native.Symbol},
		Help:    "The name of sym, as a string that cannot be changed.",
		Example: `(symbol->immutable-string 'apple) => "apple"`,
		Fn:      immutableStringFrom(symbolToString),
	},
	{
		Signature: "(string->symbol str)", Types: native.Types{native.String},
		Help:    "The symbol with this name.",
		Example: `(string->symbol "two words") => |two words|`,
		Fn:      stringToSymbol,
	},
	{
		Signature: "(string->uninterned-symbol str)", Types: native.Types{native.String},
		Help:    "A symbol with this name that differs from every other symbol.",
		Example: `(eq? (string->uninterned-symbol "a") 'a) => #f`,
		Fn:      stringToUninternedSymbol,
	},
	{
		Signature: "(gensym [stem])", Effects: native.Mutation, Types: native.Types{symbolStemType},
		Help:    "A new, numbered symbol that differs from every other.",
		Example: `(eq? (gensym) (gensym)) => #f`,
		Fn:      gensym,
	},
	{
		Signature: "(symbol-interned? sym)", Types: native.Types{native.Symbol},
		Help:    "Whether sym is the symbol that string->symbol gives for its name.",
		Example: `(symbol-interned? (gensym)) => #f`,
		Fn:      symbolIsInterned,
	},
	{
		Signature: "(symbol-append sym ...)", Types: native.Types{native.Symbol},
		Help:    "The symbol whose name is the symbols' names, one after another.",
		Example: `(symbol-append 'make- 'point) => make-point`,
		Fn:      stringToSymbol,
	},
	{
		Signature: "(symbol<? sym more ...)", Types: native.Types{native.Symbol, native.Symbol},
		Help:    "Whether each symbol's name sorts before the next.",
		Example: `(symbol<? 'apple 'banana) => #t`,
		Fn:      inTextOrder(textLess, compareSymbols),
	},
	{
		Signature: "(keyword? v)",
		Help:      "Whether v is a keyword.",
		Example:   `(keyword? '#:key) => #t`,
		Fn:        dataTest(native.Keyword.Has),
	},
	{
		Signature: "(keyword->string keyword)", Types: native.Types{native.Keyword},
		Help:    "The name of keyword, without its #:.",
		Example: `(keyword->string '#:key) => "key"`,
		Fn:      symbolToString,
	},
	{
		Signature: "(keyword->immutable-string keyword)", Types: native.Types{native.Keyword},
		Help:    "The name of keyword, as a string that cannot be changed.",
		Example: `(keyword->immutable-string '#:key) => "key"`,
		Fn:      immutableStringFrom(symbolToString),
	},
	{
		Signature: "(string->keyword str)", Types: native.Types{native.String},
		Help:    "The keyword with this name.",
		Example: `(string->keyword "key") => #:key`,
		Fn:      stringToKeyword,
	},
	{
		Signature: "(keyword<? keyword more ...)", Types: native.Types{native.Keyword, native.Keyword},
		Help:    "Whether each keyword's name sorts before the next.",
		Example: `(keyword<? '#:a '#:b) => #t`,
		Fn:      inTextOrder(textLess, compareSymbols),
	},
}

// isSymbolNamed reports whether v is a symbol with one of the names.
func isSymbolNamed(v value.Value, names ...string) bool {
	return v.Is(value.KindSymbol) && slices.Contains(names, v.Symbol().String())
}

func symbolToString(c *native.Context, args native.Args) (value.Value, error) {
	return stringFromText(c, args[0].Symbol().String())
}

// symbolName joins the texts of symbols and strings, and charges for a symbol with that name.
func symbolName(c *native.Context, parts ...value.Value) (string, error) {
	const symbolSize = 128
	if err := c.Allocate(symbolSize); err != nil {
		return "", err
	}
	names := make([]string, len(parts))
	for i, part := range parts {
		if part.Is(value.KindString) {
			names[i] = part.Text()
		} else {
			names[i] = part.Symbol().String()
		}
		if err := c.AllocateEach(int64(len(names[i])), 1); err != nil {
			return "", err
		}
	}
	return strings.Join(names, ""), nil
}

func stringToSymbol(c *native.Context, args native.Args) (value.Value, error) {
	name, err := symbolName(c, args...)
	return value.Intern(name).Value(), err
}

func stringToUninternedSymbol(c *native.Context, args native.Args) (value.Value, error) {
	name, err := symbolName(c, args...)
	return value.Uninterned(name).Value(), err
}

func stringToKeyword(c *native.Context, args native.Args) (value.Value, error) {
	name, err := symbolName(c, args...)
	return value.Intern(name).Keyword(), err
}

// A gensymCounter numbers one interpreter's generated symbols, so that runs repeat.
type gensymCounter struct{ last int }

func (*gensymCounter) Weigh(*value.Census) {}

func gensym(c *native.Context, args native.Args) (value.Value, error) {
	stem, err := symbolName(c, args.Or(0, value.Intern("g").Value()))
	counter := native.State[gensymCounter](c)
	counter.last++
	return value.Uninterned(stem + strconv.Itoa(counter.last)).Value(), err
}

func symbolIsInterned(c *native.Context, args native.Args) (value.Value, error) {
	symbol := args[0].Symbol()
	return value.Bool(symbol == value.Intern(symbol.String())), chargeScan(c, len(symbol.String()))
}

func compareSymbols(c *native.Context, a, b value.Value) (int, error) {
	left, right := a.Symbol().String(), b.Symbol().String()
	return strings.Compare(left, right), chargeScan(c, min(len(left), len(right)))
}
