package why_test

import (
	"cmp"
	"errors"
	"hash/crc32"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	_ "github.com/shido-scheme/shido/builtins/pictures"
	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/printer"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/tools/why"
)

const stepsEach = 200_000

// slips are what a student might write for a name.
var slips = map[string]string{
	"+": "-", "-": "+", "*": "+", "/": "*", "<": "<=", "<=": "<", ">": ">=", ">=": ">", "=": ">", "min": "max", "max": "min",
	"add1": "sub1", "sub1": "add1", "quotient": "remainder", "remainder": "quotient", "modulo": "quotient", "zero?": "positive?",
	"first": "second", "second": "first", "third": "second", "car": "cadr", "cdr": "cddr", "rest": "cddr", "take": "drop", "drop": "take",
	"append": "list", "cons": "list", "andmap": "ormap", "ormap": "andmap", "empty?": "pair?", "null?": "pair?", "not": "identity",
}

// A fault is one small change inside one function.
type fault struct {
	function string
	edit     source.Edit
}

func faultsIn(function string, code core.Node) (faults []fault) {
	add := func(node core.Node, text string) {
		if at := node.Place(); !at.Generated && at.Span.InProgram() {
			faults = append(faults, fault{function, at.Span.Replace(text)})
		}
	}
	core.Walk(code, func(node core.Node) bool {
		switch n := node.(type) {
		case *core.GlobalRef:
			if slip := slips[n.Span.Text()]; slip != "" {
				add(n, slip)
			}
		case *core.Const:
			if n.Value.IsFixnum() {
				add(n, strconv.FormatInt(n.Value.Fixnum()+1, 10))
			} else if n.Value == value.True || n.Value == value.False {
				add(n, map[bool]string{true: "#f", false: "#t"}[n.Value.IsTrue()])
			}
		case *core.If:
			add(n.Test, "(not "+n.Test.Place().Span.Text()+")")
		case *core.Call:
			if len(n.Args) >= 2 && n.Keywords == nil && !n.Generated && n.Args[0].Place().Span.InProgram() && n.Args[0].Place().Span.End < n.Args[1].Place().Span.Start {
				a, b := n.Args[0].Place().Span, n.Args[1].Place().Span
				faults = append(faults, fault{function, a.To(b).Replace(b.Text() + " " + a.Text())})
			}
		}
		return true
	})
	return faults
}

// An example is a program, with the faults that it could have and the expressions that might show them.
type example struct {
	file        *source.File
	faults      [][]fault // of each function
	expressions []string
}

// readExample takes as expressions the calls of the program's functions outside any procedure of its own.
func readExample(t *testing.T, path string) (e example) {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	e.file = &source.File{Name: path, Text: string(text)}
	whole, err := load(t, e.file, why.Options{})
	if err != nil {
		t.Fatal(err)
	}
	surveyed, err := engine.Survey(t.Context(), *whole.session.Config(), e.file)
	if err != nil {
		t.Fatal(err)
	}
	for _, form := range surveyed.Forms {
		if form.Node.Place().Span.File != e.file {
			continue
		}
		if define, ok := form.Node.(*core.Define); ok && len(define.Names) == 1 && isLambda(define.Value) {
			if faults := faultsIn(define.Names[0].Global.Name.String(), define.Value); faults != nil && form.Runs {
				e.faults = append(e.faults, faults)
			}
			continue
		}
		core.Walk(form.Node, func(node core.Node) bool {
			if call, ok := node.(*core.Call); ok && !call.Generated && isLambda(surveyed.ValueOf(call.Procedure)) {
				e.expressions = append(e.expressions, call.Span.Text())
			}
			return true
		})
	}
	if strings.HasSuffix(path, "solution.scm") {
		e.expressions = []string{"(checkSudoku sudoku1)", "(checkSudoku sudoku2)", "(checkSudoku '((1 2 3 4) (2 3 4 1) (3 4 1 2) (4 1 2 3)))"}
	}
	return e
}

func isLambda(node core.Node) bool {
	_, is := node.(*core.Lambda)
	return is
}

