package shido_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime/debug"
	"runtime/metrics"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/shido-scheme/shido"
	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/printer"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/engine"
)

// The limits of each generated call, and the most that Go may allocate for it, garbage included.
const (
	callSteps      = 10_000
	callMemory     = 4 << 20
	callAllocation = 6 * callMemory
)

// TestEveryProcedure calls each primitive and each procedure of the prelude with
// every sample in each position and for each keyword, beside
// other arguments that it accepts.
func TestEveryProcedure(t *testing.T) {
	text, err := os.ReadFile("testdata/embedding/samples.scm")
	if err != nil {
		t.Fatal(err)
	}
	defer debug.SetGCPercent(debug.SetGCPercent(400)) // collecting would take a third of the time
	samples, scratch := compile(t, string(text)), t.TempDir()
	for i, entry := range engine.Library().Entries() {
		// A sleep is bounded by the context alone, as TestCancellation shows.
		if entry.IsForm || entry.Name == "sleep" {
			continue
		}
		t.Run(entry.Name, func(t *testing.T) {
			p := newProbe(t, entry.Name, samples, filepath.Join(scratch, "granted", strconv.Itoa(i)))
			if p.procedure.Procedure() == nil {
				return
			}
			if p.tryEveryCount(); p.successes == 0 && !neverReturns(entry.Name) {
				t.Error("it accepted no arguments, so its body was not reached: add a sample that suits it")
			}
		})
	}
}

// neverReturns reports whether a procedure fails by design, when it is called by itself.
func neverReturns(name string) bool {
	return strings.HasPrefix(name, "raise") || slices.Contains([]string{"error", "exit", "emergency-exit", "fail-check", "yield", "wrong-syntax", "syntax-local-value"}, name)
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

func newProbe(t *testing.T, name string, samples *shido.Program, folder string) *probe {
	if err := errors.Join(os.MkdirAll(filepath.Join(folder, "a"), 0o700), os.WriteFile(filepath.Join(folder, "12"), nil, 0o600)); err != nil {
		t.Fatal(err)
	}
	in := newInterpreter(t, shido.Config{
		FS:       fstest.MapFS{"notes.txt": {Data: []byte("(+ 1 2)\n")}},
		WriteDir: folder,
		Limits:   shido.Limits{Memory: callMemory, Output: 1 << 16, Depth: 5000},
	})
	define(t, in, "opaque", new(int))
	list, err := in.Run(t.Context(), samples)
	if err != nil {
		t.Fatal(err)
	}
	shido.SessionOf(in).Config().Limits.Steps = callSteps
	procedure, found := in.Lookup(name)
	if !found {
		t.Fatal("it is not defined")
	}
	return &probe{t: t, in: in, name: name, procedure: shido.Inside(procedure), samples: as[[]shido.Value](t, list), random: rand.New(rand.NewPCG(1, 2))}
}

func insides(values []shido.Value) []value.Value {
	inner := make([]value.Value, len(values))
	for i, v := range values {
		inner[i] = shido.Inside(v)
	}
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
					_ = p.call(slices.Replace(slices.Clone(args), position, position+1, sample))
				}
			}
		}
		if varied = count; count == counts[0] {
			p.tryEveryKeyword(args)
		}
	}
	if used := p.in.Usage().Memory; used > 2*callMemory {
		p.t.Errorf("%d bytes are alive", used)
	}
}

// tryEveryKeyword gives each keyword every sample, and any other that is required the number 1.
func (p *probe) tryEveryKeyword(args []shido.Value) {
	keywords := p.procedure.Procedure().Arities()[0].Keywords
	if len(keywords) == 0 {
		return
	}
	keywordApply, _ := p.in.Lookup("keyword-apply")
	for _, varied := range keywords {
		for _, sample := range p.samples {
			var names, values []value.Value
			for _, keyword := range keywords {
				if keyword == varied {
					names, values = append(names, keyword.Name.Keyword()), append(values, shido.Inside(sample))
				} else if keyword.Required {
					names, values = append(names, keyword.Name.Keyword()), append(values, value.Int(1))
				}
			}
			_ = p.apply(shido.Inside(keywordApply), p.procedure, value.List(names...), value.List(values...), value.List(insides(args)...))
		}
	}
}

// ordinarySamples is how many samples, the first ones, suit most procedures.
const ordinarySamples = 6

// acceptable looks for arguments with which the procedure succeeds.
func (p *probe) acceptable(count int) []shido.Value {
	candidates := make([][]shido.Value, count)
	for position := range candidates {
		candidates[position] = slices.DeleteFunc(slices.Clone(p.samples), func(sample shido.Value) bool {
			return !p.declaredType(position).Has(shido.Inside(sample))
		})
		if len(candidates[position]) == 0 {
			candidates[position] = p.samples
		}
	}
	args, blamed := make([]shido.Value, count), -1
	for attempt := range 1 + 1000*count {
		// Finding no arguments at all fails the test, so only that search goes on for long.
		if attempt > 100*count && (p.successes > 0 || neverReturns(p.name)) {
			break
		}
		for position, choices := range candidates {
			if p.random.IntN(2) == 0 {
				choices = choices[:min(len(choices), ordinarySamples)]
			}
			if blamed < 0 || blamed == position {
				args[position] = choices[p.random.IntN(len(choices))]
			}
		}
		err := p.call(args)
		if err == nil {
			break
		}
		if blamed = blame(err, args); attempt%50 == 49 {
			blamed = -1
		}
	}
	return args
}

// blame gives the position of the argument that an error finds of the wrong type, or -1.
func blame(err error, args []shido.Value) int {
	failure, ok := errors.AsType[*fault.Error](err)
	if !ok || failure.Mismatch == nil {
		return -1
	}
	if i := failure.Mismatch.Index; i >= 0 && i < len(args) && shido.Inside(args[i]) == failure.Mismatch.Given {
		return i
	}
	return slices.Index(insides(args), failure.Mismatch.Given)
}

func (p *probe) declaredType(position int) *native.Type {
	if primitive, ok := p.procedure.Procedure().(*native.Procedure); ok && min(position, primitive.Fixed) < len(primitive.Types) {
		return primitive.Types[min(position, primitive.Fixed)]
	}
	return native.Any
}

func (p *probe) call(args []shido.Value) error { return p.apply(p.procedure, insides(args)...) }

// apply leaves out the wording of the error, which would take most of the time.
func (p *probe) apply(procedure value.Value, args ...value.Value) error {
	session := shido.SessionOf(p.in)
	ctx, cancel := context.WithTimeout(p.t.Context(), hangGuard)
	defer cancel()
	before := allocatedBytes()
	err := session.Do(ctx, func() error {
		_, err := session.Machine().Call(procedure, args...)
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
	return err
}

func (p *probe) show(args []value.Value) string {
	text := "(" + p.name
	for _, arg := range args {
		text += " " + printer.Sprint(arg, printer.Options{Mode: printer.Write, MaxLength: 24})
	}
	return text + ")"
}

// allocatedBytes gives all that the process has ever allocated.
func allocatedBytes() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
