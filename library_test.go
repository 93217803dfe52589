package shido_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"runtime/metrics"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/shido-scheme/shido"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/native"
	"github.com/shido-scheme/shido/internal/value"
)

// The limits of each generated call, and the most that Go may allocate for it, garbage included.
const (
	callSteps      = 10_000
	callMemory     = 4 << 20
	callAllocation = 6 * callMemory
)

// TestEveryProcedure calls each primitive and each procedure of the prelude with
// every sample in each position, beside other arguments that it accepts.
func TestEveryProcedure(t *testing.T) {
	text, err := os.ReadFile("testdata/embedding/samples.scm")
	if err != nil {
		t.Fatal(err)
	}
	samples := compile(t, string(text))
	tried, accepted := 0, 0
	for _, entry := range engine.Library().Entries() {
		// A sleep is bounded by the context alone, as TestCancellation shows.
		if entry.IsForm || entry.Name == "sleep" {
			continue
		}
		t.Run(entry.Name, func(t *testing.T) {
			p := newProbe(t, entry.Name, samples)
			if p.procedure.Procedure() == nil {
				return
			}
			p.tryEveryCount()
			if tried++; p.successes > 0 {
				accepted++
			}
		})
	}
	if accepted < tried*8/10 {
		t.Errorf("only %d of %d procedures accepted any arguments, so most were not reached", accepted, tried)
	}
}

// A probe calls one procedure, in an interpreter of its own.
type probe struct {
	t         *testing.T
	in        *shido.Interpreter
	name      string
	procedure value.Value
	samples   []shido.Value
	random    *rand.Rand
	successes int
}

func newProbe(t *testing.T, name string, samples *shido.Program) *probe {
	in := newInterpreter(t, shido.Config{
		FS:     fstest.MapFS{"notes.txt": {Data: []byte("(+ 1 2)\n")}},
		Limits: shido.Limits{Memory: callMemory, Output: 1 << 16, Depth: 5000},
	})
	define(t, in, "opaque", new(int))
	list, err := in.Run(t.Context(), samples)
	if err != nil {
		t.Fatal(err)
	}
	(*engine.Session)(in).Config().Limits.Steps = callSteps
	procedure, found := in.Lookup(name)
	if !found {
		t.Fatal("it is not defined")
	}
	return &probe{t: t, in: in, name: name, procedure: inside(procedure), samples: as[[]shido.Value](t, list), random: rand.New(rand.NewPCG(1, 2))}
}

func inside(v shido.Value) value.Value {
	inner, _ := engine.Value(v).Open()
	return inner
}

func (p *probe) tryEveryCount() {
	var counts []int
	for _, arity := range p.procedure.Procedure().Arities() {
		most := arity.Max
		if most == value.Many {
			most = max(arity.Min+1, 2)
		}
		counts = append(counts, arity.Min, most)
	}
	slices.Sort(counts)
	varied := 0
	for _, count := range slices.Compact(counts) {
		args := p.acceptable(count)
		for position := range count {
			// The first positions were varied in the shorter call, so a few samples do.
			for _, sample := range p.samples {
				if position >= varied || p.random.IntN(8) == 0 {
					p.call(slices.Replace(slices.Clone(args), position, position+1, sample))
				}
			}
		}
		varied = count
	}
	if used := p.in.Usage().Memory; used > 2*callMemory {
		p.t.Errorf("%d bytes are alive", used)
	}
}

// ordinarySamples is how many samples, the first ones, suit most procedures.
const ordinarySamples = 6

// acceptable looks for arguments with which the procedure succeeds.
func (p *probe) acceptable(count int) []shido.Value {
	candidates := make([][]shido.Value, count)
	for position := range candidates {
		candidates[position] = slices.DeleteFunc(slices.Clone(p.samples), func(sample shido.Value) bool {
			return !p.declaredType(position).Has(inside(sample))
		})
		if len(candidates[position]) == 0 {
			candidates[position] = p.samples
		}
	}
	args := make([]shido.Value, count)
	for attempt := range 1 + 100*count {
		for position, choices := range candidates {
			if attempt%2 == 1 {
				choices = choices[:min(len(choices), ordinarySamples)]
			}
			args[position] = choices[p.random.IntN(len(choices))]
		}
		if p.call(args) {
			break
		}
	}
	return args
}

func (p *probe) declaredType(position int) *native.Type {
	if primitive, ok := p.procedure.Procedure().(*native.Procedure); ok && min(position, primitive.Fixed) < len(primitive.Types) {
		return primitive.Types[min(position, primitive.Fixed)]
	}
	return native.Any
}

// call reports whether the procedure succeeded. It leaves out the wording of
// the error, which would take most of the time.
func (p *probe) call(args []shido.Value) bool {
	session, unwrapped := (*engine.Session)(p.in), make([]value.Value, len(args))
	for i, arg := range args {
		unwrapped[i] = inside(arg)
	}
	ctx, cancel := context.WithTimeout(p.t.Context(), hangGuard)
	defer cancel()
	before := allocatedBytes()
	err := session.Do(ctx, func() error {
		_, err := session.Machine().Call(p.procedure, unwrapped...)
		return err
	})
	switch allocated := allocatedBytes() - before; {
	case isInternal(err), errors.Is(err, context.DeadlineExceeded):
		p.t.Fatalf("%s: %v", p.show(args), err)
	case allocated > callAllocation:
		p.t.Fatalf("%s allocated %d bytes", p.show(args), allocated)
	case err == nil && session.Steps() > callSteps:
		p.t.Fatalf("%s took %d steps", p.show(args), session.Steps())
	case err == nil:
		p.successes++
	}
	return err == nil
}

func (p *probe) show(args []shido.Value) string {
	text := "(" + p.name
	for _, arg := range args {
		text += fmt.Sprintf(" %.24s", arg)
	}
	return text + ")"
}

// allocatedBytes gives all that the process has ever allocated.
func allocatedBytes() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