// answerOf gives what an expression comes to, as text, and whether that is a value.
func (s *subject) answerOf(expression string) (answer string, isValue bool) {
	s.session.Config().Limits.Steps = stepsEach
	defer func() { s.session.Config().Limits.Steps = 0 }()
	err := s.session.Do(s.t.Context(), func() error {
		result, err := s.session.Eval(&source.File{Name: "-e", Text: expression})
		answer = printer.Sprint(result, printer.Options{Mode: printer.Write, Fields: true, MaxLength: 10_000})
		return err
	})
	if errors.Is(err, meter.ErrSteps) {
		return "no answer", false
	} else if err != nil {
		return "an error", false
	}
	return answer, true
}

// TestBrokenExamples breaks one function at a time, and gives the example as it was for the reference.
func TestBrokenExamples(t *testing.T) {
	t.Parallel()
	var paths []string
	patterns, faultsEach := []string{"assignment/solution.scm", "higher-order.rkt", "recursion.rkt", "streams.rkt", "structs-and-match.rkt"}, 2
	if os.Getenv("CI") != "" {
		patterns = []string{"assignment/solution.scm", "*.rkt", "*/*.rkt"}
	}
	for _, pattern := range patterns {
		found, _ := filepath.Glob("../../../examples/" + pattern)
		paths = append(paths, found...)
	}
	seed, _ := strconv.ParseUint(cmp.Or(os.Getenv("SHIDO_SEED"), "1"), 10, 64)
	var changed, named atomic.Int64
	t.Run("each", func(t *testing.T) {
		for _, path := range paths {
			if filepath.Base(filepath.Dir(path)) == "service" {
				continue // only its Go host can run it
			}
			name := strings.TrimPrefix(filepath.ToSlash(path), "../../../examples/")
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				// An example's faults stay the same when another example is added.
				random := rand.New(rand.NewPCG(seed, uint64(crc32.ChecksumIEEE([]byte(name)))))
				c, n := breakExample(t, readExample(t, path), random, faultsEach)
				changed.Add(c)
				named.Add(n)
			})
		}
	})
	t.Logf("why names the function in %d of the %d cases where the answer changes", named.Load(), changed.Load())
	if changed.Load() < 20 || 100*named.Load() < 95*changed.Load() {
		t.Error("that is too few")
	}
}

func breakExample(t *testing.T, e example, random *rand.Rand, faultsEach int) (changed, named int64) {
	t.Helper()
	options := why.Options{Reference: e.file, Steps: stepsEach}
	whole, _ := load(t, e.file, options)
	answers := map[string]string{}
	e.expressions = slices.DeleteFunc(e.expressions, func(expression string) bool {
		answer, isValue := whole.answerOf(expression)
		again, _ := whole.answerOf(expression)
		answers[expression] = answer
		return !isValue || answer != again || whole.session.Steps() > stepsEach/4
	})
	for _, expression := range e.expressions {
		if finding, _ := whole.inquire(expression, nil); finding.Kind == why.Found {
			t.Errorf("with no fault, %s gives\n%s", expression, text(finding))
		}
	}
	for _, faults := range e.faults {
		for _, i := range random.Perm(len(faults))[:min(len(faults), faultsEach)] {
			f := faults[i]
			broken, err := load(t, source.Fix{f.edit}.Apply(), options)
			if err != nil {
				continue // the change is not in this language
			}
			at := slices.IndexFunc(e.expressions, func(expression string) bool {
				answer, _ := broken.answerOf(expression)
				return answer != answers[expression]
			})
			if at < 0 {
				continue
			}
			changed++
			broken, _ = load(t, source.Fix{f.edit}.Apply(), options) // with its caches empty again
			switch finding, _ := broken.inquire(e.expressions[at], nil); {
			case finding.Kind != why.Found:
				t.Logf("missed: %s has %s at %s\n%s", f.function, f.edit.Text, f.edit.Span, text(finding))
			case finding.Suspects[0] != f.function:
				t.Errorf("innocent: %s has %s at %s, and %s gives\n%s", f.function, f.edit.Text, f.edit.Span, e.expressions[at], text(finding))
			default:
				named++
			}
		}
	}
	return changed, named
}
