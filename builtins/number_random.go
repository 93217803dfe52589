package builtins

import (
	"errors"
	"math"
	"math/big"

	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/number"
	"github.com/shido-scheme/shido/internal/data/value"
)

// A randomGenerator is a generator as a Scheme value.
type randomGenerator struct {
	value.Header
	number.Generator
}

const randomGeneratorSize = 64

func (*randomGenerator) TypeName() string      { return "pseudo-random-generator" }
func (*randomGenerator) Weigh(c *value.Census) { c.Add(randomGeneratorSize) }

// randomState is an interpreter's source of chance. All of it follows from Host.Seed.
type randomState struct {
	current *value.Parameter
	made    uint64 // generators so far, so that each starts elsewhere
}

func (s *randomState) Weigh(c *value.Census) {
	if s.current != nil {
		c.Add(0, value.Of(s.current))
	}
}

func (s *randomState) newGenerator(c *native.Context) value.Value {
	const spread = 0x9E3779B97F4A7C15 // 2⁶⁴ over the golden ratio
	s.made++
	return value.Of(&randomGenerator{Generator: number.SeededGenerator(c.Seed + s.made*spread)})
}

var (
	randomGeneratorType = &native.Type{Contract: "pseudo-random-generator?", Noun: "a random generator", Test: value.IsA[*randomGenerator]}
	randomSeedType      = &native.Type{Contract: "(integer-in 0 (sub1 (expt 2 31)))", Noun: "a whole number from 0 to 2147483647", Test: func(v value.Value) bool {
		return numberBetween(v, 0, math.MaxInt32)
	}}
	randomLimit = &native.Type{Contract: "(or/c (integer-in 1 4294967087) pseudo-random-generator?)", Noun: "a whole number from 1 to 4294967087", Test: func(v value.Value) bool {
		return numberBetween(v, 1, number.RandomRange)
	}}
)

var randomPrimitives = []native.Primitive{
	{
		Signature: "(random [from] [below] [generator])", Types: native.Types{native.Any, native.Any, randomGeneratorType},
		Help:    "(random) is between 0 and 1, (random n) is an integer from 0 to n-1, and (random from below) starts at from.",
		Example: `(<= 1 (random 1 7) 6) => #t`,
		Fn:      randomNumber,
	},
	{
		Signature: "(flrandom generator)", Types: native.Types{randomGeneratorType},
		Help:    "A floating-point number between 0 and 1.",
		Example: `(< 0 (flrandom (current-pseudo-random-generator)) 1) => #t`,
		Fn:      randomNumber,
	},
	{
		Signature: "(random-seed seed)", Types: native.Types{randomSeedType},
		Help:    "Restarts random on the sequence that belongs to seed.",
		Example: `(begin (random-seed 42) (random 100)) => 7`,
		Fn:      randomSeed,
	},
	{
		Signature: "current-pseudo-random-generator",
		Help:      "A parameter: the generator that random draws on.",
		Example:   `(pseudo-random-generator? (current-pseudo-random-generator)) => #t`,
		Fn:        func(c *native.Context, _ native.Args) (value.Value, error) { return value.Of(randomParameter(c)), nil },
	},
	{
		Signature: "(make-pseudo-random-generator)",
		Help:      "A new generator, with a sequence of its own.",
		Example:   `(random 1 (make-pseudo-random-generator)) => 0`,
		Fn:        randomMakeGenerator,
	},
	{
		Signature: "(pseudo-random-generator? v)", Effects: native.Pure,
		Help:    "Whether v is a generator for random.",
		Example: `(pseudo-random-generator? 4) => #f`,
		Fn:      dataTest(value.IsA[*randomGenerator]),
	},
	{
		Signature: "(pseudo-random-generator->vector generator)", Types: native.Types{randomGeneratorType},
		Help:    "The generator's state, as six integers.",
		Example: `(vector-length (pseudo-random-generator->vector (make-pseudo-random-generator))) => 6`,
		Fn:      randomToVector,
	},
	{
		Signature: "(vector->pseudo-random-generator state)",
		Help:      "A new generator that goes on from a saved state.",
		Example:   `(random 1000 (vector->pseudo-random-generator '#(1 2 3 4 5 6))) => 1`,
		Fn:        randomFromVector,
	},
	{
		Signature: "(pseudo-random-generator-vector? v)",
		Help:      "Whether v is a state that a generator can be in.",
		Example:   `(pseudo-random-generator-vector? '#(0 0 0 4 5 6)) => #f`,
		Fn:        dataTest(func(v value.Value) bool { return randomRestore(v) != nil }),
	},
}

func randomParameter(c *native.Context) *value.Parameter {
	state := native.State[randomState](c)
	if state.current == nil {
		const name = "current-pseudo-random-generator"
		guard := native.NewProcedure(name, value.Arity{Min: 1, Max: 1, Names: []string{"generator"}}, native.Types{randomGeneratorType},
			func(_ *native.Context, args native.Args) (value.Value, error) { return args[0], nil })
		state.current = &value.Parameter{Label: name, Default: state.newGenerator(c), Guard: guard.Value()}
	}
	return state.current
}

func randomCurrent(c *native.Context) *randomGenerator {
	generator, _ := value.As[*randomGenerator](*c.Parameter(randomParameter(c)))
	return generator
}

// randomSource gives the generator to draw on, which may be the last argument, and the other arguments.
func randomSource(c *native.Context, args native.Args) (*randomGenerator, native.Args) {
	if len(args) > 0 {
		if given, ok := value.As[*randomGenerator](args[len(args)-1]); ok {
			return given, args[:len(args)-1]
		}
	}
	return randomCurrent(c), args
}

func randomNumber(c *native.Context, args native.Args) (value.Value, error) {
	generator, args := randomSource(c, args)
	switch {
	case !args.Has(0):
		return value.Float(generator.Float()), nil
	case args.Has(1):
		return generator.inRange(c, args)
	case randomLimit.Has(args[0]):
		return value.Fixnum(generator.Below(args[0].Fixnum())), nil
	}
	return value.Void, randomLimit.Mismatch(args, 0)
}

func (g *randomGenerator) inRange(c *native.Context, args native.Args) (value.Value, error) {
	for i, arg := range args[:2] {
		if !number.IsExactInteger(arg) {
			return value.Void, native.ExactInteger.Mismatch(args, i)
		}
	}
	from, below := args[0], args[1]
	span, err := number.Subtract(&c.Meter, below, from)
	switch {
	case err != nil:
		return value.Void, err
	case number.Sign(span) <= 0:
		return value.Void, fault.Violation("the range is empty").With("min", from).With("max", below).
			Plainly("random needs its second argument to be greater than its first")
	case !randomLimit.Has(span):
		return value.Void, fault.Violation("difference between arguments is greater than 4294967087").With("min", from).With("max", below)
	}
	return number.Add(&c.Meter, from, value.Fixnum(g.Below(span.Fixnum())))
}

// belowLarge draws as many bits as the limit has, until they make a smaller number.
func (g *randomGenerator) belowLarge(c *native.Context, limit value.Value) (value.Value, error) {
	length := number.BitLength(limit)
	noise := make([]byte, length/8+1)
	for {
		if err := errors.Join(c.Allocate(int64(len(noise))), c.Step(int64(len(noise)))); err != nil {
			return value.Void, err
		}
		for i := range noise {
			noise[i] = byte(g.Below(256))
		}
		noise[0] &= 1<<(length%8) - 1
		choice := value.BigInt(new(big.Int).SetBytes(noise))
		if order, _ := number.Compare(choice, limit); order < 0 {
			return choice, nil
		}
	}
}

func randomSeed(c *native.Context, args native.Args) (value.Value, error) {
	randomCurrent(c).Generator = number.SeededGenerator(uint64(args[0].Fixnum()))
	return value.Void, nil
}

func randomMakeGenerator(c *native.Context, _ native.Args) (value.Value, error) {
	return native.State[randomState](c).newGenerator(c), c.Allocate(randomGeneratorSize)
}

func randomToVector(c *native.Context, args native.Args) (value.Value, error) {
	generator, _ := value.As[*randomGenerator](args[0])
	terms := make([]value.Value, len(generator.Generator))
	for i, term := range generator.Generator {
		terms[i] = value.Fixnum(term)
	}
	return value.NewVector(terms), c.AllocateEach(int64(len(terms)), value.Size)
}

func randomFromVector(c *native.Context, args native.Args) (value.Value, error) {
	generator := randomRestore(args[0])
	if generator == nil {
		return value.Void, fault.Violation("not a valid pseudo-random generator state vector").With("given", args[0])
	}
	return value.Of(generator), c.Allocate(randomGeneratorSize)
}

// randomRestore gives nil if the state is not one that a generator can be in.
func randomRestore(state value.Value) *randomGenerator {
	generator := new(randomGenerator)
	if !state.Is(value.KindVector) || len(state.Vector().Items) != len(generator.Generator) {
		return nil
	}
	for i, term := range state.Vector().Items {
		if !term.IsFixnum() {
			return nil
		}
		generator.Generator[i] = term.Fixnum()
	}
	if !generator.Valid() {
		return nil
	}
	return generator
}
